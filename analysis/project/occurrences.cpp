// References and rename across files.

#include "analysis/base/wording.h"
#include "analysis/ide/definition.h"
#include "analysis/ide/rename.h"
#include "analysis/ide/words.h"
#include "analysis/project/descriptor_fixes.h"
#include "analysis/project/descriptor_words.h"
#include "analysis/project/features.h"
#include "analysis/syntax/lexer.h"

#include "llvm/Support/Path.h"

#include <map>
#include <set>

namespace wgsld {
namespace {

using llvm::StringRef;

/// All the words that must keep one spelling. A piece of text or a dictionary may serve several
/// shaders, and so tie their declarations together.
class Occurrences {
public:
  Occurrences(Spot start, bool searchesFar) : project_(start.project) {
    auto target = pathTarget(start);
    if (target && target->second.span.empty())
      return;
    pending_.emplace_back(target ? target->second.file : start.path,
                          target ? target->second.span.begin : start.offset);
    visitPending();
    if (inShaders.empty())
      return;
    // The declaration has the name itself, where others may have an alias.
    auto declared = llvm::find_if(
        inShaders, [](auto &each) { return each.second == Reference::Role::Declaration; });
    name = project_.textOf((declared != inShaders.end() ? declared : inShaders.begin())->first);
    if (declared != inShaders.end() && (project_.linkOf(start.path) != nullptr || searchesFar))
      for (StringRef path : searchesFar && !isLocal_ ? project_.modulesMentioning(start.path, name)
                                                     : std::vector{start.path})
        visitModule(path);
  }

  std::string name;
  std::map<SourceSpan, Reference::Role> inShaders;
  std::map<SourceSpan, DescriptorWord> inDescriptors;
  /// One for each declaration in each shader.
  std::vector<ShaderSpot> subjects;
  /// Where the name is put together, rather than written.
  std::optional<SourceSpan> computed;

  /// Names a file that was too much work to search to its end. Otherwise empty.
  std::string shortfall() const {
    return unfinished_.empty() ? ""
                               : format("`{0}` has too many uses of `{1}`, under too many flags, "
                                        "to be searched to its end.",
                                        llvm::sys::path::filename(unfinished_), name);
  }

private:
  const std::vector<DescriptorWord> &wordsOf(StringRef path) {
    auto [words, isNew] = words_.try_emplace(path);
    if (isNew)
      words->second = descriptorWords(project_, path);
    return words->second;
  }

  /// Counts the work of asking about one word, and returns whether it may be done. Each word of a
  /// file may need other flags, and so a link of its own.
  bool canAfford(StringRef path, uint32_t offset) {
    constexpr size_t mostWorkInFile = 500'000'000;
    constexpr size_t workToLinkByte = 32;
    size_t &work = work_[path];
    if (work > mostWorkInFile) {
      unfinished_ = path;
      return false;
    }
    for (imports::LinkedShader *link : project_.linksAt(path, offset)) {
      size_t size = link->root().file.text.size();
      work +=
          size / 4 +
          (links_.insert(link).second ? workToLinkByte * (size + link->view().text().size()) : 0);
    }
    return true;
  }

  void visitPending() {
    while (!pending_.empty()) {
      auto [path, offset] = pending_.pop_back_val();
      if (!canAfford(path, offset))
        continue;
      for (ShaderSpot spot : shaderSpots({project_, path, offset}))
        visit(spot);
      for (const DescriptorWord &word : wordsOf(path))
        if (std::optional<Span> target = word.at(path, offset) ? word.target() : std::nullopt)
          visit({word.stage->shader, target->begin});
    }
  }

  /// A module does not know who imports it, and inactive code is in no shader. So each word that is
  /// spelt alike is asked what it means.
  void visitModule(StringRef path) {
    imports::LinkedShader *link = project_.linkOf(path);
    if (link == nullptr)
      return;
    const imports::DialectFile &file = link->root().file;
    SymbolTable symbols;
    Lexer lexer(file.text, symbols);
    for (Token token = lexer.next(); token.kind != TokenKind::EndOfText; token = lexer.next()) {
      SourceSpan place{file.path, token.span};
      if (file.text.slice(token.span.begin, token.span.end) != name || inShaders.contains(place))
        continue;
      if (!canAfford(file.path, token.span.begin))
        return;
      Spot spot{project_, file.path, token.span.begin};
      if (auto target = pathTarget(spot); target && inShaders.contains(target->second))
        inShaders.emplace(place, Reference::Role::Read);
      else if (!target &&
               llvm::any_of(shaderSpots(spot), [&](ShaderSpot each) { return meets(each); }))
        pending_.emplace_back(file.path, token.span.begin);
      visitPending();
    }
  }

  bool meets(ShaderSpot spot) const {
    return llvm::any_of(references(spot.module(), spot.offset), [&](Reference each) {
      return inShaders.contains(spot.shader->view().toSource(each.span));
    });
  }

  void visit(ShaderSpot spot) {
    if (visited_.contains({spot.shader, spot.offset}))
      return;
    std::vector<Reference> found = references(spot.module(), spot.offset);
    if (!found.empty())
      subjects.push_back(spot);
    if (std::optional<Place> declared = declarationAt(spot.shader->analysis(), spot.offset))
      isLocal_ = !declared->isModuleScope() && declared->kind() != NodeKind::Member;
    for (auto [span, role] : found) {
      visited_.emplace(spot.shader, span.begin);
      SourceSpan place = spot.shader->view().toSource(span);
      if (!spot.shader->view().toVerbatimSource(span))
        computed = place;
      if (inShaders.emplace(place, role).second)
        pending_.emplace_back(place.file, place.span.begin);
      if (role == Reference::Role::Declaration)
        visitDescriptors(*spot.shader, span, place.file);
    }
  }

  void visitDescriptors(const Shader &shader, Span declared, StringRef path) {
    for (const DescriptorWord &word : wordsOf(path)) {
      SourceSpan place = word.mention->spelling.value_or(word.mention->word);
      // A key that is an `@id` ties no names together.
      if (word.stage->shader == &shader && word.target() == declared &&
          inDescriptors.emplace(place, word).second && word.mention->spelling && !word.isId())
        pending_.emplace_back(place.file, place.span.begin);
    }
  }

  Project &project_;
  bool isLocal_ = false;
  StringRef unfinished_;
  llvm::SmallVector<std::pair<StringRef, uint32_t>> pending_;
  std::set<std::pair<Shader *, uint32_t>> visited_;
  std::map<StringRef, std::vector<DescriptorWord>> words_;
  std::map<StringRef, size_t> work_;
  std::set<const Shader *> links_;
};

llvm::Error refuseComputed(const Project &project, SourceSpan place) {
  return llvm::createStringError(
      format("The name is computed by `{0}` in `{1}`, so it cannot be renamed there.",
             excerpt(project.textOf(place)), llvm::sys::path::filename(place.file)));
}

std::vector<SourceReference> sorted(Occurrences found) {
  for (SourceSpan place : llvm::make_first_range(found.inDescriptors))
    found.inShaders.emplace(place, Reference::Role::Read);
  std::vector<SourceReference> all;
  all.reserve(found.inShaders.size());
  for (auto [place, role] : found.inShaders)
    all.push_back({place, role});
  return all;
}

} // namespace

SourceReferences references(Spot spot) {
  Occurrences found(spot, /*searchesFar=*/true);
  std::string shortfall = found.shortfall();
  return {sorted(std::move(found)), std::move(shortfall)};
}

std::vector<SourceReference> nearReferences(Spot spot) {
  return sorted({spot, /*searchesFar=*/false});
}

llvm::Expected<Span> prepareRename(Spot spot) {
  for (const DescriptorWord &word : descriptorWords(spot.project, spot.path))
    if (std::optional<Span> span = word.at(spot.path, spot.offset);
        span && word.target() && !word.isId())
      return *span;
  if (auto target = pathTarget(spot); target && !target->second.span.empty())
    return target->first;
  std::vector<ShaderSpot> spots = shaderSpots(spot);
  if (spots.empty())
    return llvm::createStringError("There is no name here to rename.");
  llvm::Expected<Span> word = prepareRename(spots[0].module(), spots[0].offset);
  if (!word)
    return word;
  return spots[0].shader->view().toSource(*word).span;
}

llvm::Expected<std::vector<SourceEdit>> rename(Spot spot, StringRef newName) {
  llvm::Expected<Span> word = prepareRename(spot);
  if (!word)
    return word.takeError();
  Occurrences found(spot, /*searchesFar=*/true);
  if (StringRef written = spot.project.textOf({spot.path, *word}); written != found.name)
    return llvm::createStringError(
        format("`{0}` stands for `{1}`, so change it by hand.", written, found.name));
  if (std::string shortfall = found.shortfall(); !shortfall.empty())
    return llvm::createStringError(shortfall);
  for (ShaderSpot subject : found.subjects)
    if (definition(subject.module(), subject.offset))
      if (auto edits = rename(subject.module(), subject.offset, newName); !edits)
        return edits.takeError();
  if (found.computed)
    return refuseComputed(spot.project, *found.computed);

  std::map<SourceSpan, std::string> texts;
  for (SourceSpan place : llvm::make_first_range(found.inShaders))
    if (spot.project.textOf(place) == found.name)
      texts[place] = newName;
  for (const auto &[place, named] : found.inDescriptors) {
    if (named.isId())
      continue;
    if (std::optional<SourceSpan> read = named.mention->read)
      return llvm::createStringError(
          format("`{0}` in `{1}` reads this key, and would no longer find it.",
                 excerpt(spot.project.textOf(*read)), llvm::sys::path::filename(read->file)));
    std::optional<SourceEdit> edit = respell(*named.mention, named.text, newName);
    if (!edit)
      return refuseComputed(spot.project, place);
    texts[place] = edit->text;
  }
  std::vector<SourceEdit> edits;
  edits.reserve(texts.size());
  for (auto &[place, text] : texts)
    edits.push_back({place, std::move(text)});
  return edits;
}

} // namespace wgsld
