#include "analysis/ide/code_actions.h"
#include "analysis/ide/definition.h"
#include "analysis/ide/rename.h"
#include "server/workspace/queries.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {
namespace {

class ModuleQueries final : public Queries {
public:
  explicit ModuleQueries(FileRef file)
      : file_(std::move(file)), module_(*file_->document.module()) {}

  std::optional<Hover> hover(uint32_t offset) override { return wgsld::hover(module_, offset); }

  std::optional<FileSpan> definition(uint32_t offset) override {
    return place(wgsld::definition(module_, offset));
  }

  std::optional<FileSpan> typeDefinition(uint32_t offset) override {
    return place(wgsld::typeDefinition(module_, offset));
  }

  std::vector<FileReference> references(uint32_t offset) override {
    std::vector<FileReference> placed;
    for (Reference reference : wgsld::references(module_, offset))
      placed.push_back({{file_, reference.span}, reference.role});
    return placed;
  }

  Completions complete(uint32_t offset) override { return wgsld::complete(module_, offset); }

  std::optional<SignatureHelp> signatureHelp(uint32_t offset) override {
    return wgsld::signatureHelp(module_, offset);
  }

  std::vector<SemanticToken> semanticTokens(Span within) override {
    return wgsld::semanticTokens(module_, within);
  }

  std::vector<InlayHint> inlayHints(Span within) override {
    return wgsld::inlayHints(module_, within);
  }

  std::vector<FileAction> codeActions(Span within) override {
    std::vector<Diagnostic> diagnostics = module_.diagnostics();
    llvm::append_range(diagnostics, file_->document.advice());
    std::vector<CodeAction> actions = quickFixes(module_, diagnostics, within);
    llvm::append_range(actions, refactorings(module_, within.begin));
    std::vector<FileAction> placed;
    placed.reserve(actions.size());
    for (const auto &[title, edits, fixes, obstacle] : actions)
      placed.push_back({title, placeEdits(edits, file_),
                        fixes ? std::optional(placeDiagnostic(*fixes, file_)) : std::nullopt,
                        obstacle});
    return placed;
  }

  bool isOurs(uint32_t /*offset*/) override { return true; }

  llvm::Expected<Span> prepareRename(uint32_t offset) override {
    return wgsld::prepareRename(module_, offset);
  }

  llvm::Expected<std::vector<FileEdit>> rename(uint32_t offset, llvm::StringRef newName) override {
    llvm::Expected<std::vector<TextEdit>> edits = wgsld::rename(module_, offset, newName);
    if (!edits)
      return edits.takeError();
    return placeEdits(*edits, file_);
  }

private:
  std::optional<FileSpan> place(std::optional<Span> span) const {
    return span ? std::optional(FileSpan{file_, *span}) : std::nullopt;
  }

  FileRef file_;
  const Module &module_;
};

} // namespace

std::unique_ptr<Queries> makeModuleQueries(FileRef file) {
  return std::make_unique<ModuleQueries>(std::move(file));
}

} // namespace wgsld
