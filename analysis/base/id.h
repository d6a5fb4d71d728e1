#pragma once

#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/Hashing.h"

#include <compare>
#include <cstdint>
#include <vector>

namespace wgsld {

/// An index into one kind of flat vector. The default value means "none".
template <typename Tag>
struct Id {
  static constexpr uint32_t none = UINT32_MAX;

  constexpr Id() = default;
  constexpr explicit Id(size_t position) : index(static_cast<uint32_t>(position)) {}

  constexpr explicit operator bool() const { return index != none; }
  friend constexpr auto operator<=>(Id, Id) = default;
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's containers look for this name.
  friend llvm::hash_code hash_value(Id id) { return llvm::hash_value(id.index); }

  uint32_t index = none;
};

/// A vector that only its own kind of id can index.
template <typename IdType, typename T>
class IdVector {
public:
  IdType add(T item) {
    items_.push_back(std::move(item));
    return IdType(items_.size() - 1);
  }

  T &operator[](IdType id) { return items_[id.index]; }
  const T &operator[](IdType id) const { return items_[id.index]; }

  size_t size() const { return items_.size(); }
  void resize(size_t size) { items_.resize(size); }
  void reserve(size_t size) { items_.reserve(size); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

private:
  std::vector<T> items_;
};

} // namespace wgsld

template <typename Tag>
struct llvm::DenseMapInfo<wgsld::Id<Tag>> {
  using Id = wgsld::Id<Tag>;
  static Id getEmptyKey() { return Id(Id::none - 1); }
  static Id getTombstoneKey() { return Id(Id::none - 2); }
  static unsigned getHashValue(Id id) { return DenseMapInfo<uint32_t>::getHashValue(id.index); }
  static bool isEqual(Id left, Id right) { return left == right; }
};
