#include "analysis/templates/markup.h"

#include "analysis/templates/markup_scanner.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::templates {

using llvm::StringRef;

namespace {

/// The bytes that markup or a comment can begin with. The scan leaps from one to the next.
StringRef firstBytesOfMarkup(ScanMode mode) {
  constexpr StringRef byMode[] = {"\xFA\xFB\xFC\xFD", "\xFA\xFB\xFC\xFD/#{$`",
                                  "\xFA\xFB\xFC\xFD/#{$`%@<_(\n"};
  return byMode[static_cast<size_t>(mode)];
}

bool isChoiceByte(char byte) { return firstBytesOfMarkup(ScanMode::Plain).contains(byte); }

} // namespace

std::vector<Markup> MarkupScanner::run() && {
  StringRef starts = firstBytesOfMarkup(mode_);
  while (!(rest_ = rest_.substr(rest_.find_first_of(starts))).empty())
    if (!readChoice() && !readComment() && !readDirective() && !readJinja() && !readMustache() &&
        !readPlaceholder())
      rest_ = rest_.drop_front();
  return std::move(found_);
}

Span MarkupScanner::spanOf(StringRef part) const {
  auto begin = static_cast<uint32_t>(part.begin() - text_.begin());
  return {begin, static_cast<uint32_t>(begin + part.size())};
}

/// Each branch of a host's choice counts as starting a line.
bool MarkupScanner::startsLine() const {
  StringRef before = text_.drop_back(rest_.size()).rtrim(" \t");
  return before.empty() || isLineEnd(before.back()) || isChoiceByte(before.back());
}

/// Up to the end of the line, or of a host's choice that began before it.
StringRef MarkupScanner::restOfLine() const {
  int choices = 0;
  return rest_.take_until([&](char byte) {
    choices +=
        (byte == choiceBegin[0] || byte == undecidableChoiceBegin[0]) - (byte == choiceEnd[0]);
    return isLineEnd(byte) || choices < 0 || (choices == 0 && byte == choiceElse[0]);
  });
}

/// What stands between a tag's delimiters. None if it does not start here, or does not end.
std::optional<StringRef> MarkupScanner::inside(Delimiters tag) {
  if (!rest_.starts_with(tag.open))
    return std::nullopt;
  size_t begin = spanOf(rest_).begin + tag.open.size();
  // It is remembered, so that many tags that are never closed take linear time.
  size_t &end = nextClosers_[tag.close];
  if (end < begin)
    end = text_.find(tag.close, begin);
  return end - begin > longestTag ? std::nullopt : std::optional(text_.slice(begin, end));
}

bool MarkupScanner::take(size_t length, Markup::Kind kind, StringRef argument,
                         Markup::Syntax syntax) {
  found_.push_back({kind, spanOf(rest_.take_front(length)), spanOf(argument), syntax});
  rest_ = rest_.substr(length);
  return true;
}

bool MarkupScanner::readChoice() {
  constexpr std::pair<StringRef, Markup::Kind> parts[] = {
      {choiceBegin, Markup::Kind::If},
      {undecidableChoiceBegin, Markup::Kind::Undecidable},
      {choiceElse, Markup::Kind::Else},
      {choiceEnd, Markup::Kind::EndIf}};
  for (auto [byte, kind] : parts)
    if (rest_.starts_with(byte))
      return take(1, kind, rest_.take_front(), Markup::Syntax::Choice);
  return false;
}

/// A host's choices are made within comments too.
void MarkupScanner::skipComment(size_t length) {
  size_t left = rest_.size() - std::min(length, rest_.size());
  while (rest_.size() > left)
    if (!readChoice())
      rest_ = rest_.drop_front();
}

bool MarkupScanner::readComment() {
  if (readIncludeComment())
    return true;
  if (rest_.starts_with("//"))
    skipComment(rest_.take_until(isLineEnd).size());
  else if (rest_.starts_with("/*"))
    skipComment(std::min(rest_.find("*/", 2), rest_.size()) + 2);
  else
    return false;
  return true;
}

/// As in `//!include light.wgsl noise.wgsl`.
bool MarkupScanner::readIncludeComment() {
  if (!rest_.starts_with(includeComment) || !startsLine())
    return false;
  StringRef names = restOfLine().substr(includeComment.size()).trim();
  if (names.empty())
    return false;
  while (!names.empty()) {
    StringRef name = names.take_until(llvm::isSpace);
    take(name.end() - rest_.begin(), Markup::Kind::Include, name.trim("\"<>"));
    names = names.substr(name.size()).ltrim();
  }
  return true;
}

std::vector<Markup> scanMarkup(StringRef text, ScanMode mode) {
  return MarkupScanner(text, mode).run();
}

MarkupSigns findMarkupSigns(StringRef text) {
  MarkupSigns signs;
  // This is asked at each keystroke, and a search for a few bytes is far quicker than a scan.
  auto holds = [&](std::string_view start) {
    return std::string_view(text).find(start) != std::string_view::npos;
  };
  if (llvm::none_of(markupOpeners, holds) && !holds(includeComment))
    return signs;
  for (const Markup &markup : scanMarkup(text, ScanMode::Template)) {
    bool isDirective = text[markup.span.begin] == '#' && markup.kind != Markup::Kind::Include &&
                       markup.kind != Markup::Kind::Use;
    (isDirective ? signs.hasDirective : signs.hasTemplate) = true;
  }
  return signs;
}

} // namespace wgsld::templates
