#include "analysis/types/conversion.h"

namespace wgsld {

bool convertsTo(const TypeStore &types, TypeId from, TypeId to) {
  if (from == to)
    return true;
  const Type &source = types[from];
  const Type &target = types[to];
  if (!source.has(Trait::Abstract))
    return false;
  if (isScalar(source.kind))
    return conversionTargets(source.kind).contains(target.kind);
  if (source.kind != target.kind)
    return false;
  if (source.is(TypeKind::Struct))
    return types.structOf(from).origin == types.structOf(to).origin &&
           convertsTo(types, types.partType(from, 0), types.partType(to, 0));
  return target.extent == Extent::Fixed && source.count == target.count &&
         convertsTo(types, source.element, target.element);
}

TypeId commonType(const TypeStore &types, TypeId left, TypeId right) {
  if (convertsTo(types, left, right))
    return right;
  return convertsTo(types, right, left) ? left : TypeId();
}

TypeId concretize(TypeStore &types, TypeId type) {
  if (!types[type].has(Trait::Abstract))
    return type;
  TypeId bottom = types.scalarOf(type);
  if (types.kind(bottom) == TypeKind::Struct)
    return types.withScalar(type, types.resultStruct(types.structOf(bottom).origin,
                                                     concretize(types, types.partType(bottom, 0))));
  return types.withScalar(type, types.kind(bottom) == TypeKind::AbstractInt ? i32Type : f32Type);
}

} // namespace wgsld
