// A call whose arguments are being typed.

#pragma once

#include "analysis/builtins/overload.h"
#include "analysis/builtins/predeclared.h"
#include "analysis/ide/cursor.h"

namespace wgsld {

struct OpenCall {
  llvm::StringRef name;
  /// At most one of these is set.
  std::optional<NodeRef> declared;
  const Predeclared *predeclared = nullptr;
  /// What a constructor makes, if its name and template arguments settle that.
  TypeId constructed = errorType;
  /// The argument that the cursor is in.
  uint32_t active = 0;
  /// The types of the arguments, up to the first that is not known.
  llvm::SmallVector<TypeId> arguments;

  const BuiltinFunction *builtinFunction() const;
};

/// None if the bracket is not the parenthesis of a call.
std::optional<OpenCall> callOpenedBy(const Cursor &cursor, const OpenBracket &bracket);

/// The overloads that accept these first arguments and have room for `count`, in the table's order.
llvm::SmallVector<const Signature *> viableOverloads(const Analysis &analysis,
                                                     const BuiltinFunction &function,
                                                     llvm::ArrayRef<TypeId> arguments,
                                                     size_t count);

} // namespace wgsld
