#pragma once

#include "analysis/files/source_span.h"

namespace wgsld {

/// Moves places along with their text, when the text before them has grown or shrunk.
class Shift {
public:
  /// `changed` is now `size` bytes long. No place that is moved may begin or end within it.
  Shift(SourceSpan changed, size_t size)
      : from_{changed.file, changed.span.end},
        distance_(static_cast<uint32_t>(size) - changed.span.size()) {}

  void operator()(SourceSpan &place) const {
    if (place.file != from_.file)
      return;
    for (uint32_t *offset : {&place.span.begin, &place.span.end})
      *offset += *offset >= from_.offset ? distance_ : 0;
  }
  void operator()(std::optional<SourceSpan> &place) const {
    if (place)
      (*this)(*place);
  }

private:
  SourceOffset from_;
  /// It wraps around for a move backwards.
  uint32_t distance_;
};

} // namespace wgsld
