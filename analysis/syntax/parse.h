#pragma once

#include "analysis/syntax/symbol_table.h"
#include "analysis/syntax/tree.h"

namespace wgsld {

/// Parses the directive or declaration that `text` begins with, and as little of the rest as it
/// can. There is always a tree. After the last declaration its root is `Absent`, and it covers the
/// remaining comments.
Tree parseDeclaration(llvm::StringRef text, SymbolTable &symbols);

} // namespace wgsld
