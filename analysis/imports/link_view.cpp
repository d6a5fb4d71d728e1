#include "analysis/imports/link_view.h"

#include "analysis/base/wording.h"
#include "analysis/compose/from_view.h"

namespace wgsld::imports {
namespace {

/// What to put in place of a span of an item: a name, a value, or else some text.
struct Change {
  /// Within text that an earlier change has taken out, only marks and holes are still written.
  bool isNeedlessAfter(uint32_t copied) const {
    bool replacesWord = newName != nullptr || unknownValue;
    return span.begin < copied && (replacesWord || (span.end <= copied && text == " "));
  }

  Span span;
  const std::string *newName = nullptr;
  /// Of a placeholder, or of a use that leads to no declaration.
  std::optional<UseMeaning> unknownValue;
  std::string text = " ";
  /// What the text is due to, if it leaves something unknown.
  UnknownPart unknown;
};

using Changes = llvm::SmallVector<Change, 16>;

/// The elements of a sorted list whose spans overlap an extent.
auto overlapping(const auto &sorted, Span extent, auto spanOf) {
  return llvm::make_range(
      llvm::partition_point(sorted,
                            [&](const auto &each) { return spanOf(each).end <= extent.begin; }),
      llvm::partition_point(sorted,
                            [&](const auto &each) { return spanOf(each).begin < extent.end; }));
}

/// The marks or holes that stand within an extent.
auto standingIn(const auto &sorted, Span extent) {
  return overlapping(sorted, extent,
                     [](const auto &each) { return Span{each.offset, each.offset + 1}; });
}

/// A mark without an opener only goes back to an outer branch, and adds nothing unknown.
UnknownPart branchOpenedBy(const Variant &module, Span opener) {
  return {opener.empty() ? Cause::None : Cause::Flag, {module.file.id, opener}};
}

Change guardMarkAt(const LinkedItem &linked, uint32_t offset, Guard guard, Span opener) {
  guard.add(linked.guard);
  return {.span = {offset, offset},
          .text = guard.mark(),
          .unknown = branchOpenedBy(*linked.module, opener)};
}

/// Stands for a mark in an imported body, which keeps only the code that is active by default.
Change withoutInactiveBranch(const LinkedItem &linked, const Superposition::Mark &mark) {
  Span hidden{mark.offset, mark.offset};
  // The next mark ends the branch. The body keeps its closing brace in any case.
  if (!mark.guard.holdsByDefault() && &mark != &linked.module->marks.back())
    hidden.end = std::min((&mark + 1)->offset, linked.extent().end - 1);
  return {.span = hidden, .unknown = branchOpenedBy(*linked.module, mark.opener)};
}

/// The guard marks of an item, and the holes for its branches that cannot be superposed.
void addBranchChanges(const LinkedItem &linked, const Variant &root, Changes &changes) {
  const Variant &module = *linked.module;
  Span extent = linked.extent();
  // A mark holds only to the end of a declaration, so each needs its own.
  if (const Guard &guard = module.guardAt(extent.begin);
      !guard.isAlways() || !linked.guard.isAlways())
    changes.push_back(guardMarkAt(linked, extent.begin, guard, linked.item->name.span));
  for (const Superposition::Mark &mark : standingIn(module.marks, extent))
    changes.push_back(linked.isInImportedBody(mark.offset, root)
                          ? withoutInactiveBranch(linked, mark)
                          : guardMarkAt(linked, mark.offset, mark.guard, mark.opener));
  for (const Superposition::Hole &hole : standingIn(module.holes, extent))
    changes.push_back({.span = {hole.offset, hole.offset},
                       .text = format(" {0} ", hole.text),
                       .unknown = {Cause::PartialBranches, {module.file.id, hole.opener}}});
}

void addPlaceholderChanges(const LinkedItem &linked, Changes &changes) {
  const DialectFile &file = linked.module->file;
  for (const WrittenName &placeholder :
       overlapping(file.placeholders, linked.extent(), std::mem_fn(&WrittenName::span))) {
    bool isFlag = file.text[placeholder.span.begin] == '#';
    UseMeaning value{.flag = placeholder.text,
                     .isUnknown = true,
                     .cause = isFlag ? Cause::Flag : Cause::Placeholder};
    changes.push_back({.span = placeholder.span, .unknownValue = value});
  }
}

/// Gives the item and all that it uses their names in the view.
void addNameChanges(const LinkedItem &linked, Changes &changes) {
  const Item &item = *linked.item;
  if (!item.name.text.empty() && linked.name != item.name.text)
    changes.push_back({.span = item.name.span, .newName = &linked.name});
  for (auto [use, meaning] : llvm::zip(item.uses, linked.meanings)) {
    if (meaning.target == nullptr) {
      if (meaning.isUnknown)
        changes.push_back({.span = use.word.span, .unknownValue = meaning});
      continue;
    }
    // Of a path only the last word stays, so that it can be renamed like any name.
    const WrittenName &word = use.path != nullptr ? use.path->back() : use.word;
    if (use.path != nullptr)
      changes.push_back({{use.word.span.begin, word.span.begin}});
    if (meaning.target->name != word.text)
      changes.push_back({.span = word.span, .newName = &meaning.target->name});
  }
}

/// In the order of the text.
Changes findChanges(const LinkedItem &linked, const Variant &root) {
  Changes changes;
  addBranchChanges(linked, root, changes);
  for (Span span : overlapping(linked.module->hidden, linked.extent(), std::identity()))
    changes.push_back({span});
  addPlaceholderChanges(linked, changes);
  // naga_oil imports an entry point as a plain function. An unknown attribute lets it keep the
  // rest.
  if (!linked.item->stage.empty() && linked.module != &root &&
      root.file.dialect == Dialect::NagaOil)
    changes.push_back({.span = linked.item->stage, .text = format("@{0}", holeText)});
  addNameChanges(linked, changes);
  std::ranges::stable_sort(changes, {}, &Change::span);
  return changes;
}

class ViewWriter {
public:
  ViewWriter(const Resolver &resolver, const Variant &root) : resolver_(resolver), root_(root) {}

  TextView run(const LinkedItems &items) && {
    writeImportedEnables();
    for (const LinkedItem &linked : items.all) {
      writeItem(linked);
      if (linked.item == &root_.items.back())
        endRoot();
    }
    return std::move(view_);
  }

private:
  /// Directives must come before all declarations, even the root's.
  void writeImportedEnables() {
    for (const Variant *module : resolver_.loaded())
      for (const Item &item : module->items)
        if (module != &root_ && item.kind == NodeKind::Enable)
          writeItem({&item, module});
  }

  /// A declaration ends any body that the root leaves open.
  void endRoot() {
    uint32_t end = root_.items.back().extent.end;
    view_.appendDerived("\nfn " + withLinkMark("_", 0) + "() {}", {root_.file.id, {end, end}});
  }

  void writeItem(const LinkedItem &linked) {
    const DialectFile &file = linked.module->file;
    Span extent = linked.extent();
    if (linked.module != &root_)
      view_.appendDerived("\n", {file.id, {extent.begin, extent.begin}});

    uint32_t copied = extent.begin;
    auto copyUpTo = [&](uint32_t end) {
      if (copied <= end)
        view_.appendVerbatim(file.text.slice(copied, end), {file.id, copied});
    };
    for (const Change &change : findChanges(linked, root_)) {
      if (change.isNeedlessAfter(copied))
        continue;
      copyUpTo(change.span.begin);
      copied = std::max(copied, change.span.end);
      writeChange(change, {file.id, change.span});
    }
    copyUpTo(extent.end);
    if (linked.lacksBody())
      view_.appendDerived("{ " + holeText.str() + " }", {file.id, linked.item->body});
  }

  void writeChange(const Change &change, SourceSpan place) {
    if (change.newName != nullptr)
      view_.appendRenamed(*change.newName, place);
    else if (change.unknownValue)
      writeValue(*change.unknownValue, place);
    else if (change.unknown.cause == Cause::None)
      view_.appendDerived(change.text, place);
    else
      view_.appendDerived(change.text, change.unknown.place, change.unknown.cause);
  }

  /// The flags or the macros of the settings may know what the link does not.
  void writeValue(const UseMeaning &meaning, SourceSpan place) {
    const Flags &flags = resolver_.assignment().flags;
    const auto &macros = resolver_.setup().macros;
    if (auto flag = flags.find(std::string_view(meaning.flag)); flag != flags.end())
      view_.appendDerived(spell(flag->second), place);
    else if (auto macro = macros.find(std::string_view(meaning.flag)); macro != macros.end())
      view_.appendDerived(macro->second, place);
    else
      view_.appendHole(place, meaning.cause);
  }

  const Resolver &resolver_;
  const Variant &root_;
  TextView view_;
};

} // namespace

TextView writeLinkedView(const Resolver &resolver, const Variant &root, const LinkedItems &items) {
  return ViewWriter(resolver, root).run(items);
}

} // namespace wgsld::imports
