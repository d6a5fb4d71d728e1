// The state that the three parse_*.cpp files share. Private to this folder.
//
// A syntax error puts the parser into a failing state, in which it is `at` no token and `current`
// gives the end of the text. Every rule then finishes its node without consuming anything, so trees
// keep their shape and one slip gives one error. The enclosing statement, member or declaration
// calls `recover`.
//
// The same happens, but with no error, where the real text of a hole could make a construct parse.

#pragma once

#include "analysis/base/limits.h"
#include "analysis/base/wording.h"
#include "analysis/syntax/token_stream.h"
#include "analysis/syntax/tree.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>
#include <utility>

namespace wgsld {

class Parser {
public:
  /// Where a node will begin.
  struct Mark {
    uint32_t node;
    uint32_t offset;
  };

  /// Counts one level of nesting while it lives, and fails the parser past the limit.
  class Nested {
  public:
    enum Kind : uint8_t { Syntax, Statement };
    explicit Nested(Parser &parser, Kind kind = Syntax) : depth_(parser.depths_[kind]) {
      if (++depth_ > limitOf(kind))
        parser.failTooNested(kind);
    }
    Nested(const Nested &) = delete;
    ~Nested() { --depth_; }

    static unsigned limitOf(Kind kind) {
      return kind == Syntax ? limits::syntaxNesting : limits::statementNesting;
    }

  private:
    unsigned &depth_;
  };

  Parser(llvm::StringRef text, SymbolTable &symbols) : text_(text), tokens_(text, symbols) {}

  // Reading tokens.
  /// The reference lasts until the parser reads or looks further.
  const Token &peek() const { return tokens_.next(); }
  Token peek(unsigned ahead) { return tokens_.peek(ahead); }
  TokenKind current() const { return failing_ ? TokenKind::EndOfText : peek().kind; }
  bool at(TokenKind kind) const { return peek().kind == kind && !failing_; }
  /// This reference, and that from `advance`, follow the parser: copy the token to keep it.
  const Token &previous() const { return previous_; }
  const Token &advance() {
    previous_ = tokens_.next();
    tokens_.advance();
    return previous_;
  }
  bool accept(TokenKind kind) {
    if (!at(kind))
      return false;
    advance();
    return true;
  }
  void expect(TokenKind kind, llvm::StringRef context) {
    if (!accept(kind))
      failExpecting(kind, context);
  }
  /// Consumes the first `-` of `--`.
  void splitMinusMinus();
  llvm::StringRef source(Span span) const { return text_.slice(span.begin, span.end); }

  // Building the tree.
  Mark mark() const { return {static_cast<uint32_t>(nodes_.size()), peek().span.begin}; }
  Node &finish(NodeKind kind, Mark start, TokenKind op = TokenKind::EndOfText) {
    auto size = static_cast<uint32_t>(nodes_.size() - start.node + 1);
    Span span{std::min(start.offset, previous_.span.end), previous_.span.end};
    return nodes_.emplace_back(kind, op, /*damaged=*/false, size, span, Symbol());
  }
  /// Consumes a token that is a node by itself.
  void takeLeaf(NodeKind kind) {
    TokenKind op = notePossibleHole();
    nodes_.emplace_back(kind, op, /*damaged=*/false, 1, peek().span, peek().symbol);
    advance();
  }
  /// Adds an `Absent` or `Invalid` node.
  void placeholder(NodeKind kind) { finish(kind, mark()); }
  const Node &lastNode() const { return nodes_.back(); }
  Node &lastNode() { return nodes_.back(); }
  /// Takes back the nodes since `start`.
  void discard(Mark start) { nodes_.truncate(start.node); }
  Tree takeTree();

  // Holes.

  /// Before a word is consumed. Gives the `op` of its node.
  TokenKind notePossibleHole() {
    if (peek().kind != TokenKind::Hole)
      return TokenKind::EndOfText;
    constructHasHole_ = true;
    return TokenKind::Hole;
  }
  /// At the start of a statement, member or declaration, which earlier holes have no bearing on.
  void beginConstruct() { constructHasHole_ = std::exchange(mayContinueLast, false); }
  /// One that is glued to a word is taken to declare nothing.
  bool isBareHole(const Token &token) const;
  /// Whether the next token is a hole that is not used as a name.
  bool atGap();
  /// Adds a `Gap` among statements, for the next token if that is a hole.
  void addGapToBody();
  bool hasGapInBody() const { return tree_.hasGapInBody; }
  void openModule() { tree_.opensModule = true; }

  // Errors.

  bool failing() const { return failing_; }
  bool hasErrors() const { return !tree_.errors.empty(); }
  /// Whether the last token belongs to damaged text, so that a new error would only be an echo.
  bool hasJustRecovered() const {
    return !tree_.damage.empty() && tree_.damage.back().end >= previous_.span.end;
  }
  /// Reports a mistake after which parsing can simply go on.
  [[gnu::cold]] void report(DiagnosticKind kind, Span span, std::string message,
                            std::string help = "", std::optional<Fix> fix = std::nullopt);
  /// Once for each word, since it is usually declared and then used.
  [[gnu::cold]] void reportReservedWord(Token word);
  [[gnu::cold]] void fail(DiagnosticKind kind, Span span, std::string message,
                          std::string help = "", std::optional<Fix> fix = std::nullopt);
  /// Fails with "expected `what`", or with what is wrong with the next token in itself.
  [[gnu::cold]] void failExpecting(llvm::StringRef what, std::string help = "");
  /// Leaves the failing state. Skips tokens until `isSafe` holds or a module-scope declaration
  /// begins, and marks everything from `start` as damaged.
  [[gnu::cold]] void recover(Mark start, llvm::function_ref<bool(Token)> isSafe);
  void markDamaged(Span span);

  /// How many of the next tokens are attributes.
  unsigned tokensOfAttributes();
  /// Whether the next tokens, past any attributes, can only begin a module-scope declaration.
  bool atModuleScopeDeclaration();

  /// The indentation of the declaration being parsed.
  uint16_t declarationIndent = 0;
  /// While an unclosed body is parsed again: the offset at which it is taken to end.
  uint32_t bodyLimit = UINT32_MAX;
  /// The first statement that is indented like a module-scope declaration, and could be one.
  std::optional<uint32_t> firstOutdented;
  /// The first `{` whose `}` is missing, or indented as if it belonged to an outer block.
  std::optional<Span> suspectBrace;
  bool hasUnclosedBrace = false;
  /// How many holes have been taken for attributes. Each may also hold whole members or
  /// declarations.
  unsigned gapsAmongAttributes = 0;
  /// The last statement broke off at a hole, which may end in an operator as well as in `;`.
  bool mayContinueLast = false;

private:
  [[gnu::cold]] void failTooNested(Nested::Kind kind);
  [[gnu::cold]] void failExpecting(TokenKind kind, llvm::StringRef context);
  bool mayBeMendedByHole(DiagnosticKind kind) const;
  bool reportInvalidToken(Token token);
  void salvageName();

  llvm::StringRef text_;
  TokenStream tokens_;
  Token previous_;
  Tree tree_;
  /// Gathered here, so that the tree's own are allocated once.
  llvm::SmallVector<Node, 512> nodes_;
  std::array<unsigned, 2> depths_{};
  /// Attributes before this offset are known not to belong to a module-scope declaration.
  uint32_t attributesScannedTo_ = 0;
  llvm::SmallDenseSet<Symbol> reportedWords_;
  bool failing_ = false;
  bool constructHasHole_ = false;
};

// parse_expression.cpp
/// How many operations deep an expression is.
using Height = unsigned;

Height parseExpression(Parser &parser);
Height parseAssignmentTarget(Parser &parser);
void parseType(Parser &parser);
/// Parses `(…)` or `<…>`, whichever comes next, and adds a node for each argument. Gives the height
/// of an expression that they are the operands of.
Height parseArguments(Parser &parser);

// parse_statement.cpp
/// `indent` is that of the line on which the block's statement begins.
void parseBlock(Parser &parser, uint16_t indent);

/// The rest of a function whose header, or the start of whose body, is in the gap before it.
void parseBodyAfterGap(Parser &parser);

// parse_declaration.cpp

/// Adds a `Name` or, after an error, an `Absent`.
void parseName(Parser &parser, llvm::StringRef what);
/// Adds a `List` or an `Absent`, and says which.
bool parseAttributes(Parser &parser);
/// Parses a `var`, `let`, `const` or `override` after its attributes, up to the `;`.
NodeKind parseVariableOrValue(Parser &parser);
/// Consumes a `;`. One that is missing at the end of a line is reported and then assumed.
void expectSemicolon(Parser &parser, llvm::StringRef after);

} // namespace wgsld
