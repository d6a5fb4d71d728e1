#include "analysis/syntax/parser.h"

#include "analysis/base/hole.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

namespace wgsld {

void Parser::failTooNested(Nested::Kind kind) {
  bool isSyntax = kind == Nested::Syntax;
  fail(DiagnosticKind::LimitExceeded, peek().span,
       format("{0} are nested deeper than the limit of {1}",
              isSyntax ? "brackets and operators" : "statements", Nested::limitOf(kind)),
       isSyntax ? "" : "each statement, block and `else if` counts as one level");
}

void Parser::failExpecting(TokenKind kind, llvm::StringRef context) {
  if (!failing_)
    failExpecting(format("`{0}` {1}", spelling(kind), context));
}

void Parser::splitMinusMinus() {
  previous_ = peek();
  previous_.kind = TokenKind::Minus;
  --previous_.span.end;
  tokens_.split(TokenKind::Minus);
}

static std::vector<GuardChange> findGuardMarks(llvm::StringRef text) {
  std::vector<GuardChange> changes;
  for (size_t begin = text.find(guardByte); begin != llvm::StringRef::npos;) {
    size_t end = std::min(text.find(guardByte, begin + 1), text.size());
    Guard guard(text.slice(begin + 1, end));
    if (changes.empty() ? !guard.isAlways() : guard != changes.back().guard)
      changes.push_back({static_cast<uint32_t>(begin), std::move(guard)});
    begin = text.find(guardByte, end + 1);
  }
  return changes;
}

bool Parser::isBareHole(const Token &token) const {
  return token.kind == TokenKind::Hole &&
         source(token.span).find_first_not_of(holeByte) == llvm::StringRef::npos;
}

bool Parser::atGap() {
  using enum TokenKind;
  if (!at(Hole))
    return false;
  Token next = peek(1);
  if (next.kind == LeftParen)
    return next.startsLine();
  return !spelling(next.kind).ends_with("=") &&
         !llvm::is_contained({LeftBracket, Dot, Colon, TemplateOpen, PlusPlus, MinusMinus},
                             next.kind);
}

void Parser::addGapToBody() {
  Mark start = mark();
  accept(TokenKind::Hole);
  finish(NodeKind::Gap, start);
  tree_.hasGapInBody = true;
}

bool Parser::mayBeMendedByHole(DiagnosticKind kind) const {
  bool isNearHole =
      constructHasHole_ || previous_.kind == TokenKind::Hole || peek().kind == TokenKind::Hole;
  return isNearHole && kind != DiagnosticKind::ReservedWord &&
         kind != DiagnosticKind::LimitExceeded;
}

Tree Parser::takeTree() {
  bool endsInSkipped = lastNode().kind == NodeKind::Skipped;
  tree_.root = NodeId(nodes_.size() - 1 - (endsInSkipped ? lastNode().size : 0));
  tree_.nodes.append(nodes_);
  tree_.length = lastNode().kind == NodeKind::Absent ? text_.size() : previous_.span.end;
  tree_.reach = tokens_.reach();
  tree_.guards = findGuardMarks(text_.take_front(tree_.length));
  return std::move(tree_);
}

void Parser::report(DiagnosticKind kind, Span span, std::string message, std::string help,
                    std::optional<Fix> fix) {
  bool isRepeat = hasErrors() && tree_.errors.back().span == span;
  if (!failing_ && !isRepeat && !mayBeMendedByHole(kind) &&
      tree_.errors.size() <= limits::diagnostics)
    tree_.errors.push_back(
        {kind, Severity::Error, span, std::move(message), {}, std::move(help), std::move(fix)});
}

void Parser::reportReservedWord(Token word) {
  if (!reportedWords_.insert(word.symbol).second)
    return;
  llvm::StringRef text = source(word.span);
  report(DiagnosticKind::ReservedWord, word.span,
         text.starts_with("__") ? "a name cannot begin with two underscores"
                                : format("`{0}` is a reserved word, so it cannot be a name", text));
}

void Parser::fail(DiagnosticKind kind, Span span, std::string message, std::string help,
                  std::optional<Fix> fix) {
  report(kind, span, std::move(message), std::move(help), std::move(fix));
  failing_ = true;
}

static std::string describeCharacter(llvm::StringRef bytes) {
  const llvm::UTF8 *cursor = bytes.bytes_begin();
  constexpr llvm::UTF32 replacement = 0xFFFD;
  llvm::UTF32 character = replacement;
  llvm::convertUTF8Sequence(&cursor, bytes.bytes_end(), &character, llvm::strictConversion);
  std::string number = format("U+{0:X-4}", character);
  if (character == 0xFEFF)
    return format("a byte-order mark ({0})", number);
  if (character == 0xA0)
    return format("a no-break space ({0})", number);
  if (character == replacement || character == '`' ||
      !llvm::sys::unicode::isPrintable(static_cast<int>(character)))
    return format("the character {0}", number);
  return character < 0x80 ? format("`{0}`", bytes) : format("`{0}` ({1})", bytes, number);
}

static const char *helpForCharacter(llvm::StringRef character) {
  if (character == "#")
    return "WGSL has no preprocessor";
  if (character == "?")
    return "WGSL has no conditional operator; use `select(if_false, if_true, condition)`";
  return character == "\"" || character == "'" ? "WGSL has no strings" : "";
}

bool Parser::reportInvalidToken(Token token) {
  llvm::StringRef text = source(token.span);
  auto firstBytes = [&](uint32_t count) { return Span{0, count}.shiftedBy(token.span.begin); };
  switch (token.kind) {
  case TokenKind::InvalidCharacter:
    fail(DiagnosticKind::InvalidCharacter, text.front() == '\0' ? firstBytes(1) : token.span,
         format("{0} is not allowed here", describeCharacter(text)), helpForCharacter(text));
    return true;
  case TokenKind::InvalidNumber:
    fail(DiagnosticKind::InvalidLiteral, token.span, format("`{0}` is not a number", excerpt(text)),
         text.size() > 1 && text[0] == '0' && llvm::isDigit(text[1])
             ? "an integer cannot begin with `0`"
             : "an integer may end in `i` or `u`, and a float in `f` or `h`");
    return true;
  case TokenKind::UnterminatedComment:
    fail(DiagnosticKind::Syntax, firstBytes(2), "this comment is never closed",
         "block comments nest, so each `/*` inside needs its own `*/`");
    return true;
  default:
    return false;
  }
}

void Parser::failExpecting(llvm::StringRef what, std::string help) {
  Token found = peek();
  if (failing_ || reportInvalidToken(found))
    return;
  // What is missing at the end of a line is shown there, not on the next line.
  bool isAtLineEnd = found.startsLine() || found.kind == TokenKind::EndOfText;
  if (isAtLineEnd && !previous_.span.empty())
    fail(DiagnosticKind::Syntax, previous_.span, format("expected {0}", what), std::move(help));
  else
    fail(DiagnosticKind::Syntax, found.span,
         format("expected {0}, but found `{1}`", what, excerpt(source(found.span))),
         std::move(help));
}

unsigned Parser::tokensOfAttributes() {
  using enum TokenKind;
  unsigned ahead = 0;
  while (peek(ahead).kind == At && peek(ahead + 1).kind == Identifier) {
    ahead += 2;
    for (unsigned depth = 0; depth > 0 || peek(ahead).kind == LeftParen; ++ahead) {
      TokenKind kind = peek(ahead).kind;
      if (kind == EndOfText || kind == At || kind == Semicolon || kind == LeftBrace ||
          kind == RightBrace || (isKeyword(kind) && kind != True && kind != False))
        break;
      depth += (kind == LeftParen) - (kind == RightParen);
    }
  }
  return ahead;
}

bool Parser::atModuleScopeDeclaration() {
  using enum TokenKind;
  Token first = peek();
  if (first.kind == EndOfText || first.span.begin >= bodyLimit)
    return true;
  // Most statements begin with a name, and no declaration does.
  if (first.kind == Identifier || first.span.begin < attributesScannedTo_)
    return false;

  unsigned ahead = tokensOfAttributes();
  TokenKind keyword = peek(ahead).kind;
  // Indented, the others are more likely misplaced than a sign of a missing `}`.
  bool isOutdented = first.indent <= declarationIndent;
  bool isDeclaration =
      keyword == Fn ||
      (isOutdented && (keyword == Struct || keyword == Alias || keyword == Override));
  if (isDeclaration && peek(ahead + 1).kind == Identifier)
    return true;
  attributesScannedTo_ = peek(ahead).span.begin;
  return false;
}

/// Keeps `name.member.member` for the sake of hover and definition.
void Parser::salvageName() {
  Mark start = mark();
  takeLeaf(NodeKind::Identifier);
  for (unsigned depth = 0; depth < limits::syntaxNesting && peek().kind == TokenKind::Dot &&
                           peek(1).kind == TokenKind::Identifier;
       ++depth) {
    advance();
    parseName(*this, "");
    finish(NodeKind::MemberAccess, start);
  }
}

void Parser::recover(Mark start, llvm::function_ref<bool(Token)> isSafe) {
  failing_ = false;
  Mark skipped = mark();
  while (!atModuleScopeDeclaration() && !isSafe(peek())) {
    bool isContextDependent = previous_.kind == TokenKind::Dot || previous_.kind == TokenKind::At;
    if (peek().kind == TokenKind::Identifier && !isContextDependent)
      salvageName();
    else if (isBareHole(peek()))
      addGapToBody();
    else
      advance();
  }
  if (nodes_.size() > skipped.node)
    finish(NodeKind::Skipped, skipped);
  markDamaged({start.offset, std::max(start.offset, previous_.span.end)});
}

void Parser::markDamaged(Span span) {
  while (!tree_.damage.empty() && tree_.damage.back().end >= span.begin) {
    span.begin = std::min(span.begin, tree_.damage.back().begin);
    span.end = std::max(span.end, tree_.damage.back().end);
    tree_.damage.pop_back();
  }
  tree_.damage.push_back(span);
}

} // namespace wgsld
