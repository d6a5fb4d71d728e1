#include "analysis/imports/linked_shader.h"

#include "analysis/imports/flag_doubts.h"

namespace wgsld::imports {
namespace {

std::optional<SourceSpan> placeOf(const Resolution &found) {
  // Like a namespace, a mere folder leads to the first file that is in it.
  if (!found.firstFile.empty())
    return SourceSpan{found.firstFile, {}};
  if (found.module == nullptr || found.kind == Resolution::Kind::MissingItem)
    return std::nullopt;
  const DialectFile &file = found.module->file;
  if (found.item != nullptr)
    return SourceSpan{file.path, found.item->name.span};
  if (found.kind == Resolution::Kind::InactiveItem)
    for (DeclaredWord word : file.declared.lookup(found.word.text))
      if (word.isModuleScope)
        return SourceSpan{file.path, word.span};
  return SourceSpan{file.path, {}};
}

} // namespace

std::unique_ptr<LinkedShader> LinkedShader::make(Sources &sources, llvm::StringRef path,
                                                 Setup setup, Assignment assignment) {
  auto resolver = std::make_unique<Resolver>(sources, std::move(setup), std::move(assignment));
  const Variant *root = resolver->load(path);
  if (root == nullptr)
    return nullptr;
  Link linked = link(*resolver, *root);
  return std::unique_ptr<LinkedShader>(
      new LinkedShader(std::move(resolver), *root, std::move(linked)));
}

LinkedShader::LinkedShader(std::unique_ptr<Resolver> resolver, const Variant &root, Link link)
    : Shader(link.view, Trust::Exact, resolver->setup().target), resolver_(std::move(resolver)),
      root_(root), problems_(std::move(link.problems)) {}

std::vector<Diagnostic> LinkedShader::diagnostics() {
  std::vector<Diagnostic> found = Shader::diagnostics();
  std::optional<FlagDoubts> doubts;
  std::erase_if(found, [&](const Diagnostic &diagnostic) {
    SourceDiagnostic placed = toSource(diagnostic);
    return placed.file != root_.file.path ||
           (doubts ? *doubts : doubts.emplace(*resolver_, root_)).covers(placed);
  });
  return found;
}

std::vector<Diagnostic> LinkedShader::dialectDiagnostics() const {
  std::vector<Diagnostic> found = root_.file.errors;
  llvm::append_range(found, problems_);
  for (auto [index, branch] : llvm::enumerate(root_.file.branches)) {
    llvm::StringRef code = root_.file.text.slice(branch.body.begin, branch.body.end).trim();
    auto begin = static_cast<uint32_t>(code.begin() - root_.file.text.begin());
    if (!root_.isActive(index) && root_.isActive(branch.parent) && !code.empty())
      found.push_back({DiagnosticKind::InactiveCode, Severity::Hint,
                       Span{0, static_cast<uint32_t>(code.size())}.shiftedBy(begin),
                       "the flags leave this out"});
  }
  return found;
}

std::optional<std::pair<Span, SourceSpan>> LinkedShader::pathTargetAt(uint32_t offset) {
  auto lead = [](Span word, const Resolution &found) {
    std::optional<SourceSpan> place = placeOf(found);
    return place ? std::optional(std::pair(word, *place)) : std::nullopt;
  };
  for (const Import &import : root_.file.imports) {
    if (import.name.span.touches(offset))
      return lead(import.name.span, resolver_->resolve(root_, import.path));
    for (auto [index, word] : llvm::enumerate(import.path))
      if (word.span.touches(offset))
        return lead(word.span,
                    resolver_->resolve(root_, llvm::ArrayRef(import.path).take_front(index + 1)));
  }
  for (const Path &path : root_.file.paths) {
    for (auto [index, word] : llvm::enumerate(path)) {
      if (!word.span.touches(offset))
        continue;
      Resolution found =
          resolver_->resolveInCode(root_, llvm::ArrayRef(path).take_front(index + 1));
      return found.kind == Resolution::Kind::Item ? std::nullopt : lead(word.span, found);
    }
  }
  return std::nullopt;
}

} // namespace wgsld::imports
