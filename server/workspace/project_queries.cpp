#include "server/workspace/project_queries.h"

#include "analysis/base/wording.h"
#include "analysis/project/features.h"

namespace wgsld {
namespace {

class ProjectQueries final : public Queries {
public:
  ProjectQueries(Project &project, Placer placer) : project_(project), placer_(std::move(placer)) {}

  std::optional<Hover> hover(uint32_t offset) override { return wgsld::hover(at(offset)); }

  std::optional<FileSpan> definition(uint32_t offset) override {
    return place(wgsld::definition(at(offset)));
  }

  std::optional<FileSpan> typeDefinition(uint32_t offset) override {
    return place(wgsld::typeDefinition(at(offset)));
  }

  FileReferences references(uint32_t offset) override {
    auto [found, shortfall] = wgsld::references(at(offset));
    return {place(found), std::move(shortfall)};
  }

  std::vector<FileReference> nearReferences(uint32_t offset) override {
    return place(wgsld::nearReferences(at(offset)));
  }

  std::vector<CodeLens> codeLenses() override {
    return wgsld::codeLenses(project_, placer_.path());
  }

  Completions complete(uint32_t offset) override { return wgsld::complete(at(offset)); }

  std::optional<SignatureHelp> signatureHelp(uint32_t offset) override {
    return wgsld::signatureHelp(at(offset));
  }

  std::vector<SemanticToken> semanticTokens(Span within) override {
    return wgsld::semanticTokens(project_, placer_.path(), within);
  }

  std::vector<InlayHint> inlayHints(Span within) override {
    return wgsld::inlayHints(project_, placer_.path(), within);
  }

  std::vector<FileAction> codeActions(Span within) override {
    std::vector<FileAction> placed;
    for (const auto &[title, edits, fixes, obstacle] :
         wgsld::codeActions(project_, placer_.path(), within))
      placed.push_back({title, placer_.place(edits),
                        fixes ? std::optional(placer_.place(*fixes)) : std::nullopt, obstacle});
    return placed;
  }

  bool isOurs(uint32_t offset) override { return wgsld::isOurs(at(offset)); }

  llvm::Expected<Span> prepareRename(uint32_t offset) override {
    return wgsld::prepareRename(at(offset));
  }

  llvm::Expected<std::vector<FileEdit>> rename(uint32_t offset, llvm::StringRef newName) override {
    llvm::Expected<std::vector<SourceEdit>> edits = wgsld::rename(at(offset), newName);
    if (!edits)
      return edits.takeError();
    return placer_.place(*edits);
  }

private:
  Spot at(uint32_t offset) { return {project_, placer_.path(), offset}; }

  std::optional<FileSpan> place(std::optional<SourceSpan> source) {
    return source ? std::optional(placer_.place(*source)) : std::nullopt;
  }

  std::vector<FileReference> place(llvm::ArrayRef<SourceReference> references) {
    std::vector<FileReference> placed;
    for (SourceReference reference : references)
      placed.push_back({placer_.place(reference.place), reference.role});
    return placed;
  }

  Project &project_;
  Placer placer_;
};

} // namespace

FileSpan Placer::place(SourceSpan source) {
  FileRef &file = files_[source.file];
  if (!file)
    file = workspace_.fileAt(source.file);
  if (!file || source.span.end > file->document.text().size())
    throw std::runtime_error(format("`{0}` changed while it was being read", source.file));
  return {file, source.span};
}

FileDiagnostic Placer::place(const SourceDiagnostic &diagnostic) {
  FileDiagnostic placed = placeDiagnostic(diagnostic.diagnostic, place(diagnostic.place()).file);
  for (const SourceNote &note : diagnostic.notes)
    placed.notes.push_back({place(note.place), note.message});
  return placed;
}

std::vector<FileEdit> Placer::place(llvm::ArrayRef<SourceEdit> edits) {
  std::vector<FileEdit> placed;
  for (const SourceEdit &edit : edits)
    placed.push_back({place(edit.place), edit.text});
  return placed;
}

std::unique_ptr<Queries> makeProjectQueries(Project &project, Placer placer) {
  return std::make_unique<ProjectQueries>(project, std::move(placer));
}

} // namespace wgsld
