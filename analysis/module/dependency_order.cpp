#include "analysis/module/dependency_order.h"

namespace wgsld {
namespace {

uint32_t rankAboveDependencies(const Declaration &declaration, const NameIndex &names) {
  uint32_t rank = 1;
  for (Symbol name : declaration.scopes.freeNames)
    if (const Declaration *used = names.owner(name))
      rank = std::max(rank, used->rank + 1);
  return rank;
}

/// Tarjan's algorithm, with a stack of its own because chains of dependencies have no limit.
class Ranker {
public:
  Ranker(const NameIndex &names, size_t count) : names_(names), visitNumbers_(count) {}

  void rankFrom(Declaration &root) {
    if (visitNumbers_[root.position] == 0)
      enter(root);
    while (!path_.empty()) {
      Visit &visit = path_.back();
      llvm::ArrayRef<Symbol> uses = visit.declaration->scopes.freeNames;
      if (visit.nextUse == uses.size()) {
        leave();
      } else if (Declaration *used = names_.owner(uses[visit.nextUse++])) {
        if (visitNumbers_[used->position] == 0)
          enter(*used);
        else if (used->rank == 0)
          visit.lowLink = std::min(visit.lowLink, visitNumbers_[used->position]);
      }
    }
  }

  std::vector<Cycle> cycles;

private:
  struct Visit {
    Declaration *declaration;
    uint32_t lowLink;
    size_t firstUnranked;
    size_t nextUse = 0;
  };

  void enter(Declaration &declaration) {
    declaration.rank = 0;
    visitNumbers_[declaration.position] = ++visits_;
    path_.push_back({&declaration, visits_, unranked_.size()});
    unranked_.push_back(&declaration);
  }

  void leave() {
    Visit visit = path_.back();
    path_.pop_back();
    Declaration &declaration = *visit.declaration;
    if (visit.lowLink != visitNumbers_[declaration.position]) {
      path_.back().lowLink = std::min(path_.back().lowLink, visit.lowLink);
      return;
    }
    auto component = llvm::ArrayRef(unranked_).drop_front(visit.firstUnranked);
    uint32_t rank = 1;
    for (const Declaration *member : component)
      rank = std::max(rank, rankAboveDependencies(*member, names_));
    for (Declaration *member : component)
      member->rank = rank;
    if (component.size() > 1 ||
        (names_.isOwner(declaration) && names_.users(declaration.name).contains(&declaration)))
      cycles.push_back(component.vec());
    unranked_.resize(visit.firstUnranked);
  }

  const NameIndex &names_;
  std::vector<uint32_t> visitNumbers_;
  uint32_t visits_ = 0;
  std::vector<Visit> path_;
  std::vector<Declaration *> unranked_;
};

} // namespace

std::vector<Cycle> rankAll(const Outline &outline, const NameIndex &names) {
  Ranker ranker(names, llvm::size(outline.all()));
  for (Declaration &declaration : outline.all())
    ranker.rankFrom(declaration);
  return std::move(ranker.cycles);
}

bool rankAlone(Declaration &declaration, const NameIndex &names) {
  for (Symbol name : declaration.scopes.freeNames)
    if (const Declaration *used = names.owner(name); used != nullptr && used->rank == 0)
      return false;
  declaration.rank = rankAboveDependencies(declaration, names);
  return !names.isOwner(declaration) ||
         llvm::all_of(names.users(declaration.name), [&](const Declaration *user) {
           return user->rank == 0 || user->rank > declaration.rank;
         });
}

} // namespace wgsld
