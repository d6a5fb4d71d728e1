#pragma once

#include "analysis/syntax/lexer.h"

#include "llvm/ADT/SmallVector.h"

namespace wgsld {

/// The lexer's tokens after template discovery (WGSL § Template Lists).
///
/// Tokens are read on demand, a run at a time. A run ends at a token that no template list can
/// hold. Besides the specification's `;`, `{`, `:` and assignment we count `}`, `@` and keywords:
/// that changes no verdict, and makes each declaration independent of the text around it.
class TokenStream {
public:
  TokenStream(llvm::StringRef text, SymbolTable &symbols) : lexer_(text, symbols) {}

  Token peek(unsigned ahead = 0) {
    while (next_ + ahead >= tokens_.size())
      readRun();
    return tokens_[next_ + ahead];
  }

  Token advance() {
    Token token = peek();
    if (token.kind != TokenKind::EndOfText)
      ++next_;
    return token;
  }

  /// Consumes the first character of the next token, and leaves the second as a token of `rest`.
  void split(TokenKind rest);

  uint32_t reach() const { return lexer_.reach(); }

private:
  void readRun();

  Lexer lexer_;
  llvm::SmallVector<Token, 64> tokens_;
  size_t next_ = 0;
  TokenKind previous_ = TokenKind::EndOfText;
};

} // namespace wgsld
