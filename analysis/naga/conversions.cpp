// Early versions of naga give an abstract value the type `i32` or `f32` in places where a browser
// gives it the type that is needed.

#include "analysis/naga/judge.h"
#include "analysis/types/conversion.h"

namespace wgsld::naga {
namespace {

/// The only declared names with an abstract type are those of consts.
bool usesUntypedConst(const Judge &judge, NodeId operand) {
  for (NodeId node : judge.tree.subtree(operand))
    if (judge.tree.kind(node) == NodeKind::Identifier &&
        judge.types[judge.typeOf(node)].has(Trait::Abstract) && judge.predeclared(node) == nullptr)
      return true;
  return false;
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
                judge.tree.children(user).size() == 2 &&
                judge.types.kind(judge.typeOf(user)) <= TypeKind::Matrix;
  // naga compares constants of different types.
  bool isComparison = kind == NodeKind::Binary && judge.scalarOf(user) == TypeKind::Bool &&
                      judge.checked[user].value;
  if (usesUntypedConst(judge, operand))
    return isCast || isComparison || kind == NodeKind::Attribute
               ? std::nullopt
               : std::optional(Difference::AbstractConst);
  TypeKind made = judge.scalarOf(user);
  if (isCast && (made == TypeKind::Bool || (isFloat(judge.scalarOf(operand)) && !isFloat(made))))
    return Difference::AbstractCast;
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
          judge.spellType(operand, refusal == Difference::AbstractCast ? given : wanted);
  }
}

} // namespace wgsld::naga
