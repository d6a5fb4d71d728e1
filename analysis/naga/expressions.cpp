// Literals, operators and the arguments of builtins.

#include "analysis/naga/judge.h"

namespace wgsld::naga {
namespace {

/// naga sees through a `let` to a constant, where a browser does not.
std::optional<Number> valueOfLet(const Judge &judge, NodeId node) {
  const Tree &tree = judge.tree;
  node = tree.withoutParentheses(node);
  NodeId local = judge.scopes.binding(node);
  if (!local || tree.kind(local) != NodeKind::Let || judge.scopes.rivals.contains(node) ||
      !isInteger(judge.types.kind(judge.typeOf(node))))
    return std::nullopt;
  NodeId initializer = tree.variable(local).initializer;
  if (!initializer || !judge.checked[initializer].value ||
      !isInteger(judge.types.kind(judge.typeOf(initializer))))
    return std::nullopt;
  for (NodeId part : tree.subtree(initializer))
    if (findUnevaluated(judge.builtinCalledBy(part), judge.version()) != nullptr)
      return std::nullopt;
  return judge.constants.number(judge.checked[initializer].value);
}

void checkAccess(Judge &judge, NodeId node) {
  auto [base, part] = judge.tree.slots<2>(node);
  const Type *whole = &judge.types[judge.typeOf(base)];
  if (whole->is(TypeKind::Pointer)) {
    judge.reject(Difference::PointerAccess, base).fix = {judge.tree.span(base),
                                                         format("(*{0})", judge.spelling(base))};
    whole = &judge.types[whole->element];
  }
  if (judge.tree.kind(node) != NodeKind::Index || judge.checked[node].type == errorType)
    return;
  if (std::optional<Number> index = valueOfLet(judge, part);
      index && (index->isNegative() ||
                (whole->extent == Extent::Fixed && index->asInteger() >= whole->count)))
    judge.reject(Difference::IndexByLet, part);
}

bool wrapsAround(const Judge &judge, TokenKind op, NodeId left, NodeId right) {
  if (!judge.checked[left].value || !judge.checked[right].value)
    return false;
  Lanes lefts = judge.constants.lanes(judge.checked[left].value);
  Lanes rights = judge.constants.lanes(judge.checked[right].value);
  for (size_t lane = 0; lane < std::max(lefts.size(), rights.size()); ++lane) {
    double a = lefts.broadcast(lane).asReal();
    double b = rights.broadcast(lane).asReal();
    double sum = op == TokenKind::Plus ? a + b : a - b;
    if (!isInRange(TypeKind::U32, op == TokenKind::Star ? a * b : sum))
      return true;
  }
  return false;
}

/// Of a binary operator, or of the one in a compound assignment.
void checkOperation(Judge &judge, NodeId node) {
  using enum TokenKind;
  auto [left, right] = judge.tree.slots<2>(node);
  TokenKind op = judge.tree[node].op;
  if (!isInteger(judge.scalarOf(node)))
    return;
  if (op == Slash || op == Percent) {
    if (std::optional<Number> divisor = valueOfLet(judge, right); divisor && !divisor->asBool())
      judge.reject(Difference::DivisionByLet, right);
  } else if (op == LessLess || op == GreaterGreater) {
    if (std::optional<Number> places = valueOfLet(judge, right);
        places && places->asInteger() >= bitWidth(judge.scalarOf(node)))
      judge.reject(Difference::ShiftByLet, right);
  } else if ((op == Plus || op == Minus || op == Star) && judge.scalarOf(node) == TypeKind::U32 &&
             judge.has(Difference::UnsignedOverflow) && wrapsAround(judge, op, left, right)) {
    judge.reject(Difference::UnsignedOverflow, node);
  }
}

void checkBitcastType(Judge &judge, NodeId call, NodeId callee, NodeId operand) {
  NodeId target = judge.tree.children(callee).front();
  if (judge.scalarOf(operand) == TypeKind::F16 && isInteger(judge.scalarOf(call)) &&
      judge.has(Difference::HalfBitcast))
    judge.reject(Difference::HalfBitcast, call);
  else if (judge.typeOf(call) != judge.typeOf(target))
    // naga accepts this, and then mostly rejects what is done with the result.
    judge
        .report(DiagnosticKind::NagaUnsupported, call,
                "naga {0} casts each component by itself, so this is `{1}`", judge.version(),
                judge.typeOf(call))
        .severity = Severity::Info;
}

void checkBuiltinCall(Judge &judge, NodeId call) {
  llvm::StringRef name = judge.builtinCalledBy(call);
  NodeList parts = name.empty() ? NodeList() : judge.tree.children(call);
  if (parts.size() < 2)
    return;
  NodeId last = parts.back();
  const Type &first = judge.types[judge.typeOf(parts[1])];
  bool takesLane = parts.size() == 3 && (name.starts_with("subgroup") || name.starts_with("quad"));
  if (name == "bitcast")
    checkBitcastType(judge, call, parts[0], last);
  else if (takesLane && judge.typeOf(last) != u32Type)
    judge.reject(Difference::SignedLane, last).fix = judge.spellType(last, u32Type);
  else if ((name.starts_with("dpd") || name.starts_with("fwidth")) &&
           judge.scalarOf(last) == TypeKind::AbstractInt)
    judge.reject(Difference::IntegerDerivative, last).fix =
        judge.spellType(last, judge.typeOf(call));
  else if (name == "workgroupUniformLoad" && judge.types[first.element].has(Trait::Atomic))
    judge.reject(Difference::UniformAtomicLoad, call);
  else if (name == "textureLoad" && !isStorage(first.texture) && judge.typeOf(last) == u32Type)
    judge.reject(Difference::UnsignedLevel, last).fix = judge.spellType(last, i32Type);
}

} // namespace

void checkExpressionNode(Judge &judge, NodeId node) {
  Span span = judge.tree.span(node);
  switch (judge.tree.kind(node)) {
  case NodeKind::Literal:
    if (judge.spelling(node).starts_with_insensitive("0x") && judge.spelling(node).ends_with("h"))
      judge.reject(Difference::HexadecimalHalf, node);
    break;
  case NodeKind::Unary:
    if (span.begin > 0 && judge.text.substr(span.begin - 1).starts_with("--"))
      judge.reject(Difference::DoubleMinus, Span{span.begin - 1, span.begin + 1}).fix = {
          {span.begin, span.begin}, " "};
    break;
  case NodeKind::Binary:
  case NodeKind::Assign:
    checkOperation(judge, node);
    break;
  case NodeKind::Index:
  case NodeKind::MemberAccess:
    checkAccess(judge, node);
    break;
  case NodeKind::Call:
    if (judge.scalarOf(node) == TypeKind::AbstractInt && judge.tree.children(node).size() == 1)
      judge.reject(Difference::AbstractZero, node);
    checkBuiltinCall(judge, node);
    break;
  default:
    break;
  }
}

} // namespace wgsld::naga
