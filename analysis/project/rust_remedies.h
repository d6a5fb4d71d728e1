#pragma once

#include "analysis/pipeline/problem.h"
#include "analysis/project/project.h"

namespace wgsld {

/// None if the remedy cannot be written safely.
std::optional<SourceAction> writeInRust(Project &project, const Product &product,
                                        const pipeline::Remedy &remedy);

} // namespace wgsld
