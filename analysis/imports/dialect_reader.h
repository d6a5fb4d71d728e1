// What the readers of the two dialects share. They work on tokens, since branches need not parse.

#pragma once

#include "analysis/imports/dialect_file.h"
#include "analysis/syntax/lexer.h"

namespace wgsld::imports {

void readWesl(DialectFile &file);
void readNagaOil(DialectFile &file);

class DialectReader {
protected:
  explicit DialectReader(DialectFile &file);

  /// Past the end, the last token, which is `EndOfText`.
  const Token &token(size_t index) const { return tokens_[std::min(index, tokens_.size() - 1)]; }
  TokenKind kindAt(size_t index) const { return token(index).kind; }
  llvm::StringRef textAt(size_t index) const {
    return {file_.text.data() + token(index).span.begin, token(index).span.size()};
  }
  bool isWordAt(size_t index) const {
    return kindAt(index) == TokenKind::Identifier || kindAt(index) == TokenKind::ReservedWord;
  }
  bool accept(TokenKind kind);
  void skipTo(uint32_t offset);
  void fail(Span span, std::string message);

  uint32_t currentBranch() const {
    return openBranches_.empty() ? Branch::none : openBranches_.back();
  }
  void openBranch(Span opener, Span body, std::vector<ConditionStep> condition, uint32_t previous);

  /// Reads a path or collection that ends before the token `end`. Returns false after an error.
  bool readImportTree(Path prefix, size_t end, unsigned depth = 0);
  /// Takes one token of WGSL, or a whole path.
  void readCode() {
    followFunctions(next_);
    if (isWordAt(next_++))
      readName(next_ - 1);
  }
  void followFunctions(size_t index);
  /// At a `#`: `#{NAME}` or `#NAME` in naga_oil, and `##NAME##`, which Bevy's Rust code fills in.
  void readPlaceholder();
  std::optional<WrittenName> takePathWord(size_t end);

  DialectFile &file_;

  llvm::SmallVector<Token, 0> tokens_;
  size_t next_ = 0;
  llvm::SmallVector<uint32_t> openBranches_;

private:
  void readName(size_t first);
  bool checkWeslWord(const Path &before, WrittenName word);
  bool checkWeslList(bool beginsElement);
  bool readImportList(const Path &prefix, size_t end, unsigned depth);
  bool finishImport(Path path, size_t end);

  /// A `const` or `var` is taken to be local from a `fn` until its braces close. Branches may leave
  /// those unbalanced, so a `}` that starts its line closes them all.
  bool isInFunction_ = false;
  int openBraces_ = 0;
};

} // namespace wgsld::imports
