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
  /// Whether trailing commas are added and removed.
  bool changesCommas = true;
};

/// Small edits, in the order of the text. With `within`, only the lines that it touches change.
std::vector<TextEdit> formatText(llvm::StringRef text, const FormatOptions &options,
                                 std::optional<Span> within = std::nullopt);

} // namespace wgsld
