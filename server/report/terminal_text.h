#pragma once

#include "analysis/base/span.h"

#include "llvm/ADT/StringRef.h"

#include <string>

namespace wgsld {

/// `text` as one line that cannot command a terminal: tabs become spaces, characters that do not
/// print become `<U+001B>` and the like, and bytes that are not UTF-8 become U+FFFD.
std::string printable(llvm::StringRef text);

/// A printable line of source, and the terminal columns in it to underline.
struct Excerpt {
  std::string text;
  size_t markOffset = 0;
  size_t markWidth = 0;
};

/// `marked` is relative to `line`, and may run past its end. Of a long line, only the part around
/// the start of the mark is shown, or even read.
Excerpt makeExcerpt(llvm::StringRef line, Span marked);

} // namespace wgsld
