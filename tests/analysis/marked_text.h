#pragma once

#include "analysis/base/span.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace wgsld {

/// Test input in which `‸` marks the cursor and `«…»` marks spans, which may nest.
struct MarkedText {
  explicit MarkedText(llvm::StringRef marked);

  /// Without the marks.
  std::string text;
  uint32_t cursor = 0;
  /// In the order of their starts.
  std::vector<Span> spans;
};

/// Puts `«…»` around each span, so that a failed comparison shows where the difference is.
std::string mark(llvm::StringRef text, llvm::ArrayRef<Span> spans);

} // namespace wgsld
