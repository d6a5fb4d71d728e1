// Formats the WGSL in a script's template literals, and nothing of the script.

#include "analysis/base/lines.h"
#include "analysis/host/gpu_calls.h"
#include "analysis/host/script.h"
#include "analysis/project/queries.h"

#include "llvm/ADT/BitVector.h"

#include <set>

namespace wgsld {
namespace {

/// What stands between the backticks of a template.
struct TemplateText {
  Span span;
  /// Each `${…}`, relative to the span.
  std::vector<Span> substitutions;
};

TemplateText textOfTemplate(host::Node literal) {
  TemplateText content{{literal.span().begin + 1, literal.span().end - 1}};
  for (host::Node child : literal.children())
    if (child.is("template_substitution"))
      content.substitutions.push_back(child.span().shiftedBy(-content.span.begin));
  return content;
}

/// In the order of the text, and none within another. One that something rewrites is left out,
/// since a `replace` may look for the very spaces that would change.
std::vector<TemplateText> shaderTemplates(Project &project, const host::Script &script) {
  std::set<uint32_t> shown;
  std::set<uint32_t> rewritten;
  for (Shader *shader : project.shadersOf(script.file()))
    for (const Segment &segment : shader->map().segments())
      if (segment.isVerbatim() && segment.source.file == script.file() &&
          !segment.source.span.empty())
        (shader->trust() == Trust::None ? rewritten : shown).insert(segment.source.span.begin);

  std::vector<TemplateText> found;
  for (host::Node node : script.root().subtree()) {
    if (!node.is("template_string") || (!found.empty() && found.back().span.contains(node.span())))
      continue;
    auto hasPartIn = [&](const std::set<uint32_t> &starts) {
      return llvm::any_of(node.children(), [&](host::Node part) {
        return part.is("string_fragment") && starts.contains(part.span().begin);
      });
    };
    if (hasPartIn(shown) && !hasPartIn(rewritten))
      found.push_back(textOfTemplate(node));
  }
  return found;
}

/// What a script looks for in strings, and would miss if the spaces in it changed.
void addSearchedTexts(const host::Script &script, std::set<std::string> &texts) {
  constexpr llvm::StringLiteral searches[] = {"replace", "replaceAll", "split", "indexOf",
                                              "includes"};
  for (host::Node call : script.root().subtree()) {
    if (!call.is("call_expression") || !llvm::is_contained(searches, host::methodOf(call)))
      continue;
    host::Node sought = call["arguments"].firstChild();
    if (!sought.is("string", "template_string", "regex"))
      continue;
    std::string text = sought.firstChild().text().str();
    std::erase(text, '\\');
    if (llvm::StringRef(text).trim().size() > 1)
      texts.insert(std::move(text));
  }
}

/// Those of a script, and of the scripts that take text from it.
std::set<std::string> searchedTexts(Project &project, const host::Script &script) {
  std::set<std::string> texts;
  addSearchedTexts(script, texts);
  for (const Recipe &user : project.usersOf(script.file()))
    if (std::shared_ptr<const SourceFile> host = user.file ? project.read(user.file) : nullptr;
        host && isScript(host->language()))
      addSearchedTexts(host->parsed<host::Script>(), texts);
  return texts;
}

/// By offset, whether it lies between two bytes of one of the texts.
llvm::BitVector placesWithin(llvm::StringRef text, const std::set<std::string> &searched) {
  llvm::BitVector places(text.size() + 1);
  for (const std::string &sought : searched)
    for (size_t at = text.find(sought); at != llvm::StringRef::npos;
         at = text.find(sought, at + sought.size()))
      places.set(at + 1, at + sought.size());
  return places;
}

bool hasLineBreak(llvm::StringRef text) {
  return text.find_first_of("\r\n") != llvm::StringRef::npos;
}

/// WGSL with the same offsets. A substitution is a comment if it has a line to itself, since it
/// then holds whole statements or declarations, and otherwise a name.
std::string disguiseSubstitutions(llvm::StringRef text, llvm::ArrayRef<Span> substitutions) {
  std::string disguised = text.str();
  for (Span span : substitutions) {
    disguised.replace(span.begin, span.size(), span.size(), 'q');
    if (withOwnLines(text, span) != span)
      disguised.replace(span.begin, 2, "/*").replace(span.end - 2, 2, "*/");
  }
  return disguised;
}

/// The indentation of its first line of code, or of the script's line if that is the same.
llvm::StringRef marginOf(llvm::StringRef script, Span content) {
  llvm::StringRef code = script.slice(content.begin, content.end).ltrim();
  Span line = lineAt(script, content.end - code.size());
  llvm::StringRef rest = script.drop_front(line.begin);
  return rest.take_front(rest.find_first_not_of(" \t"));
}

/// What is put in may be part of a token, as in `a ${op}= b`, so a gap beside it is neither opened
/// nor closed, except at punctuation that is always a token of its own.
bool mayChangeTokens(llvm::StringRef text, const TextEdit &edit, Span substitution) {
  if (edit.span.empty() == edit.text.empty())
    return false;
  auto standsAlone = [](llvm::StringRef neighbour) {
    return llvm::StringRef("()[]{},;").contains(neighbour);
  };
  return (substitution.end == edit.span.begin && !standsAlone(text.substr(edit.span.end, 1))) ||
         (substitution.begin == edit.span.end &&
          !standsAlone(text.take_front(edit.span.begin).take_back()));
}

/// What is put in may end in a line comment, which would swallow a line that is joined to it.
bool joinsLineTo(llvm::StringRef text, const TextEdit &edit, Span substitution) {
  return substitution.end == edit.span.begin && !hasLineBreak(edit.text) &&
         hasLineBreak(text.slice(edit.span.begin, edit.span.end));
}

bool disturbsSubstitution(llvm::StringRef text, const TextEdit &edit,
                          llvm::ArrayRef<Span> substitutions) {
  const Span *first =
      llvm::partition_point(substitutions, [&](Span each) { return each.end < edit.span.begin; });
  return llvm::any_of(llvm::ArrayRef(first, substitutions.end()).take_front(2), [&](Span beside) {
    return mayChangeTokens(text, edit, beside) || joinsLineTo(text, edit, beside);
  });
}

void formatTemplate(llvm::StringRef script, const TemplateText &content, FormatOptions options,
                    const std::set<std::string> &searched, std::vector<TextEdit> &edits) {
  llvm::StringRef text = script.slice(content.span.begin, content.span.end);
  if (!hasLineBreak(text.trim()) &&
      !hasLineBreak(text.take_front(text.size() - text.ltrim().size())))
    return;
  options.margin = marginOf(script, content.span);
  options.lineWidth -= std::min<size_t>(options.margin.size(), options.lineWidth / 2);
  // What is put in may end in a comma of its own.
  options.changesCommas = content.substitutions.empty();
  options.mostEdits = SIZE_MAX;

  Span code{static_cast<uint32_t>(text.size() - text.ltrim().size()),
            static_cast<uint32_t>(text.rtrim().size())};
  llvm::BitVector keptPlaces = placesWithin(text, searched);
  for (TextEdit &edit : formatText(disguiseSubstitutions(text, content.substitutions), options)) {
    bool isAroundCode = edit.span.end <= code.begin || edit.span.begin >= code.end;
    // A backslash at the end of a line would take a space or line break that moved for its escape.
    bool followsBackslash = text.take_front(edit.span.begin).ends_with("\\");
    bool isSearchedFor = keptPlaces[edit.span.begin] || keptPlaces[edit.span.end];
    if (!isAroundCode && !followsBackslash && !isSearchedFor &&
        !disturbsSubstitution(text, edit, content.substitutions))
      edits.push_back({edit.span.shiftedBy(content.span.begin), std::move(edit.text)});
  }
}

} // namespace

std::vector<TextEdit> formatTemplates(Project &project, FileId script,
                                      const FormatOptions &options) {
  std::shared_ptr<const SourceFile> source = project.read(script);
  if (!source || !isScript(source->language()) || !host::Script::isWorthParsing(source->text()))
    return {};
  project.layout().finishSearch(script);
  const auto &parsed = source->parsed<host::Script>();
  if (parsed.hasSyntaxErrors())
    return {};
  std::vector<TemplateText> templates = shaderTemplates(project, parsed);
  if (templates.empty())
    return {};
  // Each template is searched for each of these.
  constexpr size_t mostSearchedTexts = 2000;
  std::set<std::string> searched = searchedTexts(project, parsed);
  if (searched.size() > mostSearchedTexts)
    return {};
  std::vector<TextEdit> edits;
  for (const TemplateText &content : templates)
    formatTemplate(source->text(), content, options, searched, edits);
  return edits;
}

} // namespace wgsld
