#include "analysis/module/name_index.h"

namespace wgsld {

void NameIndex::add(Declaration &declaration) {
  for (Symbol name : declaration.scopes.freeNames)
    names_[name].users.insert(&declaration);
  if (declaration.name) {
    names_[declaration.name].declarations.push_back(&declaration);
    duplicates_.insert(&declaration);
  }
}

void NameIndex::remove(Declaration &declaration) {
  for (Symbol name : declaration.scopes.freeNames)
    names_[name].users.erase(&declaration);
  duplicates_.erase(&declaration);
  if (isOwner(declaration))
    names_[declaration.name].owner = nullptr;
}

Declaration *NameIndex::elect(Symbol symbol) {
  Name &name = names_[symbol];
  if (name.owner != nullptr)
    duplicates_.insert(name.owner);
  llvm::erase_if(name.declarations, [&](Declaration *each) { return !duplicates_.contains(each); });
  name.owner = name.declarations.empty()
                   ? nullptr
                   : *std::ranges::min_element(name.declarations, {}, &Declaration::position);
  duplicates_.erase(name.owner);
  return name.owner;
}

llvm::SmallVector<Declaration *> NameIndex::dependencies(const Declaration &declaration) const {
  llvm::SmallVector<Declaration *> owners;
  for (Symbol name : declaration.scopes.freeNames)
    if (Declaration *found = owner(name))
      owners.push_back(found);
  return owners;
}

} // namespace wgsld
