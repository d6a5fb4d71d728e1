#pragma once

#include "analysis/base/id.h"
#include "analysis/base/span.h"

#include "llvm/ADT/StringRef.h"

namespace wgsld {

using Symbol = Id<struct SymbolTag>;

enum class TokenKind : uint8_t {
  EndOfText,
  Identifier,
  ReservedWord,
  IntLiteral,
  FloatLiteral,
  /// A `<` or `>` that template discovery has paired.
  TemplateOpen,
  TemplateClose,
  InvalidCharacter,
  InvalidNumber,
  UnterminatedComment,
#define KEYWORD(Name, Spelling) Name,
#define PUNCTUATOR(Name, Spelling) Name,
#include "analysis/syntax/tokens.def"
};

struct Token {
  static constexpr uint16_t notFirstOnLine = UINT16_MAX;

  TokenKind kind = TokenKind::EndOfText;
  /// How far the token is from the start of its line, if it is the first there. Only recovery from
  /// errors reads this.
  uint16_t indent = notFirstOnLine;
  Span span;
  /// Set for words.
  Symbol symbol;

  bool startsLine() const { return indent != notFirstOnLine; }
};

/// Empty for kinds without a fixed spelling.
llvm::StringRef spelling(TokenKind kind);

constexpr bool isKeyword(TokenKind kind) {
  return kind >= TokenKind::Alias && kind <= TokenKind::While;
}

/// A keyword's own kind, `ReservedWord` or `Identifier`.
TokenKind classifyWord(llvm::StringRef word);

} // namespace wgsld
