// The rules that depend on everything an entry point or a function reaches.

#pragma once

#include "analysis/module/analysis.h"

namespace wgsld {

std::vector<Diagnostic> checkModuleRules(const Analysis &analysis);

} // namespace wgsld
