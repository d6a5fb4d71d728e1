#pragma once

#include "analysis/module/module.h"

#include <vector>

namespace wgsld {

/// Ever larger pieces of syntax around an offset. The last is the whole text.
std::vector<Span> selectionSpans(const Module &module, uint32_t offset);

} // namespace wgsld
