// What leads up to a cursor. Code there is seldom complete, so its structure is read from the
// tokens, and only types and scopes from the tree.

#pragma once

#include "analysis/ide/words.h"

namespace wgsld {

/// A bracket or template list that is still open at the cursor.
struct OpenBracket {
  /// An index into the cursor's tokens, as are the others.
  size_t token = 0;
  /// The first token of the statement, declaration or member that the bracket belongs to.
  size_t statement = 0;
  /// The first token of the argument that the cursor is in.
  size_t argumentStart = 0;
  uint32_t argument = 0;
};

class Cursor {
public:
  Cursor(const Analysis &analysis, uint32_t offset);

  /// `EndOfText` for an index before the first token or after the last.
  TokenKind kindAt(size_t token) const;
  llvm::StringRef textAt(size_t token) const;
  TokenKind previous() const { return kindAt(tokens.size() - 1); }
  /// The first token from `token` on that is not part of an attribute.
  size_t skipAttributes(size_t token) const;

  /// The innermost node of that kind that begins at a token.
  std::optional<NodeRef> nodeStartingAt(size_t token, NodeKind kind) const;
  /// The node of one of those kinds that has a token between its first child and the others.
  std::optional<NodeRef> nodeWithOperator(size_t token, llvm::ArrayRef<NodeKind> kinds) const;

  /// The local declarations and parameters in scope, the innermost first.
  std::vector<NodeRef> visibleLocals() const;

  const Analysis &analysis;
  const Declaration &declaration;
  /// From the start of the declaration up to `word`.
  std::vector<Token> tokens;
  /// The innermost last.
  std::vector<OpenBracket> brackets;
  /// The first token of the statement, declaration or member that the cursor is in.
  size_t statement = 0;
  /// The part of a word that has been typed.
  Span word;
  bool isInComment = false;
  bool isInNumber = false;

private:
  void follow(size_t token);
  void closeThrough(TokenKind opener);
  /// At module scope, or anywhere in this declaration.
  bool isDeclared(Symbol name) const;
  bool opensTemplate(size_t token) const;
  bool isInside(TokenKind opener) const;
};

} // namespace wgsld
