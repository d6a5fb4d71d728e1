// The builtin functions and operators. One table serves checking, evaluation, flow and hover.

#pragma once

#include "analysis/builtins/signature.h"
#include "analysis/eval/functions.h"
#include "analysis/types/extensions.h"

namespace wgsld {

/// A call whose overload has been chosen, as a `Rule` sees it.
struct KnownArguments {
  const TypeStore &types;
  const Signature &signature;
  llvm::ArrayRef<TypeId> parameterTypes;
  TypeId resultType;
  /// Empty for each argument whose value is not known yet.
  llvm::ArrayRef<Lanes> values;
};

/// A condition on arguments that must hold as soon as they are known, even if others are not.
/// Throws `EvaluationError`.
using Rule = void (*)(const KnownArguments &);

/// Which invocations must make a call together.
enum class Collective : uint8_t {
  None,
  Barrier,
  Derivative,
  /// A subgroup operation that gives every invocation of the subgroup the same result.
  SubgroupReduction,
  SubgroupExchange,
};

/// What a builtin does through its pointer argument.
enum class PointerUse : uint8_t { None, Read, Write, ReadWrite, View };

/// What a family of builtins has in common.
struct Effects {
  ShaderStages stages = allStages;
  Collective collective = Collective::None;
  PointerUse pointer = PointerUse::None;
  bool mayIgnoreResult = false;
  std::optional<Extension> extension;
};

struct Builtin {
  llvm::StringRef name;
  /// In the notation of signature.h.
  llvm::StringRef overloads;
  llvm::StringRef description;
  /// Null unless it can be used in const- and override-expressions.
  eval::Function evaluate = nullptr;
  Rule rule = nullptr;
  Effects effects;
};

using BuiltinId = Id<struct BuiltinTag>;

/// A row of the table with its overloads parsed.
struct BuiltinFunction : Builtin {
  std::vector<Signature> signatures;
  bool isOperator = false;
};

llvm::ArrayRef<BuiltinFunction> allBuiltins();
inline const BuiltinFunction &builtin(BuiltinId id) { return allBuiltins()[id.index]; }

const BuiltinFunction &unaryOperator(TokenKind op);
const BuiltinFunction &binaryOperator(TokenKind op);

// The table, by topic. Operators are named by their token.
llvm::ArrayRef<Builtin> unaryOperatorRows();
llvm::ArrayRef<Builtin> binaryOperatorRows();
llvm::ArrayRef<Builtin> numericRows();
llvm::ArrayRef<Builtin> textureRows();
llvm::ArrayRef<Builtin> memoryRows();
llvm::ArrayRef<Builtin> collectiveRows();
llvm::ArrayRef<Builtin> wgpuRows();

} // namespace wgsld
