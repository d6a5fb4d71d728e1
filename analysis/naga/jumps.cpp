// naga has no analysis of behaviours. It looks only at the last statement of a block.

#include "analysis/naga/judge.h"

namespace wgsld::naga {
namespace {

/// Statements of which naga may keep nothing.
constexpr NodeKinds traceless = {NodeKind::Empty, NodeKind::Const, NodeKind::ConstAssert,
                                 NodeKind::Let,   NodeKind::Var,   NodeKind::PhonyAssign};
constexpr NodeKinds jumps = {NodeKind::Return, NodeKind::Break, NodeKind::Continue,
                             NodeKind::Discard};

bool countsAsReturn(const Judge &judge, NodeId statement) {
  return judge.tree.kind(statement) == NodeKind::Let && judge.checked[statement].cause &&
         judge.has(Difference::LetAsReturn);
}

bool endsInJump(const Judge &judge, NodeId statement) {
  const Tree &tree = judge.tree;
  switch (tree.kind(statement)) {
  case NodeKind::Block: {
    NodeList statements = tree.statements(statement);
    for (NodeId last : llvm::reverse(statements)) {
      if (countsAsReturn(judge, last))
        return true;
      if (!traceless.contains(tree.kind(last)))
        return endsInJump(judge, last);
    }
    return false;
  }
  case NodeKind::If: {
    auto [then, otherwise] = tree.slots<2>(statement);
    return otherwise && endsInJump(judge, then) && endsInJump(judge, otherwise);
  }
  case NodeKind::Switch:
    return llvm::all_of(tree.statements(tree.onlyChild(statement)),
                        [&](NodeId clause) { return endsInJump(judge, tree.onlyChild(clause)); });
  default:
    return jumps.contains(tree.kind(statement));
  }
}

void checkEndOfFunction(Judge &judge) {
  FunctionSyntax syntax = judge.tree.function(judge.tree.root);
  if (!syntax.returnType || judge.checked[syntax.returnType].type == errorType)
    return;
  bool returns = endsInJump(judge, syntax.body);
  auto missing = std::ranges::find(judge.findings, DiagnosticKind::MissingReturn, &Finding::kind);
  if (missing != judge.findings.end()) {
    if (returns)
      excuse(*missing, Difference::DiscardAsReturn, judge.environment.conventions);
  } else if (!returns) {
    uint32_t end = judge.tree.span(syntax.body).end;
    judge.reject(Difference::ImplicitReturn, Span{end - 1, end}).fix = {
        {end - 1, end - 1}, format("  return {0}();\n", judge.spelling(syntax.returnType))};
  }
}

void checkCodeAfterJump(Judge &judge, NodeId block) {
  bool hasJumped = false;
  for (NodeId statement : judge.tree.statements(block)) {
    NodeKind kind = judge.tree.kind(statement);
    if (hasJumped && !traceless.contains(kind) && kind != NodeKind::Continuing) {
      judge.reject(Difference::CodeAfterJump, judge.keyword(statement));
      return;
    }
    hasJumped |= jumps.contains(kind);
  }
}

} // namespace

void checkJumps(Judge &judge) {
  checkEndOfFunction(judge);
  if (judge.has(Difference::CodeAfterJump))
    for (NodeId node : judge.tree.allNodes())
      if (judge.tree.kind(node) == NodeKind::Block)
        checkCodeAfterJump(judge, node);
}

} // namespace wgsld::naga
