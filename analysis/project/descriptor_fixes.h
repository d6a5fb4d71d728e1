// Quick fixes in pipeline descriptors. Each gives none if it does not apply.

#pragma once

#include "analysis/project/project.h"

namespace wgsld {

std::optional<SourceAction> mendKey(Project &project, const host::PipelineStage &stage,

                                    const host::StageConstant &setting);
std::optional<SourceAction> mendEntryPoint(Project &project, const host::PipelineStage &stage);
std::optional<SourceAction> addKeys(const host::PipelineStage &stage,
                                    llvm::ArrayRef<const Declaration *> overrides);
/// Where they disagree, the vertex stage's value holds.
std::optional<SourceAction> shareDictionary(Project &project, const host::PipelineStage &vertex,
                                            const host::PipelineStage &fragment);

} // namespace wgsld
