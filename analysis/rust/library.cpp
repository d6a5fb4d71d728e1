// What the standard library, `bytemuck` and wgpu's helpers give, and their macros.

#include "analysis/pipeline/formats.h"
#include "analysis/rust/evaluator.h"
#include "analysis/rust/wgpu.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

Value numberOf(std::optional<uint64_t> count) {
  return count ? Value(Number{static_cast<double>(*count)}) : Value();
}

/// It gives what it is given, as far as we are concerned.
bool isWrapping(const Named &function) {
  if (function.owner == "Cow" || function.name == "Borrowed" || function.name == "Owned")
    return true;
  constexpr StringRef containers[] = {"Arc", "Box", "HashMap", "Rc", "String", "Vec"};
  return llvm::is_contained(containers, function.owner) &&
         llvm::is_contained({"new", "from", "from_iter", "clone"}, function.name);
}

bool keepsValue(StringRef method) {
  constexpr StringRef methods[] = {"as_deref", "as_ref",    "as_slice",  "as_str",     "cloned",
                                   "collect",  "copied",    "into_iter", "into_owned", "iter",
                                   "to_owned", "to_string", "to_vec"};
  return llvm::is_contained(methods, method);
}

} // namespace

Value Evaluator::callForeign(const Named &function, Term call) {
  StringRef owner = function.owner;
  StringRef name = function.name;
  Named applied{owner, name, function.declaration, call};
  if (function.declaration)
    return applied;
  if (name == "Some" || name == "Ok")
    return some(operand(call, 0));

  if (operandsOf(call.node).empty() ? name == "new" : name == "with_capacity") {
    if (owner == "String")
      return Value::from(host::textOf({}));
    if (owner == "Vec" || owner == "HashMap")
      return listOf({});
  }
  if (isWrapping(function))
    return operand(call, 0);

  if (function.is("slice", "from_ref"))
    return listOf({operand(call, 0)});
  if (name == "size_of") {
    auto layout = layoutOf(call.node["function"]["type_arguments"].firstChild());
    return layout ? numberOf(layout->size) : Value();
  }
  if (name == "size_of_val")
    return numberOf(sizeOf(operand(call, 0)));
  if (name == "bytes_of" || name == "cast_slice")
    return Bytes{std::make_shared<Value>(operand(call, 0))};
  if (name == "new" && (owner.starts_with("NonZero") || owner == "BufferSize")) {
    Value count = operand(call, 0);
    return count.is<Number>() && count.as<Number>()->value != 0 ? some(count) : Value();
  }
  return applied;
}

Value Evaluator::callMethod(const Value &receiver, StringRef name, Term call) {
  if (name == "clone")
    return receiver;
  if (Node type = call.node["function"]["type_arguments"].firstChild();
      name == "collect" && !receiver.is<List, Sample>() && type)
    return Instance{type};
  // The crate's own types may convert into anything.
  if (keepsValue(name) || (name == "into" && !receiver.is<Instance>()))
    return declarationOf(receiver) ? Value() : receiver;
  if (name == "unwrap" || name == "expect")
    return unwrap(receiver);
  if (const auto *option = receiver.as<Optional>())
    return callOptionMethod(*option, name, call);
  if (const auto *list = receiver.as<List>())
    return callListMethod(*list, name, call);
  if (const auto *text = receiver.as<Text>())
    return callTextMethod(*text, name, call);
  if (name == "map")
    return sampleOf(apply(operand(call, 0), {}));
  if (Value other = receiver.is<Number>() && name == "union" ? operand(call, 0) : Value();
      other.is<Number>())
    return Value::from(
        host::numberOperation("|", receiver.as<Number>()->value, other.as<Number>()->value));
  return {};
}

Value Evaluator::callOptionMethod(const Optional &option, StringRef name, Term call) {
  if (name == "map")
    return option.content ? some(apply(operand(call, 0), *option.content)) : option;
  if (name == "unwrap_or")
    return option.content ? *option.content : operand(call, 0);
  if (name == "is_some" || name == "is_none")
    return Number{bool(option.content) == (name == "is_some") ? 1.0 : 0.0, /*isBoolean=*/true};
  return {};
}

Value Evaluator::callListMethod(const List &list, StringRef name, Term call) {
  if (name == "len")
    return numberOf(list.elements->size());
  if (name == "is_empty")
    return Number{list.elements->empty() ? 1.0 : 0.0, /*isBoolean=*/true};
  if (name == "first")
    return list.elements->empty() ? Value(Optional()) : some(list.elements->front());
  if (name == "join" || name == "concat") {
    if (llvm::none_of(*list.elements, [](const Value &each) { return each.is<Text>(); }))
      return {};
    return joinTexts(*list.elements,
                     name == "join" ? operand(call, 0) : Value::from(host::textOf({})), call.node);
  }
  if (name != "map")
    return {};
  Value function = operand(call, 0);
  std::vector<Value> results;
  for (const Value &each : *list.elements)
    results.push_back(Step(*this) ? apply(function, each) : Value());
  return listOf(std::move(results));
}

Value Evaluator::evaluateMacro(Term invocation) {
  Node macro = invocation.node["macro"];
  StringRef name = lastNameOf(macro);
  Node arguments = invocation.node.lastChild();
  if (name == "vertex_attr_array")
    return evaluateAttributes(arguments);
  if (arguments.is("token_tree"))
    return {};
  if (name == "vec")
    return evaluate(invocation.with(arguments));
  if (name == "include_wgsl")
    return names_.isFromWgpu(macro) ? Value(Named{"", name, {}, invocation}) : Value();
  if (name == "offset_of")
    return numberOf(offsetOf(invocation.node));
  return once(invocation, [&] { return evaluateTextMacro(name, invocation); });
}

/// The tokens are `0 => Float32x3, 1 => Uint32`. Each attribute follows the one before it.
Value Evaluator::evaluateAttributes(Node tokens) {
  llvm::SmallVector<Node, 4> words = tokens.children();
  if (words.size() != 2 * tokens.text().count("=>"))
    return {};
  std::vector<Value> attributes;
  std::optional<uint64_t> offset = 0;
  for (size_t index = 0; index < words.size(); index += 2) {
    attributes.emplace_back(Attribute{words[index], words[index + 1], offset});
    const pipeline::VertexFormat *format =
        pipeline::findVertexFormat(vertexFormatOf(words[index + 1].text()));
    offset = offset && format != nullptr ? std::optional(*offset + format->bytes) : std::nullopt;
  }
  return listOf(std::move(attributes));
}

} // namespace wgsld::rust
