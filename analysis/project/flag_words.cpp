#include "analysis/project/flag_words.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using llvm::StringRef;

bool isFlagByte(char byte) { return llvm::isAlnum(byte) || byte == '_'; }

/// From the text of a line up to a word.
bool leadsToFlag(StringRef before) {
  if (before.contains("//"))
    return false;
  if (before.ends_with("#{") || before.ends_with("constants::"))
    return true;
  StringRef directive = before.ltrim();
  if (directive.consume_front("#"))
    return llvm::any_of(
        std::array{"if ", "ifdef ", "ifndef ", "elif ", "else if ", "else ifdef ", "else ifndef "},
        [&](StringRef start) { return directive.starts_with(start); });
  StringRef attribute = before.substr(before.rfind('@'));
  return (attribute.starts_with("@if") || attribute.starts_with("@elif")) &&
         attribute.count('(') > attribute.count(')');
}

/// It may be empty.
std::optional<Span> flagWordAt(Project &project, SourceOffset at) {
  if (project.read(at.file)->language() != Language::Wgsl ||
      project.layout().setupOf(at.file).dialect == imports::Dialect::Wgsl)
    return std::nullopt;
  StringRef text = project.textOf(at.file);
  Span word{at.offset, at.offset};
  while (word.begin > 0 && isFlagByte(text[word.begin - 1]))
    --word.begin;
  word.end += text.substr(at.offset).take_while(isFlagByte).size();
  return leadsToFlag(text.slice(lineAt(text, word.begin).begin, word.begin)) ? std::optional(word)
                                                                             : std::nullopt;
}

/// Those that the file and the modules that it reads test or define, except for the word being
/// typed.
std::set<std::string> flagsAround(Project &project, SourceSpan typed) {
  const imports::Setup &setup = project.layout().setupOf(typed.file);
  std::set<std::string> names;
  for (const std::string &name : llvm::make_first_range(setup.flags))
    names.insert(name);
  auto add = [&](StringRef name) {
    if (!name.empty() && name.begin() != project.textOf(typed).begin() &&
        llvm::all_of(name, isFlagByte))
      names.insert(name.str());
  };
  for (const std::shared_ptr<const SourceFile> &source :
       project.productOf({typed.file})->sources.files()) {
    if (!source || source->refusal() || source->language() != Language::Wgsl)
      continue;
    const auto &file = source->parsed<imports::DialectFile>(setup.dialect);
    for (const imports::Branch &branch : file.branches)
      for (const imports::ConditionStep &step : branch.condition)
        add(step.kind == imports::ConditionStep::Kind::Test && step.flag != "defined" ? step.flag
                                                                                      : "");
    for (const imports::DialectFile::Define &define : file.defines)
      add(define.name);
    for (const imports::WrittenName &placeholder : file.placeholders)
      add(placeholder.text);
  }
  return names;
}

std::optional<std::string> valueOfFlag(Project &project, FileId file, StringRef name) {
  const imports::Setup &setup = project.layout().setupOf(file);
  imports::Flags flags = project.read(file)
                             ->parsed<imports::DialectFile>(setup.dialect)
                             .openAssignment(setup.flags)
                             .flags;
  auto flag = flags.find(std::string_view(name));
  return flag == flags.end() ? std::nullopt : std::optional(imports::spell(flag->second));
}

} // namespace

std::optional<Completions> completeFlag(Project &project, SourceOffset at) {
  std::optional<Span> word = flagWordAt(project, at);
  if (!word)
    return std::nullopt;
  Completions found{{word->begin, at.offset}};
  for (const std::string &name : flagsAround(project, {at.file, *word}))
    found.items.push_back({name, NameKind::Const, "flag"});
  return found;
}

std::optional<Hover> hoverOverFlag(Project &project, SourceOffset at) {
  std::optional<Span> word = flagWordAt(project, at);
  StringRef name = word ? project.textOf({at.file, *word}) : "";
  if (name.empty() || llvm::isDigit(name.front()) ||
      llvm::is_contained({"true", "false", "defined"}, name))
    return std::nullopt;
  std::optional<std::string> value = valueOfFlag(project, at.file, name);
  return Hover{.span = *word,
               .declaration = name.str(),
               .facts = {value ? format("A flag, which is `{0}` here.", *value)
                               : "A flag that is not set, so all its branches are checked "
                                 "together. Set it under `[flags]` in `wgsld.toml`."}};
}

} // namespace wgsld
