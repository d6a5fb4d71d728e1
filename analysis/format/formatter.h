// Lays out WGSL. Changes only blankspace and trailing commas.

#pragma once

#include "analysis/base/text_edit.h"

#include <optional>
#include <vector>

namespace wgsld {

struct FormatOptions {
  /// Also the width of a tab.
  unsigned indentWidth = 2;
  bool useTabs = false;
  unsigned lineWidth = 100;
  /// Otherwise a trailing comma goes only where its list is joined into one line.
  bool changesCommas = true;
  /// It stands before the indentation of every line.
  std::string margin;
  /// The last of so many edits takes in all that follow, with the text between them.
  size_t mostEdits = 100'000;
};

/// Small edits, in the order of the text. With `within`, only the lines that it touches change.
std::vector<TextEdit> formatText(llvm::StringRef text, const FormatOptions &options,
                                 std::optional<Span> within = std::nullopt);

} // namespace wgsld
