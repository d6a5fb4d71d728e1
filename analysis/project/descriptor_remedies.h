// Writes the remedies of the pipeline checker in JavaScript.

#pragma once

#include "analysis/project/pipeline_problems.h"

namespace wgsld {

/// They have not been tried.
std::vector<SourceAction> fixesFor(Project &project, const PipelineProblem &problem);

/// Replaces a `layout: 'auto'` at a place with the layout that the shaders need.
std::vector<SourceAction> writeLayouts(Project &project, SourceSpan within);

} // namespace wgsld
