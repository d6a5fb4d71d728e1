#include "analysis/host/foreign_strings.h"

#include "analysis/host/glance.h"
#include "analysis/host/value.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

struct ForeignString {
  Span content;
  bool isRaw = false;
  /// Braces enclose a field, and stand for themselves only when doubled.
  bool hasBraceFields = false;
  /// As `%s`.
  bool hasPercentFields = false;
};

/// Steps over comments and strings, which is all that it takes to find the strings.
class StringScanner {
public:
  explicit StringScanner(const SourceFile &host)
      : text_(host.text()), rest_(text_), language_(host.language()) {}

  std::vector<ForeignString> run() && {
    while (!(rest_ = rest_.substr(rest_.find_first_of("#/\"'"))).empty()) {
      if (language_ == Language::Python)
        readPython();
      else
        readCpp();
    }
    return std::move(found_);
  }

private:
  uint32_t offset() const { return text_.size() - rest_.size(); }

  /// The letters before a quotation mark.
  StringRef prefix() const {
    constexpr size_t longest = 8;
    StringRef before = text_.take_front(offset()).take_back(longest);
    return before.substr(before.rtrim("RrFfBbUuL8").size());
  }

  /// From just after the opening quotes.
  Span takeContent(StringRef closer, bool hasEscapes, bool endsWithLine = false) {
    size_t length = 0;
    while (length < rest_.size() && !rest_.substr(length).starts_with(closer) &&
           (!endsWithLine || rest_[length] != '\n'))
      length += hasEscapes && rest_[length] == '\\' ? 2 : 1;
    Span content{offset(), static_cast<uint32_t>(offset() + std::min(length, rest_.size()))};
    rest_ = rest_.substr(length + closer.size());
    return content;
  }

  void readPython() {
    if (rest_.starts_with("#") || rest_.starts_with("/")) {
      rest_ = rest_.substr(rest_.starts_with("#") ? rest_.find_first_of("\r\n") : 1);
      return;
    }
    StringRef letters = prefix();
    StringRef quote =
        rest_.take_front(rest_.starts_with(R"(""")") || rest_.starts_with("'''") ? 3 : 1);
    rest_ = rest_.substr(quote.size());
    Span content = takeContent(quote, /*hasEscapes=*/true, /*endsWithLine=*/quote.size() == 1);
    found_.push_back({content, letters.contains_insensitive('r'),
                      letters.contains_insensitive('f') || rest_.ltrim(" )").starts_with(".format"),
                      rest_.ltrim(" )").starts_with("%")});
  }

  void readCpp() {
    StringRef letters = prefix();
    if (rest_.starts_with("//")) {
      rest_ = rest_.substr(rest_.find_first_of("\r\n"));
    } else if (rest_.consume_front("/*")) {
      takeContent("*/", /*hasEscapes=*/false);
    } else if (rest_.starts_with(R"('"')") || rest_.starts_with(R"('\"')")) {
      rest_ = rest_.substr(3);
    } else if (!rest_.consume_front("\"")) {
      rest_ = rest_.drop_front();
    } else if (letters.ends_with("R")) {
      constexpr size_t longestDelimiter = 16;
      StringRef delimiter = rest_.take_front(longestDelimiter).split('(').first;
      rest_ = rest_.substr(delimiter.size() + 1);
      found_.push_back(
          {.content = takeContent((")" + delimiter + "\"").str(), /*hasEscapes=*/false),
           .isRaw = true,
           .hasPercentFields = true});
    } else {
      takeContent("\"", /*hasEscapes=*/true, /*endsWithLine=*/true);
    }
  }

  StringRef text_;
  StringRef rest_;
  Language language_;
  std::vector<ForeignString> found_;
};

/// A template that is formatted further on shows it by a `{{` at the end of a line.
bool doublesBraces(StringRef text) { return text.contains("{{\n") || text.contains("{{\r"); }

/// Of the field that a text begins with, or 0.
size_t fieldLength(StringRef text, const ForeignString &literal) {
  if (literal.hasBraceFields && text.starts_with("{")) {
    int depth = 0;
    return text.take_until([&](char byte) { return (depth += (byte == '{') - (byte == '}')) == 0; })
               .size() +
           1;
  }
  if (!literal.hasPercentFields || !text.consume_front("%"))
    return 0;
  size_t flags =
      text.take_while([](char byte) { return llvm::isDigit(byte) || byte == '.'; }).size();
  bool isConversion = flags < text.size() && StringRef("sdiufg").contains(text[flags]);
  // `a %scale` is a remainder, but `%du` is a number with its suffix.
  return isConversion && text.substr(flags + 1).take_while(llvm::isAlpha).size() <= 1 ? flags + 2
                                                                                      : 0;
}

Value contentOf(const SourceFile &host, const ForeignString &literal) {
  StringRef text = host.text().take_front(literal.content.end);
  TextBuilder builder;
  uint32_t copied = literal.content.begin;
  auto copyUpTo = [&](size_t end) {
    builder.appendLiteral(host.id(), text, {copied, static_cast<uint32_t>(end)}, '\0',
                          literal.isRaw);
  };
  for (size_t at = text.find_first_of("{}%", copied); at != StringRef::npos;
       at = text.find_first_of("{}%", std::max<size_t>(at + 1, copied))) {
    StringRef rest = text.substr(at);
    bool isDoubled = rest.size() > 1 && rest[0] == rest[1] &&
                     (rest[0] == '%' ? literal.hasPercentFields : literal.hasBraceFields);
    size_t length = isDoubled ? 2 : std::min(fieldLength(rest, literal), rest.size());
    if (length == 0)
      continue;
    copyUpTo(at + isDoubled);
    copied = at + length;
    if (!isDoubled)
      builder.append(Value(), {host.id(), {static_cast<uint32_t>(at), copied}});
  }
  copyUpTo(text.size());
  return std::move(builder).finish();
}

} // namespace

std::vector<TextView> findWgslStrings(const SourceFile &host) {
  std::vector<TextView> views;
  for (ForeignString literal : StringScanner(host).run()) {
    StringRef written = host.text().slice(literal.content.begin, literal.content.end);
    if (!mayHoldShaders(written))
      continue;
    literal.hasBraceFields |= doublesBraces(written);
    if (Value content = contentOf(host, literal);
        content.is<Text>() && looksLikeWgsl(content.as<Text>()->view->text()))
      views.push_back(*content.as<Text>()->view);
  }
  return views;
}

} // namespace wgsld::host
