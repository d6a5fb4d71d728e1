// The keywords and snippets that completion offers.

#pragma once

#include "analysis/ide/completion_site.h"

namespace wgsld {

struct Keyword {
  SiteKind site{};
  llvm::StringRef label;
  /// Empty for a keyword alone.
  llvm::StringRef snippet;
  llvm::StringRef description;
};

llvm::ArrayRef<Keyword> allKeywords();

} // namespace wgsld
