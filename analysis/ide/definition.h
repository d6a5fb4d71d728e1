#pragma once

#include "analysis/module/module.h"

namespace wgsld {

/// Where the name at an offset is declared.
std::optional<Span> definition(const Module &module, uint32_t offset);
/// Where the struct or alias is declared that the name at an offset has as its type, or holds.
std::optional<Span> typeDefinition(const Module &module, uint32_t offset);

} // namespace wgsld
