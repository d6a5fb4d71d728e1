// Gathers the proposals at a place, and offers those that a trial finds safe.

#include "analysis/ide/proposals.h"
#include "analysis/project/affected.h"
#include "analysis/project/descriptor_edits.h"
#include "analysis/project/descriptor_remedies.h"
#include "analysis/project/import_completion.h"
#include "analysis/project/queries.h"
#include "analysis/project/setting_fixes.h"
#include "analysis/project/trial.h"

#include "llvm/ADT/MapVector.h"

namespace wgsld {
namespace {

/// Each costs a few checks of its shaders, and a request may span a ruined file.
constexpr size_t mostDiagnosticsFixed = 20;

/// One way to do a refactoring.
struct Alternative {
  Shader *shader = nullptr;
  Proposal proposal;
};

class ActionFinder {
public:
  ActionFinder(Project &project, SourceSpan within, llvm::function_ref<bool()> cancelled)
      : project_(project), within_(within), refusals_(project, within.file),
        trial_(project, cancelled) {}

  std::vector<SourceAction> findAll() && {
    addPipelineFixes();
    if (imports::LinkedShader *link = project_.linkOf(within_.file))
      addImportFixes(*link);
    for (Shader *shader : project_.shadersOf(within_.file))
      addShaderFixes(*shader);
    llvm::append_range(actions_, settingFixes(project_, within_));
    addRefactorings();
    addDescriptorRefactorings();
    return std::move(actions_);
  }

  std::vector<SourceAction> findCertain() && {
    std::vector<Shader *> shaders = project_.shadersOf(within_.file);
    for (Shader *shader : shaders)
      for (const Diagnostic &diagnostic : shader->diagnostics())
        if (SourceDiagnostic problem = fromView(*shader, diagnostic);
            problem.isError() && wantsFixFor(problem))
          addCertainFix(*shader, diagnostic, problem, shaders);
    return std::move(actions_);
  }

private:
  void add(SourceAction action) {
    if (llvm::none_of(actions_, [&](const SourceAction &other) {
          return other.title == action.title && other.edits == action.edits;
        }))
      actions_.push_back(std::move(action));
  }

  bool wantsFixFor(const SourceDiagnostic &problem) const {
    return problem.place.meets(within_) && diagnosticsFixed_ < mostDiagnosticsFixed &&
           !project_.layout().silences(within_.file, problem.kind);
  }

  // Placing and trying

  /// Has the pipelines that set an override follow its key.
  llvm::Error addKeyEdits(Shader &shader, KeyChange change, std::vector<SourceEdit> &edits) {
    SourceSpan declared = shader.map().toSource(change.name);
    project_.layout().finishSearch(declared.file);
    const Declaration &declaration = shader.analysis().outline().at(change.name.begin + 1);
    PipelineName name{declared, /*isKey=*/true, declaration.checked.role.overrideId};
    if (llvm::Error obstacle = unlessNamedUnseen(project_, refusals_, name))
      return obstacle;
    std::vector<DescriptorWord> keys = descriptorWords(project_, declared.file);
    std::erase_if(keys, [&](const DescriptorWord &key) { return key.declaration() != declared; });
    if (keys.empty())
      return llvm::Error::success();
    if (!change.id)
      return refuse("{0} would match no override.",
                    refusals_.quote(keys.front().mention->property));

    llvm::Expected<std::vector<SourceEdit>> rewritten =
        respell(project_, refusals_, keys, std::to_string(*change.id));
    if (!rewritten)
      return rewritten.takeError();
    llvm::append_range(edits, *rewritten);
    return llvm::Error::success();
  }

  /// None if it would change text that is computed.
  std::optional<SourceAction> place(Shader &shader, const Proposal &proposal) {
    std::optional<std::vector<SourceEdit>> edits = fromView(shader, proposal.edits);
    if (!edits)
      return std::nullopt;
    SourceAction action{.title = fromView(proposal.title), .obstacle = fromView(proposal.obstacle)};
    for (KeyChange change : proposal.keyChanges)
      if (action.obstacle.empty())
        action.obstacle = llvm::toString(addKeyEdits(shader, change, *edits));
    std::ranges::stable_sort(*edits, {}, &SourceEdit::place);
    action.edits = std::move(*edits);
    return action;
  }

  llvm::Expected<Trial::Outcome> attempt(const SourceAction &action,
                                         const SourceDiagnostic *problem) {
    if (!action.obstacle.empty())
      return refuse("{0}", action.obstacle);
    if (llvm::Error obstacle = refusals_.unlessEditable(action.edits))
      return obstacle;
    llvm::Expected<std::vector<Recipe>> recipes = recipesAffectedBy(project_, action.edits);
    if (!recipes)
      return recipes.takeError();
    trial_.apply(action.edits);
    return trial_.compare(*recipes, problem);
  }

  // Quick fixes

  /// Offers those that remove their error and break nothing. One after which its own shader shows
  /// other errors is worth showing only if there is no better.
  void offerFixes(const SourceDiagnostic &problem, std::vector<SourceAction> candidates) {
    diagnosticsFixed_ += !candidates.empty();
    std::vector<SourceAction> clean;
    std::vector<SourceAction> partial;
    for (SourceAction &candidate : candidates) {
      candidate.fixes = problem;
      std::optional<Trial::Outcome> outcome =
          llvm::expectedToOptional(attempt(candidate, &problem));
      if (outcome && outcome->broken.empty() && (outcome->isMended || !problem.isError()))
        (outcome->revealed.empty() ? clean : partial).push_back(std::move(candidate));
    }
    for (SourceAction &fix : clean.empty() ? partial : clean)
      add(std::move(fix));
  }

  void addPipelineFixes() {
    for (const PipelineProblem &problem : pipelineProblems(project_, within_.file))
      if (wantsFixFor(problem.diagnostic))
        offerFixes(problem.diagnostic, fixesFor(project_, problem));
  }

  void addDescriptorRefactorings() {
    for (SourceAction &action : writeLayouts(project_, within_)) {
      std::optional<Trial::Outcome> outcome = llvm::expectedToOptional(attempt(action, nullptr));
      if (outcome && outcome->broken.empty())
        add(std::move(action));
    }
  }

  void addImportFixes(imports::LinkedShader &link) {
    for (const Diagnostic &diagnostic : link.dialectProblems())
      if (SourceDiagnostic problem = SourceDiagnostic::in(within_.file, diagnostic);
          diagnostic.fix && wantsFixFor(problem))
        offerFixes(problem, {{format("Change to `{0}`", diagnostic.fix->text),
                              {{problem.place, diagnostic.fix->text}}}});

    // Each is a search of all the packages.
    constexpr size_t mostSearches = 3;
    size_t searches = 0;
    for (const Diagnostic &diagnostic : link.diagnostics())
      if (SourceDiagnostic problem = fromView(link, diagnostic);
          problem.kind == DiagnosticKind::UnknownName && wantsFixFor(problem) &&
          ++searches <= mostSearches)
        offerFixes(problem, importFixes(project_, link, project_.textOf(problem.place)));
  }

  void addShaderFixes(Shader &shader) {
    std::vector<Diagnostic> found = shader.diagnostics();
    llvm::append_range(found, shader.advice());
    for (const Diagnostic &diagnostic : found) {
      SourceDiagnostic problem = fromView(shader, diagnostic);
      if (!wantsFixFor(problem))
        continue;
      std::vector<SourceAction> candidates;
      for (const Proposal &proposal : proposeFixes(shader.module(), diagnostic))
        if (std::optional<SourceAction> candidate = place(shader, proposal))
          candidates.push_back(std::move(*candidate));
      offerFixes(problem, std::move(candidates));
    }
  }

  /// A name that an import would bring in, or that another shader with this text declares.
  bool mayBeAuthorsOwn(const SourceDiagnostic &unknownName, llvm::ArrayRef<Shader *> shaders) {
    imports::LinkedShader *link = project_.linkOf(within_.file);
    llvm::StringRef name = project_.textOf(unknownName.place);
    return (link != nullptr && !importFixes(project_, *link, name).empty()) ||
           llvm::any_of(shaders, [&](Shader *shader) {
             const Analysis &analysis = shader->analysis();
             return analysis.names().owner(analysis.stores().symbols.find(name)) != nullptr;
           });
  }

  /// The `select` that replaces a `?:` takes fewer types, and evaluates both sides.
  bool misusesSelect(const SourceAction &fix, const SourceDiagnostic &problem) {
    std::optional<Trial::Outcome> outcome = llvm::expectedToOptional(attempt(fix, &problem));
    bool misuses = !outcome || llvm::any_of(outcome->revealed, [&](const SourceDiagnostic &error) {
      using enum DiagnosticKind;
      return llvm::is_contained({NoOverload, TypeMismatch, Evaluation}, error.kind) &&
             error.place.meets(fix.edits.front().place);
    });
    diagnosticsFixed_ += misuses;
    return misuses;
  }

  void addCertainFix(Shader &shader, const Diagnostic &diagnostic, const SourceDiagnostic &problem,
                     llvm::ArrayRef<Shader *> shaders) {
    std::vector<Proposal> proposals = proposeFixes(shader.module(), diagnostic);
    if (proposals.size() != 1 || !proposals.front().isCertain ||
        (problem.kind == DiagnosticKind::UnknownName && mayBeAuthorsOwn(problem, shaders)))
      return;
    std::optional<SourceAction> fix = place(shader, proposals.front());
    if (fix && (problem.kind != DiagnosticKind::InvalidCharacter || !misusesSelect(*fix, problem)))
      offerFixes(problem, {std::move(*fix)});
  }

  // Refactorings

  llvm::Error checkValues(const Shader &shader, const Proposal &proposal) {
    std::optional<std::vector<SourceEdit>> edits = fromView(shader, proposal.retyping);
    if (!edits || edits->empty())
      return llvm::Error::success();
    llvm::Expected<std::vector<Recipe>> recipes = recipesAffectedBy(project_, *edits);
    if (!recipes)
      return recipes.takeError();
    trial_.apply(*edits);
    if (std::optional<SourceNote> change = trial_.findChangedMeaning(*recipes))
      return refusals_.wouldFail(change->place, change->message);
    // A value may also be too large for its new type.
    if (Trial::Outcome outcome = trial_.compare(*recipes); !outcome.broken.empty())
      return refusals_.wouldFail(outcome.broken.front().place, outcome.broken.front().message);
    return llvm::Error::success();
  }

  /// Sets the action's obstacle, and tells how many things are in the way.
  size_t tryRefactoring(const Shader &shader, const Proposal &proposal, SourceAction &action) {
    llvm::Expected<Trial::Outcome> outcome = attempt(action, nullptr);
    size_t errors = outcome ? outcome->broken.size() : 0;
    action.obstacle = llvm::toString(
        !outcome     ? outcome.takeError()
        : errors > 0 ? refusals_.wouldFail(outcome->broken[0].place, outcome->broken[0].message)
                     : checkValues(shader, proposal));
    return action.obstacle.empty() ? 0 : std::max<size_t>(errors, 1);
  }

  /// Offers the first that is safe, or else says what stops the one that comes nearest.
  void offerBest(llvm::ArrayRef<Alternative> alternatives) {
    std::optional<SourceAction> best;
    size_t fewestObstacles = SIZE_MAX;
    for (const auto &[shader, proposal] : alternatives) {
      std::optional<SourceAction> action =
          fewestObstacles > 0 ? place(*shader, proposal) : std::nullopt;
      if (!action)
        continue;
      if (size_t obstacles = tryRefactoring(*shader, proposal, *action);
          obstacles < fewestObstacles) {
        fewestObstacles = obstacles;
        best = std::move(action);
      }
    }
    if (best && fewestObstacles > 0)
      best->edits.clear();
    if (best)
      add(std::move(*best));
  }

  void addRefactorings() {
    std::vector<ViewOffset> offsets = project_.viewOffsets(within_.start());
    if (offsets.empty() ||
        proposeRefactorings(offsets.front().module(), offsets.front().offset).empty())
      return;
    // Who else uses the file may not have been known so far.
    project_.layout().finishSearch(within_.file);
    offsets = project_.viewOffsets(within_.start());
    // A trial cannot see into a script's unknown text, which may use anything.
    if (project_.linkOf(within_.file) == nullptr &&
        llvm::any_of(offsets, [](ViewOffset each) { return !each.shader->isFullyKnown(); }))
      return;

    // What suits one shader, such as a free id, may not suit another.
    constexpr size_t mostShadersAsked = 2;
    llvm::MapVector<std::string, std::vector<Alternative>, llvm::StringMap<unsigned>> byTitle;
    for (ViewOffset each : llvm::ArrayRef(offsets).take_front(mostShadersAsked))
      for (Proposal &proposal : proposeRefactorings(each.module(), each.offset))
        if (std::string title = fromView(proposal.title);
            each.shader == offsets.front().shader || byTitle.contains(title))
          byTitle[title].push_back({each.shader, std::move(proposal)});
    for (const auto &[title, alternatives] : byTitle)
      offerBest(alternatives);
  }

  Project &project_;
  SourceSpan within_;
  Refusals refusals_;
  Trial trial_;
  size_t diagnosticsFixed_ = 0;
  std::vector<SourceAction> actions_;
};

} // namespace

std::vector<SourceAction> codeActions(Project &project, SourceSpan within,
                                      llvm::function_ref<bool()> cancelled) {
  return ActionFinder(project, within, cancelled).findAll();
}

std::vector<SourceAction> certainFixes(Project &project, FileId file) {
  return ActionFinder(project, {file, project.read(file)->whole()}, nullptr).findCertain();
}

} // namespace wgsld
