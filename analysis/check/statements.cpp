// The typing of statements. Where they may stand and where they lead is flow/behaviours.cpp.

#include "analysis/base/limits.h"
#include "analysis/base/lines.h"
#include "analysis/check/attributes.h"

namespace wgsld {
namespace {

void checkCondition(Checker &checker, NodeId node) {
  Operand condition = checkValue(checker, node);
  convert(checker, condition, boolType, [] { return "a condition"; });
}

void checkConstAssert(Checker &checker, NodeId statement) {
  NodeId node = checker.tree.onlyChild(statement);
  Operand condition = checkValue(checker, node);
  if (!requireConst(checker, condition,
                    {DiagnosticKind::OverrideInAssertion, "be tested by `const_assert`"}) ||
      !convert(checker, condition, boolType, [] { return "an assertion"; }) || !condition.value ||
      checker.constants.number(condition.value).asBool())
    return;
  // A false assertion in a branch is how a shader forbids setting those flags.
  if (!checker.tree.guardOf(statement).holdsByDefault())
    return;
  Finding &finding =
      checker.report(DiagnosticKind::ConstAssertion, node, "the assertion `{0}` is false", node);
  NodeId inner = checker.tree.withoutParentheses(node);
  if (checker.tree.kind(inner) == NodeKind::Binary)
    for (NodeId side : checker.tree.slots<2>(inner))
      if (ConstantId value = checker.info(side).value;
          value && checker.tree.kind(side) != NodeKind::Literal)
        finding.note(checker.tree.span(side), checker.say("`{0}` is {1}", side, value));
}

/// The identifier that an access path begins with, or none.
NodeId startOfPath(const Tree &tree, NodeId node) {
  while (tree.kind(node) == NodeKind::Paren || tree.kind(node) == NodeKind::Index ||
         tree.kind(node) == NodeKind::MemberAccess)
    node = tree.children(node).front();
  return tree.kind(node) == NodeKind::Identifier ? node : NodeId();
}

void reportImmutable(Checker &checker, NodeId target) {
  constexpr DiagnosticKind kind = DiagnosticKind::NotAssignable;
  NodeId start = startOfPath(checker.tree, target);
  if (!start) {
    checker.report(kind, target, "`{0}` is a value, so it cannot be assigned", target);
    return;
  }
  Symbol name = checker.tree[start].symbol;
  NodeId local = checker.scopes.binding(start);
  const char *what = "a `const`";
  std::string help = checker.say("declare `{0}` with `{1}`", name, local ? "var" : "var<private>");
  if (checker.types.kind(checker.info(target).type) == TypeKind::Pointer) {
    what = "a pointer";
    help = checker.say("to change what it points to, write `*{0}`", name);
  } else if (local && checker.tree.kind(local) == NodeKind::Parameter) {
    what = "a parameter";
    help = "copy it into a `var`, or take a pointer";
  } else if (local && checker.tree.kind(local) == NodeKind::Let) {
    what = "a `let`";
  } else if (checker.info(start).stage == Stage::Override) {
    what = "an override";
    help = "only the pipeline's `constants` can set it; copy it into a `var`";
  }
  checker.report(kind, target, "`{0}` is {1}, so it cannot be changed", name, what)
      .note(local ? Anchor(checker.tree.span(checker.nameOrWhole(local))) : name,
            checker.say("`{0}` is declared here", name))
      .advise(help);
}

bool repeatsComponent(const NodeInfo &info, const Type &stored) {
  unsigned seen = 0;
  for (uint32_t i = 0; info.isSwizzled && i < stored.count; ++i) {
    unsigned component = 1U << (info.components >> 2 * i & 3);
    if ((std::exchange(seen, seen | component) & component) != 0)
      return true;
  }
  return false;
}

/// The type that can be stored through an expression.
TypeId checkTarget(Checker &checker, NodeId target) {
  constexpr DiagnosticKind kind = DiagnosticKind::NotAssignable;
  const NodeInfo &info = checkExpression(checker, target);
  const Type &view = checker.types[info.type];
  if (view.has(Trait::Error))
    return errorType;
  if (!view.is(TypeKind::Reference))
    reportImmutable(checker, target);
  else if (view.space == AddressSpace::Handle)
    checker.report(kind, target, "`{0}` is a texture or sampler, so it cannot be assigned", target);
  else if (view.access == Access::Read)
    checker.report(kind, target, "`{0}` is in read-only `{1}` memory", target, nameOf(view.space))
        .advise("to write to a buffer, declare it `var<storage, read_write>`");
  else if (repeatsComponent(info, checker.types[view.element]))
    checker.report(kind, target, "`{0}` names a component twice, so it cannot be assigned", target);
  else if (checker.types[view.element].isConstructible() ||
           requireConstructible(checker, target, view.element, "in an assignment"))
    return view.element;
  return errorType;
}

void checkAssignment(Checker &checker, NodeId statement) {
  auto [target, valueNode] = checker.tree.slots<2>(statement);
  size_t earlier = checker.result.findings.size();
  TypeId stored = checkTarget(checker, target);
  TokenKind op = checker.tree[statement].op;
  const Type &written = checker.types[checker.info(target).type];
  if (written.is(TypeKind::Reference) && checker.types.kind(written.element) == TypeKind::Atomic &&
      checker.nagaHas(op == TokenKind::Equal ? Difference::AtomicAssignment
                                             : Difference::AtomicRead)) {
    checker.excuseSince(earlier, Difference::AtomicAssignment);
    stored = checker.types[written.element].element;
  }
  Operand value = checkValue(checker, valueNode);
  if (op == TokenKind::Equal) {
    convert(checker, value, stored, [&] { return checker.say("the value for `{0}`", target); });
    return;
  }
  if (stored == errorType)
    return;
  Operand operands[] = {load(checker, target), value};
  applyBuiltin(checker, statement, binaryOperator(op), operands);
  if (TypeId result = checker.info(statement).type; result != stored && result != errorType)
    checker.report(DiagnosticKind::TypeMismatch, statement,
                   "`{0}=` gives `{1}` here, but `{2}` is `{3}`", spelling(op), result, target,
                   stored);
}

/// The update of a `for` does not.
bool endsInSemicolon(const Checker &checker, NodeId statement) {
  return checker.spelling(statement).ends_with(";");
}

Remedy incrementAdvice(Checker &checker, NodeId statement, TypeId stored) {
  const Type &type = checker.types[stored];
  if (!isScalar(type.is(TypeKind::Vector) ? checker.types.kind(type.element) : type.kind) ||
      type.has(Trait::Bool))
    return {};
  Span target = checker.tree.span(checker.tree.onlyChild(statement));
  std::string assignment = format(" {0}= 1", spelling(checker.tree[statement].op).front());
  return {checker.say("write `{0}{1}`", checker.tree.onlyChild(statement), assignment),
          Fix::certain(
              {target.end, checker.tree.span(statement).end - endsInSemicolon(checker, statement)},
              assignment)};
}

void checkIncrement(Checker &checker, NodeId statement) {
  NodeId target = checker.tree.onlyChild(statement);
  TypeId stored = checkTarget(checker, target);
  llvm::StringRef op = spelling(checker.tree[statement].op);
  load(checker, target);
  if (stored == errorType)
    return;
  if (!isInteger(checker.types.kind(stored)))
    checker
        .report(DiagnosticKind::TypeMismatch, target,
                "`{0}` needs `i32` or `u32`, but `{1}` is `{2}`", op, target, stored)
        .advise(incrementAdvice(checker, statement, stored));
  else if (checker.info(target).isSwizzled)
    checker.report(DiagnosticKind::NotAssignable, target, "`{0}` cannot reach through a swizzle",
                   op);
}

void checkPhonyAssignment(Checker &checker, NodeId statement) {
  Operand value = checkValue(checker, checker.tree.onlyChild(statement));
  const Type &type = checker.types[value.type];
  if (!type.is(TypeKind::Pointer) && !type.isHandle() && !type.isConstructible())
    requireConstructible(checker, value.node, value.type, "in an assignment");
}

Remedy returnTypeAdvice(Checker &checker, TypeId type) {
  FunctionSyntax function = checker.tree.function(checker.tree.root);
  if (!checker.types[type].isConstructible())
    return {checker.say("no function can return `{0}`", type)};
  if (checker.result.interface.isEntryPoint)
    return {"give it a return type, with a `@location` or `@builtin` for each output"};
  uint32_t end = checker.tree.span(function.parameters).end;
  return {checker.say("add `-> {0}` after its parameters", type),
          Fix({end, end}, checker.say(" -> {0}", type))};
}

void checkReturn(Checker &checker, NodeId statement) {
  NodeId node = checker.tree.onlyChild(statement);
  NodeId name = checker.nameOrWhole(checker.tree.root);
  if (!node) {
    if (checker.returnType != voidType && !checker.isUnknown(checker.returnType))
      checker.report(DiagnosticKind::TypeMismatch, statement,
                     "`{0}` must return a value of type `{1}`", name, checker.returnType);
    return;
  }
  Operand value = checkValue(checker, node);
  if (checker.returnType != voidType)
    convert(checker, value, checker.returnType,
            [&] { return checker.say("the result of `{0}`", name); });
  else if (value.type != errorType)
    checker
        .report(DiagnosticKind::TypeMismatch, node,
                "`{0}` has no return type, so it cannot return a value", name)
        .advise(returnTypeAdvice(checker, concretize(checker.types, value.type)));
}

void checkFilters(Checker &checker, NodeId statement) {
  if (NodeId list = checker.tree.attributes(statement))
    checkAttributes(checker, list, {AttributeKind::Diagnostic}, "a statement");
}

void checkSelectorValues(Checker &checker, Operand subject,
                         llvm::MutableArrayRef<Operand> selectors) {
  TypeStore &types = checker.types;
  if (!isInteger(types.kind(subject.type))) {
    if (!checker.isUnknown(subject.type))
      checker.report(DiagnosticKind::TypeMismatch, subject.node,
                     "`switch` needs `i32` or `u32`, but this is `{0}`", subject.type);
    return;
  }
  TypeId common = subject.type;
  for (const Operand &selector : selectors)
    if (types.kind(common) == TypeKind::AbstractInt && isInteger(types.kind(selector.type)))
      common = selector.type;
  common = concretize(types, common);
  materialize(checker, subject, common);

  llvm::DenseMap<ConstantId, NodeId> seen;
  for (Operand &selector : selectors) {
    if (!requireConst(
            checker, selector,
            {DiagnosticKind::OverrideInCase, "be a `case` selector", "compare with `if`"}) ||
        !convert(checker, selector, common, [] { return "a selector of this `switch`"; }) ||
        !selector.value)
      continue;
    if (auto [first, isNew] = seen.try_emplace(selector.value, selector.node);
        !isNew && checker.tree.guardOf(selector.node).implies(checker.tree.guardOf(first->second)))
      checker
          .report(DiagnosticKind::SwitchSelectors, selector.node, "there is already a case for {0}",
                  selector.value)
          .note(checker.tree.span(first->second), "it is first selected here");
  }
}

/// It gets a line of its own if the closing brace has one.
Fix addDefaultClause(const Checker &checker, NodeId body) {
  llvm::StringRef text = checker.text;
  uint32_t brace = checker.tree.span(body).end - 1;
  uint32_t lineStart = lineAt(text, brace).begin;
  auto clauses = checker.tree.statements(body);
  if (clauses.empty() || !text.slice(lineStart, brace).trim().empty())
    return Fix::certainInsertion(brace, "default {} ");
  llvm::StringRef line = text.substr(lineAt(text, checker.tree.span(clauses.back()).begin).begin);
  llvm::StringRef indentation = line.take_front(line.find_first_not_of(" \t"));
  return Fix::certainInsertion(lineStart, (indentation + "default {}" + lineEnding(text)).str());
}

void checkSwitch(Checker &checker, NodeId statement) {
  const Tree &tree = checker.tree;
  auto [subjectNode, body] = tree.slots<2>(statement);
  checkFilters(checker, body);
  Operand subject = checkValue(checker, subjectNode);
  Operands selectors;
  NodeId defaultLabel;
  for (NodeId clause : tree.statements(body)) {
    auto [list, block] = tree.slots<2>(clause);
    for (NodeId selector : tree.children(list)) {
      if (tree.kind(selector) != NodeKind::DefaultLabel)
        selectors.push_back(checkValue(checker, selector));
      else if (NodeId first = std::exchange(defaultLabel, selector);
               first && tree.guardOf(selector).implies(tree.guardOf(first)))
        checker
            .report(DiagnosticKind::SwitchSelectors, selector,
                    "this `switch` already has a `default`")
            .note(tree.span(first), "the other is here");
    }
    checkStatement(checker, block);
  }
  checkSelectorValues(checker, subject, selectors);
  bool hasUnknownSelector =
      llvm::any_of(selectors, [&](const Operand &selector) { return tree.isHole(selector.node); });
  if (!defaultLabel && tree.isWhole() && !hasUnknownSelector)
    checker
        .report(DiagnosticKind::SwitchSelectors, checker.keyword(statement),
                "this `switch` needs a `default`")
        .advise({"add `default {}`", addDefaultClause(checker, body)});
  if (selectors.size() >= limits::caseSelectors)
    checker.report(DiagnosticKind::LimitExceeded, checker.keyword(statement),
                   "this `switch` has more than the limit of {0} selectors", limits::caseSelectors);
}

/// For the statements whose children are only attributes, conditions and other statements.
void checkChildren(Checker &checker, NodeId statement) {
  for (NodeId child : checker.tree.children(statement)) {
    NodeKind kind = checker.tree.kind(child);
    if (kind == NodeKind::List)
      checkFilters(checker, statement);
    else if (kind >= NodeKind::Identifier)
      checkCondition(checker, child);
    else
      checkStatement(checker, child);
  }
}

} // namespace

void checkStatement(Checker &checker, NodeId statement) {
  switch (checker.tree.kind(statement)) {
  case NodeKind::Var:
  case NodeKind::Let:
  case NodeKind::Const:
  case NodeKind::Override:
    checkVariableOrValue(checker, statement);
    break;
  case NodeKind::ConstAssert:
    checkConstAssert(checker, statement);
    break;
  case NodeKind::Assign:
    checkAssignment(checker, statement);
    break;
  case NodeKind::Increment:
    checkIncrement(checker, statement);
    break;
  case NodeKind::PhonyAssign:
    checkPhonyAssignment(checker, statement);
    break;
  case NodeKind::CallStatement:
    if (NodeId call = checker.tree.onlyChild(statement); checker.tree.kind(call) == NodeKind::Call)
      checkCall(checker, call, /*isStatement=*/true);
    else
      checkExpression(checker, call);
    break;
  case NodeKind::Return:
    checkReturn(checker, statement);
    break;
  case NodeKind::Switch:
    checkFilters(checker, statement);
    checkSwitch(checker, statement);
    break;
  default:
    checkChildren(checker, statement);
  }
}

} // namespace wgsld
