#pragma once

#include <compare>
#include <cstdint>

namespace wgsld::protocol {

/// The code unit in which `Position::character` counts.
enum class PositionEncoding : uint8_t { Utf8, Utf16, Utf32 };

/// Both parts count from zero.
struct Position {
  uint32_t line = 0;
  uint32_t character = 0;

  friend auto operator<=>(Position, Position) = default;
};

struct Range {
  Position start;
  Position end;

  friend bool operator==(Range, Range) = default;
};

} // namespace wgsld::protocol
