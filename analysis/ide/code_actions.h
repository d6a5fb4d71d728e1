#pragma once

#include "analysis/base/text_edit.h"
#include "analysis/module/module.h"

#include <optional>
#include <string>
#include <vector>

namespace wgsld {

struct CodeAction {
  std::string title;
  /// In the order of the text.
  std::vector<TextEdit> edits;
  /// What a quick fix removes. A refactoring has none.
  std::optional<Diagnostic> fixes;
  /// Not empty for a refactoring that cannot be made.
  std::string obstacle;
  /// The names of the overrides that a pipeline could no longer set as before.
  std::vector<Span> lostKeys;
};

/// For those of the module's `diagnostics` that touch a span. The first for each is the likeliest.
std::vector<CodeAction> quickFixes(const Module &module, llvm::ArrayRef<Diagnostic> diagnostics,
                                   Span within);
/// For the `const` or override that is declared or named at an offset.
std::vector<CodeAction> refactorings(const Module &module, uint32_t offset);

} // namespace wgsld
