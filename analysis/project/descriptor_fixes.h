// Quick fixes in pipeline descriptors. Each gives none if it does not apply.

#pragma once

#include "analysis/module/pipeline_constants.h"
#include "analysis/project/pipeline_problems.h"

namespace wgsld {

/// None if the name is computed.
std::optional<SourceEdit> respell(const host::Mention &mention, llvm::StringRef oldName,
                                  llvm::StringRef newName);

std::optional<SourceAction> mendKey(const Analysis &analysis, const OverrideKeys &keys,
                                    const host::Setting &setting);
std::optional<SourceAction> mendEntryPoint(const Analysis &analysis,
                                           const host::PipelineStage &stage);
std::optional<SourceAction> addKeys(const Analysis &analysis, const host::PipelineStage &stage,
                                    llvm::ArrayRef<const Declaration *> overrides);
/// Where they disagree, the vertex stage's value holds.
std::optional<SourceAction> shareDictionary(const Project &project,
                                            const host::PipelineStage &vertex,
                                            const host::PipelineStage &fragment);

} // namespace wgsld
