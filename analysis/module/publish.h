#pragma once

#include "analysis/module/analysis.h"

namespace wgsld {

/// All the diagnostics of a module, in the order of the text, without echoes of one another.
/// Takes time in proportion to their number, not to the module.
std::vector<Diagnostic> publishDiagnostics(const Analysis &analysis);

} // namespace wgsld
