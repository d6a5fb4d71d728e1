// Literals, operators, and the conversions that every use of a value goes through.

#include "analysis/check/checker.h"
#include "analysis/eval/literal.h"

#include "llvm/Support/SaveAndRestore.h"

namespace wgsld {
namespace {

void reportWideLiteral(Checker &checker, NodeId node) {
  checker
      .report(DiagnosticKind::InvalidLiteral, node, "`{0}` has 64 bits, which only wgpu allows",
              node)
      .advise(checker.nagaHas(Difference::WideLiteral)
                  ? ""
                  : "for wgpu, set `target = \"wgpu\"` in `wgsld.toml`");
}

[[gnu::noinline]] void checkLiteral(Checker &checker, NodeId node) {
  if (checker.spelling(node).drop_back().ends_with("l") &&
      !checker.mayUse(Difference::WideLiteral)) {
    reportWideLiteral(checker, node);
    return;
  }
  try {
    Number number = evaluateLiteral(checker.tree[node].op, checker.spelling(node));
    checker.info(node).type = scalarType(number.kind());
    checker.info(node).value = checker.constants.scalar(number);
    if (number.kind() == TypeKind::F16)
      checker.requireExtension(Extension::F16, node);
  } catch (const EvaluationError &error) {
    Finding &finding = checker.report(DiagnosticKind::InvalidLiteral, node, "{0}", error.what());
    if (error.excuse)
      checker.excuse(finding, *error.excuse);
  }
}

/// Makes `node` another view of the memory that `operand` views.
void viewAs(Checker &checker, NodeId node, NodeId operand, TypeKind kind) {
  const NodeInfo &from = checker.info(operand);
  const Type &view = checker.types[from.type];
  checker.info(node) = {
      .type = checker.types.intern(
          {.kind = kind, .element = view.element, .space = view.space, .access = view.access}),
      .cause = from.cause,
      .root = from.root,
      .stage = Stage::Runtime,
      .isPartial = from.isPartial};
}

void checkAddressOf(Checker &checker, NodeId node, NodeId operand) {
  const NodeInfo &info = checkExpression(checker, operand);
  const Type &type = checker.types[info.type];
  auto refuse = [&](llvm::StringRef reason) -> Finding & {
    return checker.report(DiagnosticKind::InvalidPointer, operand,
                          "cannot take the address of `{0}`, which is {1}", operand, reason);
  };
  if (type.is(TypeKind::Error))
    return;
  if (type.is(TypeKind::Pointer))
    refuse("already a pointer");
  else if (!type.is(TypeKind::Reference))
    refuse("a value and not a variable").advise("only what is declared with `var` has an address");
  else if (type.space == AddressSpace::Handle)
    refuse("a texture or sampler")
        .advise({"pass it without `&`",
                 Fix::certain(checker.tree.span(node), checker.spelling(operand).str())});
  else if (info.isVectorComponent || info.isSwizzled)
    refuse("part of a vector").advise("take the address of the whole vector");
  else
    viewAs(checker, node, operand, TypeKind::Pointer);
}

void checkDereference(Checker &checker, NodeId node, NodeId operand) {
  TypeId type = checkValue(checker, operand).type;
  if (checker.types.kind(type) == TypeKind::Pointer)
    viewAs(checker, node, operand, TypeKind::Reference);
  else if (!checker.isUnknown(type))
    checker.report(DiagnosticKind::InvalidPointer, operand,
                   "`*` needs a pointer, but `{0}` is `{1}`", operand, type);
}

[[gnu::noinline]] void checkUnary(Checker &checker, NodeId node) {
  NodeId child = checker.tree.onlyChild(node);
  TokenKind op = checker.tree[node].op;
  if (op == TokenKind::Amp) {
    checkAddressOf(checker, node, child);
  } else if (op == TokenKind::Star) {
    checkDereference(checker, node, child);
  } else {
    Operand operand = checkValue(checker, child);
    applyBuiltin(checker, node, unaryOperator(op), operand);
  }
}

bool decidesAlone(Checker &checker, TokenKind op, const Operand &left) {
  return (op == TokenKind::AmpAmp || op == TokenKind::PipePipe) && left.type == boolType &&
         left.value && checker.constants.number(left.value).asBool() == (op == TokenKind::PipePipe);
}

Operand checkUnevaluated(Checker &checker, NodeId node) {
  checker.result.skippedOperands.push_back(node);
  llvm::SaveAndRestore evaluating(checker.isEvaluating, false);
  return checkValue(checker, node);
}

/// Checks the right side of `&&` or `||`, where the left side has decided the result.
[[gnu::noinline]] void checkShortCircuit(Checker &checker, NodeId node, Operand left,
                                         NodeId rightNode) {
  size_t earlierFindings = checker.result.findings.size();
  Operand right = left.stage == Stage::Const ? checkUnevaluated(checker, rightNode)
                                             : checkValue(checker, rightNode);
  Operand operands[] = {left, right};
  applyBuiltin(checker, node, binaryOperator(checker.tree[node].op), operands);

  // Chrome folds the whole expression away, except where an override guards a runtime value, and
  // at module scope, where nothing may name a runtime value at all.
  bool mayDropRuntime = left.stage == Stage::Const && checker.returnType;
  NodeInfo &info = checker.info(node);
  if (info.type != boolType || (right.stage == Stage::Runtime && !mayDropRuntime))
    return;
  info.value = left.value;
  info.stage = left.stage;
  info.cause = left.cause;
  if (left.stage == Stage::Override)
    checker.result.findings.erase(checker.result.findings.begin() + earlierFindings,
                                  checker.result.findings.end());
}

/// The parser has reported that the order of the operations is open. Names still get their types,
/// for hover.
[[gnu::cold]] void skipMixed(Checker &checker, NodeId left, NodeId right) {
  std::vector<Finding> &findings = checker.result.findings;
  size_t earlier = findings.size();
  checkValue(checker, left);
  checkValue(checker, right);
  findings.erase(findings.begin() + earlier, findings.end());
}

/// naga may read an atomic without `atomicLoad`.
[[gnu::noinline]] Operand loadInNaga(Checker &checker, Operand operand) {
  const Type &type = checker.types[operand.type];
  if (type.is(TypeKind::Atomic) && checker.nagaHas(Difference::AtomicRead)) {
    checker.excuse(
        checker
            .report(DiagnosticKind::InvalidType, operand.node, "an atomic cannot be read directly")
            .advise("use `atomicLoad`"),
        Difference::AtomicRead);
    operand.type = type.element;
  }
  return operand;
}

/// Of an operand whose type is another.
[[gnu::noinline]] void changeType(Checker &checker, Operand &operand, TypeId type) {
  if (checker.nagaHas(Difference::AbstractResourceArgument) &&
      checker.types[operand.type].has(Trait::Abstract))
    checker.result.conversions.emplace_back(operand.node, type);
  operand.type = type;
  if (ConstantId abstract = std::exchange(operand.value, {}))
    checker.evaluate(operand.node, {},
                     [&] { operand.value = checker.constants.convert(abstract, type); });
}

[[gnu::noinline]] void checkBinary(Checker &checker, NodeId node) {
  auto [leftNode, rightNode] = checker.tree.slots<2>(node);
  if (checker.tree[node].damaged && !checker.nagaHas(Difference::MixedOperators)) {
    skipMixed(checker, leftNode, rightNode);
    return;
  }
  TokenKind op = checker.tree[node].op;
  Operand left = checkValue(checker, leftNode);
  if (decidesAlone(checker, op, left)) {
    checkShortCircuit(checker, node, left, rightNode);
    return;
  }
  Operand operands[] = {left, checkValue(checker, rightNode)};
  applyBuiltin(checker, node, binaryOperator(op), operands);
}

/// Of two types that do not convert. An array or struct with an unknown part is still no scalar.
bool isSureToDiffer(const Checker &checker, TypeId first, TypeId second) {
  if (!checker.isUnknown(first) && !checker.isUnknown(second))
    return true;
  return first != errorType && second != errorType &&
         checker.types.kind(first) != checker.types.kind(second);
}

} // namespace

NodeInfo &checkExpression(Checker &checker, NodeId node) {
  switch (checker.tree.kind(node)) {
  case NodeKind::Identifier:
    checkIdentifier(checker, node);
    break;
  case NodeKind::Literal:
    checkLiteral(checker, node);
    break;
  case NodeKind::Paren:
    checker.info(node) = checkExpression(checker, checker.tree.onlyChild(node));
    break;
  case NodeKind::Call:
    checkCall(checker, node, /*isStatement=*/false);
    break;
  case NodeKind::Unary:
    checkUnary(checker, node);
    break;
  case NodeKind::Binary:
    checkBinary(checker, node);
    break;
  case NodeKind::Index:
    checkIndex(checker, node);
    break;
  case NodeKind::MemberAccess:
    checkMemberAccess(checker, node);
    break;
  default:
    break;
  }
  return checker.info(node);
}

Operand load(Checker &checker, NodeId node) {
  NodeInfo &info = checker.info(node);
  const Type &type = checker.types[info.type];
  info.isLoaded = type.is(TypeKind::Reference);
  Operand operand{node, info.isLoaded ? type.element : info.type, info.value, info.stage,
                  info.cause};
  if (type.is(TypeKind::Reference) && checker.environment.conventions.target == Target::Wgpu)
      [[unlikely]]
    return loadInNaga(checker, operand);
  return operand;
}

Operand checkValue(Checker &checker, NodeId node) {
  checkExpression(checker, node);
  return load(checker, node);
}

void materialize(Checker &checker, Operand &operand, TypeId type) {
  if (operand.type != type)
    changeType(checker, operand, type);
}

void concretize(Checker &checker, Operand &operand) {
  materialize(checker, operand, concretize(checker.types, operand.type));
}

bool convert(Checker &checker, Operand &operand, TypeId type,
             llvm::function_ref<std::string()> subject) {
  if (convertsTo(checker.types, operand.type, type)) {
    materialize(checker, operand, type);
    return true;
  }
  if (isSureToDiffer(checker, operand.type, type))
    checker
        .report(DiagnosticKind::TypeMismatch, operand.node, "{0} must be `{1}`, but this is `{2}`",
                subject(), type, operand.type)
        .advise(conversionAdvice(checker, operand, type));
  operand.value = {};
  return false;
}

std::optional<uint32_t> integerAtLeast(Checker &checker, Operand operand, int64_t lowest,
                                       DiagnosticKind kind, llvm::StringRef what) {
  if (!isInteger(checker.types.kind(operand.type))) {
    if (!checker.isUnknown(operand.type))
      checker.report(DiagnosticKind::TypeMismatch, operand.node,
                     "{0} must be an integer, but this is `{1}`", what, operand.type);
    return std::nullopt;
  }
  concretize(checker, operand);
  if (!operand.value)
    return std::nullopt;
  int64_t value = checker.constants.number(operand.value).asInteger();
  if (value >= lowest)
    return value;
  checker.report(kind, operand.node, "{0} must be at least {1}, but is {2}", what, lowest, value);
  return std::nullopt;
}

} // namespace wgsld
