#include "analysis/project/word_scan.h"

#include "analysis/builtins/predeclared.h"
#include "analysis/ide/classify.h"

namespace wgsld {
namespace {

using llvm::StringRef;
using Role = Reference::Role;

bool isMember(const Word &word) {
  NodeKind parent = word.tree().kind(word.parent);
  return word.kind() == NodeKind::Name &&
         (parent == NodeKind::MemberAccess || parent == NodeKind::Member);
}

bool hasTemplateHole(const Shader &shader) {
  return llvm::any_of(shader.map().segments(), [](const Segment &segment) {
    return segment.cause != Cause::None && segment.cause <= Cause::Placeholder;
  });
}

/// A script's own values and marked templates are not among these, since `loose_text` searches its
/// strings.
bool isJoinedUnseen(Shader &shader) {
  return shader.trust() >= Trust::Chunk ||
         llvm::any_of(shader.map().segments(),
                      [](const Segment &segment) { return segment.cause == Cause::Engine; }) ||
         (shader.analysis().environment().directives.hasGap && hasTemplateHole(shader));
}

/// The offsets of a view where a word that is written with a name could begin.
std::vector<uint32_t> candidateOffsets(Project &project, const Shader &shader, FileId only,
                                       StringRef name) {
  std::vector<uint32_t> offsets;
  StringRef text = shader.text();
  for (size_t at = text.find(name); at != StringRef::npos; at = text.find(name, at + name.size()))
    if (!only || shader.map().toSource(Span{0, 1}.shiftedBy(at)).file == only)
      offsets.push_back(at);
  for (const Segment &segment : shader.map().segments())
    if (segment.kind == Segment::Kind::Renamed && segment.source.file == only &&
        project.textOf(segment.source) == name)
      offsets.push_back(segment.view.begin);
  llvm::sort(offsets);
  return offsets;
}

} // namespace

void WordScan::addWord(SourceSpan place, Role role) {
  Role &known = words_.try_emplace(place, role).first->second;
  if (known == Role::Read)
    known = role;
}

void WordScan::forEachWord(Shader &shader, FileId only, Visitor visit) {
  const Analysis &analysis = shader.analysis();
  const Declaration *last = nullptr;
  for (uint32_t offset : candidateOffsets(project_, shader, only, name_)) {
    const Declaration &holder = analysis.outline().at(offset + 1);
    if (std::exchange(last, &holder) == &holder)
      continue;
    llvm::BitVector written = writtenWords(analysis, holder);
    for (const Word &word : wordsOf(analysis, holder)) {
      StringRef spelling = analysis.spelling(word.symbol());
      if (!only && spelling != name_)
        continue;
      // A link may spell a word otherwise than its file does.
      SourceSpan place = shader.map().toSource(word.span);
      if (only && (place.file != only || place.span.size() != name_.size() || hasHole(spelling) ||
                   project_.textOf(place) != name_))
        continue;
      addWord(place, word.isDeclaredName()      ? Role::Declaration
                     : written[word.node.index] ? Role::Write
                                                : Role::Read);
      if (word.isDeclaredName())
        noteUnseenUsers(shader, word, place);
      visit(word, place);
    }
  }
}

bool WordScan::tieMember(Shader &shader, const Word &word, SourceSpan place) {
  const Analysis &analysis = shader.analysis();
  Place parent = word.with(word.parent);
  std::optional<Place> structure =
      word.isDeclaredName() ? word.with(word.tree().root) : accessedStruct(analysis, parent);
  if (!structure || !structure->declaration->name)
    return word.isDeclaredName() || accessedType(analysis, parent) != errorType;

  // A host may hold several shaders, each with a struct of this name.
  SourceSpan name = shader.map().toSource(analysis.nameSpan(*structure->declaration));
  bool isInHost = isHost(project_.read(name.file)->language());
  ties.tie(Node::word(place), Node::members(name.file, isInHost ? std::to_string(name.span.begin)
                                                                : project_.textOf(name).str()));
  return true;
}

void WordScan::noteUnseenUsers(Shader &shader, const Word &declared, SourceSpan place) {
  if (extent_ == SearchExtent::File)
    return;
  auto [known, isNew] = exposures_.try_emplace(&shader);
  if (isNew)
    known->second = {isJoinedUnseen(shader),
                     shader.trust() >= Trust::Chunk || hasTemplateHole(shader)};
  bool isLocal = declared.parent != declared.tree().root && !isMember(declared);
  if (isLocal ? known->second.ofLocals && declared.tree().hasGapInBody
              : known->second.ofModuleScope)
    obstacles_.push_back({ObstacleKind::JoinedUnseen, place});
}

void WordScan::noteRuledOutWords(const Shader &shader) {
  for (const Segment &segment : shader.map().segments())
    if (segment.cause == Cause::RuledOut)
      for (Span word : imports::findWords(project_.textOf(segment.source), {name_}))
        ruledOut_.insert({segment.source.file, word.shiftedBy(segment.source.span.begin)});
}

void WordScan::tieDeclaration(Shader &shader, const Word &word, SourceSpan place) {
  if (word.parent != word.tree().root)
    return;
  if (!isHost(project_.read(place.file)->language()))
    ties.tie(Node::word(place), Node::moduleScope(place.file));
  // Its rivals may be in other pieces.
  if (const Declaration *first = shader.analysis().names().owner(word.symbol());
      first != nullptr && shader.isConditional())
    ties.tie(Node::word(place),
             Node::word(shader.map().toSource(shader.analysis().nameSpan(*first))));
  const PipelineRole &role = word.declaration->checked.role;
  bool isKey = word.declaration->kind() == NodeKind::Override && !role.overrideId;
  if ((role.stage || isKey) && shader.map().toVerbatimSource(word.span))
    pipelineNames_.insert({place, isKey});
}

void WordScan::scanShader(Shader &shader) {
  if (!scannedShaders_.insert(&shader).second)
    return;
  const Analysis &analysis = shader.analysis();
  noteRuledOutWords(shader);
  std::optional<SourceSpan> firstUndeclared;
  forEachWord(shader, {}, [&](const Word &word, SourceSpan place) {
    if (!shader.map().toVerbatimSource(word.span))
      obstacles_.push_back({ObstacleKind::Computed, place});
    if (isMember(word)) {
      if (!tieMember(shader, word, place))
        unclear_[place] = {.isMember = true};
    } else if (word.isDeclaredName()) {
      tieDeclaration(shader, word, place);
    } else if (std::optional<Place> declared = declarationOf(analysis, word)) {
      ties.tie(Node::word(place), Node::word(shader.map().toSource(nameSpan(analysis, *declared))));
      for (NodeId rival : word.declaration->scopes.rivals.lookup(word.node))
        if (std::optional<Place> other =
                rival ? word.with(rival) : declarationOf(analysis, word.symbol()))
          ties.tie(Node::word(place),
                   Node::word(shader.map().toSource(nameSpan(analysis, *other))));
    } else if (word.kind() == NodeKind::Identifier) {
      firstUndeclared = firstUndeclared.value_or(place);
      ties.tie(Node::word(place), Node::word(*firstUndeclared));
    }
  });
  if (firstUndeclared &&
      (shader.mayDeclareMore() || findPredeclared(name_, analysis.target()) != nullptr))
    obstacles_.push_back({ObstacleKind::DeclaredUnseen, *firstUndeclared});
}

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
    addWord(last, Role::Read);
    if (!tieToDeclarers(scan, import.path, last))
      obstacles_.push_back({ObstacleKind::Imported, last});
    if (import.hasAlias())
      aliases_[last] = brought;
  }
  if (import.name.text != name_)
    return;
  addWord(brought, import.hasAlias() ? Role::Declaration : Role::Read);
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
    addWord(first, Role::Read);
    ties.tie(Node::word(first), Node::importedModules(file));
    // Else the name of a package, which an import by this name would hide.
    if (scan.file.dialect == imports::Dialect::Wesl)
      ties.tie(Node::word(first), Node::moduleScope(file));
  }
  if (SourceSpan last{file, path.back().span}; path.back().text == name_) {
    addWord(last, Role::Read);
    for (const imports::Path &whole : imports::Resolver::expansions(scan.file, path))
      tieToDeclarers(scan, whole, last);
  }
  for (const imports::WrittenName &word : path)
    scan.inPaths.insert(word.span);
}

void WordScan::scanLink(DialectScan &scan, imports::LinkedShader &link) {
  FileId file = scan.file.id;
  auto tieFreeName = [&](SourceSpan place) {
    ties.tie(Node::word(place), Node::moduleScope(file));
    scan.understood.insert(place.span);
  };

  forEachWord(link, file, [&](const Word &word, SourceSpan place) {
    if (scan.inPaths.contains(place.span) && !word.isDeclaredName())
      return;
    if (isMember(word)) {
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
      scan.rivals.coverLocals(link, place.span.begin, name_);
      if (NodeId local = word.declaration->scopes.binding(word.node))
        ties.tie(Node::word(place),
                 Node::word(link.map().toSource(nameSpan(link.analysis(), word.with(local)))));
      else
        tieFreeName(place);
    }
  });

  // A name whose import fails, if only under these flags, is a hole.
  for (const Segment &segment : link.map().segments()) {
    if (segment.kind == Segment::Kind::Hole && segment.source.file == file &&
        project_.textOf(segment.source) == name_) {
      addWord(segment.source, Role::Read);
      scan.rivals.coverLocals(link, segment.source.span.begin, name_);
      tieFreeName(segment.source);
    }
  }
}

void WordScan::noteUnclear(const DialectScan &scan, const imports::Variant &configured, Span word) {
  if (scan.understood.contains(word) || scan.inPaths.contains(word))
    return;
  bool followsDot = scan.file.text.take_front(word.begin).rtrim().ends_with(".");
  unclear_[{scan.file.id, word}] = {followsDot, configured.itemAt(word.begin).extent};
}

void WordScan::scanDialect(const imports::LinkedShader &configured) {
  // Highlights are asked for at every move of the cursor.
  constexpr size_t mostLinksNearby = 8;
  // Even a search that is too much work sees the unset flags both false and true.
  constexpr size_t leastLinks = 2;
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

  // Each link may show the cover further rivals.
  for (size_t next = 0;
       next < cover.assignments().size() && (next < leastLinks || cover.isComplete()); ++next) {
    // Without conditions, the link with open flags is the first one.
    bool isOpenLink = next == 0 && !configured.isConditional() && configured.root().holes.empty();
    Recipe recipe{file.id, isOpenLink ? std::nullopt : std::optional(cover.assignments()[next])};
    if (extent_ == SearchExtent::File && next == mostLinksNearby)
      return;
    std::shared_ptr<Product> product =
        extent_ == SearchExtent::File ? project_.productOf(recipe) : project_.borrow(recipe);
    scanLink(scan, *product->link);
    recipes_.push_back(std::move(recipe));
  }
  if (!cover.isComplete())
    unfinished_ = file.id;
  for (Span word : words)
    noteUnclear(scan, configured.root(), word);
}

void WordScan::scanDescriptors(FileId file) {
  for (const DescriptorWord &word : descriptorWords(project_, file)) {
    if ((word.text != name_ && !word.isId()) || !scannedMentions_.insert(word.mention).second)
      continue;
    std::optional<SourceSpan> declared = word.declaration();
    if (!declared)
      continue;
    mentions_.emplace_back(*declared, word);
    // A key that is an `@id` ties no names together.
    if (!word.isId())
      ties.tie(Node::word(word.place()), Node::word(*declared));
  }
}

void WordScan::scanFile(FileId file) {
  if (extent_ == SearchExtent::Project)
    project_.layout().finishSearch(file);
  recipes_.push_back({file});
  llvm::append_range(recipes_, project_.usersOf(file));

  std::shared_ptr<Product> own = project_.borrow({file});
  if (own->link != nullptr && (project_.usersOf(file).empty() || project_.linkOf(file) != nullptr))
    scanDialect(*own->link);
  else
    for (Shader *shader : project_.shadersOf(file))
      scanShader(*shader);
  scanDescriptors(file);
}

std::optional<Occurrences::Obstacle> WordScan::findObstacle(const Node &origin, bool isLocal) {
  for (Occurrences::Obstacle obstacle : obstacles_)
    if (ties.areTied(origin, Node::word(obstacle.place)))
      return obstacle;

  for (SourceSpan place : ruledOut_)
    if (!words_.contains(place))
      return Occurrences::Obstacle{ObstacleKind::Unclear, place};
  bool isOfMember = llvm::any_of(ties.tiedTo(origin), std::mem_fn(&Node::isOfMembers));
  for (auto [place, unclear] : unclear_)
    if (unclear.isMember ? isOfMember
                         : !isLocal || SourceSpan{place.file, unclear.item}.contains(origin.place))
      return Occurrences::Obstacle{ObstacleKind::Unclear, place};
  return std::nullopt;
}

Occurrences WordScan::collect(SourceSpan origin) {
  auto isTied = [&](SourceSpan place) {
    return ties.areTied(Node::word(origin), Node::word(place));
  };
  Occurrences found{.name = name_.str()};
  found.isLocal = llvm::all_of(ties.tiedTo(Node::word(origin)), std::mem_fn(&Node::isWord));
  found.obstacle = findObstacle(Node::word(origin), found.isLocal);
  for (auto [place, role] : words_)
    if (isTied(place))
      found.words.push_back({place, role});
  for (const auto &[declared, word] : mentions_)
    if (isTied(declared))
      found.mentions.push_back(word);
  for (auto [imported, alias] : aliases_)
    if (isTied(imported))
      found.aliases.push_back(alias);
  for (PipelineName name : pipelineNames_)
    if (isTied(name.declaration))
      found.pipelineNames.push_back(name);
  if (unfinished_)
    found.shortfall =
        format("{0} has too many uses of `{1}`, under too many flags, to be searched to its end.",
               Refusals(project_, {}).nameOf(unfinished_), name_);

  std::set<Recipe> seen;
  llvm::copy_if(recipes_, std::back_inserter(found.recipes),
                [&](const Recipe &recipe) { return seen.insert(recipe).second; });
  return found;
}

} // namespace wgsld
