#include "analysis/module/pipeline_entry_point.h"

#include "analysis/base/limits.h"
#include "analysis/base/wording.h"

namespace wgsld {

std::vector<const Declaration *> entryPointsOf(const Analysis &analysis,
                                               std::optional<ShaderStage> stage) {
  std::vector<const Declaration *> entries = entryPoints(analysis);
  std::erase_if(entries, [&](const Declaration *entry) {
    return stage && entry->checked.role.stage != stage;
  });
  return entries;
}

const Declaration *chooseEntryPoint(const Analysis &analysis, const PipelineRequest &request,
                                    std::vector<Diagnostic> &found) {
  const std::optional<std::string> &name = request.entryPoint;
  std::vector<const Declaration *> entries = entryPointsOf(analysis, request.stage);
  llvm::SmallVector<llvm::StringRef> names;
  for (const Declaration *entry : entries) {
    names.push_back(analysis.spelling(entry->name));
    if (name ? names.back() == *name : entries.size() == 1)
      return entry;
  }

  std::string wanted =
      request.stage ? format("{0} entry point", nameOf(*request.stage)) : "entry point";
  Diagnostic &diagnostic = found.emplace_back(Diagnostic{DiagnosticKind::PipelineEntryPoint});
  if (!name) {
    diagnostic.message = entries.empty()
                             ? format("the module has no {0}", wanted)
                             : format("the module has {0}, so the pipeline must name one",
                                      countOf(entries.size(), wanted));
  } else if (const Declaration *named =
                 analysis.names().owner(analysis.stores().symbols.find(*name))) {
    std::optional<ShaderStage> stage = named->checked.role.stage;
    diagnostic.span = analysis.nameSpan(*named);
    diagnostic.message =
        stage ? format("`{0}` is a {1} entry point, not a {2}", *name, nameOf(*stage), wanted)
              : format("`{0}` is not an entry point", *name);
  } else {
    diagnostic.message = format("the module has no {0} `{1}`", wanted, excerpt(*name));
  }
  if (!entries.empty())
    diagnostic.help = suggestAmong(name.value_or(""), names);
  else if (request.stage)
    diagnostic.help = format("mark a function with `@{0}`", nameOf(*request.stage));
  else
    diagnostic.help = "mark a function with `@vertex`, `@fragment` or `@compute`";
  return nullptr;
}

std::vector<const Declaration *> missingOverrides(const Reach &used, const OverrideValues &given) {
  std::vector<const Declaration *> missing = inTextOrder(llvm::make_first_range(used));
  std::erase_if(missing, [&](const Declaration *declaration) {
    return declaration->kind() != NodeKind::Override || hasDefault(*declaration) ||
           given.contains(declaration);
  });
  missing.resize(std::min<size_t>(missing.size(), limits::diagnostics));
  return missing;
}

Diagnostic reportMissing(const Analysis &analysis, const Reach &used, const Declaration &override) {
  return {.kind = DiagnosticKind::PipelineMissing,
          .span = analysis.nameSpan(override),
          .message =
              format("`{0}` has no default and `{1}` uses it, so it needs a value",
                     analysis.spelling(override.name), analysis.spelling(used.front().first->name)),
          .notes = describePath(analysis, pathTo(used, override)),
          .help = format("add the key `{0}` to `constants`, or give it a default",
                         pipelineKey(analysis, override))};
}

} // namespace wgsld
