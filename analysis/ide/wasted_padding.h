#pragma once

#include "analysis/module/analysis.h"

namespace wgsld {

/// Advice on the structs in buffers whose members would take less room in another order.
std::vector<Diagnostic> findWastedPadding(const Analysis &analysis);

} // namespace wgsld
