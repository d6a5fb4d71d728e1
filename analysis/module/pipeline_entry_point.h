// The rules of a pipeline that concern its entry point.

#pragma once

#include "analysis/module/pipeline_constants.h"
#include "analysis/module/reach.h"

namespace wgsld {

/// In the order of the text. No stage means any.
std::vector<const Declaration *> entryPointsOf(const Analysis &analysis,
                                               std::optional<ShaderStage> stage);

/// Null if the request has none, which is then reported.
const Declaration *chooseEntryPoint(const Analysis &analysis, const PipelineRequest &request,
                                    std::vector<Diagnostic> &found);

/// The overrides that need a value and have none. `used` is all that one entry point reaches.
std::vector<const Declaration *> missingOverrides(const Reach &used, const OverrideValues &given);
Diagnostic reportMissing(const Analysis &analysis, const Reach &used, const Declaration &override);

} // namespace wgsld
