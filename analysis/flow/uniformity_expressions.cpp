// WGSL § Uniformity Rules for Expressions, § Uniformity Rules for Function Calls.

#include "analysis/flow/uniformity_builder.h"

namespace wgsld {
namespace {

using Role = Vertex::Role;
using Scope = UniformityScope;

constexpr UniformityScopes everywhere = {Scope::Workgroup, Scope::Subgroup};

UniformityScopes variationOfResult(FunctionFlow &flow, NodeId call,
                                   const BuiltinFunction &function) {
  switch (function.effects.collective) {
  case Collective::Barrier:
    return {};
  case Collective::SubgroupReduction:
    return {Scope::Workgroup};
  case Collective::Derivative:
  case Collective::SubgroupExchange:
    return everywhere;
  case Collective::None:
    break;
  }
  if (function.effects.pointer != PointerUse::None && function.effects.pointer != PointerUse::View)
    return everywhere;
  if (function.name != "textureLoad")
    return {};
  const Type *texture = &flow.typeOf(flow.tree.children(call)[1]);
  if (texture->is(TypeKind::Reference))
    texture = &flow.types[texture->element];
  return isStorage(texture->texture) && texture->access == Access::ReadWrite ? everywhere
                                                                             : UniformityScopes();
}

} // namespace

VertexId UniformityBuilder::both(VertexId first, VertexId second) {
  if (!second || first == second)
    return first;
  VertexId joined = addDependent(first);
  connect(joined, second);
  return joined;
}

VertexId UniformityBuilder::varying(NodeId node, UniformityScopes scopes) {
  return scopes.empty() ? VertexId() : add({Role::Varying, scopes, node});
}

VertexId UniformityBuilder::contents(NodeId view) {
  if (NodeId root = flow_.localRoot(view))
    return contents_[root.index];
  const Type &type = flow_.typeOf(view);
  return type.isMemoryView() && type.access != Access::Read ? varying(view, everywhere)
                                                            : VertexId();
}

void UniformityBuilder::store(NodeId view, VertexId address, VertexId stored) {
  NodeId root = flow_.localRoot(view);
  if (!root)
    return;
  VertexId &held = contents_[root.index];
  VertexId assigned = addDependent(stored, Role::Assignment, view);
  held = flow_.checked[view].isPartial ? both(both(assigned, address), held) : assigned;
}

VertexId UniformityBuilder::value(NodeId node, VertexId controlFlow) {
  VertexId result = unloaded(node, controlFlow);
  return flow_.checked[node].isLoaded ? both(result, contents(node)) : result;
}

VertexId UniformityBuilder::condition(NodeId node, VertexId controlFlow) {
  VertexId decided = value(node, controlFlow);
  return decided == controlFlow ? controlFlow : addDependent(decided, Role::Condition, node);
}

VertexId UniformityBuilder::identifier(NodeId node, VertexId controlFlow) {
  NodeId declaration = flow_.scopes.binding(node);
  if (!declaration)
    return controlFlow;
  VertexId declared = values_[declaration.index];
  // Each use of an entry point's input is a cause of its own, to be shown where it is.
  if (declared && graph_.vertices[declared].role == Role::Varying)
    declared = varying(node, graph_.vertices[declared].variesIn);
  return both(controlFlow, declared);
}

VertexId UniformityBuilder::unloaded(NodeId node, VertexId controlFlow) {
  switch (tree_.kind(node)) {
  case NodeKind::Identifier:
    return identifier(node, controlFlow);
  case NodeKind::Call:
    return call(node, controlFlow);
  case NodeKind::Paren:
  case NodeKind::Unary:
    return value(tree_.onlyChild(node), controlFlow);
  case NodeKind::MemberAccess:
    return value(tree_.slots<2>(node)[0], controlFlow);
  case NodeKind::Binary:
  case NodeKind::Index: {
    auto [left, right] = tree_.slots<2>(node);
    if (tree_[node].op == TokenKind::AmpAmp || tree_[node].op == TokenKind::PipePipe)
      return value(right, condition(left, controlFlow));
    VertexId first = value(left, controlFlow);
    VertexId second = value(right, controlFlow);
    return first == controlFlow ? second : second == controlFlow ? first : both(first, second);
  }
  default:
    return controlFlow;
  }
}

VertexId UniformityBuilder::call(NodeId node, VertexId controlFlow) {
  NodeList children = tree_.children(node);
  llvm::SmallVector<VertexId, 8> arguments;
  for (NodeId argument : llvm::drop_begin(children))
    arguments.push_back(value(argument, controlFlow));

  const NodeInfo &info = flow_.checked[node];
  if (info.callsFunction)
    return functionCall(node, controlFlow, arguments);
  if (info.type == errorType)
    return controlFlow;
  VertexId result = info.builtin ? builtinCall(node, controlFlow, arguments) : controlFlow;
  if (info.builtin && builtin(info.builtin).effects.collective == Collective::Barrier)
    return result;
  for (VertexId argument : arguments)
    if (argument != controlFlow)
      result = result == controlFlow ? argument : both(result, argument);
  return result;
}

VertexId UniformityBuilder::builtinCall(NodeId node, VertexId controlFlow,
                                        llvm::ArrayRef<VertexId> arguments) {
  const BuiltinFunction &function = builtin(flow_.checked[node].builtin);
  Collective collective = function.effects.collective;
  bool isSubgroup = collective >= Collective::SubgroupReduction;
  FilterLevel level = collective == Collective::Barrier ? FilterLevel::Error
                      : isSubgroup                      ? filters_[FilterRule::SubgroupUniformity]
                                   : filters_[FilterRule::DerivativeUniformity];
  if (collective != Collective::None && level != FilterLevel::Off) {
    auto require = [&](VertexId vertex, CallInput input) {
      graph_.requirements.push_back(
          {vertex,
           {input, isSubgroup ? Scope::Subgroup : Scope::Workgroup, static_cast<Severity>(level)},
           {node}});
    };
    require(controlFlow, {});
    // All overloads of a builtin agree on which parameters are uniform.
    for (auto [i, parameter] : llvm::enumerate(function.signatures.front().parameters))
      if (parameter.mustBeUniform)
        require(arguments[i], {CallInput::Kind::Argument, static_cast<uint32_t>(i)});
  }
  return both(controlFlow, varying(node, variationOfResult(flow_, node, function)));
}

VertexId UniformityBuilder::functionCall(NodeId node, VertexId controlFlow,
                                         llvm::ArrayRef<VertexId> arguments) {
  NodeList children = tree_.children(node);
  const Summary &callee = flow_.module.summaryOf(tree_[children.front()].symbol);
  llvm::ArrayRef<NodeId> argumentNodes = llvm::ArrayRef(children).drop_front();
  llvm::SmallVector<VertexId, 8> pointees(arguments.size());
  auto supply = [&](CallInput input) {
    if (input.kind == CallInput::Kind::ControlFlow)
      return controlFlow;
    VertexId argument = arguments[input.parameter];
    if (input.kind == CallInput::Kind::Argument)
      return argument;
    VertexId &pointee = pointees[input.parameter];
    if (!pointee)
      pointee = both(argument, contents(argumentNodes[input.parameter]));
    return pointee;
  };
  auto apply = [&](const Dependence &dependence) {
    VertexId result = addDependent(controlFlow);
    connect(result, varying(node, dependence.variesIn));
    for (CallInput input : dependence.inputs)
      connect(result, supply(input));
    return result;
  };

  for (auto [i, need] : llvm::enumerate(callee.needs))
    graph_.requirements.push_back({supply(need.input), need, {node, i}});
  VertexId result = apply(callee.result);
  // Every pointee depends on what the others held before the call.
  llvm::SmallVector<std::pair<size_t, VertexId>, 4> stores;
  for (auto [i, effect] : llvm::enumerate(callee.parameters))
    if (flow_.typeOf(argumentNodes[i]).is(TypeKind::Pointer) && flow_.localRoot(argumentNodes[i]))
      stores.emplace_back(i, apply(effect.pointee));
  for (auto [i, stored] : stores)
    store(argumentNodes[i], arguments[i], stored);
  return result;
}

} // namespace wgsld
