// What keeps a function from running in some shader stages.

#include "analysis/flow/function_flow.h"

namespace wgsld {
namespace {

constexpr ShaderStages afterVertex = {ShaderStage::Fragment, ShaderStage::Compute};

ShaderStages stagesOfVariable(const TypeStore &types, const Type &reference) {
  if (reference.space == AddressSpace::Workgroup)
    return {ShaderStage::Compute};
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
                              ShaderStage stage) {
  const Tree &tree = source.tree;
  NodeId node(0);
  while (stagesOf(tree, checked, stores.types, node).contains(stage))
    ++node.index;
  ShaderStages allowed = stagesOf(tree, checked, stores.types, node);

  std::vector<Finding> findings;
  Reporter reporter(source, stores, findings);
  std::string subject = "`discard`";
  if (tree.kind(node) == NodeKind::Call) {
    node = tree.children(node).front();
    subject = reporter.say("`{0}`", node);
  } else if (tree.kind(node) == NodeKind::Identifier) {
    subject = reporter.say(allowed == afterVertex ? "`{0}` is writable, so it"
                                                  : "`{0}` is in `workgroup` memory, so it",
                           node);
  }
  Finding &finding = reporter.report(DiagnosticKind::StageRestriction, node,
                                     "{0} cannot be used in a {1} shader", subject, nameOf(stage));
  finding.isBrowserOnly = allowed == afterVertex;
  if (source.spelling(node).starts_with("textureSample") && !checked[node].root)
    finding.advise("only a fragment shader has the derivatives that choose a mip level; use "
                   "`textureSampleLevel` or `textureSampleCompareLevel`");
  else
    finding.advise(allowed == afterVertex
                       ? "it is only for fragment and compute shaders"
                       : format("it is only for {0} shaders", nameOf(allowed.first())));
  return finding;
}

} // namespace wgsld
