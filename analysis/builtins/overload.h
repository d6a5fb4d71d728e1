// Overload resolution (WGSL § Overload Resolution).

#pragma once

#include "analysis/builtins/builtin.h"

namespace wgsld {

struct CallTypes {
  llvm::ArrayRef<TypeId> arguments;
  /// Abstract types exist only in const-expressions, so otherwise no parameter may be abstract.
  bool isConst = true;
  TypeId templateArgument;
};

struct Overload {
  const Signature *signature = nullptr;
  llvm::SmallVector<TypeId, 8> parameters;
  TypeId result;
};

std::optional<Overload> resolveOverload(TypeStore &types, const BuiltinFunction &function,
                                        const CallTypes &call);

/// How near a call comes to an overload that it does not match.
struct NearMiss {
  const Signature *signature = nullptr;
  /// The first argument that does not fit. None if only their number is wrong.
  std::optional<unsigned> argument;
  /// What that argument should be, given the others.
  std::string expected;
  /// All would fit if some scalars were vectors of their value.
  bool needsOnlySpreading = false;
};

/// All overloads, the closest first.
std::vector<NearMiss> rankOverloads(TypeStore &types, const BuiltinFunction &function,
                                    const CallTypes &call);

} // namespace wgsld
