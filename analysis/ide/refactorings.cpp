#include "analysis/ide/proposals.h"
#include "analysis/ide/stage_edits.h"
#include "analysis/module/pipeline_constants.h"
#include "analysis/types/conversion.h"

namespace wgsld {
namespace {

class Refactorer {
public:
  Refactorer(const Analysis &analysis, NodeRef declared)
      : analysis_(analysis), types_(analysis.stores().types), declared_(declared),
        name_(analysis.spelling(declared.declaration->name)) {}

  std::vector<Proposal> run() {
    TypeId type = intendedType(analysis_, declared_);
    if (types_.kind(type) == TypeKind::Vector)
      proposeSplit(type);
    else if (declared_.kind() == NodeKind::Const && type != errorType)
      proposePromotion(type);
    if (declared_.kind() == NodeKind::Override) {
      proposeDemotion();
      proposeIds();
    }
    return std::move(proposals_);
  }

private:
  Edits retype(TypeId type) const {
    return declared_.kind() == NodeKind::Const ? changeKeyword(analysis_, declared_, "const", type)
                                               : Edits();
  }

  void proposeSplit(TypeId type) {
    proposals_.push_back(
        {.title = format("Split `{0}` into one override for each component", name_),
         .edits = splitIntoOverrides(analysis_, declared_),
         .retyping = retype(concretize(types_, type))});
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

  void proposePromotion(TypeId type) {
    std::string title = format("Promote `{0}` to an override", name_);
    llvm::SmallVector<TypeId> candidates = concreteTypes(type);
    for (TypeId candidate : candidates)
      proposals_.push_back({.title = title,
                            .edits = changeKeyword(analysis_, declared_, "override", candidate),
                            .retyping = candidate == type ? Edits() : retype(candidate)});
    if (candidates.empty())
      proposals_.push_back({.title = title,
                            .obstacle = format("An override is a scalar, but `{0}` is `{1}`.",
                                               name_, types_.name(type))});
  }

  void proposeDemotion() {
    Proposal &proposal =
        proposals_.emplace_back(Proposal{format("Demote `{0}` to a `const`", name_)});
    if (!hasDefault(*declared_.declaration)) {
      proposal.obstacle = format("`{0}` has no default to be its value.", name_);
      return;
    }
    proposal.edits = demote(analysis_, declared_);
    proposal.keyChanges = {{nameSpan(analysis_, declared_)}};
  }

  void proposeIdsFor(std::string title, llvm::ArrayRef<const Declaration *> overrides) {
    Proposal &proposal = proposals_.emplace_back(Proposal{std::move(title)});
    std::vector<uint32_t> ids = freeOverrideIds(analysis_, overrides.size());
    for (auto [override, id] : llvm::zip(overrides, ids)) {
      uint32_t begin = analysis_.span(*override, override->tree.root).begin;
      proposal.edits.push_back({{begin, begin}, format("@id({0}) ", id)});
      proposal.keyChanges.push_back({analysis_.nameSpan(*override), id});
    }
  }

  void proposeIds() {
    std::vector<const Declaration *> without;
    for (const Declaration &declaration : analysis_.outline().all())
      if (declaration.kind() == NodeKind::Override && declaration.name &&
          !declaration.tree.attributes(declaration.tree.root))
        without.push_back(&declaration);
    bool lacksOne = llvm::is_contained(without, declared_.declaration);
    if (lacksOne)
      proposeIdsFor(format("Give `{0}` an `@id`, to be its key instead of its name", name_),
                    declared_.declaration);
    if (without.size() > (lacksOne ? 1 : 0))
      proposeIdsFor("Give every override an `@id`, to be its key instead of its name", without);
  }

  const Analysis &analysis_;
  TypeStore &types_;
  NodeRef declared_;
  llvm::StringRef name_;
  std::vector<Proposal> proposals_;
};

/// The declaration that is named at an offset, or else the one around it.
std::optional<NodeRef> subjectAt(const Analysis &analysis, uint32_t offset) {
  if (std::optional<NodeRef> named = declarationAt(analysis, offset))
    return named;
  const Declaration &around = analysis.outline().at(offset + 1);
  if (around.name && analysis.span(around, around.tree.root).touches(offset))
    return NodeRef{&around, around.tree.root};
  return std::nullopt;
}

} // namespace

std::vector<Proposal> proposeRefactorings(const Module &module, uint32_t offset) {
  std::optional<NodeRef> subject = subjectAt(module.analysis(), offset);
  if (!subject || !subject->isModuleScope() || !subject->tree().errors.empty() ||
      (subject->kind() != NodeKind::Const && subject->kind() != NodeKind::Override))
    return {};
  return Refactorer(module.analysis(), *subject).run();
}

} // namespace wgsld
