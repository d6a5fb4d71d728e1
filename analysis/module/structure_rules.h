// The rules on how a module is put together: directives, duplicates and cycles.

#pragma once

#include "analysis/module/analysis.h"

namespace wgsld {

std::vector<Diagnostic> checkStructure(const Analysis &analysis);

} // namespace wgsld
