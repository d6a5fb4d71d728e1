// Whether code is reached.

#include "analysis/host/evaluator.h"

namespace wgsld::host {
namespace {

bool isJump(Node node) {
  return node.is("return_statement", "throw_statement", "continue_statement", "break_statement");
}

bool endsWithJump(Node statement) {
  while (statement.is("else_clause", "statement_block") && statement.firstChild())
    statement = statement.children().back();
  return isJump(statement);
}

/// The test of the `if`, `? :`, `&&` or `||` that a node is a branch of. Otherwise none.
Node testOfBranch(Node node) {
  Node parent = node.parent();
  if (node.field() == "consequence" || node.field() == "alternative")
    return parent["condition"];
  return node.field() == "right" && parent["operator"].is("&&", "||") ? parent["left"] : Node();
}

/// Whether it reads `this`, or a variable of a function. A loop's own counter does not count.
bool readsLocal(Node expression) {
  return llvm::any_of(expression.subtree(), [&](Node node) {
    const Variable *variable = node.script().variableOf(node);
    return node.is("this") || (variable != nullptr && variable->name.function() &&
                               !variable->name.parent().parent().parent().is("for_statement"));
  });
}

bool mentionsDevice(Node expression) {
  return expression.text().contains(".features") || expression.text().contains(".limits");
}

} // namespace

llvm::ArrayRef<Node> Evaluator::exitsIn(Node block) {
  auto [exits, isNew] = exits_.try_emplace(block.key());
  auto jumpsOut = [&](Node node) { return isJump(node) && node.function() == block.function(); };
  if (isNew)
    for (Node statement : block.children())
      if (statement.is("if_statement") && llvm::any_of(statement.subtree(), jumpsOut))
        exits->second.push_back(statement);
  return exits->second;
}

std::vector<Evaluator::Condition> Evaluator::conditionsFor(Node node) {
  std::vector<Condition> found;
  for (; node && !node.isFunction() && Step(*this); node = node.parent()) {
    Node parent = node.parent();
    if (Node test = testOfBranch(node))
      found.push_back({test, node.field() == "consequence" || parent["operator"].is("&&")});
    if (node.field() == "body" && parent.is("for_statement", "while_statement", "for_in_statement"))
      found.push_back({parent[parent.is("for_in_statement") ? "right" : "condition"]});
    if (!parent.is("statement_block"))
      continue;
    for (Node exit : exitsIn(parent)) {
      if (exit.span().end > node.span().begin || !Step(*this))
        break;
      Condition &added = found.emplace_back(Condition{exit["condition"]});
      if (endsWithJump(exit["consequence"]) || endsWithJump(exit["alternative"]))
        added.needed = !endsWithJump(exit["consequence"]);
    }
  }
  return found;
}

bool Evaluator::mayRun(Closure code) {
  return llvm::none_of(conditionsFor(code.node), [&](const Condition &condition) {
    return condition.needed && evaluate(code.with(condition.test)).truth() == !*condition.needed;
  });
}

bool Evaluator::mayBeForOtherCallers(Closure code, Node function) {
  auto isOpen = [&](const Condition &condition) {
    return readsLocal(condition.test) &&
           (!condition.needed || !evaluate(code.with(condition.test)).truth());
  };
  for (Node node = code.node; node && node != function;) {
    if (llvm::any_of(conditionsFor(node), isOpen))
      return true;
    // Only some callers may use a function that is returned or stored.
    Node inner = node.function();
    if (inner && inner != function && !inner.parent().is("arguments"))
      return true;
    node = inner == function ? Node() : inner.parent();
  }
  return false;
}

bool isUnderDeviceTest(Node node) {
  auto asksDevice = [](Node part) {
    const Variable *variable = part.script().variableOf(part);
    return variable != nullptr && mentionsDevice(variable->name.parent()["value"]);
  };
  for (; node; node = node.parent())
    if (Node test = testOfBranch(node);
        mentionsDevice(test) || llvm::any_of(test.subtree(), asksDevice))
      return true;
  return false;
}

} // namespace wgsld::host
