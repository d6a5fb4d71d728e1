// What sort of thing a word names, and what is done to it there.

#pragma once

#include "analysis/builtins/predeclared.h"
#include "analysis/ide/name_kind.h"
#include "analysis/ide/words.h"

#include "llvm/ADT/BitVector.h"

namespace wgsld {

/// By its keyword alone, which tells no resource or entry point apart.
NameKind classify(NodeKind declaration);
NameKind classify(const Analysis &analysis, NodeRef declaration);
NameKind classify(const Predeclared &name);

/// By node: the names on the way to memory that a statement or call writes, as `a` and `b` in
/// `a[i].b = 0`.
llvm::BitVector writtenWords(const Analysis &analysis, const Declaration &declaration);

} // namespace wgsld
