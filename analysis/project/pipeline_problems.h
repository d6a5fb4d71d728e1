// The problems of hosts' calls of WebGPU, in their project.

#pragma once

#include "analysis/pipeline/problem.h"
#include "analysis/project/project.h"

namespace wgsld {

struct PipelineProblem : pipeline::Problem {
  const Product *product = nullptr;
};

/// A descriptor may serve many calls, and a call many callers, so one may come several times.
std::vector<PipelineProblem> pipelineProblems(Project &project, const Product &product);

/// Those that are written in a file, each once.
std::vector<PipelineProblem> pipelineProblems(Project &project, FileId file);

} // namespace wgsld
