#include "analysis/imports/link.h"

#include "analysis/base/limits.h"
#include "analysis/base/wording.h"
#include "analysis/compose/from_view.h"
#include "analysis/compose/shader.h"
#include "analysis/imports/link_problems.h"

#include "llvm/ADT/DenseSet.h"

#include <set>

namespace wgsld::imports {
namespace {

using llvm::StringRef;
using Kind = Resolution::Kind;

struct Linked;

/// What a use means: a declaration, a flag's value, something unknown, or else what is predeclared.
struct Meaning {
  Linked *item = nullptr;
  StringRef flag;
  bool isUnknown = false;
  /// Why it is unknown.
  Cause cause = Cause::Import;
};

struct Linked {
  const Item *item = nullptr;
  const Variant *module = nullptr;
  /// What the root calls it, if that imports it.
  StringRef importedAs;
  /// One for each use.
  std::vector<Meaning> meanings;
  /// Empty until it is settled.
  std::string name;

  /// Of a copy, which stands for the item where flags choose it among several imports of one name.
  Guard guard;
  /// The first of the rivals or copies that share one name in the view. Null for that one itself.
  Linked *namesake = nullptr;
  bool isCopy = false;
  /// Those that it is the namesake of.
  std::vector<Linked *> followers;
  /// Code that is active without any more flags reaches it. Of any other function only the header
  /// is linked, since all the branches of an engine together would bring in most of it at each
  /// keystroke.
  bool isReached = false;

  bool lacksBody() const { return !isReached && !item->body.empty(); }
  Span extent() const {
    return {item->extent.begin, lacksBody() ? item->body.begin : item->extent.end};
  }
  llvm::ArrayRef<Use> uses() const {
    return llvm::ArrayRef(item->uses).take_while([&](const Use &use) {
      return use.word.span.begin < extent().end;
    });
  }

  StringRef plainName() const { return importedAs.empty() ? item->name.text : importedAs; }
};

/// What to put in place of a span: a meaning, or else some text.
struct Change {
  Span span;
  std::optional<Meaning> meaning;
  std::string text = " ";
  /// What the text is due to, if it leaves something unknown.
  UnknownPart unknown;
};

/// The elements of a sorted list whose spans overlap an extent.
auto overlapping(const auto &sorted, Span extent, auto spanOf) {
  return llvm::make_range(
      llvm::partition_point(sorted,
                            [&](const auto &each) { return spanOf(each).end <= extent.begin; }),
      llvm::partition_point(sorted,
                            [&](const auto &each) { return spanOf(each).begin < extent.end; }));
}

class Linker {
public:
  Linker(Resolver &resolver, const Variant &root)
      : resolver_(resolver), root_(root), problems_(root, resolver.setup().flags) {}

  Link run() && {
    // All are added before their rivals could be, so that they keep the order of the text.
    for (const Item &item : root_.items)
      reach(byItem_[&item] = &linked_.emplace_back(Linked{&item, &root_}));
    // Even an unused import is linked, so that completion offers it.
    for (const Import &import : root_.file.imports)
      if (root_.isActive(import.branch))
        addImport(import);
    // NOLINTBEGIN(modernize-loop-convert): each item may bring in more.
    for (size_t next = 0; next < reached_.size(); ++next)
      resolveUses(*reached_[next]);
    for (size_t next = 0; next < linked_.size(); ++next)
      if (!linked_[next].isReached)
        resolveUses(linked_[next]);
    // NOLINTEND(modernize-loop-convert)

    chooseNames();
    emit();
    problems_.checkMemberNames();
    return {std::move(view_), problems_.take()};
  }

private:
  /// With its rivals.
  Linked *add(const Item &item, const Variant &module) {
    if (Linked *known = byItem_.lookup(&item))
      return known;
    Linked *first = byItem_[&item] = &linked_.emplace_back(Linked{&item, &module});
    for (const Item *rival = item.nextRival; rival != nullptr && !module.marks.empty();
         rival = rival->nextRival)
      first->followers.push_back(
          &linked_.emplace_back(Linked{.item = rival, .module = &module, .namesake = first}));
    return first;
  }

  void reach(Linked *linked) {
    if (linked == nullptr || std::exchange(linked->isReached, true))
      return;
    reached_.push_back(linked);
    for (Linked *follower : linked->followers)
      reach(follower);
  }

  void addImport(const Import &import) {
    Resolution found = resolver_.resolve(root_, import.path);
    if (meaningOf(root_, found).item == nullptr)
      return;
    Linked *linked = byItem_.lookup(found.item);
    problems_.checkName(import, found);
    if (root_.marks.empty())
      reach(linked);
    if (linked->importedAs.empty() && root_.imports.lookup(import.name.text) == &import)
      linked->importedAs = import.name.text;
  }

  Meaning meaningOf(const Variant &from, const Resolution &found) {
    if (&from == &root_)
      problems_.check(found);
    if (found.kind == Kind::Item)
      return {add(*found.item, *found.module)};
    if (found.kind == Kind::Flag)
      return {.flag = found.word.text, .isUnknown = true, .cause = Cause::Flag};
    return {.isUnknown = true};
  }

  /// The imports of a name that can be in effect at an offset, up to the first that is sure to be.
  static llvm::SmallVector<const Import *, 2> importsAt(const Variant &from,
                                                        const WrittenName &name) {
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

  /// Links a copy of each item under its import's guard, and under one name. The checker then takes
  /// them for rivals, and knows what they agree on.
  Meaning rivalCopies(const Variant &from, llvm::ArrayRef<const Import *> imports,
                      llvm::ArrayRef<Meaning> meanings) {
    std::vector<const void *> key(imports.begin(), imports.end());
    key.push_back(meanings.front().item);
    Linked *&first = copies_[key];
    if (first != nullptr)
      return {first};
    for (auto [import, meaning] : llvm::zip(imports, meanings)) {
      for (const Item *item = meaning.item->item; item != nullptr; item = item->nextRival) {
        Linked &copy = linked_.emplace_back(Linked{.item = item,
                                                   .module = meaning.item->module,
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

  /// Of a name or path whose first word these bring in.
  Meaning meaningThrough(const Variant &from, llvm::ArrayRef<const Import *> imports,
                         llvm::ArrayRef<WrittenName> rest) {
    llvm::SmallVector<Meaning, 2> meanings;
    for (const Import *import : imports) {
      Path whole = import->path;
      llvm::append_range(whole, rest);
      Resolution found = resolver_.resolve(from, whole);
      if (found.kind == Kind::Module && rest.empty())
        return {};
      meanings.push_back(meaningOf(from, found));
      if (meanings.back().item == nullptr)
        return meanings.back();
    }
    bool areAlike = llvm::all_of(
        meanings, [&](const Meaning &each) { return each.item == meanings.front().item; });
    return areAlike ? meanings.front() : rivalCopies(from, imports, meanings);
  }

  Meaning meaningOfPath(const Variant &from, const Path &path) {
    if (auto imports = importsAt(from, path.front()); !imports.empty())
      return meaningThrough(from, imports, llvm::ArrayRef(path).drop_front());
    Resolution found = resolver_.resolve(from, path);
    // The import that it starts with may be under other flags.
    bool isImportedElsewhere =
        found.kind == Kind::MissingModule && !from.file.importsOf(path.front().text).empty();
    return isImportedElsewhere ? Meaning{.isUnknown = true, .cause = Cause::Flag}
                               : meaningOf(from, found);
  }

  /// The settings may join files to the root, whose declarations and imports it then shares.
  Meaning meaningInPrelude(StringRef name) {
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

  Meaning meaningOfName(const Variant &from, const WrittenName &name) {
    const Item *own = from.find(name.text);
    llvm::SmallVector<const Import *, 2> imports = importsAt(from, name);
    if (imports.empty())
      return own != nullptr ? Meaning{add(*own, from)} : meaningInPrelude(name.text);

    const Guard &here = from.guardAt(name.span.begin);
    bool mayBeOwn = false;
    for (const Item *item = own; item != nullptr; item = item->nextRival) {
      const Guard &guard = from.guardAt(item->name.span.begin);
      if (here.implies(guard))
        return {add(*own, from)};
      mayBeOwn |= !here.excludes(guard);
    }
    return mayBeOwn ? Meaning{.isUnknown = true, .cause = Cause::Flag}
                    : meaningThrough(from, imports, {});
  }

  /// Whether it may mean something else in another branch.
  static bool dependsOnBranch(const Variant &from, const Use &use) {
    StringRef first = (use.path != nullptr ? use.path->front() : use.word).text;
    auto isConditional = [](const Import *import) { return import->branch != Branch::none; };
    return !from.marks.empty() && (llvm::any_of(from.file.importsOf(first), isConditional) ||
                                   (from.imports.contains(first) && from.find(first) != nullptr));
  }

  Meaning meaningOf(const Variant &from, const Use &use) {
    if (auto known = meanings_.find({&from, use.word.text}); known != meanings_.end())
      return known->second;
    Meaning meaning =
        use.path != nullptr ? meaningOfPath(from, *use.path) : meaningOfName(from, use.word);
    // A path that fails is reported wherever it is written.
    if ((use.path == nullptr || !meaning.isUnknown) && !dependsOnBranch(from, use))
      meanings_[{&from, use.word.text}] = meaning;
    if (meaning.item == nullptr)
      unresolved_.insert(use.word.text);
    return meaning;
  }

  /// Such a body is checked in its own file. Here only its effects matter, so only its active code
  /// is linked.
  bool isInImportedBody(const Linked &linked, uint32_t offset) const {
    return linked.module != &root_ && offset > linked.item->body.begin &&
           offset < linked.item->body.end;
  }

  void resolveUses(Linked &linked) {
    linked.meanings.reserve(linked.item->uses.size());
    for (const Use &use : linked.uses()) {
      uint32_t offset = use.word.span.begin;
      bool isActive = linked.module->guardAt(offset).holdsByDefault();
      bool isLeftOut = !isActive && isInImportedBody(linked, offset);
      Meaning meaning = isLeftOut ? Meaning() : meaningOf(*linked.module, use);
      linked.meanings.push_back(meaning);
      if (isActive && linked.isReached)
        reach(meaning.item);
    }
  }

  /// What the root can name keeps that name, unless a local or a predeclared name is in the way.
  void chooseNames() {
    auto isVisible = [&](const Linked &linked) {
      return linked.module == &root_ ||
             (!linked.importedAs.empty() && root_.find(linked.importedAs) == nullptr);
    };
    llvm::DenseSet<StringRef> taken = std::move(unresolved_);
    for (const Linked &linked : linked_)
      for (auto [use, meaning] : llvm::zip(linked.item->uses, linked.meanings))
        if (meaning.item != nullptr && meaning.item->plainName() != use.word.text &&
            isVisible(*meaning.item) &&
            llvm::is_contained(linked.item->locals, meaning.item->plainName()))
          taken.insert(meaning.item->plainName());

    llvm::DenseMap<const Variant *, unsigned> moduleNumbers;
    unsigned nextCopyNumber = UINT32_MAX;
    for (Linked &linked : linked_) {
      StringRef name = linked.plainName();
      if (linked.namesake != nullptr)
        linked.name = linked.namesake->name;
      else if (linked.isCopy)
        linked.name = withLinkMark(name, nextCopyNumber--);
      else if (isVisible(linked) && !taken.contains(name))
        linked.name = name;
      else
        linked.name = withLinkMark(
            name, moduleNumbers.try_emplace(linked.module, moduleNumbers.size()).first->second);
    }
  }

  void emit() {
    for (const Variant *module : resolver_.loaded())
      for (const Item &item : module->items)
        if (module != &root_ && item.kind == NodeKind::Enable) {
          Linked directive{&item, module};
          emitItem(directive);
        }
    for (Linked &linked : linked_) {
      emitItem(linked);
      if (linked.item == &root_.items.back()) {
        // A declaration ends any body that the root leaves open.
        uint32_t end = linked.item->extent.end;
        view_.appendDerived("\nfn " + withLinkMark("_", 0) + "() {}", {root_.file.id, {end, end}});
      }
    }
  }

  /// The guard marks of an item, and the holes for its branches that cannot be superposed.
  void findBranchChanges(const Linked &linked, llvm::SmallVectorImpl<Change> &changes) const {
    const Variant &module = *linked.module;
    Span extent = linked.extent();
    auto addMark = [&](uint32_t offset, Guard guard, Span opener) {
      guard.add(linked.guard);
      changes.push_back({{offset, offset},
                         {},
                         guard.mark(),
                         {opener.empty() ? Cause::None : Cause::Flag, {module.file.id, opener}}});
    };
    auto within = [&](const auto &sorted) {
      return overlapping(sorted, extent,
                         [](const auto &each) { return Span{each.offset, each.offset + 1}; });
    };

    if (!module.guardAt(extent.begin).isAlways() || !linked.guard.isAlways())
      addMark(extent.begin, module.guardAt(extent.begin), linked.item->name.span);
    for (const Superposition::Mark &mark : within(module.marks)) {
      if (!isInImportedBody(linked, mark.offset)) {
        addMark(mark.offset, mark.guard, mark.opener);
        continue;
      }
      // The mark that ends a branch comes after it.
      bool isLeftOut = !mark.guard.holdsByDefault() && &mark != &module.marks.back();
      Span hidden{mark.offset,
                  isLeftOut ? std::min((&mark + 1)->offset, extent.end - 1) : mark.offset};
      changes.push_back(
          {hidden,
           {},
           " ",
           {mark.opener.empty() ? Cause::None : Cause::Flag, {module.file.id, mark.opener}}});
    }
    for (const Superposition::Hole &hole : within(module.holes))
      changes.push_back({{hole.offset, hole.offset},
                         {},
                         format(" {0} ", hole.text),
                         {Cause::PartialBranches, {module.file.id, hole.opener}}});
  }

  /// In the order of the text.
  void findChanges(Linked &linked, llvm::SmallVectorImpl<Change> &changes) {
    const Item &item = *linked.item;
    auto rename = [&](WrittenName word, Meaning meaning) {
      if (meaning.item != nullptr ? meaning.item->name != word.text : meaning.isUnknown)
        changes.push_back({word.span, meaning});
    };
    findBranchChanges(linked, changes);
    for (Span span : overlapping(linked.module->hidden, linked.extent(), std::identity()))
      changes.push_back({span});
    for (const WrittenName &word : overlapping(linked.module->file.placeholders, linked.extent(),
                                               std::mem_fn(&WrittenName::span))) {
      bool isFlag = linked.module->file.text[word.span.begin] == '#';
      changes.push_back({word.span, Meaning{.flag = word.text,
                                            .isUnknown = true,
                                            .cause = isFlag ? Cause::Flag : Cause::Placeholder}});
    }
    // naga_oil imports an entry point as a plain function. An unknown attribute lets it keep the
    // rest.
    if (!item.stage.empty() && linked.module != &root_ && root_.file.dialect == Dialect::NagaOil)
      changes.push_back({item.stage, {}, format("@{0}", holeText)});
    if (!item.name.text.empty() && linked.name != item.name.text)
      changes.push_back({item.name.span, Meaning{&linked}});
    for (auto [use, meaning] : llvm::zip(item.uses, linked.meanings)) {
      bool dropsPath = use.path != nullptr && meaning.item != nullptr;
      if (dropsPath)
        changes.push_back({{use.word.span.begin, use.path->back().span.begin}});
      rename(dropsPath ? use.path->back() : use.word, meaning);
    }
    std::ranges::stable_sort(changes, {}, &Change::span);
  }

  void emitItem(Linked &linked) {
    const DialectFile &file = linked.module->file;
    Span extent = linked.extent();
    llvm::SmallVector<Change, 16> changes;
    findChanges(linked, changes);

    if (linked.module != &root_)
      view_.appendDerived("\n", {file.id, {extent.begin, extent.begin}});
    uint32_t copied = extent.begin;
    auto copyUpTo = [&](uint32_t end) {
      if (copied <= end)
        view_.appendVerbatim(file.text.slice(copied, end), {file.id, copied});
    };
    for (const Change &change : changes) {
      if (change.span.begin < copied &&
          (change.meaning || (change.span.end <= copied && change.text == " ")))
        continue;
      copyUpTo(change.span.begin);
      copied = std::max(copied, change.span.end);
      SourceSpan place{file.id, change.span};
      if (change.meaning)
        emitMeaning(place, *change.meaning);
      else
        view_.appendDerived(change.text,
                            change.unknown.cause == Cause::None ? place : change.unknown.place,
                            change.unknown.cause);
    }
    copyUpTo(extent.end);
    if (linked.lacksBody())
      view_.appendDerived("{ " + holeText.str() + " }", {file.id, linked.item->body});
  }

  void emitMeaning(SourceSpan place, const Meaning &meaning) {
    const Flags &flags = resolver_.assignment().flags;
    const auto &macros = resolver_.setup().macros;
    if (meaning.item != nullptr)
      view_.appendRenamed(meaning.item->name, place);
    else if (auto flag = flags.find(std::string_view(meaning.flag)); flag != flags.end())
      view_.appendDerived(spell(flag->second), place);
    else if (auto macro = macros.find(std::string_view(meaning.flag)); macro != macros.end())
      view_.appendDerived(macro->second, place);
    else
      view_.appendHole(place, meaning.cause);
  }

  Resolver &resolver_;
  const Variant &root_;
  /// The root's first.
  std::deque<Linked> linked_;
  std::vector<Linked *> reached_;
  llvm::DenseMap<const Item *, Linked *> byItem_;
  /// By what is written, and where.
  llvm::DenseMap<std::pair<const Variant *, StringRef>, Meaning> meanings_;
  /// The names that are left to mean what is predeclared, or nothing.
  llvm::DenseSet<StringRef> unresolved_;
  /// By their imports, and the first one's item.
  std::map<std::vector<const void *>, Linked *> copies_;
  LinkProblems problems_;
  TextView view_;
};

} // namespace

Link link(Resolver &resolver, const Variant &root) { return Linker(resolver, root).run(); }

} // namespace wgsld::imports
