// Early versions of naga give an abstract value the type `i32` or `f32` in places where a browser
// gives it the type that is needed.

#include "analysis/naga/judge.h"
#include "analysis/types/conversion.h"

namespace wgsld::naga {
namespace {

/// The only names with an abstract type are those of consts.
bool namesConst(const Judge &judge, NodeId operand) {
  return judge.tree.kind(judge.tree.withoutParentheses(operand)) == NodeKind::Identifier;
}

/// The row that keeps naga from converting an operand of `user`, if there is one.
std::optional<Difference> refusalToConvert(const Judge &judge, NodeId user, NodeId operand) {
  NodeKind kind = judge.tree.kind(user);
  llvm::StringRef name = judge.builtinCalledBy(user);
  if (name.starts_with("texture") || name.starts_with("atomic") || name == "select")
    return Difference::AbstractResourceArgument;
  if (!name.empty() && name != "bitcast")
    return Difference::AbstractArgument;
  if (kind == NodeKind::Return || kind == NodeKind::List)
    return Difference::AbstractResult;

  bool isCast = kind == NodeKind::Call && !judge.checked[user].callsFunction &&
                judge.tree.children(user).size() == 2;
  // naga compares constants of different types.
  bool isComparison = kind == NodeKind::Binary && judge.scalarOf(user) == TypeKind::Bool &&
                      judge.checked[user].value;
  if (namesConst(judge, operand))
    return isCast || isComparison ? std::nullopt : std::optional(Difference::AbstractConst);
  if (isCast && isFloat(judge.scalarOf(operand)) && !isFloat(judge.scalarOf(user)))
    return Difference::AbstractFloatCast;
  return std::nullopt;
}

void checkRangeOfConst(Judge &judge, NodeId declaration) {
  const NodeInfo &info = judge.checked[declaration];
  if (!info.value)
    return;
  try {
    judge.constants.convert(info.value, concretize(judge.types, info.type));
  } catch (const EvaluationError &error) {
    if (!error.excuse)
      judge.reject(Difference::AbstractConstRange, judge.tree.variable(declaration).initializer);
  }
}

} // namespace

void checkConversions(Judge &judge) {
  if (judge.has(Difference::AbstractConstRange))
    for (NodeId node : judge.tree.allNodes())
      if (judge.tree.kind(node) == NodeKind::Const)
        checkRangeOfConst(judge, node);
  if (judge.checked.conversions.empty())
    return;
  TypeStore &types = judge.types;
  std::vector<NodeId> parents = judge.tree.parents();
  for (auto [operand, converted] : judge.checked.conversions) {
    TypeId wanted = concretize(types, converted);
    TypeId given = concretize(types, judge.typeOf(operand));
    NodeId user = parents[operand.index];
    if (wanted == given || !user)
      continue;
    if (std::optional<Difference> refusal = refusalToConvert(judge, user, operand))
      judge.reject(*refusal, operand).fix =
          judge.spellType(operand, refusal == Difference::AbstractFloatCast ? given : wanted);
  }
}

} // namespace wgsld::naga
