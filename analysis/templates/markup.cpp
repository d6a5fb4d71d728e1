#include "analysis/templates/markup.h"

#include "analysis/base/hole.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <optional>

namespace wgsld::templates {
namespace {

using llvm::StringRef;
using MarkupKind = Markup::Kind;

/// A delimiter that is further away than this belongs to something else.
constexpr size_t longestTag = 2000;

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

struct Delimiters {
  StringRef open;
  StringRef close;
};

/// The second pair is pygfx's.
constexpr Delimiters jinjaStatements[] = {{"{%", "%}"}, {"{$", "$}"}};

/// Around a name.
constexpr Delimiters placeholders[] = {{"${", "}"}, {"#{", "}"}, {"`", "`"}};
constexpr Delimiters lenientPlaceholders[] = {
    {"{", "}"},   {"%%", "%%"}, {"%", "%"},   {"%(", ")s"}, {"%(", ")d"},
    {"@@", "@@"}, {"<<", ">>"}, {"##", "##"}, {"$", "$"},   {"$", ""}};

std::optional<MarkupKind> kindOf(llvm::ArrayRef<Keyword> keywords, StringRef word) {
  const Keyword *found = std::ranges::find(keywords, word, &Keyword::word);
  return found == keywords.end() ? std::nullopt : std::optional(found->kind);
}

bool isMarkupNameByte(char byte) { return llvm::isAlnum(byte) || byte == '_'; }

bool isLineEnd(char byte) { return byte == '\n' || byte == '\r'; }

class MarkupScanner {
public:
  MarkupScanner(StringRef text, ScanMode mode) : text_(text), rest_(text), mode_(mode) {}

  std::vector<Markup> run() && {
    constexpr StringRef firstBytes[] = {"\xFA\xFB\xFC\xFD", "\xFA\xFB\xFC\xFD/#{$`",
                                        "\xFA\xFB\xFC\xFD/#{$`%@<_(\n"};
    StringRef starts = firstBytes[static_cast<size_t>(mode_)];
    while (!(rest_ = rest_.substr(rest_.find_first_of(starts))).empty())
      if (!readChoice() && !readComment() && !readDirective() && !readJinja() && !readMustache() &&
          !readPlaceholder())
        rest_ = rest_.drop_front();
    return std::move(found_);
  }

private:
  Span spanOf(StringRef part) const {
    auto begin = static_cast<uint32_t>(part.begin() - text_.begin());
    return {begin, static_cast<uint32_t>(begin + part.size())};
  }

  bool startsLine() const {
    StringRef before = text_.drop_back(rest_.size()).rtrim(" \t");
    return before.empty() || isLineEnd(before.back()) ||
           StringRef("\xFA\xFB\xFC\xFD").contains(before.back());
  }

  /// Up to the end of the line, or of a host's choice that began before it.
  StringRef restOfLine() const {
    int choices = 0;
    return rest_.take_until([&](char byte) {
      choices +=
          (byte == choiceBegin[0] || byte == undecidableChoiceBegin[0]) - (byte == choiceEnd[0]);
      return isLineEnd(byte) || choices < 0 || (choices == 0 && byte == choiceElse[0]);
    });
  }

  bool take(size_t length, MarkupKind kind, StringRef argument,
            Markup::Syntax syntax = Markup::Syntax::Directive) {
    found_.push_back({kind, spanOf(rest_.take_front(length)), spanOf(argument), syntax});
    rest_ = rest_.substr(length);
    return true;
  }

  bool readChoice() {
    constexpr std::pair<StringRef, MarkupKind> parts[] = {
        {choiceBegin, MarkupKind::If},
        {undecidableChoiceBegin, MarkupKind::Undecidable},
        {choiceElse, MarkupKind::Else},
        {choiceEnd, MarkupKind::EndIf}};
    for (auto [byte, kind] : parts)
      if (rest_.starts_with(byte))
        return take(1, kind, rest_.take_front(), Markup::Syntax::Choice);
    return false;
  }

  /// A host's choices are made within comments too.
  void skipComment(size_t length) {
    size_t left = rest_.size() - std::min(length, rest_.size());
    while (rest_.size() > left)
      if (!readChoice())
        rest_ = rest_.drop_front();
  }

  bool readComment() {
    if (StringRef names = restOfLineAfter("//!include "); !names.empty()) {
      readIncludeComment(names);
    } else if (rest_.starts_with("//")) {
      skipComment(rest_.take_until(isLineEnd).size());
    } else if (rest_.starts_with("/*")) {
      skipComment(std::min(rest_.find("*/", 2), rest_.size()) + 2);
    } else {
      return false;
    }
    return true;
  }

  StringRef restOfLineAfter(StringRef start) const {
    return rest_.starts_with(start) && startsLine() ? restOfLine().substr(start.size()).trim() : "";
  }

  void readIncludeComment(StringRef names) {
    while (!names.empty()) {
      StringRef name = names.take_until(llvm::isSpace);
      take(name.end() - rest_.begin(), MarkupKind::Include, name.trim("\"<>"));
      names = names.substr(name.size()).ltrim();
    }
  }

  /// What is in quotes or angle brackets, or else the first word.
  static StringRef fileNameIn(StringRef argument) {
    if (argument.empty() || !llvm::is_contained({'"', '\'', '<'}, argument.front()))
      return argument.take_until([](char byte) { return llvm::isSpace(byte) || byte == ';'; });
    return argument.drop_front().split(argument.front() == '<' ? '>' : argument.front()).first;
  }

  bool readDirective() {
    if (!rest_.starts_with("#") || !startsLine())
      return false;
    StringRef line = restOfLine();
    StringRef word = line.drop_front().ltrim(" \t").take_while(isMarkupNameByte);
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

  bool takeJinjaStatement(size_t length, StringRef statement) {
    statement = statement.trim("-+ \t\r\n").rtrim(':');
    StringRef word = statement.take_while(isMarkupNameByte);
    StringRef argument = statement.substr(word.size()).ltrim();
    MarkupKind kind = kindOf(jinjaKeywords, word).value_or(MarkupKind::Comment);
    if (kind == MarkupKind::Include && !argument.starts_with("'") && !argument.starts_with("\""))
      kind = MarkupKind::Placeholder;
    return take(length, kind, kind == MarkupKind::Include ? fileNameIn(argument) : argument,
                Markup::Syntax::Jinja);
  }

  /// What stands between a tag's delimiters. None if it does not start here, or does not end.
  std::optional<StringRef> inside(Delimiters tag) {
    if (!rest_.starts_with(tag.open))
      return std::nullopt;
    size_t begin = spanOf(rest_).begin + tag.open.size();
    // It is remembered, so that many tags that are never closed take linear time.
    size_t &end = nextClosers_[tag.close];
    if (end < begin)
      end = text_.find(tag.close, begin);
    return end - begin > longestTag ? std::nullopt : std::optional(text_.slice(begin, end));
  }

  bool readJinja() {
    if (rest_.starts_with("$$") && startsLine())
      return takeJinjaStatement(restOfLine().size(), restOfLine().drop_front(2).split("//").first);
    for (Delimiters tag : jinjaStatements)
      if (std::optional<StringRef> statement = inside(tag))
        return takeJinjaStatement(statement->size() + 4, *statement);
    std::optional<StringRef> comment =
        rest_.starts_with("{#{") ? std::nullopt : inside({"{#", "#}"});
    return comment &&
           take(comment->size() + 4, MarkupKind::Comment, *comment, Markup::Syntax::Jinja);
  }

  /// `{{ … }}` is also two blocks of WGSL, but those hold a `;`, a brace or only comments.
  static bool isTemplateExpression(StringRef inner) {
    char quote = '\0';
    for (char byte : inner) {
      if (byte == '\'' || byte == '"')
        quote = quote == '\0' ? byte : quote == byte ? '\0' : quote;
      else if (quote == '\0' && (byte == ';' || byte == '{' || byte == '}'))
        return false;
    }
    return !inner.empty() && !inner.starts_with("//") && !inner.starts_with("/*");
  }

  bool readMustache() {
    Delimiters tag = rest_.starts_with("{{{") && inside({"{{{", "}}}"}) ? Delimiters{"{{{", "}}}"}
                                                                        : Delimiters{"{{", "}}"};
    std::optional<StringRef> inner = inside(tag);
    if (!inner || !isTemplateExpression(inner->trim()))
      return false;
    size_t length = inner->size() + 2 * tag.open.size();
    StringRef content = inner->trim("-~ \t\r\n");
    // The sections of Mustache and Handlebars.
    MarkupKind kind = MarkupKind::Placeholder;
    if (content.consume_front("#if "))
      kind = MarkupKind::If;
    else if (content.consume_front("else if "))
      kind = MarkupKind::ElseIf;
    else if (content == "else")
      kind = MarkupKind::Else;
    else if (content.starts_with("#") || content.starts_with("^"))
      kind = MarkupKind::Undecidable;
    else if (content.starts_with("/"))
      kind = MarkupKind::EndIf;
    else if (content.starts_with("!"))
      kind = MarkupKind::Comment;
    return take(length, kind, content, Markup::Syntax::Jinja);
  }

  bool readName(Delimiters tag) {
    if (!rest_.starts_with(tag.open))
      return false;
    StringRef after = rest_.substr(tag.open.size());
    // A name in braces may hold another, as in `{LIGHT_{i}}`.
    int depth = 0;
    StringRef name = after.take_front(longestTag).take_while([&](char byte) {
      if (tag.open == "{" && (byte == '{' || (byte == '}' && depth > 0))) {
        depth += byte == '{' ? 1 : -1;
        return true;
      }
      return isMarkupNameByte(byte) || byte == holeByte ||
             (!tag.close.empty() && (byte == '-' || byte == '.'));
    });
    bool isName =
        !name.empty() && name.front() != '{' && (tag.open == "{" || !llvm::isDigit(name.front()));
    return isName && after.substr(name.size()).starts_with(tag.close) &&
           take(tag.open.size() + name.size() + tag.close.size(), MarkupKind::Placeholder, name);
  }

  /// `__NAME__`, which WGSL forbids as a name.
  bool readUnderscored() {
    if (!rest_.starts_with("__"))
      return false;
    StringRef word = rest_.take_while(isMarkupNameByte);
    bool startsWord = rest_.size() == text_.size() || !isMarkupNameByte(rest_.begin()[-1]);
    // A number's suffix may follow.
    if (StringRef name = word.rtrim("fhiu"); startsWord && name.size() > 4 && name.ends_with("__"))
      return take(name.size(), MarkupKind::Placeholder, name);
    rest_ = rest_.substr(word.size());
    return true;
  }

  /// At a line break: a word in capitals, where the next line has nothing else or an attribute
  /// after it.
  bool readCapitals() {
    StringRef line = rest_.starts_with("\n") ? rest_.drop_front().ltrim(" \t") : "";
    StringRef word = line.take_while(isMarkupNameByte);
    StringRef after = line.substr(word.size()).ltrim(" \t");
    bool standsApart = after.empty() || isLineEnd(after.front()) || after.front() == '@';
    if (word.size() < 3 || !llvm::isUpper(word.front()) || word.upper() != word || !standsApart)
      return false;
    rest_ = line;
    return take(word.size(), MarkupKind::Placeholder, word);
  }

  /// As in `@binding(auto)`, by which several libraries are asked for a number. WGSL reserves the
  /// word.
  bool readAuto() {
    if (!rest_.starts_with("(auto)"))
      return false;
    rest_ = rest_.drop_front();
    StringRef word = rest_.take_while(isMarkupNameByte);
    return take(word.size(), MarkupKind::Placeholder, word);
  }

  bool readPlaceholder() {
    auto read = [&](Delimiters tag) { return readName(tag); };
    if (llvm::any_of(placeholders, read))
      return true;
    if (mode_ != ScanMode::Lenient)
      return false;
    if (std::optional<StringRef> code = inside({"<%", "%>"}))
      return take(code->size() + 4, MarkupKind::Placeholder, *code);
    return llvm::any_of(lenientPlaceholders, read) || readUnderscored() || readCapitals() ||
           readAuto();
  }

  StringRef text_;
  StringRef rest_;
  ScanMode mode_;
  std::vector<Markup> found_;
  llvm::StringMap<size_t> nextClosers_;
};

} // namespace

std::vector<Markup> scanMarkup(StringRef text, ScanMode mode) {
  return MarkupScanner(text, mode).run();
}

MarkupSigns findMarkupSigns(StringRef text) {
  MarkupSigns signs;
  // This is asked at each keystroke, and a search for one byte is far quicker than a scan.
  bool mayHaveMarkup = text.contains('#') || text.contains('$') || text.contains('`') ||
                       llvm::any_of(std::array{"{{", "{%", "//!"}, [&](std::string_view start) {
                         return std::string_view(text).find(start) != std::string_view::npos;
                       });
  if (!mayHaveMarkup)
    return signs;
  for (const Markup &markup : scanMarkup(text, ScanMode::Template)) {
    bool isDirective = text[markup.span.begin] == '#' && markup.kind != MarkupKind::Include &&
                       markup.kind != MarkupKind::Use;
    (isDirective ? signs.hasDirective : signs.hasTemplate) = true;
  }
  return signs;
}

} // namespace wgsld::templates
