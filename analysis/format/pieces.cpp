#include "analysis/format/pieces.h"

#include "analysis/syntax/token_stream.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Unicode.h"

namespace wgsld {
namespace {

using enum TokenKind;

/// The length of the line break that begins `text`, if one does (§ Blankspace and Line Breaks).
size_t lineBreakLength(llvm::StringRef text) {
  for (llvm::StringRef lineBreak : {"\r\n", "\n", "\v", "\f", "\r", "\u0085", "\u2028", "\u2029"})
    if (text.starts_with(lineBreak))
      return lineBreak.size();
  return 0;
}

llvm::StringRef takeLineComment(llvm::StringRef text) {
  size_t length = 0;
  while (length < text.size() && lineBreakLength(text.substr(length)) == 0)
    ++length;
  return text.take_front(length).rtrim(" \t");
}

llvm::StringRef takeBlockComment(llvm::StringRef text) {
  llvm::StringRef rest = text.drop_front(2);
  for (unsigned depth = 1; depth > 0 && !rest.empty();) {
    if (rest.consume_front("/*"))
      ++depth;
    else if (rest.consume_front("*/"))
      --depth;
    else
      rest = rest.drop_front();
  }
  return text.drop_back(rest.size());
}

bool endsList(TokenKind kind) {
  return llvm::is_contained({RightParen, TemplateClose, RightBrace, Semicolon, Colon, LeftBrace},
                            kind);
}

class Scanner {
public:
  Scanner(llvm::StringRef text, uint32_t position, std::vector<Piece> &pieces)
      : text_(text), position_(position), pieces_(pieces) {}

  void addCommentsBefore(uint32_t end) {
    while (position_ < end) {
      llvm::StringRef rest = text_.slice(position_, end);
      if (rest.starts_with("//")) {
        add(Piece::Kind::LineComment, takeLineComment(rest).size());
      } else if (rest.starts_with("/*")) {
        add(Piece::Kind::BlockComment, takeBlockComment(rest).size());
      } else if (size_t length = lineBreakLength(rest)) {
        position_ += length;
        lineBreaks_ += lineBreaks_ < 2;
      } else {
        ++position_;
      }
    }
  }

  void addToken(Token token) {
    if (endsList(token.kind))
      dropTrailingComma();
    add(Piece::Kind::Token, token.span.size()).token = token.kind;
  }

private:
  Piece &add(Piece::Kind kind, uint32_t length) {
    int columns = llvm::sys::unicode::columnWidthUTF8(text_.substr(position_, length));
    Span span{position_, position_ + length};
    position_ = span.end;
    return pieces_.emplace_back(Piece{.kind = kind,
                                      .lineBreaksBefore = std::exchange(lineBreaks_, 0),
                                      .width = columns < 0 ? length : columns,
                                      .span = span});
  }

  void dropTrailingComma() {
    size_t end = pieces_.size();
    while (end > 0 && pieces_[end - 1].isComment())
      --end;
    if (end > 1 && pieces_[end - 1].is(Comma) && !pieces_[end - 2].isComment())
      pieces_.erase(pieces_.begin() + static_cast<ptrdiff_t>(end - 1));
  }

  llvm::StringRef text_;
  uint32_t position_;
  uint8_t lineBreaks_ = 0;
  std::vector<Piece> &pieces_;
};

} // namespace

bool appendPieces(llvm::StringRef text, Span declaration, SymbolTable &symbols,
                  std::vector<Piece> &pieces) {
  Scanner scanner(text, declaration.begin, pieces);
  TokenStream tokens(text.slice(declaration.begin, declaration.end), symbols);
  for (bool isFirst = true;; isFirst = false, tokens.advance()) {
    Token token = tokens.next();
    if (token.kind == UnterminatedComment)
      return false;
    if (token.kind == EndOfText && !isFirst)
      return true;
    scanner.addCommentsBefore(declaration.begin + token.span.begin);
    scanner.addToken(token);
  }
}

} // namespace wgsld
