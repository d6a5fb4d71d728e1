#include "analysis/module/pipeline.h"

#include "analysis/module/pipeline_entry_point.h"
#include "analysis/module/pipeline_evaluation.h"

namespace wgsld {

std::vector<Diagnostic> checkPipeline(const Module &module, const PipelineRequest &request) {
  for (const Diagnostic &diagnostic : module.diagnostics())
    if (diagnostic.severity == Severity::Error)
      return {{.kind = DiagnosticKind::PipelineModule,
               .span = diagnostic.span,
               .message = pipelineModuleMessage.str()}};

  const Analysis &analysis = module.analysis();
  std::vector<Diagnostic> found;
  const Declaration *entry = chooseEntryPoint(analysis, request, found);
  OverrideValues given = bindConstants(
      analysis, request.constants, entry != nullptr ? analysis.nameSpan(*entry) : Span(), found);
  if (entry != nullptr) {
    Reach used = reachUsed(analysis, entry);
    for (const Declaration *missing : missingOverrides(used, given))
      found.push_back(reportMissing(analysis, used, *missing));
    Evaluation evaluation = evaluatePipeline(analysis, reachLive(analysis, entry), given);
    llvm::append_range(found, evaluation.failures);
    // One number may pass two limits, and the first tells enough.
    std::optional<Span> reported;
    for (const Excess &excess : evaluation.excesses)
      if (std::exchange(reported, excess.warning.span) != excess.warning.span)
        found.push_back(excess.warning);
  }
  return found;
}

} // namespace wgsld
