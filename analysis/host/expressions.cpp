#include "analysis/base/decimal.h"
#include "analysis/host/evaluator.h"

#include "llvm/Support/SaveAndRestore.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

Value parseNumber(StringRef literal) {
  std::string digits = literal.lower();
  std::erase(digits, '_');
  if (uint64_t whole = 0; !StringRef(digits).getAsInteger(0, whole))
    return Number{static_cast<double>(whole)};
  std::optional<double> value = parseDecimal(digits);
  return value ? Value(Number{*value}) : Value();
}

Value boolean(bool value) { return Number{value ? 1.0 : 0.0, true}; }

/// As `===` has it.
std::optional<bool> areSame(const Value &left, const Value &right) {
  auto isPrimitive = [](const Value &value) {
    return value.is<Number, Undefined>() || value.string();
  };
  if (!isPrimitive(left) || !isPrimitive(right))
    return std::nullopt;
  if (left.index() != right.index())
    return false;
  if (const auto *number = left.as<Number>())
    return number->value == right.as<Number>()->value &&
           number->isBoolean == right.as<Number>()->isBoolean;
  if (const auto *undefined = left.as<Undefined>())
    return undefined->isNull == right.as<Undefined>()->isNull;
  return left.string() == right.string();
}

} // namespace

Value Evaluator::once(Closure key, llvm::function_ref<Value()> compute) {
  std::pair id{key.node.key(), key.frame};
  if (auto known = known_.find(id); known != known_.end())
    return known->second;
  if (auto guessed = guessed_.find(id); isSeekingCallee_ && guessed != guessed_.end()) {
    ++scriptsPassedOver_;
    return guessed->second;
  }

  known_.try_emplace(id);
  unsigned passedOverBefore = scriptsPassedOver_;
  Value value = compute();
  if (scriptsPassedOver_ == passedOverBefore)
    return known_[id] = value;
  known_.erase(id);
  return guessed_[id] = value;
}

Value Evaluator::evaluateCallee(Closure callee) {
  llvm::SaveAndRestore seeking(isSeekingCallee_, true);
  return evaluate(callee);
}

Value Evaluator::evaluate(Closure expression) {
  Step step(*this);
  Node node = expression.node.unwrapped();
  Value value = step ? evaluateUnwrapped(expression.with(node)) : Value();
  if (auto *text = std::get_if<Text>(&value);
      text != nullptr && node.is("identifier", "shorthand_property_identifier", "member_expression",
                                 "subscript_expression"))
    text->noteStep(node);
  return value;
}

Value Evaluator::evaluateUnwrapped(Closure expression) {
  Node node = expression.node;
  if (node.is("identifier", "shorthand_property_identifier", "type_identifier"))
    return evaluateName(expression);
  if (node.is("string", "template_string"))
    return evaluateTemplate(expression);
  if (node.is("number"))
    return parseNumber(node.text());
  if (node.is("true", "false"))
    return boolean(node.is("true"));
  if (node.is("undefined", "null"))
    return Undefined{node.is("null")};
  if (node.is("member_expression", "subscript_expression")) {
    std::optional<std::string> key = accessedKey(expression);
    return key ? property(evaluate(expression["object"]), *key) : Value();
  }
  if (node.is("call_expression"))
    return evaluateCall(expression);
  if (node.is("new_expression"))
    return evaluateNew(expression);
  if (node.is("object"))
    return evaluateObject(expression);
  if (node.is("array"))
    return evaluateList(expression);
  if (node.is("binary_expression"))
    return evaluateBinary(expression);
  if (node.is("unary_expression"))
    return evaluateUnary(expression);
  if (node.is("ternary_expression"))
    return evaluateTernary(expression);
  if (node.is("super"))
    return evaluateSuper(expression);
  if (node.is("this"))
    return evaluateThis(expression);
  if (node.is("meta_property", "import"))
    return Global{node.text().str()};
  if (node.is("enum_declaration"))
    return evaluateEnum(expression);
  if (node.parent().is("enum_body"))
    return once(expression, [&] { return evaluateEnumerator(expression); });
  if (node.isFunction())
    return Function{expression};
  return node.isClass() ? Value(Class{expression}) : Value();
}

Value Evaluator::evaluateTemplate(Closure literal, bool isRaw) {
  StringRef source = literal.node.text();
  if (source.size() < 2 || source.front() != source.back())
    return {};
  TextBuilder builder;
  uint32_t begin = literal.node.span().begin + 1;
  auto appendUpTo = [&](uint32_t end) {
    builder.appendLiteral(literal.node.script(), {begin, end}, source.front(), isRaw);
  };
  for (Node part : literal.node.children()) {
    if (!part.is("template_substitution"))
      continue;
    appendUpTo(part.span().begin);
    builder.append(part.children().size() == 1 ? evaluate(literal.with(part.firstChild()))
                                               : Value(),
                   part.place());
    begin = part.span().end;
  }
  appendUpTo(std::max(begin, literal.node.span().end - 1));
  return finish(std::move(builder));
}

Value Evaluator::evaluateTernary(Closure expression) {
  // A recursion that an unknown condition ends would never end here.
  constexpr unsigned deepestChoice = 8;
  if (std::optional<bool> condition = evaluate(expression["condition"]).truth())
    return evaluate(expression[*condition ? "consequence" : "alternative"]);
  if (choiceDepth_ == deepestChoice || isSeekingCallee_) {
    scriptsPassedOver_ += isSeekingCallee_;
    return {};
  }
  llvm::SaveAndRestore depth(choiceDepth_, choiceDepth_ + 1);
  Value first = evaluate(expression["consequence"]);
  Value second = first.is<Text, Unknown>() ? evaluate(expression["alternative"]) : Value();
  bool isOfTexts = (first.is<Text>() && second.is<Text, Unknown>()) || second.is<Text>();
  return isOfTexts ? choiceOf(expression["condition"], first, second) : Value();
}

Value Evaluator::evaluateUnary(Closure expression) {
  StringRef op = expression.node["operator"].text();
  Value operand = evaluate(expression["argument"]);
  if (std::optional<bool> truth = operand.truth(); truth && op == "!")
    return boolean(!*truth);
  const auto *number = operand.as<Number>();
  if (number == nullptr)
    return {};
  return op == "~" ? numberOperation("^", number->value, -1)
                   : numberOperation(op, 0, number->value);
}

Value Evaluator::evaluateBinary(Closure expression) {
  StringRef op = expression.node["operator"].text();
  if (op == "+")
    return evaluateSum(expression);
  Value left = evaluate(expression["left"]);
  if (op == "&&" || op == "||" || op == "??") {
    std::optional<bool> truth = left.truth();
    if (!truth)
      return {};
    bool takesRight = op == "??" ? left.is<Undefined>() : *truth == (op == "&&");
    return takesRight ? evaluate(expression["right"]) : left;
  }
  Value right = evaluate(expression["right"]);
  bool isLoose = (op == "==" || op == "!=") && left.string() && right.string();
  if (op == "===" || op == "!==" || isLoose) {
    std::optional<bool> same = areSame(left, right);
    return same ? boolean(*same == op.starts_with("=")) : Value();
  }
  if (!left.is<Number>() || !right.is<Number>())
    return {};
  return numberOperation(op, left.as<Number>()->value, right.as<Number>()->value);
}

/// In a loop, because a shader may be a sum of hundreds of lines.
Value Evaluator::evaluateSum(Closure expression) {
  llvm::SmallVector<Node> terms;
  Node first = expression.node;
  for (; first.is("binary_expression") && first["operator"].is("+"); first = first["left"])
    terms.push_back(first["right"]);
  Value sum = evaluate(expression.with(first));
  while (!terms.empty() && !sum.is<Text>()) {
    Node term = terms.pop_back_val();
    sum = add(sum, evaluate(expression.with(term)), first, term);
  }
  if (terms.empty())
    return sum;
  TextBuilder builder;
  builder.append(sum, first.place());
  for (Node term : llvm::reverse(terms))
    builder.append(evaluate(expression.with(term)), term.place());
  return finish(std::move(builder));
}

Value Evaluator::add(const Value &left, const Value &right, Node leftNode, Node rightNode) {
  if (left.is<Number>() && right.is<Number>())
    return Number{left.as<Number>()->value + right.as<Number>()->value};
  if (!left.is<Text>() && !right.is<Text>())
    return {};
  TextBuilder builder;
  builder.append(left, leftNode.place());
  builder.append(right, rightNode.place());
  return finish(std::move(builder));
}

} // namespace wgsld::host
