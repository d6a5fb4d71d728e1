// WGSL § Constructor Built-in Functions.

#include "analysis/base/limits.h"
#include "analysis/check/checker.h"

namespace wgsld {
namespace {

constexpr DiagnosticKind invalid = DiagnosticKind::InvalidConstructor;

using Arguments = llvm::MutableArrayRef<Operand>;

bool allKnown(llvm::ArrayRef<Operand> operands) {
  return llvm::all_of(operands, [](const Operand &operand) { return bool(operand.value); });
}

/// Whether `from` is `to` with other scalars, which is what an explicit conversion takes.
bool hasSameShape(TypeStore &types, TypeId from, TypeId to) {
  return types.kind(from) <= TypeKind::Matrix && types.withScalar(from, types.scalarOf(to)) == to;
}

bool convertComponent(Checker &checker, Operand &operand, TypeId part, TypeId whole) {
  return convert(checker, operand, part, [&] { return checker.say("this part of `{0}`", whole); });
}

Remedy adviseOnShape(Checker &checker, TypeId type, Arguments operands) {
  return operands.size() == 1 ? reshapingAdvice(checker, operands[0], type) : Remedy();
}

bool checkVectorParts(Checker &checker, NodeId call, TypeId type, Arguments operands) {
  TypeStore &types = checker.types;
  if (operands.size() == 1 && isScalar(types.kind(operands[0].type)) &&
      checker.nagaHas(Difference::ConvertingSplat)) {
    size_t earlier = checker.result.findings.size();
    if (convertComponent(checker, operands[0], types[type].element, type))
      return true;
    checker.excuseSince(earlier, Difference::ConvertingSplat);
    return false;
  }
  uint32_t given = 0;
  for (Operand &operand : operands) {
    uint32_t width = types.kind(operand.type) == TypeKind::Vector ? types[operand.type].count : 1;
    given += width;
    // A lone vector of the wrong width is at fault for that, whatever its scalars.
    if ((operands.size() > 1 || width == 1) &&
        !convertComponent(checker, operand, types.vector(width, types[type].element), type))
      return false;
  }
  if (given != 1 && given != types[type].count)
    checker
        .report(invalid, call, "`{0}` needs {1} components, but is given {2}", type,
                types[type].count, given)
        .advise(adviseOnShape(checker, type, operands));
  return given == 1 || given == types[type].count;
}

bool checkMatrixParts(Checker &checker, NodeId call, TypeId type, Arguments operands) {
  TypeStore &types = checker.types;
  bool isByColumn = operands.size() == types[type].count;
  if (!isByColumn && operands.size() != types.scalarCount(type)) {
    checker
        .report(
            invalid, call,
            "`{0}` is made from {1} columns, {2} scalars or a matrix of its size, but is given {3}",
            type, types[type].count, types.scalarCount(type),
            operands.size() == 1 ? checker.say("`{0}`", operands[0].type)
                                 : countOf(operands.size(), "argument"))
        .advise(adviseOnShape(checker, type, operands));
    return false;
  }
  TypeId part = isByColumn ? types[type].element : types.scalarOf(type);
  return llvm::all_of(
      operands, [&](Operand &operand) { return convertComponent(checker, operand, part, type); });
}

ConstantId constructNumeric(Checker &checker, NodeId call, TypeId type, Arguments operands) {
  TypeStore &types = checker.types;
  if (operands.size() == 1 && hasSameShape(types, operands[0].type, type)) {
    materialize(checker, operands[0], type);
    return operands[0].value;
  }
  if (isScalar(types.kind(type))) {
    checker
        .report(invalid, call, "`{0}` is made from one scalar, but is given {1}", type,
                operands.size() == 1 ? checker.say("`{0}`", operands[0].type)
                                     : countOf(operands.size(), "argument"))
        .advise(adviseOnShape(checker, type, operands));
    return {};
  }
  bool fits = types.kind(type) == TypeKind::Vector
                  ? checkVectorParts(checker, call, type, operands)
                  : checkMatrixParts(checker, call, type, operands);
  if (!fits || !allKnown(operands))
    return {};
  Lanes scalars;
  for (const Operand &operand : operands)
    scalars.append(checker.constants.lanes(operand.value));
  scalars.resize(types.scalarCount(type), Number(scalars.front()));
  return checker.constants.assemble(type, scalars);
}

ConstantId constructFromParts(Checker &checker, NodeId call, TypeId type, Arguments operands) {
  TypeStore &types = checker.types;
  bool isStruct = types.kind(type) == TypeKind::Struct;
  if (operands.size() != types.partCount(type)) {
    checker.report(invalid, call, "`{0}` has {1}, but is given {2}", type,
                   countOf(types.partCount(type), isStruct ? "member" : "element"),
                   operands.size());
    return {};
  }
  if (operands.size() > limits::arrayConstructorElements) {
    checker.report(DiagnosticKind::LimitExceeded, checker.tree.children(call).front(),
                   "this constructor has more than the limit of {0} elements",
                   limits::arrayConstructorElements);
    return {};
  }
  llvm::SmallVector<ConstantId> parts;
  for (uint32_t i = 0; i < operands.size(); ++i) {
    auto subject = [&] {
      return isStruct
                 ? checker.say("member `{0}` of `{1}`", types.structOf(type).members[i].name, type)
                 : checker.say("an element of `{0}`", type);
    };
    if (!convert(checker, operands[i], types.partType(type, i), subject))
      return {};
    parts.push_back(operands[i].value);
  }
  return allKnown(operands) ? checker.constants.composite(type, parts) : ConstantId();
}

/// No conversion helps a vector whose parts do not add up.
bool hasWrongCount(const TypeStore &types, const Predeclared &family,
                   llvm::ArrayRef<Operand> operands) {
  unsigned components = 0;
  for (const Operand &operand : operands)
    components += std::max(types[operand.type].count, 1U);
  return family.type == TypeKind::Vector && components != family.rows;
}

} // namespace

TypeId inferConstructedType(Checker &checker, NodeId call, const Predeclared &family,
                            llvm::ArrayRef<Operand> operands) {
  TypeStore &types = checker.types;
  NodeId callee = checker.tree.children(call).front();
  if (checker.anyUnknown(operands))
    return errorType;
  if (operands.empty() && family.type != TypeKind::Vector) {
    checker.report(invalid, call, "`{0}` needs arguments, or template arguments that give its type",
                   callee);
    return errorType;
  }

  bool isArray = family.type == TypeKind::Array;
  TypeId common = isArray ? operands[0].type : scalarType(TypeKind::AbstractInt);
  for (const Operand &operand : operands) {
    TypeId part = isArray ? operand.type : types.scalarOf(operand.type);
    if (isArray ? !types[part].isConstructible() : !isScalar(types.kind(part))) {
      checker.report(invalid, operand.node, "`{0}` cannot be made from `{1}`", callee,
                     operand.type);
      return errorType;
    }
    TypeId shared = &operand == operands.begin() ? part : commonType(types, common, part);
    if (!shared) {
      TypeId wanted = isArray ? common : types.withScalar(operand.type, common);
      Remedy remedy = hasWrongCount(types, family, operands)
                          ? Remedy()
                          : conversionAdvice(checker, operand, wanted);
      checker
          .report(invalid, operand.node,
                  "the parts of `{0}` must have one type, but this is `{1}` after `{2}`", callee,
                  part, common)
          .advise(remedy);
      return errorType;
    }
    common = shared;
  }

  if (isArray)
    return limitComposite(checker, callee, types.array(common, operands.size()));
  if (family.type == TypeKind::Vector)
    return types.vector(family.rows, common);
  if (types.kind(common) == TypeKind::AbstractInt)
    common = scalarType(TypeKind::AbstractFloat);
  if (isFloat(types.kind(common)))
    return types.matrix(family.columns, family.rows, common);
  checker.report(invalid, call, "a matrix holds `f32` or `f16`, but this one is made from `{0}`",
                 common);
  return errorType;
}

void checkConstruction(Checker &checker, NodeId call, TypeId type, Arguments operands) {
  const Type &made = checker.types[type];
  NodeInfo &info = checker.info(call);
  if (made.has(Trait::Error)) {
    info.type = type;
    return;
  }
  NodeId callee = checker.tree.children(call).front();
  if (!made.isConstructible()) {
    requireConstructible(checker, callee, type, "in a constructor");
    return;
  }
  info.type = type;
  inheritStage(info, operands);
  size_t earlier = checker.result.findings.size();
  if (made.has(Trait::Conditional))
    return;
  if (operands.empty())
    info.value = checker.constants.zero(type);
  else if (made.is(TypeKind::CooperativeMatrix))
    checker.report(invalid, call, "`{0}` takes no arguments; fill it with `coopLoad`", type);
  else if (!checker.anyUnknown(operands))
    info.value = made.kind <= TypeKind::Matrix ? constructNumeric(checker, call, type, operands)
                                               : constructFromParts(checker, call, type, operands);
  // The slip may be the type as well as an argument.
  if (checker.hasErrorSince(earlier))
    info.type = errorType;
}

} // namespace wgsld
