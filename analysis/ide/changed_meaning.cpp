#include "analysis/ide/proposals.h"
#include "analysis/ide/words.h"

#include <cmath>

namespace wgsld {
namespace {

/// An abstract float becomes an `f32` wherever it is used, so rounding to one changes nothing.
bool isSameNumber(Number before, Number after) {
  constexpr double f32Error = 1e-6;
  double tolerance = isFloat(before.kind()) ? f32Error * std::abs(before.asReal()) : 0;
  return std::abs(before.asReal() - after.asReal()) <= tolerance;
}

class Comparison {
public:
  Comparison(const Analysis &before, const Analysis &after) : before_(before), after_(after) {}

  /// Says how a node differs. Empty if it does not.
  std::string differenceAt(NodeRef was, NodeRef is) const {
    bool isComputedLater = was.kind() >= NodeKind::Identifier
                               ? was.info().stage != Stage::Const
                               : isVariableOrValue(was.kind()) && was.kind() != NodeKind::Const;
    if (isComputedLater && typeName(before_, was) != typeName(after_, is))
      return format("a value there would no longer be `{0}`", typeName(before_, was));
    if (!haveSameNumbers(was.info().value, is.info().value))
      return format("{0} would become {1}", before_.stores().constants.toString(was.info().value),
                    after_.stores().constants.toString(is.info().value));
    return "";
  }

private:
  static std::string typeName(const Analysis &analysis, NodeRef node) {
    return analysis.stores().types.name(valueType(analysis, node));
  }

  /// A larger value is made of smaller ones, which have nodes of their own.
  static Lanes numbersOf(const Analysis &analysis, ConstantId value) {
    const Stores &stores = analysis.stores();
    TypeKind kind = stores.types.kind(stores.constants.type(value));
    return isScalar(kind) || kind == TypeKind::Vector ? stores.constants.lanes(value) : Lanes();
  }

  bool haveSameNumbers(ConstantId was, ConstantId is) const {
    return !was || !is ||
           std::ranges::equal(numbersOf(before_, was), numbersOf(after_, is), isSameNumber);
  }

  const Analysis &before_;
  const Analysis &after_;
};

} // namespace

std::optional<Note> findChangedMeaning(const Analysis &before, const Analysis &after) {
  Comparison comparison(before, after);
  for (auto [was, is] : llvm::zip(before.outline().all(), after.outline().all())) {
    if (was.tree.nodes.size() != is.tree.nodes.size())
      continue;
    for (NodeId node : was.tree.allNodes())
      if (std::string difference = comparison.differenceAt({&was, node}, {&is, node});
          !difference.empty())
        return Note{before.span(was, node), std::move(difference)};
  }
  return std::nullopt;
}

} // namespace wgsld
