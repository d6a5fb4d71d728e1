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
  TokenStream(llvm::StringRef text, SymbolTable &symbols) : lexer_(text, symbols) { appendRun(); }
  TokenStream(const TokenStream &) = delete;

  /// Always read already, since the parser looks at each token many times.
  const Token &next() const { return *next_; }

  Token peek(unsigned ahead) {
    while (ahead >= static_cast<size_t>(tokens_.end() - next_))
      readFurther();
    return next_[ahead];
  }

  void advance() {
    if (++next_ == tokens_.end())
      startAfresh();
  }

  /// Consumes the first character of the next token, and leaves the second as a token of `rest`.
  void split(TokenKind rest);

  uint32_t reach() const { return lexer_.reach(); }

private:
  void startAfresh();
  void readFurther();
  void appendRun();
  void discoverTemplates(Token &token);

  /// A `<` that may open a template list.
  struct Candidate {
    size_t token;
    unsigned depth;
  };

  Lexer lexer_;
  llvm::SmallVector<Token, 64> tokens_;
  Token *next_ = nullptr;
  /// Matters only while `tokens_` holds one run.
  TokenKind beforeFirst_ = TokenKind::EndOfText;
  llvm::SmallVector<Candidate, 8> candidates_;
  /// Of brackets. It is kept only while there are candidates, and only differences matter.
  unsigned depth_ = 0;
};

} // namespace wgsld
