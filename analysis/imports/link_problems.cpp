#include "analysis/imports/link_problems.h"

#include "analysis/base/limits.h"
#include "analysis/base/wording.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::imports {

using llvm::StringRef;

namespace {

std::string describeMissing(const Resolution &found) {
  StringRef name = found.word.text;
  if (found.kind == Resolution::Kind::InactiveItem)
    return format("with these flags, that module does not declare `{0}`", name);
  if (!found.whyUnread.empty())
    return format("cannot read the module `{0}`", name);
  if (found.kind == Resolution::Kind::MissingItem)
    return format("that module does not declare `{0}`", name);
  return format("cannot find the module `{0}`", name);
}

void adviseOnMissing(const Resolution &found, bool isPackage, Diagnostic &problem) {
  SpellingCorrector corrector(found.word.text);
  for (StringRef choice : found.choices)
    corrector.consider(choice);
  if (!found.whyUnread.empty()) {
    problem.help = found.whyUnread;
  } else if (!corrector.best().empty()) {
    problem.help = format("did you mean `{0}`?", corrector.best());
    problem.fix = {found.word.span, corrector.best().str()};
  } else if (isPackage) {
    problem.help = "a package is sought in the workspace, in `node_modules` and through "
                   "`Cargo.lock`, so install or build the project once";
  }
}

/// Whether a word is the first of a path of several.
bool beginsPath(StringRef text, Span word) {
  return !text.take_front(word.begin).rtrim("{,\r\n\t ").ends_with("::") &&
         text.substr(word.end).starts_with("::");
}

} // namespace

void LinkProblems::add(Diagnostic problem) {
  if (problems_.size() < limits::diagnostics)
    problems_.push_back(std::move(problem));
}

bool LinkProblems::isUsed(const Import &import) const {
  auto namesIt = [&](const Use &use) {
    return (use.path != nullptr ? use.path->front() : use.word).text == import.name.text;
  };
  return import.isPublic || (root_.find(import.name.text) == nullptr &&
                             llvm::any_of(root_.items, [&](const Item &item) {
                               return llvm::any_of(item.uses, namesIt);
                             }));
}

bool LinkProblems::isOnlyInUnusedImports(Span word) const {
  auto holders = llvm::make_filter_range(root_.file.imports, [&](const Import &import) {
    return llvm::is_contained(llvm::map_range(import.path, std::mem_fn(&WrittenName::span)), word);
  });
  return !holders.empty() &&
         llvm::none_of(holders, [&](const Import &import) { return isUsed(import); });
}

void LinkProblems::check(const Resolution &found) {
  if (found.kind >= Resolution::Kind::InactiveItem) {
    reportMissing(found);
    return;
  }
  bool isPrivate = found.item != nullptr && found.module != &root_ &&
                   found.module->file.privateNames.contains(found.item->name.text);
  if (isPrivate && reported_.emplace(found.word.text, found.word.span.begin).second)
    add({.kind = DiagnosticKind::UnresolvedImport,
         .span = found.word.span,
         .message = format("`{0}` is private to its module", found.word.text)});
}

/// Linkers look an item up only once it is used, and naga_oil a module too.
bool LinkProblems::isPassedOverByLinker(const Resolution &found) const {
  Span word = found.word.span;
  bool isLastWord = !root_.file.text.substr(word.end).ltrim().starts_with("::");
  bool isSoughtOnUse = found.kind != Resolution::Kind::MissingModule || isLastWord ||
                       root_.file.dialect == Dialect::NagaOil;
  return isSoughtOnUse && isOnlyInUnusedImports(word);
}

void LinkProblems::reportMissing(const Resolution &found) {
  const auto &[text, span] = found.word;
  // An unknown package is named once, however many paths start with it.
  bool isPackage =
      found.kind == Resolution::Kind::MissingModule && beginsPath(root_.file.text, span);
  if (problems_.size() >= limits::diagnostics ||
      !reported_.emplace(text, isPackage ? 0 : span.begin).second)
    return;
  // A flag that the settings leave unset may yet make it active.
  if (found.kind == Resolution::Kind::InactiveItem &&
      undecidedBranches(found.module->file.branches, flags_).any())
    return;

  Diagnostic problem{
      .kind = DiagnosticKind::UnresolvedImport, .span = span, .message = describeMissing(found)};
  adviseOnMissing(found, isPackage, problem);
  // A flag often stands for a feature of the build, without which the package is not there either.
  bool isOptional = isPackage && !problem.fix && !root_.guardAt(span.begin).isAlways();
  if (isPassedOverByLinker(found) || isOptional)
    problem.severity = Severity::Info;
  add(std::move(problem));
}

void LinkProblems::checkName(const Import &import, const Resolution &found) {
  if (root_.file.dialect != Dialect::Wesl)
    return;
  auto [first, item] = imported_.try_emplace(import.name.text, &import, found.item).first->second;
  if (item != found.item &&
      root_.guardAt(import.name.span.begin).implies(root_.guardAt(first->name.span.begin)))
    add({.kind = DiagnosticKind::Redeclaration,
         .span = import.name.span,
         .message = format("`{0}` is already imported from another module", import.name.text),
         .notes = {{first->name.span, "it is first imported here"}},
         .help = "give one of them another name with `as`"});
}

/// naga_oil writes a module that others import back as WGSL. naga adds `_` there to a name that
/// ends in a digit, and so naga_oil refuses a member whose name would no longer match its uses.
void LinkProblems::checkMemberNames() {
  const DialectFile &file = root_.file;
  if (file.dialect != Dialect::NagaOil || definedImportPath(file.text).empty())
    return;
  for (const auto &entry : file.declared) {
    if (!llvm::isDigit(entry.first().back()))
      continue;
    for (DeclaredWord word : entry.second)
      if (const Item &holder = root_.itemAt(word.span.begin); holder.kind == NodeKind::Struct &&
                                                              holder.name.span != word.span &&
                                                              root_.isActive(word.branch))
        add({.kind = DiagnosticKind::ReservedWord,
             .span = word.span,
             .message = format("naga_oil does not let a member of an imported module end in a "
                               "digit, as `{0}` does",
                               entry.first()),
             .help = "end the name in a letter"});
  }
}

} // namespace wgsld::imports
