#pragma once

#include "analysis/host/evaluator.h"
#include "analysis/host/pipelines.h"

namespace wgsld::host {

/// Of a call that creates a pipeline: the stages whose module is known.
std::vector<PipelineStage> readDescriptor(Evaluator &evaluator, Closure call);

} // namespace wgsld::host
