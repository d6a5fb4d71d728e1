#pragma once

#include "analysis/ide/completion.h"
#include "analysis/project/project.h"

namespace wgsld {

/// None unless the offset is within the quotes of a shader file's `#include` or `#import`.
std::optional<Completions> completeFileName(Project &project, SourceOffset at);

} // namespace wgsld
