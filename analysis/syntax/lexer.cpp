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

/// The length of the non-ASCII character that begins `text` if it may stand there in an identifier.
uint32_t identifierCharacterLength(llvm::StringRef text, bool isFirst) {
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

Token Lexer::next() {
  Token token;
  if (skipTrivia(token)) {
    token.span.begin = position_;
    token.kind = lexToken(token);
    token.span.end = position_;
  }
  return token;
}

bool Lexer::accept(char expected) {
  if (peek() != expected)
    return false;
  ++position_;
  return true;
}

uint32_t Lexer::skipWhile(bool (*belongs)(char)) {
  uint32_t start = position_;
  while (belongs(peek()))
    ++position_;
  return position_ - start;
}

uint32_t Lexer::lineBreakLength() const {
  char first = peek();
  if (first >= '\n' && first <= '\r')
    return 1;
  if (first == '\xC2' && peek(1) == '\x85')
    return 2;
  return first == '\xE2' && peek(1) == '\x80' && (peek(2) == '\xA8' || peek(2) == '\xA9') ? 3 : 0;
}

/// Returns false if the trivia itself is faulty, which `token` then says.
bool Lexer::skipTrivia(Token &token) {
  std::optional<uint32_t> lineStart;
  while (true) {
    char first = peek();
    uint32_t start = position_;
    if (first == ' ' || first == '\t') {
      ++position_;
    } else if (uint32_t length = lineBreakLength()) {
      position_ += length;
      lineStart = position_;
    } else if (first == '/' && peek(1) == '/') {
      while (position_ < text_.size() && lineBreakLength() == 0)
        ++position_;
      noteComment(start);
      if (holdsNull(text_, {start, position_}, token))
        return false;
    } else if (first == '/' && peek(1) == '*') {
      if (!skipBlockComment()) {
        token = {.kind = TokenKind::UnterminatedComment, .span = {start, position_}};
        return false;
      }
      noteComment(start);
      if (holdsNull(text_, {start, position_}, token))
        return false;
    } else if (first == '\xE2' && peek(1) == '\x80' && (peek(2) == '\x8E' || peek(2) == '\x8F')) {
      position_ += 3; // The left-to-right and right-to-left marks.
    } else {
      if (lineStart)
        token.indent = std::min<uint32_t>(position_ - *lineStart, Token::notFirstOnLine - 1);
      return true;
    }
  }
}

void Lexer::noteComment(uint32_t start) {
  if (comments_ != nullptr)
    comments_->push_back({start, position_});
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
  auto isDigit = isHex ? llvm::isHexDigit : llvm::isDigit;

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
