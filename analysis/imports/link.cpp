// A link takes three steps: it collects the items, names them, and writes them into a view.

#include "analysis/imports/link.h"

#include "analysis/compose/from_view.h"
#include "analysis/imports/link_view.h"

namespace wgsld::imports {
namespace {

using llvm::StringRef;

/// Whether the root can call an item by its plain name.
bool isVisibleIn(const Variant &root, const LinkedItem &linked) {
  return linked.module == &root ||
         (!linked.importedAs.empty() && root.find(linked.importedAs) == nullptr);
}

/// A use that is written as a path or an alias is spelt with its item's name in the view. A local
/// of that name would then capture it.
void addNamesHiddenByLocals(const Variant &root, const LinkedItem &user,
                            llvm::DenseSet<StringRef> &names) {
  for (auto [use, meaning] : llvm::zip(user.item->uses, user.meanings)) {
    if (meaning.target == nullptr)
      continue;
    StringRef name = meaning.target->plainName();
    if (name != use.word.text && isVisibleIn(root, *meaning.target) &&
        llvm::is_contained(user.item->locals, name))
      names.insert(name);
  }
}

/// What the root can name keeps that name, unless a local or a predeclared name is in the way.
/// Anything else gets a link mark.
void chooseNames(const Variant &root, LinkedItems &items) {
  llvm::DenseSet<StringRef> taken = std::move(items.unresolvedNames);
  for (const LinkedItem &linked : items.all)
    addNamesHiddenByLocals(root, linked, taken);

  // Modules are numbered upwards and copies downwards, so that their marks never meet.
  llvm::DenseMap<const Variant *, unsigned> moduleNumbers;
  unsigned nextCopyNumber = UINT32_MAX;
  auto numberOf = [&](const Variant *module) {
    return moduleNumbers.try_emplace(module, moduleNumbers.size()).first->second;
  };
  for (LinkedItem &linked : items.all) {
    StringRef name = linked.plainName();
    if (linked.namesake != nullptr)
      linked.name = linked.namesake->name;
    else if (linked.isCopy)
      linked.name = withLinkMark(name, nextCopyNumber--);
    else if (isVisibleIn(root, linked) && !taken.contains(name))
      linked.name = name;
    else
      linked.name = withLinkMark(name, numberOf(linked.module));
  }
}

} // namespace

Link link(Resolver &resolver, const Variant &root) {
  LinkProblems problems(root, resolver.setup().flags);
  LinkedItems items = collectItems(resolver, root, problems);
  problems.checkMemberNames();
  chooseNames(root, items);
  return {writeLinkedView(resolver, root, items), problems.take()};
}

} // namespace wgsld::imports
