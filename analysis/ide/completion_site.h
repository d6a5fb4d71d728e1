// What may be written at a cursor.

#pragma once

#include "analysis/ide/completion.h"
#include "analysis/ide/cursor.h"

namespace wgsld {

struct CompletionSite {
  SiteKind kind = SiteKind::Nothing;
  /// Of an expression: how late its value may be known.
  Stage latest = Stage::Runtime;
  /// Of an attribute or term.
  std::vector<Term> choices;
};

CompletionSite siteAt(const Cursor &cursor);

} // namespace wgsld
