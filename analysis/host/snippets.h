#pragma once

#include "analysis/host/evaluator.h"

namespace wgsld::host {

/// Adds the text that a script marks as WGSL, joins to a `.wgsl` file, gives to an engine or merely
/// writes like WGSL, wherever that may go.
void addSnippets(const Script &script, Evaluator &evaluator, ShaderMaker &maker);

} // namespace wgsld::host
