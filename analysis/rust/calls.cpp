// Calls of the crate's own functions, methods and closures.

#include "analysis/rust/evaluator.h"
#include "analysis/rust/wgpu.h"

namespace wgsld::rust {

Value Evaluator::operand(Term call, size_t index) {
  llvm::SmallVector<Node, 4> operands = operandsOf(call.node);
  return index < operands.size() ? evaluate(call.with(operands[index])) : Value();
}

/// For a method, it is unknown unless the crate declares it.
Value Evaluator::calleeOf(Term call) {
  Node name = calledMethod(call.node);
  if (!name)
    return evaluate(call["function"]);
  Node type = declarationOf(receiverIn(call));
  Node method = type ? names_.memberOf(type, name.text(), call.node) : Node();
  return method.is("function_item") ? Value(Function{{method}}) : Value();
}

/// It is remembered, since each call of a chain asks twice for the one before it.
Value Evaluator::receiverIn(Term call) {
  return once(call.with(calledMethod(call.node)),
              [&] { return evaluate(call.with(selfOf(call.node))); });
}

const Frame *Evaluator::frameFor(const Function &function, Term call) {
  std::vector<Value> arguments;
  if (calledMethod(call.node))
    arguments.push_back(receiverIn(call));
  for (Node written : operandsOf(call.node)) {
    Value &value = arguments.emplace_back(evaluate(call.with(written)));
    value.argument = value.argument ? value.argument : written;
  }
  return &frames_.emplace_back(
      Frame{function.code.node, std::move(arguments), call, function.code.frame});
}

const Frame *Evaluator::frameOf(Term call, llvm::function_ref<bool(Node)> isWanted) {
  Value callee = calleeOf(call);
  if (!callee.is<Function>() || !isWanted(callee.as<Function>()->code.node))
    return nullptr;
  auto [known, isNew] = framesOfCalls_.try_emplace({call.node.key(), call.frame});
  if (isNew)
    known->second = frameFor(*callee.as<Function>(), call);
  return known->second;
}

Value Evaluator::apply(const Value &function, Value argument) {
  if (!function.is<Function>())
    return {};
  Term code = function.as<Function>()->code;
  return resultOf(&frames_.emplace_back(Frame{code.node, {std::move(argument)}, {}, code.frame}));
}

Value Evaluator::evaluateCall(Term call) {
  return once(call, [&]() -> Value {
    if (const Frame *frame = frameOf(call, [](Node) { return true; })) {
      Value result = resultOf(frame);
      Node type = frame->function["return_type"];
      return result.is<Unknown>() && type ? Instance{type} : result;
    }
    if (wgpuCallOf(call.node) == GpuCall::CreateModule)
      return createModule(call);
    if (givesObject(wgpuCallOf(call.node)))
      return GpuObject{call};
    if (Node method = calledMethod(call.node))
      return callMethod(receiverIn(call), method.text(), call);
    Value callee = calleeOf(call);
    if (callee.is<Named>())
      return callForeign(*callee.as<Named>(), call);
    // A derived trait's constructor is not written anywhere.
    Node path = call.node["function"];
    Node type = llvm::is_contained({"default", "zeroed"}, path["name"].text())
                    ? declarationOfType(path["path"])
                    : Node();
    return type ? Value(Instance{type}) : Value();
  });
}

} // namespace wgsld::rust
