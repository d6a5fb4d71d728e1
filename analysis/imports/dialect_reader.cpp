#include "analysis/imports/dialect_reader.h"

#include "analysis/imports/file_tokens.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::imports {

using llvm::StringRef;

namespace {

/// The slashes of `"embedded://a.wgsl"` start no comment. Empty if there are none such.
std::string maskSchemes(StringRef text) {
  std::string masked;
  for (size_t at = text.find("://"); at != StringRef::npos; at = text.find("://", at + 1)) {
    size_t start = at;
    while (start > 0 && (llvm::isAlnum(text[start - 1]) || text[start - 1] == '_'))
      --start;
    if (!text.take_front(start).ends_with("\""))
      continue;
    if (masked.empty())
      masked = text;
    masked.replace(at, 3, ":..");
  }
  return masked;
}

} // namespace

DialectReader::DialectReader(DialectFile &file) : file_(file) {
  std::string masked = file.dialect != Dialect::Wesl ? maskSchemes(file.text) : "";
  tokens_ = tokensOf(masked.empty() ? file.text : StringRef(masked));
}

bool DialectReader::accept(TokenKind kind) {
  bool isThere = kindAt(next_) == kind;
  next_ += isThere;
  return isThere;
}

void DialectReader::skipTo(uint32_t offset) {
  while (kindAt(next_) != TokenKind::EndOfText && token(next_).span.begin < offset)
    ++next_;
}

void DialectReader::fail(Span span, std::string message) {
  constexpr size_t mostErrors = 100;
  if (file_.errors.size() < mostErrors)
    file_.errors.push_back(
        {.kind = DiagnosticKind::Syntax, .span = span, .message = std::move(message)});
}

void DialectReader::openBranch(Span opener, Span body, std::vector<ConditionStep> condition,
                               uint32_t previous) {
  file_.branches.push_back({body, std::move(condition), currentBranch(), previous, opener});
  openBranches_.push_back(file_.branches.size() - 1);
}

std::optional<WrittenName> DialectReader::takePathWord(size_t end) {
  Span span = token(next_).span;
  if (next_ < end && file_.dialect != Dialect::Wesl && textAt(next_).starts_with("\"")) {
    size_t close = file_.text.find_first_of("\"\r\n", span.begin + 1);
    span.end = std::min(close, file_.text.size() - 1) + 1;
  } else if (next_ >= end || (!isWordAt(next_) && !isKeyword(kindAt(next_)))) {
    fail(token(std::min(next_, end - 1)).span, "expected a name in this import");
    return std::nullopt;
  }
  skipTo(span.end);
  return WrittenName{file_.text.slice(span.begin, span.end), span};
}

bool DialectReader::checkWeslWord(const Path &before, WrittenName word) {
  bool followsOnlySuper =
      llvm::all_of(before, [](const WrittenName &each) { return each.text == "super"; });
  if (word.text == "as")
    fail(word.span, "expected a name in this import");
  else if ((word.text == "super" && !followsOnlySuper) ||
           (word.text == "package" && !before.empty()))
    fail(word.span, format("`{0}` can only begin a path", word.text));
  else
    return true;
  return false;
}

/// From just after the `{`.
bool DialectReader::readImportList(const Path &prefix, size_t end, unsigned depth) {
  for (; !accept(TokenKind::RightBrace); accept(TokenKind::Comma))
    if (!readImportTree(prefix, end, depth + 1))
      return false;
  return true;
}

/// From just after the `{`. naga_oil allows both `{}` and `{{a}}`, but WESL neither.
bool DialectReader::checkWeslList(bool beginsElement) {
  bool isEmpty = kindAt(next_) == TokenKind::RightBrace;
  if (!isEmpty && !beginsElement)
    return true;
  fail(token(isEmpty ? next_ : next_ - 1).span, "expected a name in this import");
  return false;
}

/// Reads any `as name` after a whole path.
bool DialectReader::finishImport(Path path, size_t end) {
  WrittenName last = path.back();
  if (file_.dialect == Dialect::Wesl && (last.text == "super" || last.text == "package")) {
    fail(last.span, format("expected `::` and a name after `{0}`", last.text));
    return false;
  }
  std::optional<WrittenName> name = last;
  if (next_ < end && textAt(next_) == "as") {
    ++next_;
    name = takePathWord(end);
  }
  if (name)
    file_.imports.push_back({std::move(path), *name, currentBranch()});
  return name.has_value();
}

bool DialectReader::readImportTree(Path prefix, size_t end, unsigned depth) {
  constexpr unsigned longestPath = 64;
  bool isWesl = file_.dialect == Dialect::Wesl;
  size_t givenWords = prefix.size();
  do {
    if (prefix.size() + depth > longestPath) {
      fail(token(next_).span, "this import is longer than the limit of 64 names");
      return false;
    }
    if (next_ < end && accept(TokenKind::LeftBrace)) {
      bool beginsElement = depth > 0 && prefix.size() == givenWords;
      return (!isWesl || checkWeslList(beginsElement)) && readImportList(prefix, end, depth);
    }
    std::optional<WrittenName> word = takePathWord(end);
    if (!word || (isWesl && !checkWeslWord(prefix, *word)))
      return false;
    prefix.push_back(*word);
  } while (next_ < end && accept(TokenKind::ColonColon));
  return finishImport(std::move(prefix), end);
}

void DialectReader::readPlaceholder() {
  uint32_t begin = token(next_).span.begin;
  StringRef rest = file_.text.substr(begin);
  StringRef closer = rest.consume_front("#{") ? "}" : rest.consume_front("##") ? "##" : "";
  rest.consume_front("#");
  StringRef name = rest.take_while([](char byte) { return llvm::isAlnum(byte) || byte == '_'; });
  rest = rest.substr(name.size());
  bool isDirective = closer.empty() && token(next_).startsLine() && name.upper() != name;
  // Anything else is left for the checker to report.
  if (name.empty() || !rest.consume_front(closer) || isDirective ||
      (file_.dialect == Dialect::Wesl && closer != "##")) {
    ++next_;
    return;
  }
  file_.placeholders.push_back(
      {name, {begin, static_cast<uint32_t>(file_.text.size() - rest.size())}});
  skipTo(file_.placeholders.back().span.end);
}

void DialectReader::followFunctions(size_t index) {
  if (kindAt(index) == TokenKind::Fn) {
    isInFunction_ = true;
    openBraces_ = 0;
  } else if (kindAt(index) == TokenKind::LeftBrace) {
    ++openBraces_;
  } else if (kindAt(index) == TokenKind::RightBrace) {
    isInFunction_ &= --openBraces_ > 0 && token(index).indent != 0;
  }
}

void DialectReader::readName(size_t first) {
  using enum TokenKind;
  auto continuesPath = [&] { return kindAt(next_) == ColonColon && isWordAt(next_ + 1); };
  if (continuesPath()) {
    Path &path = file_.paths.emplace_back(Path{{textAt(first), token(first).span}});
    for (; continuesPath(); next_ += 2)
      path.push_back({textAt(next_ + 1), token(next_ + 1).span});
    return;
  }

  TokenKind before = kindAt(first - 1);
  // As in `var<uniform> name` and `var<storage, read> name`.
  if (before == Greater && first > 3 && (kindAt(first - 4) == Var || kindAt(first - 6) == Var))
    before = Var;
  bool followsKeyword = llvm::is_contained({Fn, Struct, Alias, Override, Const, Var, Let}, before);
  if (followsKeyword || kindAt(next_) == Colon)
    file_.declared[textAt(first)].push_back(
        {token(first).span, currentBranch(),
         followsKeyword && before != Let && (before == Fn || before == Struct || !isInFunction_)});
}

} // namespace wgsld::imports
