// Ranks declarations so that each can be checked after those it uses.

#pragma once

#include "analysis/module/name_index.h"
#include "analysis/module/outline.h"

namespace wgsld {

/// Declarations that all use one another.
using Cycle = std::vector<Declaration *>;

/// Sets every declaration's rank.
std::vector<Cycle> rankAll(const Outline &outline, const NameIndex &names);

/// Ranks one new declaration, if that can be done without moving others.
bool rankAlone(Declaration &declaration, const NameIndex &names);

} // namespace wgsld
