// Calls and operations that naga types in its own way.

#include "analysis/check/checker.h"

namespace wgsld {
namespace {

bool isDepthTexture(const Type &type) {
  return type.is(TypeKind::Texture) && !hasSampledType(type.texture);
}

/// An atomic that is read-only, or in the wrong space, has been excused where it was declared.
void treatAsWritable(TypeStore &types, Operand &operand) {
  const Type &pointer = types[operand.type];
  if (pointer.is(TypeKind::Pointer) && types.kind(pointer.element) == TypeKind::Atomic &&
      pointer.space != AddressSpace::Workgroup && pointer.space != AddressSpace::Unknown)
    operand.type = types.pointer(AddressSpace::Storage, pointer.element, Access::ReadWrite);
}

} // namespace

void adaptCallForNaga(Checker &checker, NodeId call, const BuiltinFunction &function,
                      Operands &operands) {
  if (function.name == "textureGather" && operands.size() > 1 &&
      isDepthTexture(checker.types[operands[1].type]) && checker.mayUse(Difference::DepthComponent))
    operands.erase(operands.begin());
  else if (function.name == "subgroupBallot" && operands.empty() &&
           checker.mayUse(Difference::BareBallot))
    operands.push_back({call, boolType});
  else if (function.name.starts_with("atomic") && !operands.empty() &&
           checker.nagaHas(Difference::ReadOnlyAtomic))
    treatAsWritable(checker.types, operands[0]);
}

bool checkCooperativeOperator(Checker &checker, NodeId node, const BuiltinFunction &function,
                              llvm::MutableArrayRef<Operand> operands) {
  if (!function.isOperator || operands.size() != 2)
    return false;
  bool isFirst = checker.types.kind(operands[0].type) == TypeKind::CooperativeMatrix;
  TypeId matrix = operands[isFirst ? 0 : 1].type;
  Operand &other = operands[isFirst ? 1 : 0];
  if (checker.types.kind(matrix) != TypeKind::CooperativeMatrix)
    return false;

  bool isSum = (function.name == "+" || function.name == "-") && other.type == matrix;
  bool isScaling =
      function.name == "*" && convertsTo(checker.types, other.type, checker.types[matrix].element);
  if (!isSum && !isScaling)
    return false;
  checker.info(node) = {.type = matrix};
  inheritStage(checker.info(node), operands);
  return true;
}

TypeId bitcastResultInNaga(TypeStore &types, TypeId operand, TypeId target) {
  using enum TypeKind;
  TypeKind wanted = types.kind(types.scalarOf(target));
  for (TypeKind kind : {I32, U32, F32, I64, U64, F64, I16, U16, F16})
    if (isFloat(kind) == isFloat(wanted) && isUnsigned(kind) == isUnsigned(wanted) &&
        bitWidth(kind) == bitWidth(types.kind(types.scalarOf(operand))))
      return types.withScalar(operand, scalarType(kind));
  return errorType;
}

} // namespace wgsld
