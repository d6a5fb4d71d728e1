#include "analysis/imports/linked_items.h"

namespace wgsld::imports {
namespace {

using llvm::StringRef;

/// That of a name which unset flags give several meanings.
constexpr UseMeaning unknownByFlags{.isUnknown = true, .cause = Cause::Flag};

/// The imports of a name that can be in effect at an offset, up to the first that is sure to be.
llvm::SmallVector<const Import *, 2> importsAt(const Variant &from, const WrittenName &name) {
  constexpr size_t mostRivals = 16;
  const Guard &here = from.guardAt(name.span.begin);
  llvm::SmallVector<const Import *, 2> found;
  for (const Import *import : from.file.importsOf(name.text)) {
    const Guard &guard = from.guardAt(import->name.span.begin);
    if (!from.isActive(import->branch) || here.excludes(guard))
      continue;
    found.push_back(import);
    if (here.implies(guard) || found.size() == mostRivals)
      break;
  }
  return found;
}

/// Whether a use may mean something else in another branch.
bool dependsOnBranch(const Variant &from, const Use &use) {
  StringRef first = (use.path != nullptr ? use.path->front() : use.word).text;
  auto isConditional = [](const Import *import) { return import->branch != Branch::none; };
  return !from.marks.empty() && (llvm::any_of(from.file.importsOf(first), isConditional) ||
                                 (from.imports.contains(first) && from.find(first) != nullptr));
}

class ItemCollector {
public:
  ItemCollector(Resolver &resolver, const Variant &root, LinkProblems &problems)
      : resolver_(resolver), root_(root), problems_(problems) {}

  LinkedItems run() && {
    addRootItems();
    // Even an unused import is linked, so that completion offers it.
    for (const Import &import : root_.file.imports)
      if (root_.isActive(import.branch))
        addImport(import);
    resolveAllUses();
    return std::move(items_);
  }

private:
  // Items

  /// All are added before their rivals could be, so that they keep the order of the text.
  void addRootItems() {
    for (const Item &item : root_.items) {
      LinkedItem *linked = &items_.all.emplace_back(LinkedItem{&item, &root_});
      byItem_[&item] = linked;
      reach(linked);
    }
  }

  /// Adds an item of another module with its rivals, unless it is there already.
  LinkedItem *add(const Item &item, const Variant &module) {
    if (LinkedItem *known = byItem_.lookup(&item))
      return known;
    LinkedItem *first = &items_.all.emplace_back(LinkedItem{&item, &module});
    byItem_[&item] = first;
    // Where no branches are superposed, a second item of one name is a mistake and no rival.
    if (module.marks.empty())
      return first;
    for (const Item *rival = item.nextRival; rival != nullptr; rival = rival->nextRival)
      first->followers.push_back(&items_.all.emplace_back(
          LinkedItem{.item = rival, .module = &module, .namesake = first}));
    return first;
  }

  void reach(LinkedItem *linked) {
    if (linked == nullptr || std::exchange(linked->isReached, true))
      return;
    reached_.push_back(linked);
    for (LinkedItem *follower : linked->followers)
      reach(follower);
  }

  void addImport(const Import &import) {
    Resolution found = resolver_.resolve(root_, import.path);
    if (meaningOf(root_, found).target == nullptr)
      return;
    LinkedItem *linked = byItem_.lookup(found.item);
    problems_.checkName(import, found);
    // Among superposed branches, only an active use reaches it.
    if (root_.marks.empty())
      reach(linked);
    bool isFirstOfItsName = root_.imports.lookup(import.name.text) == &import;
    if (linked->importedAs.empty() && isFirstOfItsName)
      linked->importedAs = import.name.text;
  }

  /// Links a copy of each item under its import's guard, and under one name. The checker then takes
  /// them for rivals, and knows what they agree on.
  UseMeaning rivalCopies(const Variant &from, llvm::ArrayRef<const Import *> imports,
                         llvm::ArrayRef<UseMeaning> meanings) {
    std::vector<const void *> key(imports.begin(), imports.end());
    key.push_back(meanings.front().target);
    LinkedItem *&first = copies_[key];
    if (first != nullptr)
      return {first};
    for (auto [import, meaning] : llvm::zip(imports, meanings)) {
      for (const Item *item = meaning.target->item; item != nullptr; item = item->nextRival) {
        LinkedItem &copy =
            items_.all.emplace_back(LinkedItem{.item = item,
                                               .module = meaning.target->module,
                                               .guard = from.guardAt(import->name.span.begin),
                                               .namesake = first,
                                               .isCopy = true});
        if (first != nullptr)
          first->followers.push_back(&copy);
        else
          first = &copy;
      }
    }
    return {first};
  }

  // Uses

  /// The items that are reached go first, since only they can reach more. All that is left then is
  /// known to need no body.
  void resolveAllUses() {
    // NOLINTBEGIN(modernize-loop-convert): each item may bring in more.
    for (size_t next = 0; next < reached_.size(); ++next)
      resolveUses(*reached_[next]);
    for (size_t next = 0; next < items_.all.size(); ++next)
      if (!items_.all[next].isReached)
        resolveUses(items_.all[next]);
    // NOLINTEND(modernize-loop-convert)
  }

  void resolveUses(LinkedItem &linked) {
    linked.meanings.reserve(linked.item->uses.size());
    for (const Use &use : linked.uses()) {
      uint32_t offset = use.word.span.begin;
      bool isActive = linked.module->guardAt(offset).holdsByDefault();
      bool isLeftOut = !isActive && linked.isInImportedBody(offset, root_);
      UseMeaning meaning = isLeftOut ? UseMeaning() : meaningOf(*linked.module, use);
      linked.meanings.push_back(meaning);
      if (isActive && linked.isReached)
        reach(meaning.target);
    }
  }

  UseMeaning meaningOf(const Variant &from, const Use &use) {
    if (auto known = meanings_.find({&from, use.word.text}); known != meanings_.end())
      return known->second;
    UseMeaning meaning =
        use.path != nullptr ? meaningOfPath(from, *use.path) : meaningOfName(from, use.word);
    // A path that fails is reported wherever it is written.
    if ((use.path == nullptr || !meaning.isUnknown) && !dependsOnBranch(from, use))
      meanings_[{&from, use.word.text}] = meaning;
    if (meaning.target == nullptr)
      items_.unresolvedNames.insert(use.word.text);
    return meaning;
  }

  UseMeaning meaningOfName(const Variant &from, const WrittenName &name) {
    const Item *own = from.find(name.text);
    llvm::SmallVector<const Import *, 2> imports = importsAt(from, name);
    if (imports.empty())
      return own != nullptr ? UseMeaning{add(*own, from)} : meaningInPrelude(name.text);

    // A module's own declaration wins over an import, wherever it exists.
    const Guard &here = from.guardAt(name.span.begin);
    bool mayBeOwn = false;
    for (const Item *item = own; item != nullptr; item = item->nextRival) {
      const Guard &guard = from.guardAt(item->name.span.begin);
      if (here.implies(guard))
        return {add(*own, from)};
      mayBeOwn |= !here.excludes(guard);
    }
    return mayBeOwn ? unknownByFlags : meaningThrough(from, imports, {});
  }

  UseMeaning meaningOfPath(const Variant &from, const Path &path) {
    if (auto imports = importsAt(from, path.front()); !imports.empty())
      return meaningThrough(from, imports, llvm::ArrayRef(path).drop_front());
    Resolution found = resolver_.resolve(from, path);
    // The import that it starts with may be under other flags.
    bool isImportedElsewhere = found.kind == Resolution::Kind::MissingModule &&
                               !from.file.importsOf(path.front().text).empty();
    return isImportedElsewhere ? unknownByFlags : meaningOf(from, found);
  }

  /// The settings may join files to the root, whose declarations and imports it then shares.
  UseMeaning meaningInPrelude(StringRef name) {
    for (const std::string &path : resolver_.setup().prelude) {
      const Variant *prelude = resolver_.loadPath(path);
      if (prelude == nullptr || prelude == &root_)
        continue;
      if (const Item *item = prelude->find(name))
        return {add(*item, *prelude)};
      if (const Import *import = prelude->imports.lookup(name))
        return meaningThrough(*prelude, import, {});
    }
    return {};
  }

  /// Of a name or path whose first word these bring in.
  UseMeaning meaningThrough(const Variant &from, llvm::ArrayRef<const Import *> imports,
                            llvm::ArrayRef<WrittenName> rest) {
    llvm::SmallVector<UseMeaning, 2> meanings;
    for (const Import *import : imports) {
      Path whole = import->path;
      llvm::append_range(whole, rest);
      Resolution found = resolver_.resolve(from, whole);
      if (found.kind == Resolution::Kind::Module && rest.empty())
        return {};
      meanings.push_back(meaningOf(from, found));
      if (meanings.back().target == nullptr)
        return meanings.back();
    }
    bool areAlike = llvm::all_of(
        meanings, [&](const UseMeaning &each) { return each.target == meanings.front().target; });
    return areAlike ? meanings.front() : rivalCopies(from, imports, meanings);
  }

  UseMeaning meaningOf(const Variant &from, const Resolution &found) {
    if (&from == &root_)
      problems_.check(found);
    if (found.kind == Resolution::Kind::Item)
      return {add(*found.item, *found.module)};
    if (found.kind == Resolution::Kind::Flag)
      return {.flag = found.word.text, .isUnknown = true, .cause = Cause::Flag};
    return {.isUnknown = true};
  }

  Resolver &resolver_;
  const Variant &root_;
  LinkProblems &problems_;
  LinkedItems items_;
  /// In the order of reaching.
  std::vector<LinkedItem *> reached_;
  llvm::DenseMap<const Item *, LinkedItem *> byItem_;
  /// By the module, and what is written there.
  llvm::DenseMap<std::pair<const Variant *, StringRef>, UseMeaning> meanings_;
  /// By their imports, and the first one's item.
  std::map<std::vector<const void *>, LinkedItem *> copies_;
};

} // namespace

LinkedItems collectItems(Resolver &resolver, const Variant &root, LinkProblems &problems) {
  return ItemCollector(resolver, root, problems).run();
}

} // namespace wgsld::imports
