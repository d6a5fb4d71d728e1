// The scan of shaders that are not linked, and what all scans share.

#include "analysis/project/word_scan.h"

#include "analysis/builtins/predeclared.h"
#include "analysis/ide/classify.h"

namespace wgsld {
namespace {

using llvm::StringRef;
using Role = Reference::Role;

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

bool WordScan::isMember(const Word &word) {
  NodeKind parent = word.tree().kind(word.parent);
  return word.kind() == NodeKind::Name &&
         (parent == NodeKind::MemberAccess || parent == NodeKind::Member);
}

/// A word that is a declaration or is written to in any shader is shown as that.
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
    // One pass over a declaration visits all its words.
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
  NodeRef parent = word.with(word.parent);
  std::optional<NodeRef> structure =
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
  // A host may spell the name of an entry point, or of an override without `@id`.
  const PipelineRole &role = word.declaration->checked.role;
  bool isKey = word.declaration->kind() == NodeKind::Override && !role.overrideId;
  if ((role.stage || isKey) && shader.map().toVerbatimSource(word.span))
    pipelineNames_.insert({place, isKey});
}

void WordScan::tieToName(Shader &shader, SourceSpan place, const NodeRef &declared) {
  SourceSpan name = shader.map().toSource(nameSpan(shader.analysis(), declared));
  ties.tie(Node::word(place), Node::word(name));
}

/// Under other flags a use may mean another local, or else the declaration at module scope.
void WordScan::tieToRivals(Shader &shader, const Word &use, SourceSpan place) {
  for (NodeId rival : use.declaration->scopes.rivals.lookup(use.node)) {
    auto declared = rival ? use.with(rival) : declarationOf(shader.analysis(), use.symbol());
    if (declared)
      tieToName(shader, place, *declared);
  }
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
    } else if (std::optional<NodeRef> declared = declarationOf(analysis, word)) {
      tieToName(shader, place, *declared);
      tieToRivals(shader, word, place);
    } else if (word.kind() == NodeKind::Identifier) {
      // All the uses of a name that nothing declares mean one thing.
      firstUndeclared = firstUndeclared.value_or(place);
      ties.tie(Node::word(place), Node::word(*firstUndeclared));
    }
  });
  if (firstUndeclared &&
      (shader.mayDeclareMore() || findPredeclared(name_, analysis.target()) != nullptr))
    obstacles_.push_back({ObstacleKind::DeclaredUnseen, *firstUndeclared});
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

  // What a word means is not known in a branch that no shader takes.
  for (SourceSpan place : ruledOut_)
    if (!words_.contains(place))
      return Occurrences::Obstacle{ObstacleKind::Unclear, place};
  bool isOfMember = llvm::any_of(ties.tiedTo(origin), std::mem_fn(&Node::isOfMembers));
  for (auto [place, unclear] : unclear_) {
    bool canSeeOrigin = !isLocal || SourceSpan{place.file, unclear.item}.contains(origin.place);
    if (unclear.isMember ? isOfMember : canSeeOrigin)
      return Occurrences::Obstacle{ObstacleKind::Unclear, place};
  }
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
