// A rename changes all the words that are tied together. It is then tried: in the copy, the new
// name must tie together exactly those words, and no shader or pipeline may have a new error.

#include "analysis/base/limits.h"
#include "analysis/project/loose_text.h"
#include "analysis/project/trial.h"
#include "analysis/syntax/lexer.h"

#include <set>

namespace wgsld {
namespace {

using llvm::StringRef;

llvm::Error checkSpelling(StringRef name) {
  SymbolTable symbols;
  Token token = Lexer(name, symbols).next();
  if (name.empty())
    return refuse("A name cannot be empty.");
  if (token.span.size() == name.size()) {
    if (token.kind == TokenKind::Identifier)
      return llvm::Error::success();
    if (name.starts_with("__"))
      return refuse("A name cannot begin with two underscores.");
    if (token.kind == TokenKind::ReservedWord || isKeyword(token.kind))
      return refuse("`{0}` is a {1} in WGSL.", name,
                    isKeyword(token.kind) ? "keyword" : "reserved word");
  }
  return refuse("`{0}` is not a valid name.", excerpt(name));
}

const Reference *firstDeclaration(const Occurrences &found) {
  auto declared = std::ranges::find(found.words, Reference::Role::Declaration, &Reference::role);
  return declared == found.words.end() ? nullptr : &*declared;
}

llvm::Error refuseUndeclared(StringRef name) {
  return refuse("`{0}` is not declared in this shader, so it cannot be renamed.", name);
}

class Renamer {
public:
  Renamer(Project &project, FileId subject, Occurrences found, StringRef newName)
      : project_(project), refusals_(project, subject), found_(std::move(found)), newName_(newName),
        trial_(project) {}

  llvm::Expected<std::vector<SourceEdit>> run() {
    if (llvm::Error obstacle = checkFound())
      return obstacle;
    llvm::Expected<std::vector<SourceEdit>> edits = makeEdits();
    if (!edits)
      return edits;
    if (llvm::Error obstacle = refusals_.unlessEditable(*edits))
      return obstacle;
    if (llvm::Error obstacle = checkMeanings(trial_.apply(*edits)))
      return obstacle;
    if (Trial::Outcome outcome = trial_.compare(found_.recipes); !outcome.broken.empty())
      return refusals_.wouldFail(outcome.broken.front().place, outcome.broken.front().message);
    return edits;
  }

private:
  llvm::Error checkFound() const {
    if (!found_.shortfall.empty())
      return refuse("{0}", found_.shortfall);
    if (found_.words.size() > limits::results)
      return refuse("A rename changes at most {0} places.", limits::results);
    if (firstDeclaration(found_) == nullptr)
      return refuseUndeclared(found_.name);
    // Such an obstacle names no use, so any other reason is the better one to give.
    bool isVague =
        found_.obstacle && found_.obstacle->kind == Occurrences::Obstacle::Kind::JoinedUnseen;
    if (found_.obstacle && !isVague)
      return describe(*found_.obstacle);
    for (PipelineName name : found_.pipelineNames)
      if (llvm::Error obstacle = unlessNamedUnseen(project_, refusals_, name))
        return obstacle;
    if (std::optional<SourceSpan> use = findUseInLooseText(project_, found_))
      return refuse("{0} may be joined to this shader in a way that cannot be followed.",
                    refusals_.quote(*use));
    return isVague ? describe(*found_.obstacle) : llvm::Error::success();
  }

  llvm::Error describe(Occurrences::Obstacle obstacle) const {
    using enum Occurrences::Obstacle::Kind;
    std::string word = refusals_.quote(obstacle.place);
    switch (obstacle.kind) {
    case Computed:
      return refuse("The name is computed by {0}, so it cannot be renamed there.", word);
    case DeclaredUnseen:
      return refuse("In another shader, {0} means something that is declared out of sight.", word);
    case Imported:
      return refuse("{0} imports a module, or something that cannot be found, by this name.", word);
    case JoinedUnseen:
      return refuse("Text that is out of sight is joined to {0}, and may use this name.", word);
    case Unclear:
      return refuse("It cannot be told what {0} means, so it might be left behind.", word);
    }
    llvm_unreachable("unknown obstacle");
  }

  llvm::Expected<std::vector<SourceEdit>> makeEdits() const {
    std::vector<DescriptorWord> byName = found_.mentions;
    std::erase_if(byName, std::mem_fn(&DescriptorWord::isId));
    llvm::Expected<std::vector<SourceEdit>> edits = respell(project_, refusals_, byName, newName_);
    if (!edits)
      return edits;
    for (const Reference &word : found_.words)
      edits->push_back({word.place, newName_.str()});
    std::ranges::sort(*edits, {}, &SourceEdit::place);
    // A string may be both a piece of a shader and the name in a descriptor.
    edits->erase(llvm::unique(*edits), edits->end());
    return edits;
  }

  llvm::Error checkMeanings(Project &edited) const {
    SourceOffset start = trial_.offsetAfter(firstDeclaration(found_)->place.start());
    Span renamed = Span{0, static_cast<uint32_t>(newName_.size())}.shiftedBy(start.offset);
    Occurrences after =
        findOccurrences(edited, {{start.file, renamed}, newName_.str()}, SearchExtent::Project);
    if (!after.shortfall.empty())
      return refuse("{0}", after.shortfall);

    std::set<SourceSpan> lost;
    for (const Reference &word : found_.words)
      lost.insert(word.place);
    Occurrences gained;
    for (auto [place, role] : after.words)
      if (lost.erase(trial_.placeBefore(place)) == 0)
        gained.words.push_back({trial_.placeBefore(place), role});

    if (const Reference *other = firstDeclaration(gained))
      return refuse("`{0}` is already declared in this scope, on {1}.", newName_,
                    refusals_.lineOf(other->place));
    if (!gained.words.empty())
      return refuse("That would hide the `{0}` that {1} uses.", newName_,
                    refusals_.lineOf(gained.words.front().place));
    return lost.empty() ? llvm::Error::success() : refuseCapture(edited, *lost.begin());
  }

  llvm::Error refuseCapture(Project &edited, SourceSpan use) const {
    std::optional<SourceSpan> meant = definition(edited, trial_.offsetAfter(use.start()));
    if (!meant)
      return refuse("The use on {0} would then mean something else.", refusals_.lineOf(use));
    return refuse("The use on {0} would then mean the `{1}` declared on {2}.",
                  refusals_.lineOf(use), newName_, refusals_.lineOf(trial_.placeBefore(*meant)));
  }

  Project &project_;
  Refusals refusals_;
  Occurrences found_;
  StringRef newName_;
  Trial trial_;
};

llvm::Expected<WrittenName> renamableAt(Project &project, SourceOffset at) {
  std::optional<WrittenName> name = nameAt(project, at);
  std::optional<DescriptorWord> mention = descriptorWordAt(project, at);
  if (!name || (mention && mention->isId()))
    return refuse("There is no name here to rename.");
  return *name;
}

} // namespace

llvm::Expected<Span> prepareRename(Project &project, SourceOffset at) {
  llvm::Expected<WrittenName> name = renamableAt(project, at);
  if (!name)
    return name.takeError();
  if (std::optional<DescriptorWord> mention = descriptorWordAt(project, at))
    return *mention->at(at);
  if (firstDeclaration(findOccurrences(project, *name, SearchExtent::File)) != nullptr)
    return name->place.span;

  // That leaves what is imported.
  std::optional<SourceSpan> declared = definition(project, at);
  if (!declared || declared->span.empty() || project.linkOf(at.file) == nullptr)
    return refuseUndeclared(name->text);
  if (llvm::Error obstacle = Refusals(project, at.file).unlessEditable(SourceEdit{*declared}))
    return obstacle;
  return name->place.span;
}

llvm::Expected<std::vector<SourceEdit>> rename(Project &project, SourceOffset at,
                                               StringRef newName) {
  project.layout().finishSearch(at.file);
  llvm::Expected<WrittenName> name = renamableAt(project, at);
  if (!name)
    return name.takeError();
  if (llvm::Error misspelt = checkSpelling(newName))
    return misspelt;
  return Renamer(project, at.file, findOccurrences(project, *name, SearchExtent::Project), newName)
      .run();
}

} // namespace wgsld
