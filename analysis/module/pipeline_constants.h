// Matches the keys and values of a `constants` dictionary to a module's overrides.

#pragma once

#include "analysis/module/analysis.h"
#include "analysis/module/pipeline.h"

namespace wgsld {

/// The value given to each override. It is none where that has been reported.
using OverrideValues = llvm::DenseMap<const Declaration *, ConstantId>;

/// Its `@id` in decimal, or else its name.
std::string pipelineKey(const Analysis &analysis, const Declaration &override);

bool hasDefault(const Declaration &override);

/// A key that matches nothing is reported at `entryPoint`.
OverrideValues bindConstants(const Analysis &analysis, llvm::ArrayRef<PipelineConstant> constants,
                             Span entryPoint, std::vector<Diagnostic> &found);

} // namespace wgsld
