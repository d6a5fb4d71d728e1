#include "analysis/base/differences.h"
#include "analysis/syntax/parse.h"
#include "analysis/syntax/parser.h"

namespace wgsld {
namespace {

using enum TokenKind;
using Mark = Parser::Mark;

bool beginsDeclaration(TokenKind kind) {
  switch (kind) {
  case At:
  case Alias:
  case Const:
  case ConstAssert:
  case DiagnosticWord:
  case Enable:
  case Fn:
  case Let:
  case Override:
  case Requires:
  case Struct:
  case Var:
    return true;
  default:
    return false;
  }
}

/// Skips to the next declaration, and at least one token in all.
void recoverFromDeclaration(Parser &parser, Mark start) {
  bool hasMetBrace = false;
  parser.recover(start, [&](Token next) {
    hasMetBrace |= next.kind == LeftBrace || next.kind == RightBrace;
    Token last = parser.previous();
    if (last.span.end <= start.offset || !beginsDeclaration(next.kind))
      return false;
    if (last.kind == Hole)
      return !hasMetBrace;
    if (next.startsLine())
      return next.indent <= parser.declarationIndent && (next.kind != Let || !hasMetBrace);
    return !hasMetBrace && last.kind == Semicolon;
  });
}

void parseNameList(Parser &parser, TokenKind end, llvm::StringRef what) {
  do
    parseName(parser, what);
  while (parser.accept(Comma) && !parser.at(end));
}

/// `(severity, rule)` or `(severity, vendor.rule)`.
void parseDiagnosticControl(Parser &parser) {
  parser.expect(LeftParen, "after `diagnostic`");
  parseName(parser, "a severity");
  parser.expect(Comma, "after the severity");
  parseName(parser, "the name of a rule");
  if (parser.accept(Dot))
    parseName(parser, "the name of a rule");
  parser.accept(Comma);
  parser.expect(RightParen, "after the rule");
}

/// Whether some token ahead is a `var` that needs an address space unless it is in a function.
bool isLocalVariable(Parser &parser, unsigned ahead) {
  if (parser.peek(ahead).kind != Var || parser.peek(ahead + 1).kind != Identifier)
    return false;
  llvm::StringRef type = parser.source(parser.peek(ahead + 3).span);
  return parser.peek(ahead + 2).kind == Equal ||
         llvm::any_of(std::array{"vec", "mat", "f32", "i32", "u32", "bool"},
                      [&](const char *start) { return type.starts_with(start); });
}

/// A hole before something that takes attributes may hold some.
bool atAttribute(Parser &parser) {
  return parser.at(At) ||
         (parser.at(Hole) &&
          llvm::is_contained({At, Identifier, ReservedWord, Hole, Fn, Var, Override},
                             parser.peek(1).kind) &&
          !isLocalVariable(parser, 1));
}

void parseAttribute(Parser &parser) {
  Mark start = parser.mark();
  if (parser.accept(Hole)) {
    parser.gapsAmongAttributes += parser.isBareHole(parser.previous());
    parser.finish(NodeKind::Attribute, start);
    return;
  }
  parser.accept(At);
  Token name = parser.peek();
  // wgpu has made attributes of some reserved words.
  bool isWgpus = parser.at(ReservedWord) &&
                 findWordRow(WordKind::Attribute, parser.source(name.span)) != nullptr;
  if (parser.at(DiagnosticWord) || parser.at(Const) || isWgpus)
    parser.takeLeaf(NodeKind::Name);
  else
    parseName(parser, "the name of an attribute after `@`");

  llvm::StringRef text = parser.source(name.span);
  bool hasParentheses = parser.at(LeftParen);
  if (name.kind == DiagnosticWord) {
    parseDiagnosticControl(parser);
  } else if ((text == "builtin" || text == "interpolate") && parser.accept(LeftParen)) {
    parseNameList(parser, RightParen, "a name");
    parser.expect(RightParen, "to close the attribute");
  } else if (hasParentheses) {
    parseArguments(parser);
  }
  parser.finish(NodeKind::Attribute, start, hasParentheses ? LeftParen : EndOfText);
}

/// Parses a member or parameter.
void parseTypedName(Parser &parser, NodeKind kind) {
  Mark start = parser.mark();
  parseAttributes(parser);
  parser.beginConstruct();
  parseName(parser, kind == NodeKind::Member ? "a member" : "a parameter");
  if (parser.at(Identifier) && !parser.peek().startsLine())
    parser.failExpecting("`:` after the name", "WGSL puts the name first: `name: type`");
  parser.expect(Colon, "and a type after the name");
  parseType(parser);
  parser.finish(kind, start).damaged = parser.failing();
}

/// Parses members or parameters up to `close`. Returns false if one may have been lost.
bool parseTypedNames(Parser &parser, NodeKind kind, TokenKind close) {
  auto atEnd = [&](Token next) {
    return next.kind == close || next.kind == LeftBrace || next.kind == RightBrace ||
           next.kind == Arrow || (next.startsLine() && isKeyword(next.kind));
  };
  const char *noun = kind == NodeKind::Member ? "member" : "parameter";
  bool isIntact = !parser.failing();
  // Where the closing bracket is missing, the next declaration keeps its attributes.
  auto atDeclaration = [&] {
    if (parser.peek().kind == Identifier)
      return parser.atModuleScopeDeclaration();
    unsigned ahead = parser.tokensOfAttributes();
    return parser.atModuleScopeDeclaration() ||
           (parser.peek(ahead).kind == Var && parser.peek(ahead + 1).kind != Colon &&
            parser.peek().indent <= parser.declarationIndent);
  };
  while (!parser.failing() && !atEnd(parser.peek()) && !atDeclaration()) {
    if (parser.atGap() && !atAttribute(parser)) {
      parser.advance();
      parser.accept(Comma);
      ++parser.gapsAmongAttributes;
      continue;
    }
    Mark start = parser.mark();
    parseTypedName(parser, kind);
    if (parser.accept(Comma) || (!parser.failing() && atEnd(parser.peek())))
      continue;
    if (parser.at(Semicolon)) {
      if (!parser.hasErrors())
        parser.report(DiagnosticKind::Syntax, parser.peek().span,
                      format("{0}s are separated by `,`, not `;`", noun));
      parser.advance();
    } else if (!parser.failing() && (parser.peek().startsLine() || parser.at(Hole))) {
      if (parser.at(Hole) && !parser.peek().startsLine())
        isIntact = false;
      if (!atDeclaration())
        parser.report(DiagnosticKind::Syntax, parser.previous().span,
                      format("expected `,` after the {0}", noun), "",
                      Fix::certainInsertion(parser.previous().span.end, ","));
    } else {
      parser.failExpecting(format("`,` or `{0}` after the {1}", spelling(close), noun));
      parser.recover(start, [&](Token next) {
        Token last = parser.previous();
        bool isNextPart =
            last.span.end > start.offset && (next.kind == At || next.kind == Identifier) &&
            (next.startsLine() || (last.kind == Comma && parser.peek(1).kind == Colon));
        bool isInner = next.kind == RightParen && parser.peek(1).kind != LeftBrace &&
                       parser.peek(1).kind != Arrow;
        return isNextPart || (atEnd(next) && !isInner);
      });
      isIntact = false;
    }
  }
  return isIntact;
}

/// From after the `{`, at which `members` is.
void parseMembers(Parser &parser, Mark start, Mark members) {
  unsigned earlierGaps = parser.gapsAmongAttributes;
  bool isIntact = parseTypedNames(parser, NodeKind::Member, RightBrace);
  if (isIntact && parser.at(RightBrace) && parser.previous().kind == LeftBrace) {
    parser.report(DiagnosticKind::Syntax, parser.peek().span, "a struct needs at least one member");
    isIntact = false;
  }
  parser.expect(RightBrace, "to close the struct");
  parser.finish(NodeKind::List, members).damaged = parser.gapsAmongAttributes > earlierGaps;
  parser.finish(NodeKind::Struct, start).damaged = !isIntact || parser.failing();
}

void parseStruct(Parser &parser, Mark start) {
  parser.advance();
  parseName(parser, "the struct's name");
  Mark members = parser.mark();
  parser.expect(LeftBrace, "to begin the members");
  parseMembers(parser, start, members);
}

/// Whether a `var` without an address space comes next that could stand at module scope.
bool atHandleVariable(Parser &parser) {
  Token type = parser.peek(3);
  llvm::StringRef name = parser.source(type.span);
  return parser.peek(2).kind == Colon &&
         (type.kind == Hole || name.starts_with("texture_") || name.starts_with("sampler") ||
          name == "acceleration_structure");
}

/// Whether what follows a function's `}` can only be more of its statements.
bool atLeftoverStatement(Parser &parser) {
  Token next = parser.peek();
  if (parser.failing() || next.kind == EndOfText || next.kind == Semicolon || next.kind == Hole)
    return false;
  bool isIndented = next.startsLine() && next.indent > parser.declarationIndent;
  if (next.kind == Var)
    return isIndented && parser.peek(1).kind == Identifier && !atHandleVariable(parser);
  return next.kind == RightBrace || next.kind == Else ||
         (isIndented && (next.kind == Let || !beginsDeclaration(next.kind)));
}

/// A gap in a body may close the blocks that seem open, and open those that seem closed once too
/// often.
void settleBracesByGap(Parser &parser) {
  if (std::exchange(parser.hasUnclosedBrace, false))
    parser.openModule();
  if (atLeftoverStatement(parser))
    recoverFromDeclaration(parser, parser.mark());
}

void parseFunction(Parser &parser, Mark start) {
  parser.advance();
  parseName(parser, "the function's name");
  Mark parameters = parser.mark();
  parser.expect(LeftParen, "to begin the parameters");
  unsigned earlierGaps = parser.gapsAmongAttributes;
  bool isIntact = parseTypedNames(parser, NodeKind::Parameter, RightParen);
  if (!parser.accept(RightParen) && isIntact)
    parser.failExpecting("`)` to close the parameters");
  parser.finish(NodeKind::List, parameters).damaged = parser.gapsAmongAttributes > earlierGaps;
  if (parser.accept(Arrow)) {
    parseAttributes(parser);
    parseType(parser);
  } else {
    parser.placeholder(NodeKind::Absent);
    parser.placeholder(NodeKind::Absent);
  }
  if (!parser.at(LeftBrace) && !parser.at(At) && (!parser.peek().startsLine() || parser.at(Hole)) &&
      isIntact)
    parser.failExpecting("`{` to begin the function's body",
                         parser.previous().kind == RightParen && !parser.at(Semicolon)
                             ? "a return type is written `-> type`"
                             : "");
  if (parser.failing() || !isIntact) {
    isIntact = false;
    parser.recover(start, [&](Token next) {
      return next.kind == LeftBrace || (next.startsLine() && isKeyword(next.kind));
    });
  }

  Mark body = parser.mark();
  parseBlock(parser, parser.declarationIndent);
  if (parser.hasGapInBody()) {
    settleBracesByGap(parser);
  } else if (parser.hasUnclosedBrace) {
    // With a brace too few or too many, the scopes are not those that the author meant.
    if (!parser.hasErrors())
      parser.report(DiagnosticKind::Syntax, *parser.suspectBrace, "this `{` is never closed");
    parser.markDamaged({body.offset, parser.previous().span.end});
  } else if (atLeftoverStatement(parser)) {
    bool isStray =
        parser.peek().kind == RightBrace && parser.previous().indent <= parser.declarationIndent;
    if (isStray)
      parser.advance();
    if (!parser.hasErrors())
      parser.report(DiagnosticKind::Syntax, parser.previous().span,
                    isStray ? "this `}` has no matching `{`"
                            : "this `}` ends the function, but more of it follows",
                    isStray ? "" : "is a `{` missing above?");
    if (!isStray)
      recoverFromDeclaration(parser, body);
  }
  parser.finish(NodeKind::Function, start).damaged = !isIntact;
}

/// Parses the children of a directive or declaration that ends in `;`.
NodeKind parseSimpleDeclaration(Parser &parser) {
  Parser::Nested nested(parser);
  if (parser.at(Var) || parser.at(Let) || parser.at(Const) || parser.at(Override))
    return parseVariableOrValue(parser);
  if (parser.accept(Enable)) {
    parseNameList(parser, Semicolon, "the name of an extension");
    return NodeKind::Enable;
  }
  if (parser.accept(Requires)) {
    parseNameList(parser, Semicolon, "the name of a language extension");
    return NodeKind::Requires;
  }
  if (parser.accept(DiagnosticWord)) {
    parseDiagnosticControl(parser);
    return NodeKind::DiagnosticDirective;
  }
  if (parser.accept(Alias)) {
    parseName(parser, "the alias's name");
    parser.expect(Equal, "after the alias's name");
    parseType(parser);
    return NodeKind::Alias;
  }
  if (parser.accept(ConstAssert)) {
    parseExpression(parser);
    return NodeKind::ConstAssert;
  }
  if (!parser.at(Semicolon) || !parser.previous().span.empty())
    parser.failExpecting("a declaration", "module scope holds `fn`, `var`, `const`, `override`, "
                                          "`struct`, `alias` and `const_assert`");
  // `;;;` is one, since each declaration costs far more memory than a byte.
  while (parser.at(Semicolon) && parser.peek(1).kind == Semicolon &&
         parser.peek(1).span.begin == parser.peek().span.end)
    parser.advance();
  return parser.failing() ? NodeKind::Invalid : NodeKind::Empty;
}

/// After a gap at module scope. What follows shows whether it leaves a struct or a function open.
void parseAfterGap(Parser &parser, Mark start) {
  parser.discard(start);
  parser.openModule();
  Token next = parser.peek();
  bool isDeclaration =
      beginsDeclaration(next.kind) && next.kind != Let && !isLocalVariable(parser, 0);
  if (isDeclaration || next.kind == EndOfText || next.kind == Semicolon) {
    parser.finish(NodeKind::Gap, start);
  } else if (next.kind == Identifier && parser.peek(1).kind == Colon) {
    parser.placeholder(NodeKind::Absent);
    parseMembers(parser, start, parser.mark());
  } else {
    for (NodeKind part :
         {NodeKind::Absent, NodeKind::Absent, NodeKind::List, NodeKind::Absent, NodeKind::Absent})
      parser.placeholder(part);
    parseBodyAfterGap(parser);
    settleBracesByGap(parser);
    parser.finish(NodeKind::Function, start).damaged = true;
  }
}

/// A gap is not indented like the code around it.
Token firstWrittenToken(Parser &parser) {
  unsigned ahead = 0;
  while (parser.peek(ahead).kind == Hole)
    ++ahead;
  return parser.peek(ahead);
}

void parseRoot(Parser &parser) {
  Token first = firstWrittenToken(parser);
  parser.declarationIndent = first.startsLine() ? first.indent : 0;
  Mark start = parser.mark();
  if (parser.at(EndOfText)) {
    parser.placeholder(NodeKind::Absent);
    return;
  }

  bool hasAttributes = parseAttributes(parser);
  if (parser.failing()) {
    // The declaration itself is kept, so that its users see no error.
    parser.recover(start, [&](Token next) { return next.kind == Var || next.kind == Override; });
    if (parser.peek().kind == At) {
      parser.finish(NodeKind::Invalid, start);
      return;
    }
  }
  bool hasLostAttributes = parser.hasJustRecovered();
  if (parser.gapsAmongAttributes > 0)
    parser.openModule();
  parser.beginConstruct();
  bool endsInGap =
      parser.accept(Hole) || (parser.previous().kind == Hole && parser.gapsAmongAttributes > 0 &&
                              !beginsDeclaration(parser.current()));
  TokenKind keyword = parser.current();
  if (keyword != Fn && keyword != Var && keyword != Let && keyword != Const &&
      keyword != Override) {
    if (hasAttributes && beginsDeclaration(keyword) && parser.gapsAmongAttributes == 0)
      parser.report(DiagnosticKind::AttributePlacement, {start.offset, parser.previous().span.end},
                    format("`{0}` takes no attributes", spelling(keyword)));
    parser.discard(start);
  }

  if (endsInGap) {
    parseAfterGap(parser, start);
  } else if (keyword == Fn) {
    parseFunction(parser, start);
  } else if (keyword == Struct) {
    parseStruct(parser, start);
  } else {
    NodeKind kind = parseSimpleDeclaration(parser);
    expectSemicolon(parser, isDirective(kind) ? "the directive" : "the declaration");
    parser.finish(kind, start).damaged = parser.failing();
  }
  if (parser.failing() && !parser.hasErrors())
    parser.openModule();
  if (parser.failing())
    recoverFromDeclaration(parser, start);
  else if (hasLostAttributes)
    parser.markDamaged({start.offset, parser.previous().span.end});
}

[[gnu::cold]] void failExpectingName(Parser &parser, llvm::StringRef what) {
  Token found = parser.peek();
  bool isMeantAsName = isKeyword(found.kind) && !found.startsLine();
  parser.failExpecting(what, isMeantAsName ? format("`{0}` is a keyword", parser.source(found.span))
                                           : "");
  parser.placeholder(NodeKind::Absent);
}

} // namespace

void parseName(Parser &parser, llvm::StringRef what) {
  if (!parser.at(Identifier) && !parser.at(ReservedWord) && !parser.at(Hole)) {
    failExpectingName(parser, what);
    return;
  }
  if (parser.peek().kind == ReservedWord)
    parser.reportReservedWord(parser.peek());
  parser.takeLeaf(NodeKind::Name);
}

bool parseAttributes(Parser &parser) {
  Mark start = parser.mark();
  bool hasAny = atAttribute(parser);
  while (atAttribute(parser))
    parseAttribute(parser);
  parser.finish(hasAny ? NodeKind::List : NodeKind::Absent, start);
  return hasAny;
}

NodeKind parseVariableOrValue(Parser &parser) {
  TokenKind keyword = parser.advance().kind;
  Mark templateArguments = parser.mark();
  bool hasTemplate = keyword == Var && parser.at(TemplateOpen);
  if (hasTemplate)
    parseArguments(parser);
  parser.finish(hasTemplate ? NodeKind::List : NodeKind::Absent, templateArguments);
  parseName(parser, "a name");

  if (parser.accept(Colon))
    parseType(parser);
  else
    parser.placeholder(NodeKind::Absent);

  if (parser.accept(Equal)) {
    parseExpression(parser);
  } else {
    if ((keyword == Let || keyword == Const) && !parser.at(Semicolon))
      parser.failExpecting("`=` and a value");
    parser.placeholder(NodeKind::Absent);
  }

  switch (keyword) {
  case Var:
    return NodeKind::Var;
  case Let:
    return NodeKind::Let;
  case Const:
    return NodeKind::Const;
  default:
    return NodeKind::Override;
  }
}

void expectSemicolon(Parser &parser, llvm::StringRef after) {
  if (parser.accept(Semicolon) || parser.failing())
    return;
  Token next = parser.peek();
  bool beginsNext = isKeyword(next.kind) || next.kind == Identifier || next.kind == At;
  if ((next.startsLine() && beginsNext) || next.kind == RightBrace || next.kind == EndOfText)
    parser.report(DiagnosticKind::Syntax, parser.previous().span,
                  format("expected `;` after {0}", after), "",
                  Fix::certainInsertion(parser.previous().span.end, ";"));
  else
    parser.failExpecting(format("`;` after {0}", after));
}

Tree parseDeclaration(llvm::StringRef text, SymbolTable &symbols) {
  Parser parser(text, symbols);
  parseRoot(parser);
  if (!parser.hasUnclosedBrace || !parser.firstOutdented)
    return parser.takeTree();

  // The unclosed body has swallowed module-scope declarations. Give them back.
  Parser again(text, symbols);
  again.bodyLimit = *parser.firstOutdented;
  parseRoot(again);
  Tree tree = again.takeTree();
  tree.reach = parser.takeTree().reach;
  return tree;
}

} // namespace wgsld
