// What is wrong in a file, and what to do about it.

#include "analysis/base/wording.h"
#include "analysis/ide/advice.h"
#include "analysis/ide/code_actions.h"
#include "analysis/project/descriptor_words.h"
#include "analysis/project/features.h"
#include "analysis/project/import_completion.h"

#include "llvm/Support/Path.h"

#include <map>

namespace wgsld {
namespace {

using llvm::StringRef;

std::vector<Diagnostic> withAdvice(Shader &shader) {
  std::vector<Diagnostic> found = shader.diagnostics();
  if (shader.isFullyKnown())
    llvm::append_range(found, advise(shader.module()));
  return found;
}

/// None if it would change text that is computed.
std::optional<SourceAction> toSource(const Shader &shader, CodeAction action) {
  SourceAction placed{.title = std::move(action.title), .obstacle = std::move(action.obstacle)};
  removeLinkMarks(placed.title);
  removeLinkMarks(placed.obstacle);
  if (action.fixes)
    placed.fixes = shader.toSource(*action.fixes);
  for (const TextEdit &edit : action.edits) {
    std::optional<SourceEdit> source = shader.view().toSource(edit);
    // A name with a mark is one that the file cannot spell.
    if (!source || StringRef(edit.text).contains(linkMark))
      return std::nullopt;
    placed.edits.push_back(std::move(*source));
  }
  std::ranges::stable_sort(placed.edits, std::less(), &SourceEdit::place);
  // A piece may be in a shader twice.
  placed.edits.erase(std::ranges::unique(placed.edits).begin(), placed.edits.end());
  return placed;
}

/// Disables a refactoring that would leave a known pipeline with a wrong key.
CodeAction guardKeys(const Project &project, StringRef path, const Shader &shader,
                     CodeAction action) {
  for (const DescriptorWord &word : descriptorWords(project, path)) {
    std::optional<Span> target = word.target();
    if (target && word.stage->shader->view() == shader.view() &&
        llvm::is_contained(action.lostKeys, *target))
      return {.title = std::move(action.title),
              .obstacle = format("`{0}` in `{1}` would match no override.",
                                 excerpt(project.textOf(word.mention->property)),
                                 llvm::sys::path::filename(word.mention->property.file))};
  }
  return action;
}

std::vector<SourceAction> importActions(Project &project, imports::LinkedShader &link,
                                        Span within) {
  constexpr size_t mostSearches = 3;
  std::vector<SourceAction> actions;
  size_t searches = 0;
  for (const SourceDiagnostic &problem : diagnostics(project, link.root().file.path)) {
    const auto &[kind, severity, span, message, notes, help, fix] = problem.diagnostic;
    if (span.end < within.begin || span.begin > within.end)
      continue;
    if (kind == DiagnosticKind::UnresolvedImport && fix)
      actions.push_back(
          {format("Change to `{0}`", fix->text), {{problem.place(), fix->text}}, problem});
    if (kind == DiagnosticKind::UnknownName && ++searches <= mostSearches)
      for (SourceAction &import : importFixes(project, link, project.textOf(problem.place())))
        actions.emplace_back(std::move(import)).fixes = problem;
  }
  return actions;
}

} // namespace

std::vector<SourceDiagnostic> diagnostics(Project &project, StringRef path) {
  std::vector<Shader *> shaders = project.shadersOf(path);
  std::map<std::pair<Span, DiagnosticKind>, std::pair<SourceDiagnostic, size_t>> counted;
  for (Shader *shader : shaders)
    for (Diagnostic &diagnostic : withAdvice(*shader))
      if (SourceDiagnostic placed = shader->toSource(std::move(diagnostic)); placed.file == path)
        ++counted.try_emplace({placed.diagnostic.span, placed.diagnostic.kind}, placed, 0)
              .first->second.second;

  std::vector<SourceDiagnostic> found;
  for (auto &[placed, count] : llvm::make_second_range(counted)) {
    // A piece is wrong if any shader makes it so, but unused only if all do.
    auto showsIt = [&, at = placed.diagnostic.span.begin](const Shader *shader) {
      return shader->view().fromSource(path, at).has_value();
    };
    if (placed.diagnostic.severity <= Severity::Warning ||
        std::cmp_greater_equal(count, llvm::count_if(shaders, showsIt)))
      found.push_back(std::move(placed));
  }
  if (imports::LinkedShader *link = project.linkOf(path))
    for (Diagnostic &diagnostic : link->dialectDiagnostics())
      found.push_back({path, std::move(diagnostic)});
  for (const Diagnostic &refusal : project.refusalsIn(path))
    found.push_back({path, refusal});
  for (PipelineProblem &problem : pipelineProblems(project, path))
    found.push_back(std::move(problem.diagnostic));
  std::ranges::stable_sort(found, {},
                           [](const SourceDiagnostic &each) { return each.diagnostic.span.begin; });
  return found;
}

std::vector<SourceAction> codeActions(Project &project, StringRef path, Span within) {
  std::vector<SourceAction> actions;
  auto add = [&](std::optional<SourceAction> action) {
    if (action && llvm::none_of(actions, [&](const SourceAction &other) {
          return other.title == action->title && other.edits == action->edits;
        }))
      actions.push_back(std::move(*action));
  };
  for (auto &[problem, fix] : pipelineProblems(project, path)) {
    Span span = problem.diagnostic.span;
    if (!fix || span.end < within.begin || span.begin > within.end)
      continue;
    fix->fixes = problem;
    add(std::move(fix));
  }
  if (imports::LinkedShader *link = project.linkOf(path))
    for (SourceAction &fix : importActions(project, *link, within))
      add(std::move(fix));
  for (Shader *shader : project.shadersOf(path))
    if (std::optional<Span> shown = shader->view().fromSource({path, within}))
      for (CodeAction &fix : quickFixes(shader->module(), withAdvice(*shader), *shown))
        if (shader->view().toSource(fix.fixes->span).file == path)
          add(toSource(*shader, std::move(fix)));

  // A refactoring is tried on one shader, so it could break another that shares the piece.
  std::vector<ShaderSpot> spots = shaderSpots({project, path, within.begin});
  if (!spots.empty() && llvm::all_of(spots, [&](ShaderSpot spot) {
        return spot.shader->isFullyKnown() && spot.shader->view() == spots[0].shader->view();
      }))
    for (CodeAction &refactoring : refactorings(spots[0].module(), spots[0].offset))
      add(toSource(*spots[0].shader,
                   guardKeys(project, path, *spots[0].shader, std::move(refactoring))));
  return actions;
}

} // namespace wgsld
