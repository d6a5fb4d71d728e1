// Constant expressions that naga cannot compute while it compiles. It leaves them to run time,
// which fails where a constant is needed, and where the values have no concrete type.

#include "analysis/naga/judge.h"
#include "analysis/types/conversion.h"

namespace wgsld::naga {
namespace {

/// An operation on constants that naga does not compute.
struct Obstacle {
  NodeId node;
  Difference difference{};
  bool rejectsAbstract = false;
};

std::optional<Obstacle> obstacleInOperator(const Judge &judge, NodeId node) {
  auto [left, right] = judge.tree.slots<2>(node);
  TokenKind op = judge.tree[node].op;
  const Type &leftType = judge.types[judge.typeOf(left)];
  const Type &rightType = judge.types[judge.typeOf(right)];
  if (judge.types[judge.typeOf(node)].has(Trait::Wide))
    return {{node, Difference::WideArithmetic}};
  if ((op == TokenKind::Amp || op == TokenKind::Pipe) && leftType.has(Trait::Bool))
    return {{node, Difference::BoolBitwise}};
  if ((leftType.is(TypeKind::Matrix) || rightType.is(TypeKind::Matrix)) &&
      !isScalar(leftType.kind) && !isScalar(rightType.kind))
    return {{node, Difference::MatrixArithmetic, true}};
  return std::nullopt;
}

std::optional<Obstacle> obstacleAt(const Judge &judge, NodeId node) {
  if (judge.tree.kind(node) == NodeKind::Binary)
    return obstacleInOperator(judge, node);
  llvm::StringRef name = judge.builtinCalledBy(node);
  const UnevaluatedRow *row = name.empty() ? nullptr : findUnevaluated(name, judge.version());
  if (row == nullptr)
    return std::nullopt;
  return {{node, Difference::UnevaluatedBuiltin, row->rejectsAbstract}};
}

class ConstantFinder {
public:
  explicit ConstantFinder(Judge &judge) : judge_(judge), tree_(judge.tree) {}

  void run() {
    for (NodeId node : tree_.allNodes()) {
      NodeKind kind = tree_.kind(node);
      if (kind == NodeKind::Binary || kind == NodeKind::Call)
        visitOperation(node);
      if (!obstacles_.empty())
        requireConstantParts(node);
    }
    for (const Obstacle &obstacle : obstacles_)
      if (obstacle.rejectsAbstract &&
          judge_.types[judge_.typeOf(obstacle.node)].has(Trait::Abstract))
        rejectAbstract(obstacle.node);
  }

private:
  /// The obstacles within a node are the last ones found, because the walk is in postorder.
  bool hasObstacleWithin(NodeId node) const {
    return !obstacles_.empty() && tree_.contains(node, obstacles_.back().node);
  }

  bool isSkipped(NodeId node) const {
    return llvm::any_of(judge_.checked.skippedOperands,
                        [&](NodeId skipped) { return tree_.contains(skipped, node); });
  }

  void visitOperation(NodeId node) {
    const NodeInfo &info = judge_.checked[node];
    if (info.stage == Stage::Const && info.type != errorType && !hasObstacleWithin(node)) {
      std::optional<Obstacle> obstacle = obstacleAt(judge_, node);
      if (obstacle && judge_.has(obstacle->difference) && !isSkipped(node))
        obstacles_.push_back(*obstacle);
      else if (tree_.kind(node) == NodeKind::Call && !info.builtin)
        checkCast(node);
      else if (info.builtin && judge_.builtinCalledBy(node) != "select" &&
               llvm::is_contained({TypeKind::F64, TypeKind::I16, TypeKind::U16},
                                  judge_.scalarOf(node)))
        judge_.reject(Difference::WideBuiltin, node, /*isInBrowser=*/false);
    }
    if (!info.value && hasObstacleWithin(node) && info.stage == Stage::Const)
      excuseFailure(node);
  }

  void checkCast(NodeId call) {
    NodeList parts = tree_.children(call);
    const Type &made = judge_.types[judge_.typeOf(call)];
    if (parts.size() == 2 && isScalar(made.kind) && !made.has(Trait::Wide) &&
        !made.has(Trait::Bool) && judge_.types[judge_.typeOf(parts[1])].has(Trait::Wide))
      judge_.reject(Difference::WideCast, call, /*isInBrowser=*/false);
  }

  /// naga cannot fail to compute what it does not try to.
  void excuseFailure(NodeId node) {
    NodeList places = tree_.children(node);
    places.push_back(node);
    for (Finding &finding : judge_.findings)
      if (finding.kind == DiagnosticKind::Evaluation && llvm::any_of(places, [&](NodeId place) {
            return tree_.span(place) == finding.place.span;
          }))
        excuse(finding, Difference::UncheckedArgument, judge_.environment.conventions);
  }

  void requireConstantParts(NodeId node) {
    switch (tree_.kind(node)) {
    case NodeKind::Const:
      if (Finding *finding = requireConstant(node); finding != nullptr && node != tree_.root)
        finding->fix = {judge_.keyword(node), "let"};
      break;
    case NodeKind::Var:
    case NodeKind::Override:
      if (node == tree_.root)
        requireConstant(node);
      break;
    case NodeKind::ConstAssert:
    case NodeKind::Attribute:
    case NodeKind::Identifier: // Its template arguments.
    case NodeKind::List:       // The selectors of a case.
      requireConstant(node);
      break;
    default:
      break;
    }
  }

  /// Reports the first obstacle within a node, and forgets all of them.
  Finding *requireConstant(NodeId node) {
    std::optional<Obstacle> first;
    while (hasObstacleWithin(node))
      first = obstacles_.pop_back_val();
    if (!first)
      return nullptr;
    return &judge_.reject(first->difference, first->node,
                          !judge_.types[judge_.typeOf(first->node)].has(Trait::Wide));
  }

  void rejectAbstract(NodeId operation) {
    NodeId last = tree_.children(operation).back();
    TypeId concrete = concretize(judge_.types, judge_.typeOf(operation));
    TypeId type = judge_.types.withScalar(judge_.typeOf(last), judge_.types.scalarOf(concrete));
    judge_.reject(Difference::AbstractAtRunTime, operation).fix = judge_.spellType(last, type);
  }

  Judge &judge_;
  const Tree &tree_;
  /// In postorder. None is within another.
  llvm::SmallVector<Obstacle> obstacles_;
};

} // namespace

void checkConstants(Judge &judge) { ConstantFinder(judge).run(); }

} // namespace wgsld::naga
