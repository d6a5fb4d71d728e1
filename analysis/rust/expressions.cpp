#include "analysis/base/decimal.h"
#include "analysis/rust/evaluator.h"
#include "analysis/rust/wgpu.h"

#include <cmath>

namespace wgsld::rust {
namespace {

using llvm::StringRef;

Value parseNumber(Node literal) {
  std::string written = literal.text().str();
  std::erase(written, '_');
  StringRef digits = written;
  bool hasRadix = digits.starts_with("0x") || digits.starts_with("0o") || digits.starts_with("0b");
  digits = digits.take_front(digits.find_first_of(hasRadix ? "iu" : "iuf"));
  // Unlike C, Rust does not take a leading zero for octal.
  if (uint64_t whole = 0; !digits.getAsInteger(hasRadix ? 0 : 10, whole))
    return Number{static_cast<double>(whole)};
  std::optional<double> value = parseDecimal(digits);
  return value ? Value(Number{*value}) : Value();
}

bool isWhole(double value) { return value == std::trunc(value); }

/// The types of the operands are not known, so only what is the same for all types is.
Value calculate(StringRef op, double left, double right) {
  constexpr double largestBits = INT32_MAX;
  if (double shifted = left * std::exp2(right); op == "<<")
    return shifted <= largestBits ? Value(Number{shifted}) : Value();
  bool isOfBits = llvm::is_contained({"&", "|", "^", ">>"}, op);
  if (isOfBits && (std::min(left, right) < 0 || std::max(left, right) > largestBits))
    return {};
  if (op == "/" && isWhole(left) && isWhole(right) && !isWhole(left / right))
    return {};
  return Value::from(host::numberOperation(op, left, right));
}

/// Only a cast that surely keeps the value is followed.
Value cast(const Value &value, StringRef type) {
  const auto *number = value.as<Number>();
  if (number == nullptr)
    return {};
  double largest = type.ends_with("8") ? INT8_MAX : type.ends_with("16") ? INT16_MAX : INT32_MAX;
  bool fits = isWhole(number->value) && number->value >= 0 && number->value <= largest;
  return fits || type == "f32" || type == "f64" ? Value(Number{number->value}) : Value();
}

} // namespace

Value Evaluator::once(Term key, llvm::function_ref<Value()> compute) {
  std::pair id{key.node.key(), key.frame};
  if (auto [known, isNew] = known_.try_emplace(id); !isNew)
    return known->second;
  Value value = compute();
  return known_[id] = value;
}

Value Evaluator::evaluate(Term expression) {
  Node node = expression.node;
  while (node.is("parenthesized_expression", "reference_expression", "await_expression"))
    node = node.lastChild();
  Step step(*this);
  Value value = step && node ? evaluateUnwrapped(expression.with(node)) : Value();
  if (auto *text = std::get_if<Text>(&value);
      text != nullptr && node.is("identifier", "scoped_identifier", "field_expression"))
    text->noteStep(node);
  return value;
}

Value Evaluator::evaluateUnwrapped(Term expression) {
  Node node = expression.node;
  if (node.is("identifier", "self", "scoped_identifier", "generic_function"))
    return evaluatePath(expression);
  if (node.is("string_literal", "raw_string_literal", "char_literal"))
    return evaluateString(node);
  if (node.is("integer_literal", "float_literal"))
    return parseNumber(node);
  if (node.is("boolean_literal"))
    return Number{node.text() == "true" ? 1.0 : 0.0, /*isBoolean=*/true};
  if (node.is("call_expression"))
    return evaluateCall(expression);
  if (node.is("macro_invocation"))
    return evaluateMacro(expression);
  if (node.is("struct_expression"))
    return evaluateStruct(expression);
  if (node.is("field_expression"))
    return evaluateField(expression);
  if (node.is("array_expression", "tuple_expression"))
    return evaluateList(expression);
  if (node.is("index_expression"))
    return evaluateIndex(expression);
  if (node.is("unary_expression"))
    return evaluateUnary(expression);
  if (node.is("binary_expression"))
    return evaluateBinary(expression);
  if (node.is("type_cast_expression"))
    return cast(evaluate(expression["value"]), node["type"].text());
  if (node.is("try_expression"))
    return unwrap(evaluate(expression.with(node.firstChild())));
  if (node.is("unsafe_block", "const_block", "else_clause"))
    return evaluate(expression.with(node.firstChild()));
  if (node.is("block"))
    return evaluateBlock(expression);
  if (node.is("if_expression"))
    return evaluateIf(expression);
  if (node.is("match_expression"))
    return evaluateMatch(expression);
  return node.is("closure_expression") ? Value(Function{expression}) : Value();
}

Value Evaluator::evaluatePath(Term path) {
  return path.node.is("identifier", "self")
             ? evaluateName(path.node.text(), path)
             : valueOf(names_.ofValue(pathOf(path.node), path.node), path);
}

Value Evaluator::evaluateName(StringRef name, Term from) {
  if (Node local = File::of(from.node).localFor(name, from.node))
    return evaluateLocal(local, from);
  Value value = valueOf(names_.ofValue(name, from.node), from);
  // The name of a field of `format!` does not last.
  return value.is<Named>() && from.node.is("macro_invocation") ? Value() : value;
}

Value Evaluator::valueOf(const Meaning &meaning, Term path) {
  const auto &[item, foreign] = meaning;
  if (item.is("function_item"))
    return Function{{item}};
  if (item.is("const_item", "static_item")) {
    if (hasMut(item))
      return {};
    Value value = once({item}, [&] { return evaluate({item["value"]}); });
    return value.is<Unknown>() ? Instance{item["type"]} : value;
  }
  if (item.is("struct_item", "enum_variant"))
    return Named{"", item["name"].text(), item, path};
  if (foreign.empty())
    return {};

  Named named{foreign.size() > 1 ? foreign.end()[-2] : "", foreign.back(), {}, path};
  if (named.name == "None" && llvm::is_contained({"", "*", "Option"}, named.owner))
    return Optional();
  std::optional<uint32_t> bits = bitsOfFlag(named.owner, named.name);
  return bits ? Value(Number{static_cast<double>(*bits)}) : named;
}

Value Evaluator::evaluateList(Term literal) {
  llvm::SmallVector<Node, 4> written = operandsOf(literal.node);
  if (Node length = literal.node["length"]) {
    // Longer ones are data, of which only the size matters.
    constexpr double mostRepeated = 4096;
    Value count = evaluate(literal.with(length));
    if (!count.is<Number>() || !(count.as<Number>()->value >= 0) ||
        count.as<Number>()->value > mostRepeated)
      return sampleOf(evaluate(literal.with(written.front())));
    auto size = static_cast<size_t>(count.as<Number>()->value);
    spend(size);
    return listOf(std::vector(size, evaluate(literal.with(written.front()))));
  }

  spend(written.size());
  std::vector<Value> elements;
  for (Node element : written) {
    if (element.is("ERROR") || isConditional(element) || !Step(*this))
      return {};
    elements.push_back(evaluate(literal.with(element)));
  }
  return listOf(std::move(elements), literal.node);
}

Value Evaluator::evaluateIndex(Term access) {
  Value whole = evaluate(access.with(access.node.firstChild()));
  if (access.node.lastChild().text() == "..")
    return whole;
  Value index = whole.is<List>() ? evaluate(access.with(access.node.lastChild())) : Value();
  if (!index.is<Number>())
    return {};
  const std::vector<Value> &elements = *whole.as<List>()->elements;
  double at = index.as<Number>()->value;
  return at >= 0 && at < static_cast<double>(elements.size()) ? elements[static_cast<size_t>(at)]
                                                              : Value();
}

Value Evaluator::evaluateUnary(Term expression) {
  Value operand = evaluate(expression.with(expression.node.firstChild()));
  const auto *number = operand.as<Number>();
  if (expression.node.hasToken("*"))
    return operand;
  if (number != nullptr && expression.node.hasToken("-"))
    return Number{-number->value};
  return number != nullptr && number->isBoolean ? Value(Number{1 - number->value, true}) : Value();
}

Value Evaluator::evaluateBinary(Term expression) {
  StringRef op = expression.node["operator"].text();
  Value left = evaluate(expression["left"]);
  if (op == "&&" || op == "||") {
    if (!left.is<Number>())
      return {};
    return (left.as<Number>()->value != 0) == (op == "&&") ? evaluate(expression["right"]) : left;
  }
  Value right = evaluate(expression["right"]);
  if (op == "+" && (left.is<Text>() || right.is<Text>())) {
    host::TextBuilder builder;
    builder.append(left.shared(), expression.node["left"].place());
    builder.append(right.shared(), expression.node["right"].place());
    return Value::from(finish(std::move(builder)));
  }
  if (!left.is<Number>() || !right.is<Number>())
    return {};
  return calculate(op, left.as<Number>()->value, right.as<Number>()->value);
}

} // namespace wgsld::rust
