#pragma once

#include "analysis/flow/uniformity_graph.h"

namespace wgsld {

/// Records what a function's result and pointees depend on. The inputs are in a fixed order, so
/// that rearranging a formula does not disturb callers.
void summarizeDependences(const UniformityGraph &graph, Summary &summary);

} // namespace wgsld
