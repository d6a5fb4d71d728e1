#include "analysis/base/lines.h"
#include "analysis/ide/code_actions.h"
#include "analysis/ide/stage_edits.h"
#include "analysis/ide/trial.h"
#include "analysis/module/pipeline_constants.h"
#include "analysis/types/conversion.h"

namespace wgsld {
namespace {

class Refactorer {
public:
  Refactorer(const Module &module, Place declared)
      : analysis_(module.analysis()), types_(analysis_.stores().types), declared_(declared),
        name_(analysis_.spelling(declared.declaration->name)), trial_(module) {}

  std::vector<CodeAction> run() {
    TypeId type = intendedType(analysis_, declared_);
    if (types_.kind(type) == TypeKind::Vector)
      offer(format("Split `{0}` into one override for each component", name_),
            splitIntoOverrides(analysis_, declared_));
    else if (declared_.kind() == NodeKind::Const && type != errorType)
      offerPromotion(type);
    if (declared_.kind() == NodeKind::Override) {
      offerDemotion();
      offerIds();
    }
    return std::move(actions_);
  }

private:
  std::string describeObstacle(const Diagnostic &error) const {
    llvm::StringRef text = analysis_.text();
    Span line = lineAt(text, error.span.begin);
    return format("Line {0}, `{1}`, would fail: {2}.", lineNumber(text, line.begin),
                  excerpt(text.slice(line.begin, line.end).trim()), error.message);
  }

  void refuse(std::string title, std::string obstacle) {
    actions_.push_back({.title = std::move(title), .obstacle = std::move(obstacle)});
  }

  void offer(std::string title, Edits edits, llvm::ArrayRef<const Declaration *> rekeyed = {}) {
    if (Trial::Outcome outcome = trial_.attempt(edits); !outcome.added.empty()) {
      refuse(std::move(title), describeObstacle(outcome.added.front()));
      return;
    }
    actions_.push_back({std::move(title), std::move(edits)});
    for (const Declaration *override : rekeyed)
      actions_.back().lostKeys.push_back(analysis_.nameSpan(*override));
  }

  /// Whether the `const` takes part in a division of integers, which a float would not round.
  bool feedsIntegerDivision() const {
    for (const Word &use : wordsFor(analysis_, declared_))
      for (NodeId node = use.parent; node && use.tree().kind(node) >= NodeKind::Paren;
           node = use.tree().parent(node))
        if (use.tree()[node].op == TokenKind::Slash &&
            llvm::all_of(use.tree().children(node), [&](NodeId operand) {
              return isInteger(types_.kind(types_.scalarOf(use.with(operand).info().type)));
            }))
          return true;
    return false;
  }

  /// An abstract number takes whichever type each use needs, but an override has only one.
  llvm::SmallVector<TypeId> concreteTypes(TypeId type) const {
    llvm::SmallVector<TypeId> candidates;
    bool mustStayInteger = isInteger(types_.kind(type)) && feedsIntegerDivision();
    for (TypeKind kind :
         {TypeKind::I32, TypeKind::U32, TypeKind::F32, TypeKind::F16, TypeKind::Bool})
      if (convertsTo(types_, type, scalarType(kind)) && !(mustStayInteger && isFloat(kind)))
        candidates.push_back(scalarType(kind));
    return candidates;
  }

  /// A variable that infers another type after the last attempt, and so computes something else.
  std::optional<Diagnostic> findRetyped() const {
    const Analysis &after = trial_.result();
    for (const Word &use : wordsFor(analysis_, declared_)) {
      const Declaration &user = *use.declaration;
      const Declaration &changed =
          *std::next(after.outline().all().begin(), static_cast<ptrdiff_t>(user.position));
      for (NodeId node = use.parent; node && &user != declared_.declaration;
           node = user.tree.parent(node)) {
        if (!llvm::is_contained({NodeKind::Let, NodeKind::Var, NodeKind::Override},
                                user.tree.kind(node)))
          continue;
        std::string type = types_.name(valueType(analysis_, {&user, node}));
        if (type != after.stores().types.name(valueType(after, {&changed, node})))
          return Diagnostic{.span = use.span,
                            .message = format("what it declares would no longer be `{0}`", type)};
      }
    }
    return std::nullopt;
  }

  void offerPromotion(TypeId type) {
    std::string title = format("Promote `{0}` to an override", name_);
    std::optional<Trial::Outcome> nearest;
    for (TypeId candidate : concreteTypes(type)) {
      Edits edits = changeKeyword(analysis_, declared_, "override", candidate);
      Trial::Outcome outcome = trial_.attempt(edits);
      if (std::optional<Diagnostic> retyped = outcome.added.empty() ? findRetyped() : std::nullopt)
        outcome.added.push_back(std::move(*retyped));
      if (outcome.added.empty()) {
        actions_.push_back({std::move(title), std::move(edits)});
        return;
      }
      if (!nearest || outcome.added.size() < nearest->added.size())
        nearest = std::move(outcome);
    }
    refuse(std::move(title), nearest ? describeObstacle(nearest->added.front())
                                     : format("An override is a scalar, but `{0}` is `{1}`.", name_,
                                              types_.name(type)));
  }

  void offerDemotion() {
    std::string title = format("Demote `{0}` to a `const`", name_);
    if (hasDefault(*declared_.declaration))
      offer(std::move(title), demote(analysis_, declared_), declared_.declaration);
    else
      refuse(std::move(title), format("`{0}` has no default to be its value.", name_));
  }

  Edits addIds(llvm::ArrayRef<const Declaration *> overrides) const {
    Edits edits;
    std::vector<uint32_t> ids = freeOverrideIds(analysis_, overrides.size());
    for (auto [override, id] : llvm::zip(overrides, ids)) {
      uint32_t begin = analysis_.span(*override, override->tree.root).begin;
      edits.push_back({{begin, begin}, format("@id({0}) ", id)});
    }
    return edits;
  }

  void offerIds() {
    std::vector<const Declaration *> without;
    for (const Declaration &declaration : analysis_.outline().all())
      if (declaration.kind() == NodeKind::Override && declaration.name &&
          !declaration.tree.attributes(declaration.tree.root))
        without.push_back(&declaration);
    bool lacksOne = llvm::is_contained(without, declared_.declaration);
    if (lacksOne)
      offer(format("Give `{0}` an `@id`, to be its key instead of its name", name_),
            addIds(declared_.declaration), declared_.declaration);
    if (without.size() > (lacksOne ? 1 : 0))
      offer("Give every override an `@id`, to be its key instead of its name", addIds(without),
            without);
  }

  const Analysis &analysis_;
  TypeStore &types_;
  Place declared_;
  llvm::StringRef name_;
  Trial trial_;
  std::vector<CodeAction> actions_;
};

/// The declaration that is named at an offset, or else the one around it.
std::optional<Place> subjectAt(const Analysis &analysis, uint32_t offset) {
  if (std::optional<Place> named = declarationAt(analysis, offset))
    return named;
  const Declaration &around = analysis.outline().at(offset + 1);
  if (around.name && analysis.span(around, around.tree.root).touches(offset))
    return Place{&around, around.tree.root};
  return std::nullopt;
}

} // namespace

std::vector<CodeAction> refactorings(const Module &module, uint32_t offset) {
  std::optional<Place> subject = subjectAt(module.analysis(), offset);
  if (!subject || !subject->isModuleScope() || !subject->tree().errors.empty() ||
      (subject->kind() != NodeKind::Const && subject->kind() != NodeKind::Override))
    return {};
  return Refactorer(module, *subject).run();
}

} // namespace wgsld
