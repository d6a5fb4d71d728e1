#pragma once

#include "analysis/host/evaluator.h"
#include "analysis/host/pipelines.h"

namespace wgsld::host {

/// Reads the stage at a key of a pipeline's descriptor. None unless its module is known.
std::optional<PipelineStage> readStage(Evaluator &evaluator, Node call, const Object &descriptor,
                                       ShaderStage kind);

} // namespace wgsld::host
