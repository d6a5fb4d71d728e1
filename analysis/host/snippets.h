#pragma once

#include "analysis/host/evaluator.h"

namespace wgsld::host {

/// Adds the text that a script marks as WGSL, or joins to a `.wgsl` file, wherever that may go.
void addSnippets(const Script &script, Evaluator &evaluator,
                 std::vector<std::unique_ptr<Shader>> &shaders);

} // namespace wgsld::host
