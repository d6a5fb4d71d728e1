#include "analysis/syntax/lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/UnicodeCharRanges.h"

#include <algorithm>
#include <array>
#include <optional>

namespace wgsld {
namespace {

#include "identifier_ranges.inc"

constexpr std::array<bool, 256> asciiWordCharacters = [] {
  std::array<bool, 256> table{};
  for (unsigned c = 0; c < 128; ++c)
    table[c] = c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  return table;
}();

bool isAsciiWordCharacter(char c) { return asciiWordCharacters[static_cast<unsigned char>(c)]; }

bool isSpaceOrTab(char c) { return c == ' ' || c == '\t'; }

bool mayBeginOtherTrivia(char c) { return c == '/' || !llvm::isPrint(c); }

/// The length of the non-ASCII character that begins `text` if it may stand there in an identifier.
[[gnu::noinline]] uint32_t identifierCharacterLength(llvm::StringRef text, bool isFirst) {
  static const llvm::sys::UnicodeCharSet starts(identifierStart);
  static const llvm::sys::UnicodeCharSet continues(identifierContinue);
  const llvm::UTF8 *cursor = text.bytes_begin();
  llvm::UTF32 character = 0;
  if (llvm::convertUTF8Sequence(&cursor, text.bytes_end(), &character, llvm::strictConversion) !=
      llvm::conversionOK)
    return 0;
  return (isFirst ? starts : continues).contains(character) ? cursor - text.bytes_begin() : 0;
}

/// If it does, `token` takes the rest of the comment, so that none of that is read as code.
bool holdsNull(llvm::StringRef text, Span comment, Token &token) {
  size_t null = text.take_front(comment.end).find('\0', comment.begin);
  if (null == llvm::StringRef::npos)
    return false;
  token = {.kind = TokenKind::InvalidCharacter, .span = {static_cast<uint32_t>(null), comment.end}};
  return true;
}

} // namespace

[[gnu::flatten]] void Lexer::read(Token &token) {
  std::optional<uint32_t> lineStart;
  while (true) {
    skipWhile(isSpaceOrTab);
    if (accept('\n')) {
      lineStart = position_;
      continue;
    }
    Trivia trivia = mayBeginOtherTrivia(peek()) ? skipOtherTrivia(token) : Trivia::None;
    if (trivia == Trivia::None)
      break;
    if (trivia == Trivia::Faulty)
      return;
    if (trivia == Trivia::LineBreak)
      lineStart = position_;
  }
  if (lineStart)
    token.indent = std::min<uint32_t>(position_ - *lineStart, Token::notFirstOnLine - 1);
  token.span.begin = position_;
  token.kind = lexToken(token);
  token.span.end = position_;
}

bool Lexer::accept(char expected) {
  if (peek() != expected)
    return false;
  ++position_;
  return true;
}

template <typename Predicate>
uint32_t Lexer::skipWhile(Predicate belongs) {
  uint32_t end = position_;
  while (end < text_.size() && belongs(text_[end]))
    ++end;
  return end - std::exchange(position_, end);
}

uint32_t Lexer::lineBreakLength() const {
  char first = peek();
  if (first >= '\n' && first <= '\r')
    return 1;
  if (first == '\xC2' && peek(1) == '\x85')
    return 2;
  return first == '\xE2' && peek(1) == '\x80' && (peek(2) == '\xA8' || peek(2) == '\xA9') ? 3 : 0;
}

/// Skips one comment, or a blank that is rarer than a space, tab or line feed. If the trivia itself
/// is faulty, `token` says so.
[[gnu::noinline]] Lexer::Trivia Lexer::skipOtherTrivia(Token &token) {
  uint32_t start = position_;
  llvm::StringRef rest = text_.substr(start);
  if (uint32_t length = lineBreakLength()) {
    position_ += length;
    return Trivia::LineBreak;
  }
  if (rest.starts_with("\u200E") || rest.starts_with("\u200F")) {
    position_ += 3; // The left-to-right and right-to-left marks.
    return Trivia::Other;
  }
  if (rest.starts_with("//")) {
    while (skipWhile(llvm::isPrint), position_ < text_.size() && lineBreakLength() == 0)
      ++position_;
  } else if (!rest.starts_with("/*")) {
    return Trivia::None;
  } else if (!skipBlockComment()) {
    token = {.kind = TokenKind::UnterminatedComment, .span = {start, position_}};
    return Trivia::Faulty;
  }
  if (comments_ != nullptr)
    comments_->push_back({start, position_});
  return holdsNull(text_, {start, position_}, token) ? Trivia::Faulty : Trivia::Other;
}

bool Lexer::skipBlockComment() {
  unsigned depth = 0;
  while (position_ < text_.size()) {
    if (peek() == '/' && peek(1) == '*') {
      position_ += 2;
      ++depth;
    } else if (peek() == '*' && peek(1) == '/') {
      position_ += 2;
      if (--depth == 0)
        return true;
    } else {
      ++position_;
    }
  }
  return false;
}

TokenKind Lexer::lexToken(Token &token) {
  if (position_ >= text_.size())
    return TokenKind::EndOfText;
  char first = peek();
  if (llvm::isDigit(first) || (first == '.' && llvm::isDigit(peek(1))))
    return lexNumber();
  if (isAsciiWordCharacter(first) || !llvm::isASCII(first))
    return lexWord(token);
  return lexPunctuator();
}

TokenKind Lexer::lexWord(Token &token) {
  uint32_t start = position_;
  while (true) {
    skipWhile(isAsciiWordCharacter);
    if (llvm::isASCII(peek()))
      break;
    uint32_t length = identifierCharacterLength(text_.substr(position_), position_ == start);
    if (length == 0)
      break;
    position_ += length;
  }
  if (position_ == start) {
    position_ = std::min<size_t>(start + llvm::getNumBytesForUTF8(peek()), text_.size());
    return TokenKind::InvalidCharacter;
  }
  SymbolTable::Word word = symbols_.intern(text_.slice(start, position_));
  token.symbol = word.symbol;
  return word.kind;
}

TokenKind Lexer::lexNumber() {
  bool startsWithZero = peek() == '0';
  bool isHex = startsWithZero && llvm::toLower(peek(1)) == 'x';
  if (isHex)
    position_ += 2;
  auto isDigit = [isHex](char c) { return isHex ? llvm::isHexDigit(c) : llvm::isDigit(c); };

  uint32_t digits = skipWhile(isDigit);
  bool isFloat = accept('.');
  if (isFloat)
    digits += skipWhile(isDigit);
  bool isValid = digits > 0;

  bool hasExponent = llvm::toLower(peek()) == (isHex ? 'p' : 'e');
  if (hasExponent) {
    position_ += peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    isValid &= skipWhile(llvm::isDigit) > 0;
    isFloat = true;
  }
  // wgpu's 64-bit suffixes are `li`, `lu` and `lf`.
  if (peek() == 'l' && (peek(1) == 'f' || (!isFloat && (peek(1) == 'i' || peek(1) == 'u'))))
    ++position_;
  if ((!isHex || hasExponent) && (accept('f') || accept('h')))
    isFloat = true;
  else if (!isFloat && !accept('i'))
    accept('u');

  // No rule of the grammar lets a word follow a number, so the word belongs to the mistake.
  isValid &= skipWhile(isAsciiWordCharacter) == 0;
  if (!isValid || (!isFloat && !isHex && startsWithZero && digits > 1))
    return TokenKind::InvalidNumber;
  return isFloat ? TokenKind::FloatLiteral : TokenKind::IntLiteral;
}

TokenKind Lexer::lexPunctuator() {
  using enum TokenKind;
  auto orAssign = [&](TokenKind plain, TokenKind assign) { return accept('=') ? assign : plain; };
  switch (text_[position_++]) {
  case '(':
    return LeftParen;
  case ')':
    return RightParen;
  case '[':
    return LeftBracket;
  case ']':
    return RightBracket;
  case '{':
    return LeftBrace;
  case '}':
    return RightBrace;
  case ',':
    return Comma;
  case '.':
    return Dot;
  case ';':
    return Semicolon;
  case '@':
    return At;
  case '~':
    return Tilde;
  case ':':
    return accept(':') ? ColonColon : Colon;
  case '=':
    return orAssign(Equal, EqualEqual);
  case '!':
    return orAssign(Bang, BangEqual);
  case '*':
    return orAssign(Star, StarEqual);
  case '/':
    return orAssign(Slash, SlashEqual);
  case '%':
    return orAssign(Percent, PercentEqual);
  case '^':
    return orAssign(Caret, CaretEqual);
  case '&':
    return accept('&') ? AmpAmp : orAssign(Amp, AmpEqual);
  case '|':
    return accept('|') ? PipePipe : orAssign(Pipe, PipeEqual);
  case '+':
    return accept('+') ? PlusPlus : orAssign(Plus, PlusEqual);
  case '-':
    if (accept('>'))
      return Arrow;
    return accept('-') ? MinusMinus : orAssign(Minus, MinusEqual);
  case '<':
    return accept('<') ? orAssign(LessLess, LessLessEqual) : orAssign(Less, LessEqual);
  case '>':
    return accept('>') ? orAssign(GreaterGreater, GreaterGreaterEqual)
                       : orAssign(Greater, GreaterEqual);
  default:
    return InvalidCharacter;
  }
}

} // namespace wgsld
