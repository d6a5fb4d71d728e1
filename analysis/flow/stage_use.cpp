// What keeps a function from running in some shader stages.

#include "analysis/base/differences.h"
#include "analysis/flow/function_flow.h"

namespace wgsld {
namespace {

ShaderStages stagesOfVariable(const TypeStore &types, const Type &reference) {
  switch (reference.space) {
  case AddressSpace::Workgroup:
    return workgroupStages;
  case AddressSpace::TaskPayload:
    return {ShaderStage::Task, ShaderStage::Mesh};
  case AddressSpace::RayPayload:
    return tracingStages;
  case AddressSpace::IncomingRayPayload:
    return rayStages - ShaderStages{ShaderStage::RayGeneration};
  default:
    break;
  }
  const Type &stored = types[reference.element];
  bool isWritable =
      stored.is(TypeKind::Texture)
          ? isStorage(stored.texture) && stored.access != Access::Read
          : reference.space == AddressSpace::Storage && reference.access != Access::Read;
  return isWritable ? afterVertex : allStages;
}

ShaderStages stagesOf(const Tree &tree, const Checked &checked, const TypeStore &types,
                      NodeId node) {
  const NodeInfo &info = checked[node];
  NodeKind kind = tree.kind(node);
  if (info.builtin && kind == NodeKind::Call)
    return builtin(info.builtin).effects.stages;
  if (info.root == node && kind == NodeKind::Identifier && info.type != errorType)
    return stagesOfVariable(types, types[info.type]);
  return kind == NodeKind::Discard ? ShaderStages{ShaderStage::Fragment} : allStages;
}

/// Whether naga lets any stage use what only the `allowed` ones may.
bool isFreeInNaga(const Tree &tree, NodeId node, ShaderStages allowed) {
  return allowed == afterVertex ||
         (allowed == workgroupStages && tree.kind(node) == NodeKind::Identifier);
}

/// The first, unless the target allows that and forbids a later one.
NodeId findForbiddenUse(const Tree &tree, const Checked &checked, const TypeStore &types,
                        ShaderStage stage, const Conventions &conventions) {
  NodeId first;
  for (NodeId node : tree.allNodes()) {
    ShaderStages allowed = stagesOf(tree, checked, types, node);
    if (allowed.contains(stage))
      continue;
    if (!holds(Difference::MemoryInAnyStage, conventions) || !isFreeInNaga(tree, node, allowed))
      return node;
    first = std::min(first, node);
  }
  return first;
}

} // namespace

void analyzeStages(FunctionFlow &flow) {
  ShaderStages allowed = allStages;
  const Node *nodes = flow.tree.nodes.data();
  for (NodeId node : flow.tree.allNodes())
    if (NodeKinds{NodeKind::Call, NodeKind::Identifier, NodeKind::Discard}.contains(
            nodes[node.index].kind))
      allowed = allowed & stagesOf(flow.tree, flow.checked, flow.types, node);
  flow.result.facts.forbiddenStages = allStages - allowed;
}

Finding explainForbiddenStage(Source source, const Checked &checked, Stores &stores,
                              ShaderStage stage, const Conventions &conventions) {
  const Tree &tree = source.tree;
  NodeId node = findForbiddenUse(tree, checked, stores.types, stage, conventions);
  ShaderStages allowed = stagesOf(tree, checked, stores.types, node);
  bool isFree = isFreeInNaga(tree, node, allowed);

  std::vector<Finding> findings;
  Reporter reporter(source, stores, findings);
  std::string subject = "`discard`";
  if (tree.kind(node) == NodeKind::Call) {
    node = tree.children(node).front();
    subject = reporter.say("`{0}`", node);
  } else if (tree.kind(node) == NodeKind::Identifier) {
    AddressSpace space = stores.types[checked[node].type].space;
    subject = allowed == afterVertex
                  ? reporter.say("`{0}` is writable, so it", node)
                  : reporter.say("`{0}` is in `{1}` memory, so it", node, nameOf(space));
  }
  Finding &finding = reporter.report(DiagnosticKind::StageRestriction, node,
                                     "{0} cannot be used in a {1} shader", subject, nameOf(stage));
  if (isFree)
    excuse(finding, Difference::MemoryInAnyStage, conventions);
  if (source.spelling(node).starts_with("textureSample") && !checked[node].root)
    finding.advise("only a fragment shader has the derivatives that choose a mip level; use "
                   "`textureSampleLevel` or `textureSampleCompareLevel`");
  else if (allowed.first() <= ShaderStage::Compute)
    finding.advise(allowed == afterVertex
                       ? "it is only for fragment and compute shaders"
                       : format("it is only for {0} shaders", nameOf(allowed.first())));
  return finding;
}

} // namespace wgsld
