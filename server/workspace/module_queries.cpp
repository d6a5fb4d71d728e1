#include "server/workspace/module_queries.h"

#include "analysis/ide/code_actions.h"
#include "analysis/ide/definition.h"
#include "analysis/ide/rename.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {

std::optional<FileSpan> ModuleQueries::definition(uint32_t offset) {
  return place(wgsld::definition(module_, offset));
}

std::optional<FileSpan> ModuleQueries::typeDefinition(uint32_t offset) {
  return place(wgsld::typeDefinition(module_, offset));
}

std::vector<FileReference> ModuleQueries::nearReferences(uint32_t offset) {
  std::vector<FileReference> placed;
  for (Reference reference : wgsld::references(module_, offset))
    placed.push_back({{file_, reference.span}, reference.role});
  return placed;
}

std::vector<FileAction> ModuleQueries::codeActions(Span within) {
  std::vector<Diagnostic> diagnostics = module_.diagnostics();
  llvm::append_range(diagnostics, file_->document.advice());
  std::vector<CodeAction> actions = quickFixes(module_, diagnostics, within);
  llvm::append_range(actions, refactorings(module_, within.begin));
  std::vector<FileAction> placed;
  placed.reserve(actions.size());
  for (const auto &[title, edits, fixes, obstacle, lostKeys] : actions)
    placed.push_back({title, placeEdits(edits, file_),
                      fixes ? std::optional(placeDiagnostic(*fixes, file_)) : std::nullopt,
                      obstacle});
  return placed;
}

llvm::Expected<Span> ModuleQueries::prepareRename(uint32_t offset) {
  return wgsld::prepareRename(module_, offset);
}

llvm::Expected<std::vector<FileEdit>> ModuleQueries::rename(uint32_t offset,
                                                            llvm::StringRef newName) {
  llvm::Expected<std::vector<TextEdit>> edits = wgsld::rename(module_, offset, newName);
  if (!edits)
    return edits.takeError();
  return placeEdits(*edits, file_);
}

} // namespace wgsld
