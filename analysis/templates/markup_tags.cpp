// The markup that has keywords: the directives of C's preprocessor, and the tags of Jinja and of
// Mustache.

#include "analysis/templates/markup_scanner.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::templates {
namespace {

using llvm::StringRef;
using MarkupKind = Markup::Kind;

struct Keyword {
  StringRef word;
  MarkupKind kind;
};

constexpr Keyword directiveKeywords[] = {{"include", MarkupKind::Include},
                                         {"import", MarkupKind::Include},
                                         {"if", MarkupKind::If},
                                         {"ifdef", MarkupKind::IfDefined},
                                         {"ifndef", MarkupKind::IfNotDefined},
                                         {"elif", MarkupKind::ElseIf},
                                         {"elseif", MarkupKind::ElseIf},
                                         {"else", MarkupKind::Else},
                                         {"endif", MarkupKind::EndIf},
                                         {"define", MarkupKind::Define},
                                         {"undef", MarkupKind::Undefine},
                                         {"use", MarkupKind::Use},
                                         {"pragma", MarkupKind::Comment},
                                         {"error", MarkupKind::Comment},
                                         {"warning", MarkupKind::Comment},
                                         {"extension", MarkupKind::Comment},
                                         {"line", MarkupKind::Comment},
                                         {"define_import_path", MarkupKind::Comment}};

/// Any other statement, such as `set`, writes nothing.
constexpr Keyword jinjaKeywords[] = {
    {"include", MarkupKind::Include}, {"if", MarkupKind::If},
    {"elif", MarkupKind::ElseIf},     {"else", MarkupKind::Else},
    {"endif", MarkupKind::EndIf},     {"for", MarkupKind::Undecidable},
    {"endfor", MarkupKind::EndIf},    {"macro", MarkupKind::Undecidable},
    {"endmacro", MarkupKind::EndIf},  {"extends", MarkupKind::Placeholder},
    {"call", MarkupKind::Placeholder}};

/// The second pair is pygfx's.
constexpr MarkupScanner::Delimiters jinjaStatements[] = {{"{%", "%}"}, {"{$", "$}"}};

std::optional<MarkupKind> kindOf(llvm::ArrayRef<Keyword> keywords, StringRef word) {
  const Keyword *found = std::ranges::find(keywords, word, &Keyword::word);
  return found == keywords.end() ? std::nullopt : std::optional(found->kind);
}

/// What is in quotes or angle brackets, or else the first word.
StringRef fileNameIn(StringRef argument) {
  if (argument.empty() || !llvm::is_contained({'"', '\'', '<'}, argument.front()))
    return argument.take_until([](char byte) { return llvm::isSpace(byte) || byte == ';'; });
  return argument.drop_front().split(argument.front() == '<' ? '>' : argument.front()).first;
}

/// `{{ … }}` is also two blocks of WGSL, but those hold a `;`, a brace or only comments.
bool isTemplateExpression(StringRef inner) {
  char quote = '\0';
  for (char byte : inner) {
    if (byte == '\'' || byte == '"')
      quote = quote == '\0' ? byte : quote == byte ? '\0' : quote;
    else if (quote == '\0' && (byte == ';' || byte == '{' || byte == '}'))
      return false;
  }
  return !inner.empty() && !inner.starts_with("//") && !inner.starts_with("/*");
}

/// Knows the sections of Mustache and Handlebars. Takes the keyword off a condition.
MarkupKind takeMustacheKind(StringRef &content) {
  if (content.consume_front("#if "))
    return MarkupKind::If;
  if (content.consume_front("else if "))
    return MarkupKind::ElseIf;
  if (content == "else")
    return MarkupKind::Else;
  if (content.starts_with("#") || content.starts_with("^"))
    return MarkupKind::Undecidable;
  if (content.starts_with("/"))
    return MarkupKind::EndIf;
  return content.starts_with("!") ? MarkupKind::Comment : MarkupKind::Placeholder;
}

} // namespace

bool MarkupScanner::readDirective() {
  if (!rest_.starts_with("#") || !startsLine())
    return false;
  StringRef line = restOfLine();
  StringRef word = line.drop_front().ltrim(" \t").take_while(isNameByte);
  std::optional<MarkupKind> kind = kindOf(directiveKeywords, word);
  if (!kind)
    return false;
  StringRef argument = line.substr(word.end() - line.begin()).split("//").first.trim();
  if (kind == MarkupKind::Include)
    argument = fileNameIn(argument);
  // `#else if A`, and naga_oil's `#else ifdef A`, which a condition may begin with.
  if (kind == MarkupKind::Else && argument.starts_with("if")) {
    kind = MarkupKind::ElseIf;
    argument.consume_front("if ");
  }
  return take(line.size(), *kind, argument);
}

bool MarkupScanner::takeJinjaStatement(size_t length, StringRef statement) {
  statement = statement.trim("-+ \t\r\n").rtrim(':');
  StringRef word = statement.take_while(isNameByte);
  StringRef argument = statement.substr(word.size()).ltrim();
  MarkupKind kind = kindOf(jinjaKeywords, word).value_or(MarkupKind::Comment);
  // Without quotes, the file's name is computed.
  if (kind == MarkupKind::Include && !argument.starts_with("'") && !argument.starts_with("\""))
    kind = MarkupKind::Placeholder;
  return take(length, kind, kind == MarkupKind::Include ? fileNameIn(argument) : argument,
              Markup::Syntax::Jinja);
}

bool MarkupScanner::readJinja() {
  // pygfx lets a statement take a line.
  if (rest_.starts_with("$$") && startsLine())
    return takeJinjaStatement(restOfLine().size(), restOfLine().drop_front(2).split("//").first);
  for (Delimiters tag : jinjaStatements)
    if (std::optional<StringRef> statement = inside(tag))
      return takeJinjaStatement(statement->size() + 4, *statement);
  // `{#{` is a brace before a placeholder.
  std::optional<StringRef> comment = rest_.starts_with("{#{") ? std::nullopt : inside({"{#", "#}"});
  return comment && take(comment->size() + 4, MarkupKind::Comment, *comment, Markup::Syntax::Jinja);
}

bool MarkupScanner::readMustache() {
  constexpr Delimiters triple{"{{{", "}}}"};
  Delimiters tag = inside(triple) ? triple : Delimiters{"{{", "}}"};
  std::optional<StringRef> inner = inside(tag);
  if (!inner || !isTemplateExpression(inner->trim()))
    return false;
  StringRef content = inner->trim("-~ \t\r\n");
  MarkupKind kind = takeMustacheKind(content);
  return take(inner->size() + 2 * tag.open.size(), kind, content, Markup::Syntax::Jinja);
}

} // namespace wgsld::templates
