#pragma once

#include <compare>
#include <cstdint>

namespace wgsld {

/// A half-open range of byte offsets into UTF-8 text.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  uint32_t size() const { return end - begin; }
  bool empty() const { return begin == end; }

  /// Includes the end, because a cursor just after a word is still on that word.
  bool touches(uint32_t offset) const { return begin <= offset && offset <= end; }

  bool contains(Span inner) const { return begin <= inner.begin && inner.end <= end; }

  Span shiftedBy(uint32_t distance) const { return {begin + distance, end + distance}; }
  Span through(Span last) const { return {begin, last.end}; }

  friend auto operator<=>(Span, Span) = default;
};

} // namespace wgsld
