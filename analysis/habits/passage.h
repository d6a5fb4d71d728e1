// The tokens of one declaration. A habit seldom parses, so it is recognised in these, not in a
// tree.

#pragma once

#include "analysis/base/diagnostic.h"
#include "analysis/syntax/symbol_table.h"
#include "analysis/syntax/tree.h"

#include <functional>

namespace wgsld::habits {

/// Some tokens in a row, by index. `end` is past the last.
struct TokenRange {
  bool empty() const { return begin >= end; }

  size_t begin = 0;
  size_t end = 0;
};

class Passage {
public:
  /// Whether the module or this declaration declares a name.
  using IsDeclared = std::function<bool(llvm::StringRef)>;

  /// All spans are in the module's text.
  Passage(llvm::StringRef moduleText, Span declaration, NodeKind kind, SymbolTable &symbols,
          IsDeclared isDeclared);

  size_t size() const { return tokens_.size(); }
  /// The token that begins at an offset.
  std::optional<size_t> tokenAt(uint32_t offset) const;
  /// An `EndOfText` for an index before the first token or after the last.
  Token operator[](size_t index) const { return index < size() ? tokens_[index] : Token(); }
  TokenKind kindAt(size_t index) const { return (*this)[index].kind; }
  bool isAnyOf(size_t index, llvm::ArrayRef<TokenKind> kinds) const {
    return llvm::is_contained(kinds, kindAt(index));
  }
  bool isWord(size_t index) const {
    return isAnyOf(index, {TokenKind::Identifier, TokenKind::ReservedWord});
  }

  Span spanOf(TokenRange range) const {
    return (*this)[range.begin].span.through((*this)[range.end - 1].span);
  }
  llvm::StringRef textOf(Span span) const { return text.slice(span.begin, span.end); }
  llvm::StringRef textOf(TokenRange range) const { return textOf(spanOf(range)); }
  llvm::StringRef textAt(size_t index) const { return textOf((*this)[index].span); }
  /// The blanks that begin the line of a token.
  llvm::StringRef indentationAt(size_t index) const;
  /// A fix that moves tokens about would lose one.
  bool hasComment(TokenRange range) const;

  /// The other end of a `(…)`, `[…]` or `<…>`.
  std::optional<size_t> partnerOf(size_t bracket) const;
  using Stop = llvm::function_ref<bool(size_t)>;
  // These step over brackets, and also stop at `;`, at a brace and at a bracket that is open.
  /// The first token from `index` on at which to stop.
  size_t skipForward(size_t index, Stop stopsAt = nullptr) const;
  /// The token after the last one before `index` at which to stop.
  size_t skipBackward(size_t index, Stop stopsAt = nullptr) const;
  /// What the commas divide between a bracket and its partner.
  llvm::SmallVector<TokenRange> argumentsIn(size_t open) const;
  /// Whether evaluating the tokens twice, or needlessly, could show.
  bool mayHaveEffects(TokenRange range) const;

  llvm::StringRef text;
  NodeKind kind;
  IsDeclared isDeclared;

private:
  void pairBrackets();
  bool endsStatement(size_t index) const;

  std::vector<Token> tokens_;
  /// By token. A token without a partner has its own index.
  std::vector<uint32_t> partners_;
};

} // namespace wgsld::habits
