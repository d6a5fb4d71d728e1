#pragma once

#include "analysis/host/evaluator.h"
#include "analysis/host/pipelines.h"
#include "analysis/pipeline/description.h"

namespace wgsld::host {

/// Reads the stage at a key of a pipeline's descriptor. None unless its module is known.
std::optional<PipelineStage> readStage(Evaluator &evaluator, Node call, const Object &descriptor,
                                       ShaderStage kind);

/// What the rules need of it.
pipeline::Stage describe(const PipelineStage &stage);

} // namespace wgsld::host
