// Blocks, conditions and patterns: which way the code goes, and what it gives.

#include "analysis/rust/evaluator.h"

namespace wgsld::rust {
namespace {

/// The expression that a block ends with, or none.
Node tailOf(Node block) {
  Node last = block.lastChild();
  if (last.is("expression_statement"))
    return last.hasToken(";")
               ? last.firstChild().is("return_expression") ? last.firstChild() : Node()
               : last.firstChild();
  return last;
}

/// After an error, the caller has no value to use.
bool returnsError(Node exit) {
  return exit.is("try_expression") || lastNameOf(exit.firstChild()["function"]) == "Err";
}

} // namespace

Value Evaluator::evaluateBlock(Term block) {
  Node tail = tailOf(block.node);
  // A `break` may leave a block that has a label.
  if (block.node.firstChild().is("label") || isConditional(tail) || isConditional(tail.parent()))
    return {};
  return evaluate(block.with(tail));
}

Value Evaluator::evaluateIf(Term choice) {
  if (std::optional<bool> truth = truthOf(choice["condition"]))
    return evaluate(choice[*truth ? "consequence" : "alternative"]);
  Value first = evaluate(choice["consequence"]);
  if (!first.is<Text>())
    return {};
  return Value::from(host::choiceOf(choice.node["condition"].place(), choice.frame != nullptr,
                                    first.shared(), evaluate(choice["alternative"]).shared()));
}

Value Evaluator::evaluateMatch(Term choice) {
  return evaluate(choice.with(armOf(choice)["value"]));
}

std::optional<bool> Evaluator::truthOf(Term condition) {
  if (condition.node.is("let_condition"))
    return matches(condition["pattern"], evaluate(condition["value"]));
  Value value = evaluate(condition);
  return value.is<Number>() ? value.shared().truth() : std::nullopt;
}

Node Evaluator::armOf(Term choice) {
  Value subject = evaluate(choice["value"]);
  if (subject.is<Unknown, Instance>())
    return {};
  for (Node arm : choice.node["body"].children()) {
    Node pattern = arm["pattern"];
    if (!arm.is("match_arm") || isConditional(arm) || pattern["condition"] || !Step(*this))
      return {};
    std::optional<bool> fits =
        pattern.text() == "_" ? true : matches(choice.with(pattern.firstChild()), subject);
    if (fits != false)
      return fits ? arm : Node();
  }
  return {};
}

std::optional<bool> Evaluator::matches(Term pattern, const Value &value) {
  Node node = pattern.node;
  if (const auto *option = value.as<Optional>()) {
    if (node.text() == "None")
      return !option->content;
    // What `Some` holds must fit whatever it is.
    bool takesAny = node.children().size() == 2 && node.lastChild().is("identifier") &&
                    File::isLocalName(node.lastChild().text());
    bool isSome = lastNameOf(node["type"]) == "Some" && (takesAny || node.text() == "Some(_)");
    return isSome ? std::optional(bool(option->content)) : std::nullopt;
  }
  if (!node.is("scoped_identifier", "integer_literal", "boolean_literal"))
    return std::nullopt;
  Value wanted = evaluate(pattern);
  if (wanted.is<Number>() && value.is<Number>())
    return wanted.as<Number>()->value == value.as<Number>()->value;
  const auto *variant = wanted.as<Named>();
  const auto *given = value.as<Named>();
  if (variant == nullptr || given == nullptr || !variant->declaration || !given->declaration)
    return std::nullopt;
  return variant->declaration == given->declaration;
}

llvm::ArrayRef<Node> Evaluator::exitsOf(Node function) {
  auto [exits, isNew] = exits_.try_emplace(function.key());
  if (isNew)
    for (Node node : function.subtree())
      if (node.is("return_expression", "try_expression") && node.function() == function)
        exits->second.push_back(node);
  return exits->second;
}

/// Known if no `return` before the end can be reached.
Value Evaluator::resultOf(const Frame *frame) {
  Term body{frame->function["body"], frame};
  Node tail = body.node.is("block") ? tailOf(body.node) : body.node;
  for (Node exit : exitsOf(frame->function))
    if (!Step(*this) || (exit != tail && !returnsError(exit) &&
                         branchesTo(body.with(exit), frame->function) != Reached::Never))
      return {};
  return evaluate(tail.is("return_expression") ? body.with(tail.firstChild()) : body);
}

Reached Evaluator::branchesTo(Term code, Node function) {
  Reached reached = Reached::Surely;
  for (Node node = code.node; node && node != function && Step(*this); node = node.parent()) {
    Term parent = code.with(node.parent());
    Reached branch = Reached::Surely;
    auto takenIf = [](bool isTaken) { return isTaken ? Reached::Surely : Reached::Never; };
    if (parent.node.is("if_expression") && node.field() != "condition") {
      std::optional<bool> truth = truthOf(parent["condition"]);
      branch = truth ? takenIf(*truth == (node.field() == "consequence")) : Reached::Maybe;
    } else if (node.is("match_arm")) {
      Node arm = armOf(code.with(parent.node.parent()));
      branch = arm ? takenIf(arm == node) : Reached::Maybe;
    } else if (node.field() == "body" || node.field() == "alternative") {
      // A closure, a loop or the `else` of a `let` may never run.
      if (parent.node != function && !parent.node.is("match_expression", "struct_expression"))
        branch = Reached::Maybe;
    }
    if (branch == Reached::Never)
      return branch;
    if (branch == Reached::Maybe)
      reached = branch;
  }
  return Step(*this) ? reached : Reached::Maybe;
}

Reached Evaluator::reach(Term code, Node function) {
  Reached reached = branchesTo(code, function);
  for (Node exit : exitsOf(function)) {
    if (reached == Reached::Never || exit.span().end > code.node.span().begin || !Step(*this))
      break;
    if (exit.is("try_expression")) {
      Value tried = evaluate(code.with(exit.firstChild()));
      if (!tried.is<Optional>() || tried.as<Optional>()->content)
        continue;
    }
    // Any call may fail, so an error that is merely possible casts no doubt on what follows.
    Reached left = branchesTo(code.with(exit), function);
    if (left == Reached::Surely && !isConditional(exit.parent()))
      reached = Reached::Never;
    else if (left != Reached::Never && !returnsError(exit))
      reached = Reached::Maybe;
  }
  return reached;
}

} // namespace wgsld::rust
