#include "analysis/host/evaluator.h"

namespace wgsld::host {

using llvm::StringRef;

/// After an unknown spread, the places of the elements are unknown, so they are left out.
std::vector<Value> Evaluator::evaluateElements(Closure list, bool &hasSpread) {
  std::vector<Value> elements;
  for (Node element : list.node.children()) {
    bool isSpread = element.is("spread_element");
    Value value = evaluate(list.with(isSpread ? element.firstChild() : element));
    hasSpread = element.is("ERROR") || (isSpread && !value.is<List>()) || !Step(*this);
    if (hasSpread)
      break;
    llvm::ArrayRef<Value> added = isSpread ? llvm::ArrayRef(*value.as<List>()->elements) : value;
    llvm::append_range(elements, added);
    spend(added.size());
  }
  return elements;
}

const Frame *Evaluator::makeFrame(const Function &function, std::vector<Value> arguments,
                                  bool hasSpread) {
  return &frames_.emplace_back(Frame{function.code.node, std::move(arguments), hasSpread,
                                     function.receiver ? *function.receiver : Value(),
                                     function.code.frame});
}

const Frame *Evaluator::frameFor(const Function &function, Closure call) {
  bool hasSpread = !call.node["arguments"].is("arguments", "");
  std::vector<Value> arguments;
  if (!hasSpread)
    arguments = evaluateElements(call["arguments"], hasSpread);
  return makeFrame(function, std::move(arguments), hasSpread);
}

/// Known if just one `return` can be reached, or if all give one variable with an object of
/// WebGPU's.
Value Evaluator::resultOf(const Frame *frame) {
  Node function = frame->function;
  Closure body{function["body"], frame};
  if (function.hasToken("*"))
    return {};
  if (!body.node.is("statement_block"))
    return evaluate(body);
  Node result;
  bool hasSeveral = false;
  for (Node node : body.node.subtree()) {
    if (!Step(*this))
      return {};
    if (!node.is("return_statement") || node.function() != function || !mayRun(body.with(node)))
      continue;
    hasSeveral = bool(result);
    if (hasSeveral && !areOneVariable(result.firstChild(), node.firstChild()))
      return {};
    result = node;
  }
  Value value = evaluate(body.with(result.firstChild()));
  return !hasSeveral || value.is<ShaderModule, GpuObject>() ? value : Value();
}

Value Evaluator::evaluateCall(Closure call) {
  if (call.node["arguments"].is("template_string"))
    return evaluateTagged(call);
  Closure callee = call.with(call.node["function"].unwrapped());
  StringRef method = methodOf(call.node);
  Value receiver = method.empty() ? Value() : evaluate(callee["object"]);
  Value function = method.empty() ? evaluate(callee) : property(receiver, method);
  if (function.is<Function>())
    return once(call, [&] { return resultOf(frameFor(*function.as<Function>(), call)); });
  if (createsModule(call.node))
    return once(call, [&] { return createModule(call); });
  if (givesObject(gpuCallOf(call.node)))
    return GpuObject{call};
  if (receiver.is<Unknown>() && !function.is<Global>())
    return {};

  bool hasSpread = false;
  std::vector<Value> arguments = evaluateElements(call["arguments"], hasSpread);
  if (hasSpread)
    return {};
  return function.is<Global>() ? callGlobal(function.as<Global>()->name, arguments, call.node)
                               : callMethod(receiver, method, arguments, call.node);
}

/// A function with no text of its own can only put the parts together.
bool Evaluator::keepsText(const Value &tag) {
  for (Node node : tag.as<Function>()->code.node.subtree()) {
    const Variable *variable = node.script().variableOf(node);
    bool isText = node.is("regex") || (node.is("string_fragment") && !node.text().trim().empty());
    if (isText || !Step(*this) ||
        (variable != nullptr && node.is("identifier") &&
         !tag.as<Function>()->code.node.contains(variable->name)))
      return false;
  }
  return true;
}

Value Evaluator::evaluateTagged(Closure call) {
  Value tag = evaluate(call["function"]);
  bool isRaw = tag.is<Global>() && tag.as<Global>()->name == "String.raw";
  bool isMarker = call.node["function"].text().ends_with_insensitive("wgsl");
  if (!isRaw && !isMarker)
    return {};
  Value value = evaluateTemplate(call["arguments"], isRaw);
  if (auto *text = std::get_if<Text>(&value); text != nullptr && !isRaw) {
    // A tag such as that of `wgsl-preprocessor` acts on directives.
    bool addsText = tag.is<Function>() && !keepsText(tag);
    text->handling =
        std::max(text->handling, addsText ? Handling::Extended : Handling::Preprocessed);
  }
  return value;
}

Value Evaluator::createModule(Closure call) {
  Value code = property(evaluate(call.with(call.node["arguments"].firstChild())), "code");
  Shader *shader = code.is<Text>()
                       ? maker_.add(*code.as<Text>(), Trust::Exact, /*reachesCompiler=*/true)
                       : nullptr;
  return shader != nullptr ? Value(ShaderModule{call.node, shader}) : Value();
}

} // namespace wgsld::host
