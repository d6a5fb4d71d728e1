#pragma once

#include "analysis/format/formatter.h"
#include "analysis/format/layout.h"

namespace wgsld {

/// The text of a gap, in this order.
struct Spacing {
  bool hasComma = false;
  uint8_t lineBreaks = 0;
  /// In levels.
  uint32_t indent = 0;
  uint32_t spaces = 0;
};

/// Decides each gap, in one pass.
std::vector<Spacing> breakLines(llvm::ArrayRef<Piece> pieces, const Layout &layout,
                                const FormatOptions &options);

} // namespace wgsld
