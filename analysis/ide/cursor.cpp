#include "analysis/ide/cursor.h"

#include "analysis/builtins/predeclared.h"
#include "analysis/ide/tokens.h"

namespace wgsld {
namespace {

using enum TokenKind;

/// Blank text belongs to the next declaration, but may as well continue an unfinished one.
const Declaration &declarationBefore(const Analysis &analysis, uint32_t offset) {
  const Outline &outline = analysis.outline();
  const Declaration &next = outline.at(offset);
  bool hasBegun =
      next.kind() != NodeKind::Absent && analysis.span(next, next.tree.root).begin < offset;
  return hasBegun || next.position == 0 ? next : *(outline.all().begin() + (next.position - 1));
}

bool isWord(TokenKind kind) {
  return kind == Identifier || kind == ReservedWord || kind == Underscore || isKeyword(kind);
}

} // namespace

Cursor::Cursor(const Analysis &analysis, uint32_t offset)
    : analysis(analysis), declaration(declarationBefore(analysis, offset)), word{offset, offset} {
  Tokens before = tokensIn(analysis, {analysis.outline().startOf(declaration), offset});
  tokens = std::move(before.tokens);
  if (!before.comments.empty()) {
    Span last = before.comments.back();
    bool endsWithLine = analysis.text().substr(last.begin).starts_with("//");
    isInComment = offset < last.end + endsWithLine;
  }
  isInComment |= previous() == UnterminatedComment;
  if (!tokens.empty() && tokens.back().span.end >= offset) {
    isInNumber = llvm::is_contained({IntLiteral, FloatLiteral, InvalidNumber}, previous());
    if (isWord(previous())) {
      word.begin = tokens.back().span.begin;
      tokens.pop_back();
    }
  }
  for (size_t token = 0; token < tokens.size(); ++token)
    follow(token);
}

TokenKind Cursor::kindAt(size_t token) const {
  return token < tokens.size() ? tokens[token].kind : EndOfText;
}

llvm::StringRef Cursor::textAt(size_t token) const {
  return token < tokens.size()
             ? analysis.text().slice(tokens[token].span.begin, tokens[token].span.end)
             : "";
}

size_t Cursor::skipAttributes(size_t token) const {
  while (kindAt(token) == At) {
    token += 2;
    for (int depth = 0; token < tokens.size() && (depth > 0 || kindAt(token) == LeftParen); ++token)
      depth += (kindAt(token) == LeftParen) - (kindAt(token) == RightParen);
  }
  return std::min(token, tokens.size());
}

bool Cursor::isInside(TokenKind opener) const {
  return !brackets.empty() && kindAt(brackets.back().token) == opener;
}

bool Cursor::isDeclared(Symbol name) const {
  const Tree &tree = declaration.tree;
  for (NodeId node : tree.allNodes())
    if (NodeId declared = tree.declaredName(node); declared && tree[declared].symbol == name)
      return true;
  return analysis.names().owner(name) != nullptr;
}

/// Template discovery would need the `>`, which has yet to be typed.
bool Cursor::opensTemplate(size_t token) const {
  if (kindAt(token - 1) != Identifier)
    return kindAt(token - 1) == Var;
  const Predeclared *name = findPredeclared(textAt(token - 1), analysis.target());
  if (name == nullptr)
    return false;
  // `buffer` and `length` are popular names, and `<` after them compares.
  if (name->kind == Predeclared::Kind::Function)
    return builtin(BuiltinId(name->index)).signatures.front().hasTemplateArgument;
  return name->kind == Predeclared::Kind::Bitcast ||
         (name->kind == Predeclared::Kind::Type &&
          (name->type != TypeKind::Buffer || !isDeclared(tokens[token - 1].symbol)));
}

/// Closes the innermost such bracket within the current block, and all that it holds.
void Cursor::closeThrough(TokenKind opener) {
  while (!brackets.empty() && (opener == LeftBrace || !isInside(LeftBrace))) {
    bool isMatch = isInside(opener);
    brackets.pop_back();
    if (isMatch)
      return;
  }
}

void Cursor::follow(size_t token) {
  auto open = [&] { brackets.push_back({token, statement, token + 1}); };
  auto closeAllButBlocks = [&](bool keepsForHeader) {
    while (!brackets.empty() && !isInside(LeftBrace) &&
           (!keepsForHeader || kindAt(brackets.back().token - 1) != For))
      brackets.pop_back();
  };
  switch (TokenKind kind = kindAt(token)) {
  case LeftBrace:
    closeAllButBlocks(false);
    open();
    statement = token + 1;
    break;
  case RightBrace:
    closeThrough(LeftBrace);
    statement = token + 1;
    break;
  case Semicolon:
    closeAllButBlocks(true);
    statement = token + 1;
    break;
  case LeftParen:
  case LeftBracket:
    open();
    if (kindAt(token - 1) == For)
      statement = token + 1;
    break;
  case RightParen:
  case RightBracket:
    closeThrough(kind == RightParen ? LeftParen : LeftBracket);
    break;
  case Less:
    if (opensTemplate(token))
      open();
    break;
  case GreaterGreater:
  case GreaterGreaterEqual:
    if (isInside(Less))
      brackets.pop_back();
    [[fallthrough]];
  case Greater:
  case GreaterEqual:
    if (isInside(Less))
      brackets.pop_back();
    break;
  case Comma:
    if (!brackets.empty()) {
      ++brackets.back().argument;
      brackets.back().argumentStart = token + 1;
    }
    break;
  case Let:
  case Var:
  case Const:
  case Return:
    // These begin a statement even if the one before was left unfinished.
    closeAllButBlocks(true);
    if (skipAttributes(statement) != token)
      statement = token;
    break;
  default:
    break;
  }
}

std::optional<NodeRef> Cursor::nodeStartingAt(size_t token, NodeKind kind) const {
  for (NodeId node : declaration.tree.allNodes())
    if (declaration.tree.kind(node) == kind && token < tokens.size() &&
        analysis.span(declaration, node).begin == tokens[token].span.begin)
      return NodeRef{&declaration, node};
  return std::nullopt;
}

std::optional<NodeRef> Cursor::nodeWithOperator(size_t token,
                                                llvm::ArrayRef<NodeKind> kinds) const {
  const Tree &tree = declaration.tree;
  for (NodeId node : tree.allNodes())
    if (llvm::is_contained(kinds, tree.kind(node)) && token > 0 &&
        analysis.span(declaration, tree.children(node).front()).end == tokens[token - 1].span.end)
      return NodeRef{&declaration, node};
  return std::nullopt;
}

std::vector<NodeRef> Cursor::visibleLocals() const {
  std::vector<NodeRef> visible;
  auto block = llvm::find_if(llvm::reverse(brackets), [&](const OpenBracket &bracket) {
    return kindAt(bracket.token) == LeftBrace || kindAt(bracket.token - 1) == For;
  });
  if (block == brackets.rend() || declaration.kind() != NodeKind::Function)
    return visible;
  Span opener = tokens[block->token].span;
  uint32_t statementBegin = statement < tokens.size() ? tokens[statement].span.begin : word.begin;

  const Tree &tree = declaration.tree;
  for (uint32_t end = tree.root.index; end > 0;) {
    NodeRef ref{&declaration, NodeId(end - 1)};
    Span span = analysis.span(declaration, ref.node);
    if ((isVariableOrValue(ref.kind()) || ref.kind() == NodeKind::Parameter) &&
        tree.declaredName(ref.node) && span.begin < statementBegin)
      visible.push_back(ref);
    bool isScope = ref.kind() == NodeKind::Block || ref.kind() == NodeKind::For;
    end -= isScope && !span.contains(opener) ? tree[ref.node].size : 1;
  }
  return visible;
}

} // namespace wgsld
