// The scan of a file with imports. Its imports and paths are resolved without a shader. Its other
// words are looked up in links, under enough assignments of the flags to make each of them active.

#include "analysis/project/word_scan.h"

namespace wgsld {

bool WordScan::tieToDeclarers(DialectScan &scan, llvm::ArrayRef<imports::WrittenName> path,
                              SourceSpan word) {
  std::vector<const imports::DialectFile *> declarers = scan.resolver.declarersOf(scan.file, path);
  for (const imports::DialectFile *declarer : declarers)
    ties.tie(Node::word(word), Node::moduleScope(declarer->id));
  return !declarers.empty();
}

void WordScan::scanImport(DialectScan &scan, const imports::Import &import) {
  FileId file = scan.file.id;
  SourceSpan last{file, import.path.back().span};
  SourceSpan brought{file, import.name.span};
  if (import.path.back().text == name_) {
    addWord(last, Reference::Role::Read);
    if (!tieToDeclarers(scan, import.path, last))
      obstacles_.push_back({ObstacleKind::Imported, last});
    if (import.hasAlias())
      aliases_[last] = brought;
  }
  if (import.name.text != name_)
    return;
  addWord(brought, import.hasAlias() ? Reference::Role::Declaration : Reference::Role::Read);
  // naga_oil keeps modules and items apart. An import that leads nowhere may be either.
  bool isItem = !scan.resolver.declarersOf(scan.file, import.path).empty();
  bool isModule = scan.resolver.isModule(scan.file, import.path);
  if (isItem || !isModule || scan.file.dialect == imports::Dialect::Wesl)
    ties.tie(Node::word(brought), Node::moduleScope(file));
  if (isModule || !isItem)
    ties.tie(Node::word(brought), Node::importedModules(file));
}

void WordScan::scanPath(DialectScan &scan, const imports::Path &path) {
  FileId file = scan.file.id;
  if (SourceSpan first{file, path.front().span};
      path.front().text == name_ && !scan.file.importsOf(name_).empty()) {
    addWord(first, Reference::Role::Read);
    ties.tie(Node::word(first), Node::importedModules(file));
    // Else the name of a package, which an import by this name would hide.
    if (scan.file.dialect == imports::Dialect::Wesl)
      ties.tie(Node::word(first), Node::moduleScope(file));
  }
  if (SourceSpan last{file, path.back().span}; path.back().text == name_) {
    addWord(last, Reference::Role::Read);
    for (const imports::Path &whole : imports::Resolver::expansions(scan.file, path))
      tieToDeclarers(scan, whole, last);
  }
  for (const imports::WrittenName &word : path)
    scan.inPaths.insert(word.span);
}

/// For a name that is no local, and so means what the file declares or imports by that name.
void WordScan::tieToModuleScope(DialectScan &scan, SourceSpan place) {
  ties.tie(Node::word(place), Node::moduleScope(scan.file.id));
  scan.understood.insert(place.span);
}

void WordScan::scanLinkedWord(DialectScan &scan, imports::LinkedShader &link, const Word &word,
                              SourceSpan place) {
  if (scan.inPaths.contains(place.span) && !word.isDeclaredName())
    return;
  if (isMember(word)) {
    // Under other flags it may be a member of another struct.
    if (!word.isDeclaredName())
      scan.rivals.coverTypeSources(link, place.span.begin, word.with(word.parent));
    if (tieMember(link, word, place))
      scan.understood.insert(place.span);
    return;
  }
  scan.understood.insert(place.span);
  if (word.isDeclaredName()) {
    tieDeclaration(link, word, place);
  } else if (word.kind() == NodeKind::Identifier) {
    // Under other flags it may mean another local.
    scan.rivals.coverLocals(link, place.span.begin, name_);
    if (NodeId local = word.declaration->scopes.binding(word.node))
      tieToName(link, place, word.with(local));
    else
      tieToModuleScope(scan, place);
  }
}

void WordScan::scanLink(DialectScan &scan, imports::LinkedShader &link) {
  forEachWord(link, scan.file.id,
              [&](const Word &word, SourceSpan place) { scanLinkedWord(scan, link, word, place); });

  // A name whose import fails, if only under these flags, is a hole.
  for (const Segment &segment : link.map().segments()) {
    if (segment.kind == Segment::Kind::Hole && segment.source.file == scan.file.id &&
        project_.textOf(segment.source) == name_) {
      addWord(segment.source, Reference::Role::Read);
      scan.rivals.coverLocals(link, segment.source.span.begin, name_);
      tieToModuleScope(scan, segment.source);
    }
  }
}

bool WordScan::scanCover(DialectScan &scan, const imports::LinkedShader &configured,
                         const imports::FlagCover &cover) {
  // Highlights are asked for at every move of the cursor.
  constexpr size_t mostLinksNearby = 8;
  // Even a search that is too much work sees the unset flags both false and true.
  constexpr size_t leastLinks = 2;
  bool isNearby = extent_ == SearchExtent::File;
  // Each link may show the cover further rivals, and so add to its assignments.
  for (size_t next = 0;
       next < cover.assignments().size() && (next < leastLinks || cover.isComplete()); ++next) {
    if (isNearby && next == mostLinksNearby)
      return false;
    // Without conditions, the link with open flags is the first one.
    bool isOpenLink = next == 0 && !configured.isConditional() && configured.root().holes.empty();
    Recipe recipe{scan.file.id,
                  isOpenLink ? std::nullopt : std::optional(cover.assignments()[next])};
    std::shared_ptr<Product> product =
        isNearby ? project_.productOf(recipe) : project_.borrow(recipe);
    scanLink(scan, *product->link);
    recipes_.push_back(std::move(recipe));
  }
  return true;
}

void WordScan::noteUnclear(const DialectScan &scan, const imports::Variant &configured, Span word) {
  if (scan.understood.contains(word) || scan.inPaths.contains(word))
    return;
  bool followsDot = scan.file.text.take_front(word.begin).rtrim().ends_with(".");
  unclear_[{scan.file.id, word}] = {followsDot, configured.itemAt(word.begin).extent};
}

void WordScan::scanDialect(const imports::LinkedShader &configured) {
  const imports::DialectFile &file = configured.root().file;
  const imports::Setup &setup = project_.layout().setupOf(file.id);
  Sources sources = project_.sources();
  imports::FlagCover cover(file, file.defaultAssignment(setup.flags));
  DialectScan scan{file, {sources, setup, {}}, {sources, setup, cover}};

  for (const imports::Import &import : file.imports)
    scanImport(scan, import);
  for (const imports::Path &path : llvm::concat<const imports::Path>(file.paths, file.overridden))
    scanPath(scan, path);
  std::vector<Span> words = imports::findWords(file.text, {name_});
  std::erase_if(words, [&](Span word) { return !file.isCode(word); });
  for (Span word : words)
    cover.coverOffset(word.begin);

  if (!scanCover(scan, configured, cover))
    return;
  if (!cover.isComplete())
    unfinished_ = file.id;
  for (Span word : words)
    noteUnclear(scan, configured.root(), word);
}

} // namespace wgsld
