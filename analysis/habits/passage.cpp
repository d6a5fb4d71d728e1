#include "analysis/habits/passage.h"

#include "analysis/base/lines.h"
#include "analysis/syntax/token_stream.h"

namespace wgsld::habits {
namespace {

constexpr TokenKind openers[] = {TokenKind::LeftParen, TokenKind::LeftBracket,
                                 TokenKind::TemplateOpen};
constexpr TokenKind closers[] = {TokenKind::RightParen, TokenKind::RightBracket,
                                 TokenKind::TemplateClose};

} // namespace

Passage::Passage(llvm::StringRef moduleText, Span declaration, NodeKind kind, SymbolTable &symbols,
                 IsDeclared isDeclared)
    : text(moduleText), kind(kind), isDeclared(std::move(isDeclared)) {
  for (TokenStream stream(textOf(declaration), symbols); stream.next().kind != TokenKind::EndOfText;
       stream.advance()) {
    Token &token = tokens_.emplace_back(stream.next());
    token.span = token.span.shiftedBy(declaration.begin);
  }
  pairBrackets();
}

void Passage::pairBrackets() {
  llvm::SmallVector<uint32_t> open;
  for (uint32_t index = 0; index < size(); ++index) {
    partners_.push_back(index);
    if (isAnyOf(index, openers))
      open.push_back(index);
    else if (isAnyOf(index, closers) && !open.empty())
      std::swap(partners_[index], partners_[open.pop_back_val()]);
    else if (isAnyOf(index, {TokenKind::LeftBrace, TokenKind::RightBrace}))
      open.clear();
  }
}

std::optional<size_t> Passage::tokenAt(uint32_t offset) const {
  auto found =
      llvm::partition_point(tokens_, [&](const Token &token) { return token.span.begin < offset; });
  if (found == tokens_.end() || found->span.begin != offset)
    return std::nullopt;
  return found - tokens_.begin();
}

llvm::StringRef Passage::indentationAt(size_t index) const {
  llvm::StringRef line = textOf(lineAt(text, (*this)[index].span.begin));
  return line.take_front(line.find_first_not_of(" \t"));
}

bool Passage::hasComment(TokenRange range) const {
  return textOf(range).contains("//") || textOf(range).contains("/*");
}

std::optional<size_t> Passage::partnerOf(size_t bracket) const {
  if (bracket >= size() || partners_[bracket] == bracket)
    return std::nullopt;
  return partners_[bracket];
}

bool Passage::endsStatement(size_t index) const {
  using enum TokenKind;
  return isAnyOf(index, {Semicolon, LeftBrace, RightBrace, EndOfText});
}

size_t Passage::skipForward(size_t index, Stop stopsAt) const {
  while (!endsStatement(index) && !isAnyOf(index, closers) && !(stopsAt && stopsAt(index)))
    index = partners_[index] + 1;
  return index;
}

size_t Passage::skipBackward(size_t index, Stop stopsAt) const {
  while (!endsStatement(index - 1) && !isAnyOf(index - 1, openers) &&
         !(stopsAt && stopsAt(index - 1)))
    index = partners_[index - 1];
  return index;
}

llvm::SmallVector<TokenRange> Passage::argumentsIn(size_t open) const {
  llvm::SmallVector<TokenRange> arguments;
  size_t close = partnerOf(open).value_or(open);
  for (size_t begin = open + 1; begin < close;) {
    size_t end =
        skipForward(begin, [&](size_t index) { return kindAt(index) == TokenKind::Comma; });
    arguments.push_back({begin, end});
    begin = end + 1;
  }
  return arguments;
}

bool Passage::mayHaveEffects(TokenRange range) const {
  for (size_t index = range.begin; index < range.end; ++index) {
    bool isCall = isWord(index) && kindAt(index + 1) == TokenKind::LeftParen;
    if (isCall && (textAt(index).starts_with("atomic") || isDeclared(textAt(index))))
      return true;
  }
  return false;
}

} // namespace wgsld::habits
