#pragma once

#include "analysis/format/layout.h"
#include "analysis/syntax/tree.h"

namespace wgsld {

/// Adds the groups and breaks of a declaration without syntax errors, which begins at `offset`.
void layOutDeclaration(const Tree &tree, uint32_t offset, const SymbolTable &symbols,
                       LayoutBuilder &layout);

} // namespace wgsld
