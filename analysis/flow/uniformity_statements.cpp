// WGSL § Uniformity Rules for Statements, § Function-scope Variable Value Analysis.

#include "analysis/check/directives.h"
#include "analysis/flow/uniformity_builder.h"

#include "llvm/Support/SaveAndRestore.h"

namespace wgsld {
namespace {

using Role = Vertex::Role;

UniformityScopes variation(const IoAttributes &io, ShaderStage stage) {
  constexpr UniformityScopes everywhere = {UniformityScope::Workgroup, UniformityScope::Subgroup};
  if (!io.builtin)
    return io.isFaulty ? UniformityScopes() : everywhere;
  switch (*io.builtin) {
  case BuiltinValue::WorkgroupId:
  case BuiltinValue::WorkgroupIndex:
  case BuiltinValue::NumWorkgroups:
  case BuiltinValue::NumSubgroups:
    return {};
  case BuiltinValue::SubgroupSize:
    return stage == ShaderStage::Compute ? UniformityScopes() : everywhere;
  case BuiltinValue::SubgroupId:
    return {UniformityScope::Workgroup};
  default:
    return everywhere;
  }
}

/// A struct varies as a whole if any member does.
UniformityScopes variationOfInput(FunctionFlow &flow, NodeId parameter, size_t index) {
  ShaderStage stage = *flow.checked.role.stage;
  if (!flow.typeOf(parameter).is(TypeKind::Struct))
    return variation(flow.checked.parameterIo[index], stage);
  UniformityScopes scopes;
  for (const Member &member : flow.types.structOf(flow.checked[parameter].type).members)
    scopes |= variation(member.io, stage);
  return scopes;
}

} // namespace

UniformityGraph buildUniformityGraph(FunctionFlow &flow) { return UniformityBuilder(flow).build(); }

UniformityGraph UniformityBuilder::build() {
  graph_.vertices.reserve(tree_.nodes.size());
  graph_.edges.reserve(tree_.nodes.size());
  VertexId start = addInput({});
  graph_.result = add();
  declareParameters(start);
  applyFilters(flow_, tree_.root, filters_);
  NodeId body = tree_.function(tree_.root).body;
  statement(body, start);
  if (behaviour(body).contains(Exit::Next))
    arriveAt(&afterReturn_);
  return std::move(graph_);
}

void UniformityBuilder::declareParameters(VertexId controlFlow) {
  NodeList parameters = tree_.parts(tree_.root);
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    NodeId parameter = parameters[i];
    if (flow_.checked.role.stage) {
      UniformityScopes scopes = variationOfInput(flow_, parameter, i);
      values_[parameter.index] = scopes.empty() ? controlFlow : varying(parameter, scopes);
      continue;
    }
    values_[parameter.index] = addInput({CallInput::Kind::Argument, i});
    if (flow_.localRoot(parameter)) {
      contents_[parameter.index] = addInput({CallInput::Kind::Pointee, i});
      afterReturn_.emplace_back(parameter, add());
      graph_.pointees.emplace_back(i, afterReturn_.back().second);
    }
  }
}

UniformityBuilder::Join UniformityBuilder::joinFor(NodeId node) {
  NodeList written;
  auto *write =
      llvm::lower_bound(flow_.localWrites, std::pair(tree_.firstOfSubtree(node), NodeId(0)));
  for (; write != flow_.localWrites.end() && write->first <= node; ++write)
    written.push_back(write->second);
  llvm::sort(written);
  Join join;
  for (NodeId variable : llvm::make_range(written.begin(), llvm::unique(written)))
    join.emplace_back(variable, add());
  return join;
}

void UniformityBuilder::arriveAt(const Join *join) {
  if (join == nullptr) // A misplaced jump, which has been reported.
    return;
  for (auto [variable, joined] : *join)
    connect(joined, contents_[variable.index]);
}

void UniformityBuilder::continueFrom(const Join &join) {
  for (auto [variable, joined] : join)
    contents_[variable.index] = joined;
}

VertexId UniformityBuilder::statement(NodeId node, VertexId controlFlow) {
  NodeKind kind = tree_.kind(node);
  if (!isCompoundStatement(kind))
    return simpleStatement(node, controlFlow);
  llvm::SaveAndRestore outerFilters(filters_);
  applyFilters(flow_, node, filters_);
  if (kind == NodeKind::Block)
    return block(node, controlFlow);
  return kind == NodeKind::If || kind == NodeKind::Switch ? branches(node, controlFlow)
                                                          : loop(node, controlFlow);
}

VertexId UniformityBuilder::block(NodeId node, VertexId controlFlow, NodeId end) {
  for (NodeId child : tree_.statements(node)) {
    if (child == end)
      break;
    controlFlow = statement(child, controlFlow);
    if (!behaviour(child).contains(Exit::Next))
      break;
  }
  return controlFlow;
}

VertexId UniformityBuilder::branches(NodeId node, VertexId controlFlow) {
  bool isSwitch = tree_.kind(node) == NodeKind::Switch;
  NodeList arms;
  VertexId chosen;
  if (isSwitch) {
    auto [subject, body] = tree_.slots<2>(node);
    chosen = condition(subject, controlFlow);
    applyFilters(flow_, body, filters_);
    for (NodeId clause : tree_.statements(body))
      arms.push_back(tree_.onlyChild(clause));
  } else {
    auto [subject, then, otherwise] = tree_.slots<3>(node);
    chosen = condition(subject, controlFlow);
    arms = {then, otherwise};
  }

  Join after = joinFor(node);
  Join before = after;
  for (auto &[variable, held] : before)
    held = contents_[variable.index];
  llvm::SaveAndRestore breaks(afterBreak_, isSwitch ? &after : afterBreak_);
  VertexId end = add();
  for (NodeId arm : arms) {
    continueFrom(before);
    connect(end, arm ? statement(arm, chosen) : chosen);
    if (!arm || behaviour(arm).contains(Exit::Next))
      arriveAt(&after);
  }
  continueFrom(after);
  return behaviour(node) == Behaviour{Exit::Next} ? controlFlow : end;
}

VertexId UniformityBuilder::loop(NodeId node, VertexId controlFlow) {
  graph_.hasLoops = true;
  LoopSyntax syntax = loopSyntax(tree_, node);
  if (syntax.initializer)
    statement(syntax.initializer, controlFlow);
  Join head = joinFor(node);
  Join continuing = joinFor(node);
  Join after = joinFor(node);
  llvm::SaveAndRestore breaks(afterBreak_, static_cast<const Join *>(&after));
  llvm::SaveAndRestore continues(afterContinue_, static_cast<const Join *>(&continuing));

  arriveAt(&head);
  continueFrom(head);
  VertexId iteration = addDependent(controlFlow);
  VertexId current = iteration;
  if (syntax.condition) {
    current = condition(syntax.condition, current);
    arriveAt(&after);
  }
  Filters loopFilters = filters_;
  applyFilters(flow_, syntax.body, filters_);
  current = block(syntax.body, current, syntax.continuing);

  Behaviour body = behaviour(syntax.body);
  if (body.intersects({Exit::Next, Exit::Continue})) {
    if (body.contains(Exit::Next))
      arriveAt(&continuing);
    continueFrom(continuing);
    if (tree_.kind(node) == NodeKind::For) {
      filters_ = loopFilters;
      current = syntax.continuing ? statement(syntax.continuing, current) : current;
    } else if (syntax.continuing) {
      current = statement(tree_.onlyChild(syntax.continuing), current);
    }
    arriveAt(&head);
    connect(iteration, current);
  }
  continueFrom(after);
  return body.contains(Exit::Return) ? current : controlFlow;
}

/// `source` is none for `++` and `--`.
void UniformityBuilder::assign(NodeId target, NodeId source, VertexId controlFlow) {
  VertexId address = unloaded(target, controlFlow);
  VertexId old = flow_.checked[target].isLoaded ? contents(target) : VertexId();
  store(target, address, both(source ? value(source, controlFlow) : address, old));
}

VertexId UniformityBuilder::simpleStatement(NodeId node, VertexId controlFlow) {
  switch (tree_.kind(node)) {
  case NodeKind::Var:
  case NodeKind::Let: {
    VariableSyntax syntax = tree_.variable(node);
    VertexId initial = syntax.initializer ? value(syntax.initializer, controlFlow) : controlFlow;
    if (initial != controlFlow)
      initial = addDependent(initial, Role::Assignment, syntax.name);
    (tree_.kind(node) == NodeKind::Var ? contents_ : values_)[node.index] = initial;
    break;
  }
  case NodeKind::Assign: {
    auto [target, source] = tree_.slots<2>(node);
    assign(target, source, controlFlow);
    break;
  }
  case NodeKind::Increment:
    assign(tree_.onlyChild(node), {}, controlFlow);
    break;
  case NodeKind::PhonyAssign:
  case NodeKind::CallStatement:
    value(tree_.onlyChild(node), controlFlow);
    break;
  case NodeKind::Return:
    if (NodeId result = tree_.onlyChild(node))
      connect(graph_.result, value(result, controlFlow));
    arriveAt(&afterReturn_);
    break;
  case NodeKind::BreakIf:
    controlFlow = condition(tree_.onlyChild(node), controlFlow);
    [[fallthrough]];
  case NodeKind::Break:
    arriveAt(afterBreak_);
    break;
  case NodeKind::Continue:
    arriveAt(afterContinue_);
    break;
  default:
    break;
  }
  return controlFlow;
}

} // namespace wgsld
