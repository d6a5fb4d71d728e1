// The formatter sees a text as pieces, which it keeps, and the gaps between them, which it
// rewrites.

#pragma once

#include "analysis/syntax/symbol_table.h"

#include <vector>

namespace wgsld {

/// A token or a comment.
struct Piece {
  enum class Kind : uint8_t { Token, LineComment, BlockComment };

  bool isComment() const { return kind != Kind::Token; }
  bool is(TokenKind expected) const { return !isComment() && token == expected; }

  Kind kind = Kind::Token;
  TokenKind token = TokenKind::EndOfText;
  /// As written, but at most two: a blank line.
  uint8_t lineBreaksBefore = 0;
  /// In columns.
  uint32_t width = 0;
  Span span;
};

/// Appends the pieces of a declaration, and of the comments before it. A trailing comma counts as
/// part of its gap, unless it follows a comment. What follows the last declaration ends in an
/// `EndOfText` piece. Returns false if a comment is never closed.
bool appendPieces(llvm::StringRef text, Span declaration, SymbolTable &symbols,
                  std::vector<Piece> &pieces);

} // namespace wgsld
