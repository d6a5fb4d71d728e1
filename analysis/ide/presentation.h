// How declarations and calls are shown, wherever an editor shows them.

#pragma once

#include "analysis/builtins/overload.h"
#include "analysis/ide/words.h"

namespace wgsld {

/// A declaration, member or parameter with its inferred type, and without a function's body.
std::string showDeclaration(const Analysis &analysis, NodeRef declaration);

/// The type of a declaration, or a function's signature. Empty for a struct, or if it is unknown.
std::string showType(const Analysis &analysis, NodeRef declaration);

/// `name: type`, for a member or parameter.
std::string showPart(const Analysis &analysis, NodeRef part);

/// The comment on the lines just above a declaration, or else at the end of its line.
std::string commentOf(const Analysis &analysis, NodeRef declaration);

/// The overload that a call of a builtin function has chosen.
std::optional<Overload> chosenOverload(const Analysis &analysis, NodeRef call);

/// `fn name(x: f32) -> f32`.
std::string showOverload(const TypeStore &types, llvm::StringRef name, const Overload &overload);

} // namespace wgsld
