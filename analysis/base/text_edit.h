#pragma once

#include "analysis/base/span.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace wgsld {

struct TextEdit {
  Span span;
  std::string text;

  friend bool operator==(const TextEdit &, const TextEdit &) = default;
};

/// The edits are in the order of the text, and do not overlap.
std::string applyEdits(llvm::StringRef text, llvm::ArrayRef<TextEdit> edits);

} // namespace wgsld
