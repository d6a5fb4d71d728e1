#pragma once

#include "server/workspace/queries.h"

namespace wgsld {

/// For a file that is a module by itself, and is up to date.
class ModuleQueries : public Queries {
public:
  explicit ModuleQueries(FileRef file)
      : file_(std::move(file)), module_(*file_->document.module()) {}

  std::optional<Hover> hover(uint32_t offset) override { return wgsld::hover(module_, offset); }
  std::optional<FileSpan> definition(uint32_t offset) override;
  std::optional<FileSpan> typeDefinition(uint32_t offset) override;
  FileReferences references(uint32_t offset) override { return {nearReferences(offset)}; }
  std::vector<FileReference> nearReferences(uint32_t offset) override;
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
  std::vector<CodeLens> codeLenses() override { return wgsld::codeLenses(module_); }
  std::vector<FileAction> codeActions(Span within) override;
  bool isOurs(uint32_t /*offset*/) override { return true; }
  llvm::Expected<Span> prepareRename(uint32_t offset) override;
  llvm::Expected<std::vector<FileEdit>> rename(uint32_t offset, llvm::StringRef newName) override;

protected:
  const FileRef &file() const { return file_; }

private:
  std::optional<FileSpan> place(std::optional<Span> span) const {
    return span ? std::optional(FileSpan{file_, *span}) : std::nullopt;
  }

  FileRef file_;
  const Module &module_;
};

} // namespace wgsld
