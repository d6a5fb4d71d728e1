#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace wgsld {

/// A set of the values of a small enumeration.
template <typename Enum, typename Bits = uint8_t>
class EnumSet {
public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> values) {
    for (Enum value : values)
      insert(value);
  }

  constexpr bool contains(Enum value) const { return (bits_ & bit(value)) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool intersects(EnumSet other) const { return (bits_ & other.bits_) != 0; }
  /// The member that is declared first. The set must not be empty.
  constexpr Enum first() const { return static_cast<Enum>(std::countr_zero(bits_)); }

  constexpr void insert(Enum value) { bits_ |= bit(value); }
  constexpr EnumSet &operator|=(EnumSet other) { return *this = *this | other; }

  constexpr EnumSet operator|(EnumSet other) const { return fromBits(bits_ | other.bits_); }
  constexpr EnumSet operator&(EnumSet other) const { return fromBits(bits_ & other.bits_); }
  constexpr EnumSet operator-(EnumSet other) const { return fromBits(bits_ & ~other.bits_); }
  friend constexpr bool operator==(EnumSet, EnumSet) = default;

private:
  static constexpr Bits bit(Enum value) { return Bits{1} << static_cast<unsigned>(value); }

  static constexpr EnumSet fromBits(Bits bits) {
    EnumSet set;
    set.bits_ = bits;
    return set;
  }

  Bits bits_ = 0;
};

} // namespace wgsld
