#include "analysis/syntax/parser.h"

namespace wgsld {
namespace {

using enum TokenKind;
using Mark = Parser::Mark;

/// WGSL does not order all of these. Where it does not, naga has the order of C.
enum class Precedence : uint8_t {
  None,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Ordering,
  Shift,
  Sum,
  Product
};

Precedence precedenceOf(TokenKind kind) {
  switch (kind) {
  case PipePipe:
    return Precedence::Or;
  case AmpAmp:
    return Precedence::And;
  case Pipe:
    return Precedence::BitOr;
  case Caret:
    return Precedence::BitXor;
  case Amp:
    return Precedence::BitAnd;
  case EqualEqual:
  case BangEqual:
    return Precedence::Equality;
  case Less:
  case LessEqual:
  case Greater:
  case GreaterEqual:
    return Precedence::Ordering;
  case LessLess:
  case GreaterGreater:
    return Precedence::Shift;
  case Plus:
  case Minus:
  case MinusMinus:
    return Precedence::Sum;
  case Star:
  case Slash:
  case Percent:
    return Precedence::Product;
  default:
    return Precedence::None;
  }
}

/// WGSL's precedence is partial (§ Operator Precedence and Associativity): says whether a use of
/// `inner` may be an operand of `outer` without parentheses.
bool mayContain(TokenKind outer, TokenKind inner) {
  switch (precedenceOf(outer)) {
  case Precedence::Or:
  case Precedence::And:
    return inner == outer || precedenceOf(inner) >= Precedence::Equality;
  case Precedence::BitOr:
  case Precedence::BitXor:
  case Precedence::BitAnd:
    return inner == outer;
  case Precedence::Equality:
  case Precedence::Ordering:
    return precedenceOf(inner) > Precedence::Ordering;
  case Precedence::Shift:
    return false;
  default:
    return true;
  }
}

[[gnu::cold]] void reportMixed(Parser &parser, TokenKind outer, Span at, const Node &operand) {
  parser.report(DiagnosticKind::AmbiguousPrecedence, at,
                outer == operand.op
                    ? format("`{0}` cannot be chained without parentheses", spelling(outer))
                    : format("`{0}` and `{1}` cannot be mixed without parentheses",
                             spelling(operand.op), spelling(outer)),
                format("if `{0}` goes first, write `({1})`", spelling(operand.op),
                       excerpt(parser.source(operand.span))),
                TextEdit{operand.span, format("({0})", parser.source(operand.span))});
}

/// Returns whether operators are mixed in the operands or around them. Parsing goes on, since naga
/// accepts that, but one expression gets one error.
bool checkMixing(Parser &parser, const Token &op, const Node &left, const Node &right) {
  auto isMixed = [](const Node &operand) {
    return operand.kind == NodeKind::Binary && operand.damaged;
  };
  if (isMixed(left) || isMixed(right))
    return true;
  for (const Node *operand : {&left, &right}) {
    if (operand->kind == NodeKind::Binary && !mayContain(op.kind, operand->op)) {
      reportMixed(parser, op.kind, op.span, *operand);
      return true;
    }
  }
  return false;
}

[[gnu::cold]] void failTooDeep(Parser &parser) {
  parser.fail(
      DiagnosticKind::LimitExceeded, parser.previous().span,
      format("this expression is deeper than the limit of {0} operations", limits::expressionDepth),
      "give a part of it a name with `let` or `const`");
}

[[gnu::always_inline]] inline Height finishOperation(Parser &parser, NodeKind kind, Mark start,
                                                     Height height, TokenKind op = EndOfText) {
  if (height > limits::expressionDepth)
    failTooDeep(parser);
  parser.finish(kind, start, op);
  return height;
}

/// A reserved word is reported, and then serves as the name it was meant to be.
[[gnu::always_inline]] inline Height parseIdentifier(Parser &parser) {
  Mark start = parser.mark();
  TokenKind op = parser.notePossibleHole();
  const Token &name = parser.advance();
  Symbol symbol = name.symbol;
  if (name.kind == ReservedWord) {
    parser.reportReservedWord(name);
    parser.markDamaged(name.span);
  }
  Height height = parser.at(TemplateOpen) ? parseArguments(parser) : 0;
  if (height > limits::expressionDepth)
    failTooDeep(parser);
  parser.finish(NodeKind::Identifier, start, op).symbol = symbol;
  return height;
}

Height parseParenthesized(Parser &parser, Height (*parseInside)(Parser &)) {
  Mark start = parser.mark();
  Parser::Nested nested(parser);
  parser.accept(LeftParen);
  Height height = parseInside(parser);
  parser.expect(RightParen, "to close the parenthesis");
  return finishOperation(parser, NodeKind::Paren, start, height);
}

[[gnu::always_inline]] inline Height parsePrimary(Parser &parser, Mark start) {
  switch (parser.current()) {
  case IntLiteral:
  case FloatLiteral:
  case True:
  case False:
    parser.finish(NodeKind::Literal, start, parser.advance().kind);
    return 0;
  case LeftParen:
    return parseParenthesized(parser, parseExpression);
  case Identifier:
  case Hole:
  case ReservedWord: {
    Height name = parseIdentifier(parser);
    return parser.at(LeftParen) ? finishOperation(parser, NodeKind::Call, start,
                                                  std::max(name + 1, parseArguments(parser)))
                                : name;
  }
  default:
    parser.failExpecting("an expression", parser.at(Plus) ? "WGSL has no unary `+`" : "");
    parser.placeholder(NodeKind::Invalid);
    return 0;
  }
}

[[gnu::always_inline]] inline Height parsePostfixes(Parser &parser, Mark start, Height height) {
  while (true) {
    if (parser.accept(Dot)) {
      parseName(parser, "a member name after `.`");
      height = finishOperation(parser, NodeKind::MemberAccess, start, height + 1);
    } else if (parser.at(LeftBracket)) {
      Parser::Nested nested(parser);
      parser.accept(LeftBracket);
      height = std::max(height, parseExpression(parser));
      parser.expect(RightBracket, "after the index");
      height = finishOperation(parser, NodeKind::Index, start, height + 1);
    } else {
      return height;
    }
  }
}

/// Consumes an operator. Within an expression, `--` is two minus signs.
const Token &takeOperator(Parser &parser) {
  if (parser.at(MinusMinus))
    parser.splitMinusMinus();
  else
    parser.advance();
  return parser.previous();
}

Height parseUnary(Parser &parser) {
  Mark start = parser.mark();
  switch (parser.current()) {
  case Minus:
  case MinusMinus:
  case Bang:
  case Tilde:
  case Star:
  case Amp: {
    TokenKind op = takeOperator(parser).kind;
    Parser::Nested nested(parser);
    return finishOperation(parser, NodeKind::Unary, start, parseUnary(parser) + 1, op);
  }
  default:
    return parsePostfixes(parser, start, parsePrimary(parser, start));
  }
}

Height parseBinary(Parser &parser, Precedence looserThanThis) {
  Mark start = parser.mark();
  Height height = parseUnary(parser);
  while (precedenceOf(parser.current()) > looserThanThis) {
    Token op = takeOperator(parser);
    Node left = parser.lastNode();
    height = std::max(height, parseBinary(parser, precedenceOf(op.kind)));
    bool isMixed = checkMixing(parser, op, left, parser.lastNode());
    height = finishOperation(parser, NodeKind::Binary, start, height + 1, op.kind);
    parser.lastNode().damaged = isMixed;
  }
  return height;
}

} // namespace

Height parseExpression(Parser &parser) {
  Height height = parseBinary(parser, Precedence::None);
  if (parser.at(PlusPlus))
    parser.fail(DiagnosticKind::Syntax, parser.peek().span,
                "`++` is a statement, so it cannot be part of an expression");
  return height;
}

Height parseAssignmentTarget(Parser &parser) {
  Mark start = parser.mark();
  if (parser.at(Star) || parser.at(Amp)) {
    TokenKind op = parser.advance().kind;
    Parser::Nested nested(parser);
    return finishOperation(parser, NodeKind::Unary, start, parseAssignmentTarget(parser) + 1, op);
  }
  return parsePostfixes(parser, start,
                        parser.at(LeftParen) ? parseParenthesized(parser, parseAssignmentTarget)
                                             : parsePrimary(parser, start));
}

void parseType(Parser &parser) {
  if (!parser.at(Identifier) && !parser.at(ReservedWord) && !parser.at(Hole)) {
    parser.failExpecting("a type");
    parser.placeholder(NodeKind::Invalid);
    return;
  }
  parseIdentifier(parser);
  if (parser.at(Less))
    parser.fail(DiagnosticKind::Syntax, parser.peek().span, "this `<` has no matching `>`");
}

Height parseArguments(Parser &parser) {
  Height height = 0;
  bool isTemplate = parser.at(TemplateOpen);
  TokenKind close = isTemplate ? TemplateClose : RightParen;
  Parser::Nested nested(parser);
  parser.accept(isTemplate ? TemplateOpen : LeftParen);
  if (isTemplate || !parser.at(close)) {
    do
      height = std::max(height, parseExpression(parser) + 1);
    while (parser.accept(Comma) && !parser.at(close));
  }
  if (!parser.accept(close))
    parser.failExpecting(isTemplate ? "`,` or `>` after the template argument"
                                    : "`,` or `)` after the argument");
  return height;
}

} // namespace wgsld
