#include "analysis/module/pipeline.h"

#include "analysis/base/limits.h"
#include "analysis/module/pipeline_evaluation.h"

namespace wgsld {
namespace {

using Diagnostics = std::vector<Diagnostic>;

const Declaration *chooseEntryPoint(const Analysis &analysis,
                                    const std::optional<std::string> &name, Diagnostics &found) {
  std::vector<const Declaration *> entries = entryPoints(analysis);
  llvm::SmallVector<llvm::StringRef> names;
  for (const Declaration *entry : entries) {
    names.push_back(analysis.spelling(entry->name));
    if (name ? names.back() == *name : entries.size() == 1)
      return entry;
  }

  Diagnostic &diagnostic = found.emplace_back(Diagnostic{DiagnosticKind::PipelineEntryPoint});
  if (!name) {
    diagnostic.message = entries.empty() ? "the module has no entry point"
                                         : format("the module has {0} entry points, so the "
                                                  "pipeline must name one",
                                                  entries.size());
  } else if (const Declaration *named =
                 analysis.names().owner(analysis.stores().symbols.find(*name))) {
    diagnostic.span = analysis.nameSpan(*named);
    diagnostic.message = format("`{0}` is not an entry point", *name);
  } else {
    diagnostic.message = format("the module has no entry point `{0}`", excerpt(*name));
  }
  diagnostic.help = entries.empty() ? "mark a function with `@vertex`, `@fragment` or `@compute`"
                                    : suggestAmong(name.value_or(""), names);
  return nullptr;
}

void checkRequiredOverrides(const Analysis &analysis, const Reach &used,
                            const OverrideValues &given, Diagnostics &found) {
  for (const Declaration *declaration : inTextOrder(llvm::make_first_range(used))) {
    if (declaration->kind() != NodeKind::Override || hasDefault(*declaration) ||
        given.contains(declaration) || found.size() >= limits::diagnostics)
      continue;
    found.push_back(
        {.kind = DiagnosticKind::PipelineMissing,
         .span = analysis.nameSpan(*declaration),
         .message = format("`{0}` has no default and `{1}` uses it, so it needs a value",
                           analysis.spelling(declaration->name),
                           analysis.spelling(used.front().first->name)),
         .notes = describePath(analysis, pathTo(used, *declaration)),
         .help = format("add the key `{0}` to `constants`, or give it a default",
                        pipelineKey(analysis, *declaration))});
  }
}

} // namespace

std::vector<Diagnostic> checkPipeline(Module &module, const PipelineRequest &request) {
  module.update();
  for (const Diagnostic &diagnostic : module.diagnostics())
    if (diagnostic.severity == Severity::Error)
      return {{.kind = DiagnosticKind::PipelineModule,
               .span = diagnostic.span,
               .message = "no pipeline can be created until the module's errors are fixed"}};

  const Analysis &analysis = module.analysis();
  Diagnostics found;
  const Declaration *entry = chooseEntryPoint(analysis, request.entryPoint, found);
  OverrideValues given = bindConstants(
      analysis, request.constants, entry != nullptr ? analysis.nameSpan(*entry) : Span(), found);
  if (entry != nullptr) {
    Reach used = reachUsed(analysis, entry);
    checkRequiredOverrides(analysis, used, given, found);
    llvm::append_range(found, evaluatePipeline(analysis, used, given));
  }
  return found;
}

} // namespace wgsld
