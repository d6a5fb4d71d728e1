#include "analysis/module/analysis.h"

#include "analysis/base/hole.h"
#include "analysis/check/directives.h"
#include "analysis/module/module_rules.h"
#include "analysis/naga/naga.h"

#include "llvm/ADT/MapVector.h"

namespace wgsld {
namespace {

constexpr auto comesLater = [](const Declaration *left, const Declaration *right) {
  return std::tie(left->rank, left->position) > std::tie(right->rank, right->position);
};

/// The name that a declaration declares, if that has a hole. Otherwise none.
NodeId partlyKnownName(const Tree &tree) {
  NodeId name = tree.declaredName(tree.root);
  return name && tree.isHole(name) ? name : NodeId();
}

void applyOpening(Source source, Directives &directives) {
  // Each unknown name is matched against all the patterns.
  constexpr size_t mostPatterns = 64;
  directives.hasGap |=
      source.tree.opensModule || directives.partlyKnownNames.size() == mostPatterns;
  NodeId name = partlyKnownName(source.tree);
  if (!name || directives.hasGap)
    return;
  std::string pattern = source.spelling(name).str();
  std::ranges::replace(pattern, holeByte, '*');
  directives.partlyKnownNames.push_back(std::move(pattern));
}

} // namespace

Source Analysis::source(const Declaration &declaration) const {
  return {text_.substr(outline_.startOf(declaration), declaration.tree.length), declaration.tree,
          declaration.scopes};
}

void Analysis::reparse(llvm::StringRef text, TextChange textChange) {
  text_ = text;
  Outline::Change change = outline_.reparse(text, textChange, stores_.symbols);
  names_.resize(stores_.symbols.size());
  environment_.interfaces.resize(stores_.symbols.size());

  rivalChanges_.clear();
  bool keepsOrder = transferNames(change);
  bool touchesDirectives = false;
  for (const std::unique_ptr<Declaration> &declaration : change.removed) {
    keepsOrder &= !declaration->isInCycle;
    touchesDirectives |= directives_.erase(declaration.get());
    touchesDirectives |= opening_.erase(declaration.get());
    withFindings_.erase(declaration.get());
    declaration->isScheduled = false;
  }
  std::erase_if(scheduled_, [](const Declaration *each) { return !each->isScheduled; });
  for (Declaration *declaration : change.added) {
    keepsOrder = keepsOrder && rankAlone(*declaration, names_);
    touchesDirectives |= isDirective(declaration->kind()) && directives_.insert(declaration).second;
    if (declaration->tree.opensModule || partlyKnownName(declaration->tree))
      touchesDirectives |= opening_.insert(declaration).second;
    schedule(*declaration, /*needsCheck=*/true);
  }
  if (!keepsOrder)
    sort();
  if (touchesDirectives)
    applyDirectives();
  if (!needsUniformity_ && namesCollectiveBuiltin(stores_.symbols)) {
    needsUniformity_ = true;
    for (Declaration &declaration : outline_.all())
      schedule(declaration, /*needsCheck=*/false);
  }
  areModuleRulesStale_ |= !moduleRuleDiagnostics_.empty(); // Their positions have moved.
}

/// Returns whether the ranks of the declarations that remain still hold.
bool Analysis::transferNames(const Outline::Change &change) {
  llvm::SmallMapVector<Symbol, Declaration *, 32> formerOwners;
  auto touch = [&](const Declaration &declaration) {
    if (declaration.name)
      formerOwners.try_emplace(declaration.name, names_.owner(declaration.name));
  };
  for (const std::unique_ptr<Declaration> &declaration : change.removed) {
    touch(*declaration);
    names_.remove(*declaration);
  }
  for (Declaration *declaration : change.added) {
    touch(*declaration);
    names_.add(*declaration);
  }

  for (Symbol name : llvm::make_first_range(formerOwners)) {
    names_.elect(name);
    updateRivals(name);
  }
  bool keepsOrder = true;
  for (auto [name, former] : formerOwners) {
    Declaration *owner = names_.owner(name);
    if (owner == former)
      continue;
    bool isNew = owner != nullptr && owner->rank == 0;
    keepsOrder &= (owner == nullptr || isNew) && (former == nullptr || !former->isInCycle);
    if (isNew && former != nullptr) {
      inherit(*owner, *former);
      continue;
    }
    areModuleRulesStale_ = true;
    scheduleUsers(name, /*needsCheck=*/true);
    if (owner == nullptr)
      setInterface(name, {});
    else
      schedule(*owner, /*needsCheck=*/true);
  }
  return keepsOrder;
}

/// Hands on what others have relied on, so that the new check can tell whether it has changed.
void Analysis::inherit(Declaration &heir, Declaration &former) {
  heir.checked.role = former.checked.role;
  heir.flow.summary = former.flow.summary;
  heir.flow.facts = former.flow.facts;
  areModuleRulesStale_ |= names_.dependencies(heir) != names_.dependencies(former) ||
                          heir.isConditional() != former.isConditional();
}

void Analysis::sort() {
  ++work_.sorts;
  cycles_ = rankAll(outline_, names_);
  DeclarationSet inCycles;
  for (const Cycle &cycle : cycles_)
    inCycles.insert(cycle.begin(), cycle.end());
  for (Declaration &declaration : outline_.all()) {
    if (declaration.isInCycle == inCycles.contains(&declaration))
      continue;
    declaration.isInCycle = !declaration.isInCycle;
    schedule(declaration, /*needsCheck=*/true);
    if (declaration.isInCycle)
      setInterface(declaration.name, {.entity = Entity::Broken});
  }
}

void Analysis::applyDirectives() {
  Directives directives;
  for (const Declaration *directive : inTextOrder(directives_))
    applyDirective(source(*directive), directives);
  for (const Declaration *declaration : inTextOrder(opening_))
    applyOpening(source(*declaration), directives);
  if (directives.hasGap)
    directives.filters.levels.fill(FilterLevel::Off);
  if (std::exchange(environment_.directives, directives) != directives)
    for (Declaration &declaration : outline_.all())
      schedule(declaration, /*needsCheck=*/true);
}

void Analysis::schedule(Declaration &declaration, bool needsCheck) {
  declaration.needsCheck |= needsCheck;
  if (!std::exchange(declaration.isScheduled, true))
    scheduled_.push_back(&declaration);
}

void Analysis::scheduleUsers(Symbol name, bool needsCheck) {
  for (Declaration *user : names_.users(name))
    schedule(*user, needsCheck);
}

void Analysis::setInterface(Symbol name, const Interface &interface) {
  if (environment_[name] == interface)
    return;
  environment_.interfaces[name] = interface;
  scheduleUsers(name, /*needsCheck=*/true);
  areModuleRulesStale_ = true;
}

void Analysis::updateRivals(Symbol name) {
  // Only the first declaration of a name is ranked before its users. So a user is checked again
  // when a rival changes, which would go on for ever if rivals depended on each other in a circle.
  constexpr unsigned mostChanges = 64;
  constexpr size_t mostRivals = 16;
  llvm::ArrayRef<Declaration *> all = names_.declarations(name);
  if (all.size() < 2 && !environment_.rivals.contains(name))
    return;
  const Declaration *owner = names_.owner(name);
  std::vector<Interface> rivals;
  if (all.size() > mostRivals || rivalChanges_.lookup(name) >= mostChanges) {
    if (owner->isConditional())
      rivals.push_back({.entity = Entity::Broken});
  } else {
    for (const Declaration *rival : inTextOrder(all))
      if (!redeclares(*rival, *owner))
        rivals.push_back(rival->checked.interface);
  }
  if (rivals == environment_.rivals.lookup(name))
    return;
  ++rivalChanges_[name];
  if (rivals.empty())
    environment_.rivals.erase(name);
  else
    environment_.rivals[name] = std::move(rivals);
  scheduleUsers(name, /*needsCheck=*/true);
}

void Analysis::check(Declaration &declaration) {
  ++work_.checks;
  PipelineRole formerRole = declaration.checked.role;
  declaration.checked = checkDeclaration(source(declaration), stores_, environment_);
  if (target() == Target::Wgpu)
    naga::checkDeclaration(source(declaration), stores_, environment_, declaration.checked);
  declaration.needsCheck = false;
  areModuleRulesStale_ |= declaration.checked.role != formerRole;
  if (names_.isOwner(declaration) && !declaration.isInCycle)
    setInterface(declaration.name, declaration.checked.interface);
  else if (declaration.name)
    updateRivals(declaration.name);
}

void Analysis::followFlow(Declaration &declaration) {
  bool isFunction = declaration.kind() == NodeKind::Function;
  work_.flows += isFunction;
  // Any other declaration has a flow only if it has just taken a function's name.
  if (!isFunction && declaration.flow.summary == Summary() &&
      declaration.flow.facts == DirectFacts())
    return;
  auto summaryOf = [&](Symbol callee) -> const Summary & {
    return names_.owner(callee)->flow.summary;
  };
  Flow flow = isFunction
                  ? analyzeFlow(source(declaration), declaration.checked, stores_,
                                {environment_.directives.filters, summaryOf, needsUniformity_})
                  : Flow();
  if (isFunction && target() == Target::Wgpu)
    naga::checkFlow(source(declaration), stores_, environment_, declaration.checked, flow);
  areModuleRulesStale_ |= flow.facts != declaration.flow.facts;
  if (flow.summary != declaration.flow.summary && names_.isOwner(declaration) &&
      !declaration.isInCycle)
    scheduleUsers(declaration.name, /*needsCheck=*/false);
  declaration.flow = std::move(flow);
}

bool Analysis::finish(llvm::function_ref<bool()> cancelled) {
  // The first `inHeap` are a heap, and the rest have been scheduled since.
  for (ptrdiff_t inHeap = 0; !scheduled_.empty();) {
    if (cancelled && cancelled())
      return false;
    while (inHeap < std::ssize(scheduled_))
      std::push_heap(scheduled_.begin(), scheduled_.begin() + ++inHeap, comesLater);
    std::pop_heap(scheduled_.begin(), scheduled_.begin() + inHeap--, comesLater);
    Declaration &declaration = *scheduled_.back();
    scheduled_.pop_back();
    if (declaration.needsCheck)
      check(declaration);
    followFlow(declaration);
    if (declaration.tree.errors.empty() && declaration.tree.damage.empty() &&
        declaration.checked.findings.empty() && declaration.flow.findings.empty())
      withFindings_.erase(&declaration);
    else
      withFindings_.insert(&declaration);
    declaration.isScheduled = false;
  }
  if (std::exchange(areModuleRulesStale_, false)) {
    ++work_.moduleRules;
    moduleRuleDiagnostics_ = checkModuleRules(*this);
  }
  return true;
}

} // namespace wgsld
