#include "analysis/syntax/parser.h"

namespace wgsld {
namespace {

using enum TokenKind;
using Mark = Parser::Mark;

enum class Precedence : uint8_t { None, Logical, Bitwise, Comparison, Shift, Sum, Product };

Precedence precedenceOf(TokenKind kind) {
  switch (kind) {
  case AmpAmp:
  case PipePipe:
    return Precedence::Logical;
  case Amp:
  case Pipe:
  case Caret:
    return Precedence::Bitwise;
  case Less:
  case LessEqual:
  case Greater:
  case GreaterEqual:
  case EqualEqual:
  case BangEqual:
    return Precedence::Comparison;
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
  case Precedence::Logical:
    return inner == outer || precedenceOf(inner) >= Precedence::Comparison;
  case Precedence::Bitwise:
    return inner == outer;
  case Precedence::Comparison:
    return precedenceOf(inner) > Precedence::Comparison;
  case Precedence::Shift:
    return false;
  default:
    return true;
  }
}

void requireParenthesesIfMixed(Parser &parser, TokenKind outer, Span at, const Node &operand) {
  if (operand.kind != NodeKind::Binary || mayContain(outer, operand.op))
    return;
  parser.fail(DiagnosticKind::AmbiguousPrecedence, at,
              outer == operand.op
                  ? format("`{0}` cannot be chained without parentheses", spelling(outer))
                  : format("`{0}` and `{1}` cannot be mixed without parentheses",
                           spelling(operand.op), spelling(outer)),
              format("if `{0}` goes first, write `({1})`", spelling(operand.op),
                     excerpt(parser.source(operand.span))),
              TextEdit{operand.span, format("({0})", parser.source(operand.span))});
}

/// A reserved word is reported, and then serves as the name it was meant to be.
void parseIdentifier(Parser &parser) {
  Mark start = parser.mark();
  bool isReserved = parser.at(ReservedWord);
  parseName(parser, "a name");
  Symbol name = parser.lastNode().symbol;
  parser.discard(start);
  if (isReserved)
    parser.markDamaged(parser.previous().span);
  if (parser.at(TemplateOpen))
    parseArguments(parser);
  parser.finishExpression(NodeKind::Identifier, start).symbol = name;
}

void parseParenthesized(Parser &parser, void (*parseInside)(Parser &)) {
  Mark start = parser.mark();
  Parser::Nested nested(parser);
  parser.accept(LeftParen);
  parseInside(parser);
  parser.expect(RightParen, "to close the parenthesis");
  parser.finishExpression(NodeKind::Paren, start);
}

void parsePrimary(Parser &parser) {
  Mark start = parser.mark();
  switch (parser.current()) {
  case IntLiteral:
  case FloatLiteral:
  case True:
  case False:
    parser.finish(NodeKind::Literal, start, parser.advance().kind);
    return;
  case LeftParen:
    parseParenthesized(parser, parseExpression);
    return;
  case Identifier:
  case ReservedWord:
    parseIdentifier(parser);
    if (parser.at(LeftParen)) {
      parseArguments(parser);
      parser.finishExpression(NodeKind::Call, start);
    }
    return;
  default:
    parser.failExpecting("an expression", parser.at(Plus) ? "WGSL has no unary `+`" : "");
    parser.placeholder(NodeKind::Invalid);
  }
}

void parsePostfixes(Parser &parser, Mark start) {
  while (true) {
    if (parser.accept(Dot)) {
      parseName(parser, "a member name after `.`");
      parser.finishExpression(NodeKind::MemberAccess, start);
    } else if (parser.at(LeftBracket)) {
      Parser::Nested nested(parser);
      parser.accept(LeftBracket);
      parseExpression(parser);
      parser.expect(RightBracket, "after the index");
      parser.finishExpression(NodeKind::Index, start);
    } else {
      return;
    }
  }
}

/// Consumes an operator. Within an expression, `--` is two minus signs.
Token takeOperator(Parser &parser) {
  if (!parser.at(MinusMinus))
    return parser.advance();
  parser.splitMinusMinus();
  return parser.previous();
}

void parseUnary(Parser &parser) {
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
    parseUnary(parser);
    parser.finishExpression(NodeKind::Unary, start, op);
    return;
  }
  default:
    parsePrimary(parser);
    parsePostfixes(parser, start);
  }
}

void parseBinary(Parser &parser, Precedence looserThanThis) {
  Mark start = parser.mark();
  parseUnary(parser);
  while (precedenceOf(parser.current()) > looserThanThis) {
    Token op = takeOperator(parser);
    Node left = parser.lastNode();
    parseBinary(parser, precedenceOf(op.kind));
    requireParenthesesIfMixed(parser, op.kind, op.span, left);
    requireParenthesesIfMixed(parser, op.kind, op.span, parser.lastNode());
    parser.finishExpression(NodeKind::Binary, start, op.kind);
  }
}

} // namespace

void parseExpression(Parser &parser) {
  parseBinary(parser, Precedence::None);
  if (parser.at(PlusPlus))
    parser.fail(DiagnosticKind::Syntax, parser.peek().span,
                "`++` is a statement, so it cannot be part of an expression");
}

void parseAssignmentTarget(Parser &parser) {
  Mark start = parser.mark();
  if (parser.at(Star) || parser.at(Amp)) {
    TokenKind op = parser.advance().kind;
    Parser::Nested nested(parser);
    parseAssignmentTarget(parser);
    parser.finishExpression(NodeKind::Unary, start, op);
    return;
  }
  if (parser.at(LeftParen))
    parseParenthesized(parser, parseAssignmentTarget);
  else
    parsePrimary(parser);
  parsePostfixes(parser, start);
}

void parseType(Parser &parser) {
  if (!parser.at(Identifier) && !parser.at(ReservedWord)) {
    parser.failExpecting("a type");
    parser.placeholder(NodeKind::Invalid);
    return;
  }
  parseIdentifier(parser);
  if (parser.at(Less))
    parser.fail(DiagnosticKind::Syntax, parser.peek().span, "this `<` has no matching `>`");
}

void parseArguments(Parser &parser) {
  bool isTemplate = parser.at(TemplateOpen);
  TokenKind close = isTemplate ? TemplateClose : RightParen;
  Parser::Nested nested(parser);
  parser.accept(isTemplate ? TemplateOpen : LeftParen);
  if (isTemplate || !parser.at(close)) {
    do
      parseExpression(parser);
    while (parser.accept(Comma) && !parser.at(close));
  }
  if (!parser.accept(close))
    parser.failExpecting(isTemplate ? "`,` or `>` after the template argument"
                                    : "`,` or `)` after the argument");
}

} // namespace wgsld
