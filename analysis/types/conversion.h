// Automatic conversions (WGSL § Conversion Rank). Only abstract types have any.

#pragma once

#include "analysis/types/type_store.h"

namespace wgsld {

/// The scalars that `from` converts to, itself included.
constexpr ScalarSet conversionTargets(TypeKind from) {
  using enum TypeKind;
  if (from == AbstractInt)
    return {AbstractInt, I32, U32, I64, U64, I16, U16, AbstractFloat, F32, F16, F64};
  return from == AbstractFloat ? ScalarSet{AbstractFloat, F32, F16, F64} : ScalarSet{from};
}

bool convertsTo(const TypeStore &types, TypeId from, TypeId to);

/// Whichever of the two the other converts to, or none.
TypeId commonType(const TypeStore &types, TypeId left, TypeId right);

/// What a type becomes when nothing says otherwise: `i32` and `f32` replace the abstract scalars.
TypeId concretize(TypeStore &types, TypeId type);

} // namespace wgsld
