// WebGPU § validating GPUProgrammableStage: the entry point, and the `constants` dictionary.

#include "analysis/compose/from_view.h"
#include "analysis/module/pipeline_entry_point.h"
#include "analysis/module/pipeline_evaluation.h"
#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {
namespace {

class StageCheck {
public:
  StageCheck(Judge &judge, const Pipeline &pipeline, const Stage &stage)
      : judge_(judge), pipeline_(pipeline), stage_(stage), analysis_(stage.shader->analysis()),
        keys_(analysis_),
        mayDeclareMore_(stage.shader->mayDeclareMore() || stage.shader->isConditional()) {
    bindSettings();
    // What an entry point uses may depend on the same condition as what it is given.
    if (const Declaration *entry = findEntryPoint();
        entry != nullptr && !stage.shader->isConditional()) {
      used_ = reachUsed(analysis_, entry);
      checkMissing();
      evaluate();
    }
  }

  void compareWith(const StageCheck &vertex) {
    for (const Declaration *override : inTextOrder(llvm::make_first_range(used_))) {
      if (override->kind() != NodeKind::Override || !vertex.used_.contains(override))
        continue;
      ConstantId here = valueOf(*override);
      ConstantId there = vertex.valueOf(*override);
      auto spell = [&](ConstantId value) { return analysis_.stores().constants.toString(value); };
      if (!here || !there || spell(here) == spell(there))
        continue;
      Problem &problem = add(
          placeOf(*override),
          {.kind = DiagnosticKind::PipelineStages,
           .severity = Severity::Warning,
           .message = format("`{0}` is {1} {2}, but {3} in the vertex stage of the same module",
                             analysis_.spelling(override->name), spell(here),
                             given_.contains(override) ? "here" : "by default here", spell(there)),
           .help = "give both stages the same `constants`"});
      problem.note({vertex.placeOf(*override), "the vertex stage is here"})
          .offer(remedy::ShareConstants{vertex.stage_.id, stage_.id});
    }
  }

private:
  /// Moves a diagnostic into the host, and leaves a note where it was.
  SourceDiagnostic moveTo(SourceSpan place, Diagnostic diagnostic, llvm::StringRef note) const {
    if (!diagnostic.span.empty())
      diagnostic.notes.insert(diagnostic.notes.begin(), {diagnostic.span, note.str()});
    SourceDiagnostic placed = fromView(*stage_.shader, diagnostic);
    placed.place = place;
    return placed;
  }

  Problem &add(SourceSpan place, Diagnostic diagnostic, llvm::StringRef note = "") {
    Problem &problem = judge_.add(moveTo(place, std::move(diagnostic), note));
    problem.shader = stage_.shader;
    return problem;
  }

  /// An `@id` that is unknown could be any number.
  static bool hasUnknownId(const Declaration &override) {
    return override.kind() == NodeKind::Override && !override.checked.role.overrideId &&
           override.tree.attributes(override.tree.root);
  }

  bool ignoresUnknownKeys() const {
    constexpr unsigned firstToReject = 29;
    return !judge_.isForBrowser() &&
           stage_.shader->origin().conventions.nagaVersion < firstToReject;
  }

  void bindSettings() {
    bool hasUnknownKeys = mayDeclareMore_ || llvm::any_of(analysis_.outline().all(), hasUnknownId);
    for (auto [index, constant] : llvm::enumerate(stage_.constants)) {
      std::optional<Diagnostic> problem = keys_.bind(constant, Span(), given_);
      if (!problem)
        continue;
      if (problem->kind == DiagnosticKind::PipelineKey && ignoresUnknownKeys())
        problem->severity = Severity::Warning;
      if (problem->kind != DiagnosticKind::PipelineKey)
        add(constant.place, std::move(*problem), "it is declared here");
      else if (!hasUnknownKeys)
        add(constant.keyPlace, std::move(*problem), "it is declared here")
            .offer(remedy::MendKey{stage_.id, index});
    }
    for (const Declaration &declaration : analysis_.outline().all())
      if (hasUnknownId(declaration) ||
          (stage_.mayHaveMoreConstants && declaration.kind() == NodeKind::Override))
        given_.try_emplace(&declaration);
  }

  const Declaration *findEntryPoint() {
    if (stage_.entryPoint.isUnknown())
      return nullptr;
    std::vector<Diagnostic> problems;
    const Declaration *entry = chooseEntryPoint(
        analysis_, {.entryPoint = stage_.entryPoint.known, .stage = stage_.kind}, problems);
    if (entry == nullptr && !mayDeclareMore_)
      add(stage_.entryPoint ? *stage_.entryPoint.expression : stage_.place, problems.front(),
          "it is declared here")
          .offer(remedy::MendEntryPoint{stage_.id});
    return entry;
  }

  void checkMissing() {
    std::vector<const Declaration *> missing = missingOverrides(used_, given_);
    for (const Declaration *override : missing)
      add(stage_.place, reportMissing(analysis_, used_, *override), "it is declared here")
          .offer(remedy::AddKeys{stage_.id, missing});
  }

  void evaluate() {
    // The module's own errors are reported where they are written.
    Reach sound = reachLive(analysis_, used_.front().first);
    sound.remove_if(
        [](const auto &entry) { return entry.first->hasErrors() || entry.first->isInCycle; });
    if (sound.empty() || sound.front() != used_.front())
      return;
    Evaluation evaluation = evaluatePipeline(analysis_, sound, given_);
    for (Diagnostic &failure : evaluation.failures)
      add(stage_.place, std::move(failure), "it is evaluated here");
    for (const Excess &excess : evaluation.excesses)
      if (Problem *problem =
              judge_.require(pipeline_, {excess.limit, excess.needed},
                             moveTo(stage_.place, excess.warning, "it is evaluated here")))
        problem->shader = stage_.shader;
  }

  ConstantId valueOf(const Declaration &override) const {
    return given_.contains(&override) ? given_.lookup(&override)
                                      : override.checked[override.tree.root].value;
  }

  SourceSpan placeOf(const Declaration &override) const {
    for (const Constant &constant : stage_.constants)
      if (keys_.find(constant.key) == &override)
        return constant.place;
    return stage_.place;
  }

  Judge &judge_;
  const Pipeline &pipeline_;
  const Stage &stage_;
  const Analysis &analysis_;
  OverrideKeys keys_;
  bool mayDeclareMore_;
  OverrideValues given_;
  /// Empty if the entry point is not known.
  Reach used_;
};

} // namespace

void checkEntryPointsAndConstants(Judge &judge, const Pipeline &pipeline) {
  std::unique_ptr<StageCheck> previous;
  for (const Stage &stage : pipeline.stages) {
    if (stage.shader->trust() != Trust::Exact)
      continue;
    auto check = std::make_unique<StageCheck>(judge, pipeline, stage);
    if (stage.sharesModule)
      check->compareWith(*previous);
    previous = std::move(check);
  }
}

} // namespace wgsld::pipeline
