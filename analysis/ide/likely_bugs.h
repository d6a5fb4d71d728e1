// Code that is valid, but seldom does what its author meant.

#pragma once

#include "analysis/module/analysis.h"

namespace wgsld {

/// Adds advice on a declaration that has no errors, until `found` holds `most`.
void findLikelyBugs(const Analysis &analysis, const Declaration &declaration, size_t most,
                    std::vector<Diagnostic> &found);

} // namespace wgsld
