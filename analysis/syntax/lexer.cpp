#include "analysis/syntax/lexer.h"

#include "analysis/base/guard.h"
#include "analysis/base/hole.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/UnicodeCharRanges.h"

#include <algorithm>
#include <array>
#include <climits>
#include <optional>
#include <string_view>

namespace wgsld {
namespace {

#include "identifier_ranges.inc"

/// What the lexer's quickest paths know about a byte.
struct Byte {
  /// A space, tab, line feed or carriage return.
  bool isBlank = false;
  /// An ASCII letter or underscore.
  bool beginsWord = false;
  /// After a punctuator's first byte, it may make that another token or a comment.
  bool mayExtendPunctuator = false;
  /// The token that it is alone, if any.
  TokenKind punctuator = TokenKind::EndOfText;
};

constexpr std::array<Byte, 256> bytes = [] {
  std::array<Byte, 256> table;
  for (unsigned c = 0; c < 128; ++c)
    table[c].beginsWord = c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  for (char blank : {' ', '\t', '\n', '\r'})
    table[blank].isBlank = true;
  for (char second : std::string_view("/*0123456789"))
    table[second].mayExtendPunctuator = true;
  auto add = [&](TokenKind kind, std::string_view spelling) {
    if (spelling.size() == 1)
      table[spelling[0]].punctuator = kind;
    else
      table[spelling[1]].mayExtendPunctuator = true;
  };
#define PUNCTUATOR(Name, Spelling) add(TokenKind::Name, Spelling);
#include "analysis/syntax/tokens.def"
  return table;
}();

const Byte &describe(char c) { return bytes[static_cast<uint8_t>(c)]; }

bool isAsciiWordCharacter(char c) { return describe(c).beginsWord || llvm::isDigit(c); }

/// Eight bytes, which the compiler compares all at once.
using Chunk = uint8_t __attribute__((vector_size(HashedWord::chunkSize)));

uint64_t readChunk(const char *first) { return llvm::support::endian::read64le(first); }

bool isPrintableAscii(uint64_t chunk) {
  return std::bit_cast<uint64_t>(std::bit_cast<Chunk>(chunk) - ' ' > '~' - ' ') == 0;
}

/// Sets the bits of each byte that is not an ASCII letter, digit or underscore.
uint64_t bytesOutsideWords(uint64_t chunk) {
  auto each = std::bit_cast<Chunk>(chunk);
  return ~std::bit_cast<uint64_t>(((each | 0x20) - 'a' < 26) | (each - '0' < 10) | (each == '_'));
}

/// Nothing if the word goes on beyond ASCII, or to within a chunk of the end.
std::optional<HashedWord> scanAsciiWord(const char *start, const char *endOfText) {
  uint64_t hash = 0;
  for (const char *at = start; endOfText - at >= ptrdiff_t{sizeof(Chunk)}; at += sizeof(Chunk)) {
    uint64_t chunk = readChunk(at);
    uint64_t outside = bytesOutsideWords(chunk);
    uint64_t beforeFirstOutside = (outside - 1) & ~outside;
    hash = HashedWord::extend(hash, chunk & beforeFirstOutside);
    if (outside == 0)
      continue;
    const char *end = at + std::countr_zero(outside) / CHAR_BIT;
    if (llvm::isASCII(*end))
      return HashedWord(llvm::StringRef(start, end - start), hash);
    break;
  }
  return std::nullopt;
}

void setStart(Token &token, uint32_t offset, uint32_t lineStart) {
  token.span.begin = offset;
  if (lineStart != 0)
    token.indent = std::min<uint32_t>(offset - lineStart, Token::notFirstOnLine - 1);
}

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
  static constexpr TokenKinds all([](TokenKind) { return true; });
  llvm::SmallVector<Token, 1> tokens;
  readUntil(all, tokens);
  return tokens.front();
}

void Lexer::readAll(llvm::SmallVectorImpl<Token> &tokens) {
  static constexpr TokenKinds end([](TokenKind kind) { return kind == TokenKind::EndOfText; });
  constexpr size_t usualBytesInToken = 5;
  tokens.reserve(tokens.size() + (text_.size() - position_) / usualBytesInToken);
  readUntil(end, tokens);
}

// Nine tokens in ten are ASCII words or single punctuators after plain blanks. This loop reads
// those without a call, and leaves the rest to `readAny`.
[[gnu::flatten]] void Lexer::readUntil(const TokenKinds &stops,
                                       llvm::SmallVectorImpl<Token> &tokens) {
  const char *text = text_.data();
  size_t size = text_.size();
  size_t at = position_;
  do {
    // Whether one space comes first is a guess that the processor would often get wrong.
    at += at < size && text[at] == ' ';
    uint32_t lineStart = 0;
    for (; at < size && describe(text[at]).isBlank; ++at)
      if (text[at] != ' ' && text[at] != '\t')
        lineStart = at + 1;
    Token &token = tokens.emplace_back();
    // The last byte is left to `readAny`, so that the one after `first` can always be read.
    const Byte &first = describe(at + 1 < size ? text[at] : '\0');
    if (first.beginsWord) {
      if (std::optional<HashedWord> scanned = scanAsciiWord(text + at, text + size)) {
        setStart(token, at, lineStart);
        at += scanned->text.size();
        token.span.end = at;
        SymbolTable::Entry word = symbols_.intern(*scanned);
        token.symbol = word.symbol;
        token.kind = word.kind;
        continue;
      }
    } else if (first.punctuator != TokenKind::EndOfText &&
               !describe(text[at + 1]).mayExtendPunctuator) {
      setStart(token, at, lineStart);
      token.span.end = ++at;
      token.kind = first.punctuator;
      continue;
    }
    position_ = at;
    readAny(token, lineStart);
    at = position_;
  } while (!stops.contains(tokens.back().kind));
  position_ = at;
}

[[gnu::noinline]] void Lexer::readAny(Token &token, uint32_t lineStart) {
  while (peek() == ' ' || peek() == '/' || !llvm::isPrint(peek())) {
    Trivia trivia = skipTrivia(token);
    if (trivia == Trivia::None)
      break;
    if (trivia == Trivia::Faulty)
      return;
    if (trivia == Trivia::LineBreak)
      lineStart = position_;
  }
  setStart(token, position_, lineStart);
  char first = peek();
  if (position_ >= text_.size())
    token.kind = TokenKind::EndOfText;
  else if (llvm::isDigit(first) || (first == '.' && llvm::isDigit(peek(1))))
    token.kind = lexNumber();
  else if (isAsciiWordCharacter(first) || !llvm::isASCII(first))
    token.kind = lexWord(token);
  else
    token.kind = lexPunctuator();
  bool isWordOrNumber =
      position_ > token.span.begin &&
      (isAsciiWordCharacter(text_[position_ - 1]) || token.kind == TokenKind::FloatLiteral);
  if (first == holeByte || (peek() == holeByte && isWordOrNumber))
    token.kind = lexHole(token);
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

/// Skips one comment, line break or stretch of blanks. If the trivia itself is faulty, `token` says
/// so.
Lexer::Trivia Lexer::skipTrivia(Token &token) {
  uint32_t start = position_;
  llvm::StringRef rest = text_.substr(start);
  if (skipWhile([](char c) { return c == ' ' || c == '\t'; }) > 0)
    return Trivia::Other;
  if (uint32_t length = lineBreakLength()) {
    position_ += length;
    return Trivia::LineBreak;
  }
  if (rest.starts_with("\u200E") || rest.starts_with("\u200F")) {
    position_ += 3; // The left-to-right and right-to-left marks.
    return Trivia::Other;
  }
  if (peek() == guardByte) {
    position_ = std::min(text_.find(guardByte, start + 1), text_.size() - 1) + 1;
    return Trivia::Other;
  }
  if (rest.starts_with("//")) {
    skipLineComment();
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

void Lexer::skipLineComment() {
  while (true) {
    while (position_ + sizeof(Chunk) <= text_.size() &&
           isPrintableAscii(readChunk(text_.data() + position_)))
      position_ += sizeof(Chunk);
    skipWhile(llvm::isPrint);
    if (position_ == text_.size() || lineBreakLength() > 0)
      return;
    ++position_;
  }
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
  SymbolTable::Entry word = symbols_.intern(text_.slice(start, position_));
  token.symbol = word.symbol;
  return word.kind;
}

/// Takes in all that is glued to a hole, as in `vec${n}f` or `${n}.5`.
[[gnu::noinline, gnu::cold]] TokenKind Lexer::lexHole(Token &token) {
  position_ = text_.find(holeByte, token.span.begin);
  while (skipWhile([](char c) { return c == holeByte; }) > 0) {
    llvm::StringRef glued = text_.substr(position_).take_while(isAsciiWordCharacter);
    // In `${header}fn`, the hole ends with a declaration.
    if (isKeyword(classifyWord(HashedWord(glued))) && text_[token.span.begin] == holeByte)
      break;
    if (glued.empty() && peek() == '.' && !describe(peek(1)).beginsWord && peek(1) != holeByte)
      ++position_;
    skipWhile(isAsciiWordCharacter);
  }
  token.symbol = symbols_.intern(text_.slice(token.span.begin, position_)).symbol;
  return TokenKind::Hole;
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
  char first = text_[position_++];
  switch (first) {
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
    return describe(first).punctuator == EndOfText ? InvalidCharacter : describe(first).punctuator;
  }
}

} // namespace wgsld
