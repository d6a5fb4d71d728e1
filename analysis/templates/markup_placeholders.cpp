// The many ways in which a text asks for a value that a build step or a host fills in.

#include "analysis/templates/markup_scanner.h"

#include "analysis/base/hole.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::templates {
namespace {

using llvm::StringRef;

/// Around a name.
constexpr MarkupScanner::Delimiters placeholders[] = {{"${", "}"}, {"#{", "}"}, {"`", "`"}};
constexpr MarkupScanner::Delimiters lenientPlaceholders[] = {
    {"{", "}"},   {"%%", "%%"}, {"%", "%"},   {"%(", ")s"}, {"%(", ")d"},
    {"@@", "@@"}, {"<<", ">>"}, {"##", "##"}, {"$", "$"},   {"$", ""}};

} // namespace

/// `inner` is all the text after a tag's opening delimiter.
StringRef MarkupScanner::nameAtStartOf(StringRef inner, Delimiters tag) {
  int depth = 0;
  return inner.take_front(longestTag).take_while([&](char byte) {
    // A name in braces may hold another, as in `{LIGHT_{i}}`.
    if (tag.open == "{" && (byte == '{' || (byte == '}' && depth > 0))) {
      depth += byte == '{' ? 1 : -1;
      return true;
    }
    // Without a closing delimiter, these would be the operators that follow the name.
    if (byte == '-' || byte == '.')
      return !tag.close.empty();
    return isNameByte(byte) || byte == holeByte;
  });
}

bool MarkupScanner::readName(Delimiters tag) {
  if (!rest_.starts_with(tag.open))
    return false;
  StringRef inner = rest_.substr(tag.open.size());
  StringRef name = nameAtStartOf(inner, tag);
  if (name.empty() || name.front() == '{' || !inner.substr(name.size()).starts_with(tag.close))
    return false;
  // Only a format string numbers its fields, as in `{0}`.
  if (llvm::isDigit(name.front()) && tag.open != "{")
    return false;
  return take(tag.open.size() + name.size() + tag.close.size(), Markup::Kind::Placeholder, name);
}

/// `__NAME__`, which WGSL forbids as a name.
bool MarkupScanner::readUnderscored() {
  if (!rest_.starts_with("__"))
    return false;
  StringRef word = rest_.take_while(isNameByte);
  bool startsWord = rest_.size() == text_.size() || !isNameByte(rest_.begin()[-1]);
  // A number's suffix may follow.
  if (StringRef name = word.rtrim("fhiu"); startsWord && name.size() > 4 && name.ends_with("__"))
    return take(name.size(), Markup::Kind::Placeholder, name);
  rest_ = rest_.substr(word.size());
  return true;
}

/// At a line break: a word in capitals, where the next line has nothing else or an attribute
/// after it.
bool MarkupScanner::readCapitals() {
  StringRef line = rest_.starts_with("\n") ? rest_.drop_front().ltrim(" \t") : "";
  StringRef word = line.take_while(isNameByte);
  StringRef after = line.substr(word.size()).ltrim(" \t");
  bool standsApart = after.empty() || isLineEnd(after.front()) || after.front() == '@';
  if (word.size() < 3 || !llvm::isUpper(word.front()) || word.upper() != word || !standsApart)
    return false;
  rest_ = line;
  return take(word.size(), Markup::Kind::Placeholder, word);
}

/// As in `@binding(auto)`, by which several libraries are asked for a number. WGSL reserves the
/// word.
bool MarkupScanner::readAuto() {
  if (!rest_.starts_with("(auto)"))
    return false;
  rest_ = rest_.drop_front();
  StringRef word = rest_.take_while(isNameByte);
  return take(word.size(), Markup::Kind::Placeholder, word);
}

bool MarkupScanner::readPlaceholder() {
  auto read = [&](Delimiters tag) { return readName(tag); };
  if (llvm::any_of(placeholders, read))
    return true;
  if (mode_ != ScanMode::Lenient)
    return false;
  if (std::optional<StringRef> code = inside({"<%", "%>"}))
    return take(code->size() + 4, Markup::Kind::Placeholder, *code);
  return llvm::any_of(lenientPlaceholders, read) || readUnderscored() || readCapitals() ||
         readAuto();
}

} // namespace wgsld::templates
