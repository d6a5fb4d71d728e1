#pragma once

#include "analysis/syntax/symbol_table.h"
#include "analysis/syntax/token.h"

namespace wgsld {

/// Cuts text into tokens and skips blankspace and comments. It never fails: bad text becomes a
/// token of one of the invalid kinds.
class Lexer {
public:
  Lexer(llvm::StringRef text, SymbolTable &symbols) : text_(text), symbols_(symbols) {}

  /// Fills a blank token where it will stay. Copying one whose fields were just stored stalls the
  /// processor.
  void read(Token &token);
  Token next() {
    Token token;
    read(token);
    return token;
  }

  /// Gives back the end of the last token, as when `>>` closes a template list.
  void resumeAt(uint32_t offset) { position_ = offset; }

  /// From now on, adds each comment that it skips.
  void collectComments(std::vector<Span> &comments) { comments_ = &comments; }

  /// No byte at or after this offset has influenced a token so far.
  uint32_t reach() const { return position_ + longestLookahead; }

private:
  enum class Trivia : uint8_t { None, LineBreak, Other, Faulty };

  static constexpr uint32_t longestLookahead = 4;

  char peek(uint32_t ahead = 0) const {
    return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
  }
  bool accept(char expected);
  template <typename Predicate>
  uint32_t skipWhile(Predicate belongs);

  Trivia skipOtherTrivia(Token &token);
  bool skipBlockComment();

  uint32_t lineBreakLength() const;
  TokenKind lexToken(Token &token);
  TokenKind lexWord(Token &token);
  TokenKind lexNumber();
  TokenKind lexPunctuator();

  llvm::StringRef text_;
  SymbolTable &symbols_;
  uint32_t position_ = 0;
  std::vector<Span> *comments_ = nullptr;
};

} // namespace wgsld
