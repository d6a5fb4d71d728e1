// Uses of builtin functions and operators: overloads, early arguments and evaluation.

#include "analysis/builtins/overload.h"
#include "analysis/builtins/rules.h"
#include "analysis/check/checker.h"

namespace wgsld {
namespace {

/// The type that one of two operands must get for the operator to take them, or none.
TypeId typeThatFits(TypeStore &types, const BuiltinFunction &function,
                    llvm::ArrayRef<Operand> operands, size_t changed) {
  TypeId argumentTypes[] = {operands[0].type, operands[1].type};
  bool isShift = function.name == "<<" || function.name == ">>";
  TypeId scalar = isShift ? u32Type : concretize(types, types.scalarOf(argumentTypes[1 - changed]));
  if (!isScalar(types.kind(scalar)))
    return {};
  argumentTypes[changed] = types.withScalar(argumentTypes[changed], scalar);
  return resolveOverload(types, function, {argumentTypes}) ? argumentTypes[changed] : TypeId();
}

bool dropsFraction(const TypeStore &types, TypeId from, TypeId to) {
  return isFloat(types.kind(types.scalarOf(from))) && !isFloat(types.kind(types.scalarOf(to)));
}

/// The variable on the left of `+=` cannot be converted, and must take the result.
Remedy compoundAdvice(Checker &checker, const BuiltinFunction &function,
                      llvm::ArrayRef<Operand> operands) {
  TypeId fitting = typeThatFits(checker.types, function, operands, 1);
  if (!fitting)
    return {};
  TypeId argumentTypes[] = {operands[0].type, fitting};
  if (resolveOverload(checker.types, function, {argumentTypes})->result != operands[0].type)
    return {};
  Remedy remedy = conversionAdvice(checker, operands[1], fitting);
  if (remedy.fix && dropsFraction(checker.types, operands[1].type, fitting))
    remedy.help +=
        checker.say("\nthat drops the fraction; to keep it, make `{0}` a float", operands[0].node);
  return remedy;
}

/// Which operand to convert, where the two differ only in their scalars.
Remedy operatorAdvice(Checker &checker, NodeId node, const BuiltinFunction &function,
                      llvm::ArrayRef<Operand> operands) {
  TypeStore &types = checker.types;
  llvm::SmallVector<TypeId, 2> pointees;
  for (const Operand &operand : operands)
    pointees.push_back(types[operand.type].is(TypeKind::Pointer) ? types[operand.type].element
                                                                 : operand.type);
  for (const Operand &operand : operands) {
    const Type &type = types[operand.type];
    if (type.is(TypeKind::Atomic))
      return conversionAdvice(checker, operand, type.element);
    if (type.is(TypeKind::Pointer))
      return resolveOverload(types, function, {pointees})
                 ? conversionAdvice(checker, operand, type.element)
                 : Remedy{"a pointer is not the value that it points to, which `*` reads"};
  }
  if (operands.size() != 2)
    return {};
  if (checker.tree.kind(node) == NodeKind::Assign)
    return compoundAdvice(checker, function, operands);
  // Converting towards floats loses the least.
  for (size_t changed : {1, 0})
    if (TypeId fitting = typeThatFits(types, function, operands, changed);
        fitting && !dropsFraction(types, operands[changed].type, fitting))
      return conversionAdvice(checker, operands[changed], fitting);
  return {};
}

/// Other languages let a scalar stand for a vector, as in `clamp(colour, 0.0, 1.0)`.
Remedy spreadingAdvice(Checker &checker, const NearMiss &closest,
                       llvm::ArrayRef<Operand> operands) {
  if (!closest.needsOnlySpreading)
    return {};
  NodeId scalar = operands[*closest.argument].node;
  std::string vector = checker.say("{0}({1})", closest.expected, scalar);
  return {format("WGSL does not make a vector of a scalar here; write `{0}`", vector),
          Fix::certain(checker.tree.span(scalar),
                       format("{0}({1})", closest.expected, checker.spelling(scalar)))};
}

std::string listCandidates(const BuiltinFunction &function, llvm::ArrayRef<NearMiss> misses) {
  constexpr size_t shown = 3;
  std::string list = misses.size() == 1 ? "its only form is" : "the closest forms are";
  for (const NearMiss &miss : misses.take_front(shown))
    list += "\n  " + miss.signature->toString(function.name);
  return list;
}

[[gnu::cold]] void reportNoOverload(Checker &checker, NodeId node, const BuiltinFunction &function,
                                    llvm::ArrayRef<Operand> operands, const CallTypes &call) {
  constexpr DiagnosticKind kind = DiagnosticKind::NoOverload;
  std::vector<NearMiss> misses = rankOverloads(checker.types, function, call);
  const NearMiss &closest = misses.front();
  Remedy remedy = function.isOperator ? operatorAdvice(checker, node, function, operands)
                                      : spreadingAdvice(checker, closest, operands);
  if (remedy.help.empty())
    remedy.help = listCandidates(function, misses);

  if (function.isOperator && operands.size() == 1)
    checker.report(kind, node, "`{0}` cannot be applied to `{1}`", function.name, operands[0].type)
        .advise(remedy);
  else if (function.isOperator)
    checker
        .report(kind, node, "`{0}` cannot combine `{1}` and `{2}`", function.name, operands[0].type,
                operands[1].type)
        .advise(remedy);
  else if (closest.signature->parameters.size() != operands.size())
    checker
        .report(kind, node, "`{0}` takes {1}{2}, but is given {3}", function.name,
                countOf(closest.signature->parameters.size(), "argument"),
                misses.size() > 1 ? " here" : "", operands.size())
        .advise(remedy);
  // A lone letter, such as `T`, means something only in the forms that the help lists.
  else if (closest.expected.size() == 1)
    checker
        .report(kind, operands[*closest.argument].node, "argument `{0}` of `{1}` cannot be `{2}`",
                closest.signature->parameters[*closest.argument].name, function.name,
                operands[*closest.argument].type)
        .advise(remedy);
  else
    checker
        .report(kind, operands[*closest.argument].node,
                "argument `{0}` of `{1}` must be `{2}`, but this is `{3}`",
                closest.signature->parameters[*closest.argument].name, function.name,
                closest.expected, operands[*closest.argument].type)
        .advise(remedy);
}

[[gnu::noinline]] void checkConstArguments(Checker &checker, const BuiltinFunction &function,
                                           const Signature &signature,
                                           llvm::ArrayRef<Operand> operands) {
  for (auto [parameter, operand] : llvm::zip(signature.parameters, operands)) {
    if (!parameter.mustBeConst)
      continue;
    std::string purpose = format("be the `{0}` of `{1}`", parameter.name, function.name);
    if (requireConst(checker, operand, {DiagnosticKind::OverrideArgument, purpose}) &&
        !checker.isEvaluating)
      checker.report(DiagnosticKind::NotConst, operand.node,
                     "`&&` or `||` keeps this from being evaluated, so it cannot {0}", purpose);
  }
}

/// For a rule that some arguments break while the others are not constant.
Difference excuseForRule(const BuiltinFunction &function) {
  if (function.rule == rules::nonZeroDivisor)
    return Difference::RuntimeDivisionByZero;
  return function.rule == rules::shiftWithinWord ? Difference::RuntimeOvershift
                                                 : Difference::UncheckedArgument;
}

[[gnu::noinline]] void evaluateBuiltin(Checker &checker, NodeId node,
                                       const BuiltinFunction &function, const Overload &overload,
                                       llvm::ArrayRef<Operand> operands) {
  bool isComputable = function.evaluate != nullptr &&
                      llvm::all_of(operands, [](const Operand &each) { return bool(each.value); });
  if (!isComputable && function.rule == nullptr)
    return;
  llvm::SmallVector<Lanes, 4> values;
  for (const Operand &operand : operands)
    values.push_back(operand.value ? checker.constants.lanes(operand.value) : Lanes());
  KnownArguments known{checker.types, *overload.signature, overload.parameters, overload.result,
                       values};
  size_t earlier = checker.result.findings.size();
  checker.evaluate(node, operands, [&] {
    if (function.rule != nullptr)
      function.rule(known);
    if (isComputable)
      checker.info(node).value =
          checker.constants.assemble(overload.result, function.evaluate(values));
    if (function.effects.pointer == PointerUse::View)
      checker.result.bufferViews.emplace_back(node, rules::bytesViewed(known));
  });
  if (isComputable || checker.result.findings.size() == earlier)
    return;
  // naga does check the component of `textureGather`.
  if (!overload.signature->findParameter("component") || values[0].empty() ||
      values[0][0].asInteger() <= 3)
    checker.excuseSince(earlier, excuseForRule(function));
}

bool hasBits(const TypeStore &types, TypeId type) {
  TypeKind kind = types.kind(type);
  return (isScalar(kind) || kind == TypeKind::Vector) && !types[type].has(Trait::Bool);
}

void concretizeForBitcast(Checker &checker, Operand &operand, TypeId target) {
  TypeStore &types = checker.types;
  // An abstract value becomes `f16` if only that has the right size, even without the extension.
  TypeId asHalf = types.withScalar(operand.type, scalarType(TypeKind::F16));
  if (convertsTo(types, operand.type, asHalf) && types[asHalf].size == types[target].size) {
    materialize(checker, operand, asHalf);
    return;
  }
  // An abstract integer may be read as `u32` whether it is negative or beyond `i32`.
  TypeId asUnsigned = types.withScalar(operand.type, u32Type);
  if (types.kind(types.scalarOf(operand.type)) != TypeKind::AbstractInt || asUnsigned != target ||
      !operand.value) {
    concretize(checker, operand);
    return;
  }
  Lanes lanes = checker.constants.lanes(operand.value);
  for (Number &lane : lanes)
    if (lane.asInteger() < 0 && lane.asInteger() >= INT32_MIN)
      lane = Number::integer(TypeKind::AbstractInt, static_cast<uint32_t>(lane.asInteger()));
  operand.value = checker.constants.assemble(operand.type, lanes);
  materialize(checker, operand, asUnsigned);
}

} // namespace

void applyBuiltin(Checker &checker, NodeId node, const BuiltinFunction &function,
                  llvm::MutableArrayRef<Operand> operands, TypeId templateArgument) {
  if (checker.anyUnknown(operands))
    return;

  NodeInfo result;
  inheritStage(result, operands);
  llvm::SmallVector<TypeId, 8> argumentTypes;
  for (const Operand &operand : operands)
    argumentTypes.push_back(operand.type);
  // In an operand that Tint skips, a result may stay abstract whatever its arguments are.
  CallTypes call{argumentTypes, result.stage == Stage::Const || !checker.isEvaluating,
                 templateArgument};
  std::optional<Overload> overload = resolveOverload(checker.types, function, call);
  if (!overload) {
    if (!checkCooperativeOperator(checker, node, function, operands))
      reportNoOverload(checker, node, function, operands, call);
    return;
  }

  result.type = overload->result;
  if (function.evaluate == nullptr) {
    result.stage = Stage::Runtime;
    result.cause = node;
  }
  if (function.effects.pointer == PointerUse::View) {
    result.root = checker.info(operands[0].node).root;
    result.isPartial = true;
  }
  checker.info(node) = result;
  bool hasValue = false;
  for (auto [operand, type] : llvm::zip(operands, overload->parameters)) {
    materialize(checker, operand, type);
    hasValue |= bool(operand.value);
  }
  // An operator has no const parameters, and its rules are about the values that are known.
  if (function.isOperator && !hasValue)
    return;
  checkConstArguments(checker, function, *overload->signature, operands);
  evaluateBuiltin(checker, node, function, *overload, operands);
}

void checkBitcast(Checker &checker, NodeId call, TypeId target,
                  llvm::MutableArrayRef<Operand> operands) {
  TypeStore &types = checker.types;
  if (checker.isUnknown(target) || checker.anyUnknown(operands))
    return;
  if (operands.size() != 1) {
    checker.report(DiagnosticKind::NoOverload, call, "`bitcast` takes 1 argument, but is given {0}",
                   operands.size());
    return;
  }
  Operand &operand = operands[0];
  concretizeForBitcast(checker, operand, target);
  bool isNumeric = hasBits(types, target) && hasBits(types, operand.type);
  if (!isNumeric || types[target].size != types[operand.type].size) {
    Finding &finding =
        checker
            .report(DiagnosticKind::NoOverload, call, "cannot bitcast `{0}` to `{1}`", operand.type,
                    target)
            .advise("both must be numeric scalars or vectors with the same number of bits");
    if (!isNumeric || !checker.excuse(finding, Difference::BitcastByComponent))
      return;
  }

  NodeInfo &info = checker.info(call);
  info.type = checker.nagaHas(Difference::BitcastByComponent)
                  ? bitcastResultInNaga(types, operand.type, target)
                  : target;
  inheritStage(info, operand);
  if (operand.value && info.type == target && types[target].size == types[operand.type].size)
    checker.evaluate(call, operands, [&] {
      info.value =
          checker.constants.assemble(target, eval::bitcast(checker.constants.lanes(operand.value),
                                                           types.kind(types.scalarOf(target))));
    });
}

} // namespace wgsld
