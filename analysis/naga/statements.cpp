// Assignments, `for` headers and the attributes of statements.

#include "analysis/naga/judge.h"

namespace wgsld::naga {
namespace {

bool hasCall(const Tree &tree, NodeId expression) {
  for (NodeId node : tree.subtree(expression))
    if (tree.kind(node) == NodeKind::Call)
      return true;
  return false;
}

/// `v.xy = e;` becomes `{ let value: vec2<f32> = e; v.x = value.x; v.y = value.y; }`.
std::optional<TextEdit> assignEachComponent(const Judge &judge, NodeId assignment) {
  const Tree &tree = judge.tree;
  auto [target, value] = tree.slots<2>(assignment);
  // The vector is named once for each component, so naming it must have no effect.
  if (tree.kind(target) != NodeKind::MemberAccess || hasCall(tree, target) ||
      !judge.spelling(assignment).ends_with(";") ||
      tree.kind(tree.parent(assignment)) != NodeKind::Block)
    return std::nullopt;
  auto [vector, letters] = tree.slots<2>(target);
  if (judge.checked[vector].isSwizzled)
    return std::nullopt;

  std::string name = "value";
  while (judge.spelling(vector).contains(name))
    name += '_';
  std::string result = judge.spelling(value).str();
  if (TokenKind op = tree[assignment].op; op != TokenKind::Equal)
    result = format(tree.kind(value) == NodeKind::Binary ? "{0} {1} ({2})" : "{0} {1} {2}",
                    judge.spelling(target), spelling(op), result);

  std::string block =
      format("{{ let {0}: {1} = {2};", name, judge.types.name(judge.typeOf(target)), result);
  for (auto [index, letter] : llvm::enumerate(judge.spelling(letters)))
    block += format(" {0}.{1} = {2}.{3};", judge.spelling(vector), letter, name, "xyzw"[index]);
  return TextEdit{tree.span(assignment), block + " }"};
}

void checkAssignment(Judge &judge, NodeId assignment) {
  NodeId target = judge.tree.slots<2>(assignment)[0];
  if (judge.checked[target].isSwizzled)
    judge.reject(Difference::SwizzleAssignment, target).fix =
        assignEachComponent(judge, assignment);
}

void checkForHeader(Judge &judge, NodeId loop) {
  const Tree &tree = judge.tree;
  auto [initializer, condition, update, body] = tree.slots<4>(loop);
  if (initializer && (tree.kind(initializer) == NodeKind::Increment ||
                      tree.kind(initializer) == NodeKind::PhonyAssign))
    judge.reject(Difference::ForHeader, initializer);
  if (update && tree.kind(update) == NodeKind::PhonyAssign)
    judge.reject(Difference::ForHeader, update);
}

} // namespace

void checkStatementNode(Judge &judge, NodeId node) {
  NodeKind kind = judge.tree.kind(node);
  if (kind == NodeKind::Assign) {
    checkAssignment(judge, node);
    checkExpressionNode(judge, node);
  } else if (kind == NodeKind::For) {
    checkForHeader(judge, node);
  } else if (kind == NodeKind::Switch) {
    NodeId subject = judge.tree.slots<2>(node)[0];
    if (const Type &type = judge.types[judge.typeOf(subject)];
        isInteger(type.kind) && type.traits.intersects({Trait::Wide, Trait::Narrow}))
      judge.reject(Difference::WideSwitch, subject, /*isInBrowser=*/false);
  }
  if (!isCompoundStatement(kind) && kind != NodeKind::SwitchBody)
    return;
  if (NodeId attribute = findAttribute(judge, node, "diagnostic"))
    judge.reject(Difference::StatementAttribute, attribute);
}

} // namespace wgsld::naga
