// The memory layout of structs, in words and tables.

#pragma once

#include "analysis/types/type_store.h"

namespace wgsld {

/// Whether the host can see the type, so that its layout matters, and the layout is known.
bool hasLayout(const Type &type);

/// The unused bytes between a member's own value and what follows it.
uint64_t paddingAfter(const TypeStore &types, TypeId structure, size_t member);

/// "size 16, alignment 16".
std::string describeSize(const TypeStore &types, TypeId id);

/// A row for each member and each gap.
std::string layoutTable(const TypeStore &types, const SymbolTable &symbols, TypeId structure);

} // namespace wgsld
