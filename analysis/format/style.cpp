// The style: where each construct may break. One that is not named here stays on a line.

#include "analysis/format/style.h"

namespace wgsld {
namespace {

using enum TokenKind;

/// Whether two operators have the same precedence, so that their operands form one column.
bool areChained(TokenKind left, TokenKind right) {
  auto areBoth = [&](std::initializer_list<TokenKind> kinds) {
    return llvm::is_contained(kinds, left) && llvm::is_contained(kinds, right);
  };
  return left == right || areBoth({Plus, Minus}) || areBoth({Star, Slash, Percent});
}

bool namesArrayOrMatrix(llvm::StringRef name) {
  auto isSize = [](char digit) { return digit >= '2' && digit <= '4'; };
  return name == "array" || (name.consume_front("mat") && name.size() >= 3 && isSize(name[0]) &&
                             name[1] == 'x' && isSize(name[2]));
}

class Styler {
public:
  Styler(const Tree &tree, uint32_t offset, const SymbolTable &symbols, LayoutBuilder &layout)
      : tree_(tree), offset_(offset), symbols_(symbols), layout_(layout) {}

  /// Lays out a node as a group of its own, after a break.
  void item(NodeId node, BreakRule when, uint8_t indent) {
    breakBefore(node, when, indent);
    layout_.openGroup();
    visit(node);
    layout_.closeGroup();
  }

private:
  /// An index of at most this many nodes reads worse broken than on a line that is too long.
  static constexpr uint32_t shortIndex = 12;

  uint32_t beginOf(NodeId node) const { return offset_ + tree_.span(node).begin; }
  uint32_t endOf(NodeId node) const { return offset_ + tree_.span(node).end; }

  void breakBefore(NodeId node, BreakRule when, uint8_t indent) {
    layout_.advanceTo(beginOf(node));
    layout_.addBreak(when, indent);
  }

  /// Passes all of a node but its closing bracket.
  void advanceToCloser(NodeId node) { layout_.advanceTo(endOf(node) - 1); }

  void visit(NodeId node) {
    layout_.advanceTo(beginOf(node));
    switch (tree_.kind(node)) {
    case NodeKind::Attribute:
    case NodeKind::Identifier:
      break;
    case NodeKind::Var:
    case NodeKind::Let:
    case NodeKind::Const:
    case NodeKind::Override:
      variable(tree_.variable(node));
      break;
    case NodeKind::Struct:
      structure(node);
      break;
    case NodeKind::Function:
      function(tree_.function(node));
      break;
    case NodeKind::Block:
    case NodeKind::SwitchBody:
      block(node);
      break;
    case NodeKind::If:
    case NodeKind::Switch:
    case NodeKind::While:
      conditional(node);
      break;
    case NodeKind::Case:
      switchCase(node);
      break;
    case NodeKind::For:
      forLoop(node);
      break;
    case NodeKind::Assign:
    case NodeKind::PhonyAssign:
      assignment(node);
      break;
    case NodeKind::Paren:
      bracketed(tree_.onlyChild(node));
      break;
    case NodeKind::Call:
      call(node);
      break;
    case NodeKind::Binary:
      chain(node, 1);
      break;
    case NodeKind::Index:
      index(node);
      break;
    default:
      for (NodeId child : tree_.children(node))
        visit(child);
    }
    layout_.advanceTo(endOf(node));
  }

  // Declarations.

  void variable(const VariableSyntax &syntax) {
    if (syntax.attributes) {
      layout_.openGroup();
      visit(syntax.attributes);
      layout_.addBreak(BreakRule::WithGroup, 0);
      layout_.closeGroup();
    }
    if (syntax.initializer)
      item(syntax.initializer, BreakRule::Hang, 1);
  }

  void structure(NodeId node) {
    for (NodeId member : tree_.parts(node))
      item(member, BreakRule::Always, 1);
    advanceToCloser(node);
    layout_.addTrailingComma();
    layout_.addBreak(BreakRule::Always, 0);
  }

  void function(const FunctionSyntax &syntax) {
    if (syntax.attributes) {
      visit(syntax.attributes);
      layout_.addBreak(BreakRule::Always, 0);
    }
    layout_.advanceTo(beginOf(syntax.parameters));
    list(syntax.parameters, tree_.children(syntax.parameters), false);
    visit(syntax.body);
  }

  // Statements. A block is indented from the statement that owns it, so it opens no group.

  void block(NodeId node) {
    NodeList statements = tree_.statements(node);
    for (NodeId statement : statements)
      item(statement, BreakRule::Always, 1);
    advanceToCloser(node);
    if (!statements.empty())
      layout_.addBreak(BreakRule::Always, 0);
  }

  void conditional(NodeId node) {
    for (NodeId part : tree_.children(node)) {
      if (tree_.kind(part) != NodeKind::Binary) {
        visit(part);
        continue;
      }
      // With no `)` to show where a broken condition ends, the `{` goes on a line of its own.
      layout_.advanceTo(beginOf(part));
      layout_.openGroup();
      visit(part);
      layout_.addBreak(BreakRule::BeforeOperator, 0);
      layout_.closeGroup();
    }
  }

  void switchCase(NodeId node) {
    auto [labels, body] = tree_.slots<2>(node);
    NodeList selectors = tree_.children(labels);
    visit(selectors.front());
    for (NodeId selector : llvm::drop_begin(selectors))
      item(selector, BreakRule::Fill, 2);
    visit(body);
  }

  void forLoop(NodeId node) {
    auto [attributes, initializer, condition, update, body] = tree_.slots<5>(node);
    layout_.advancePast(For);
    layout_.openGroup();
    for (NodeId clause : {initializer, condition, update})
      if (clause)
        item(clause, BreakRule::WithGroup, 1);
    if (!update)
      for (int missing = condition ? 1 : 2; missing > 0; --missing)
        layout_.advancePast(Semicolon);
    layout_.addBreak(initializer || condition || update ? BreakRule::WithGroup : BreakRule::Never,
                     0);
    layout_.closeGroup();
    visit(body);
  }

  void assignment(NodeId node) {
    NodeList parts = tree_.children(node);
    for (NodeId target : llvm::drop_end(parts))
      visit(target);
    item(parts.back(), BreakRule::Hang, 1);
  }

  // Expressions.

  /// An expression in parentheses or square brackets, from the opening one.
  void bracketed(NodeId inner) {
    layout_.openGroup();
    breakBefore(inner, BreakRule::WithGroup, 1);
    if (tree_.kind(inner) == NodeKind::Binary)
      chain(inner, 0);
    else
      visit(inner);
    layout_.addBreak(BreakRule::WithGroup, 0);
    layout_.closeGroup();
  }

  void chain(NodeId node, uint8_t indent) {
    NodeList operands;
    TokenKind op = tree_[node].op;
    while (tree_.kind(node) == NodeKind::Binary && areChained(tree_[node].op, op)) {
      auto [left, right] = tree_.slots<2>(node);
      operands.push_back(right);
      node = left;
    }
    layout_.openGroup();
    visit(node);
    for (NodeId operand : llvm::reverse(operands)) {
      layout_.addBreak(BreakRule::BeforeOperator, indent);
      visit(operand);
    }
    layout_.closeGroup();
  }

  void index(NodeId node) {
    auto [base, position] = tree_.slots<2>(node);
    visit(base);
    if (tree_[position].size > shortIndex)
      bracketed(position);
  }

  void call(NodeId node) {
    NodeList parts = tree_.children(node);
    NodeId callee = parts.front();
    llvm::ArrayRef<NodeId> arguments = llvm::ArrayRef(parts).drop_front();
    visit(callee);
    // In `f(g(…))` the two calls share their first and last lines.
    if (arguments.size() == 1 && tree_.kind(arguments[0]) == NodeKind::Call &&
        !layout_.hasCommentBefore(beginOf(arguments[0])) &&
        !layout_.hasCommentBefore(endOf(node) - 1)) {
      visit(arguments[0]);
      return;
    }
    auto beginsLine = [&](NodeId argument) { return lineBreaksBefore(argument) > 0; };
    bool keepsRows = arguments.size() > 1 && namesArrayOrMatrix(symbols_[tree_[callee].symbol]) &&
                     llvm::any_of(arguments, beginsLine);
    list(node, arguments, keepsRows);
  }

  uint8_t lineBreaksBefore(NodeId node) const { return layout_.lineBreaksBefore(beginOf(node)); }

  bool isNumber(NodeId node) const {
    return tree_.kind(tree_.kind(node) == NodeKind::Unary ? tree_.onlyChild(node) : node) ==
           NodeKind::Literal;
  }

  /// Arguments or parameters, from their `(`. If they do not fit, each takes a line, but numbers
  /// fill their lines. The author's rows show the shape of a matrix or table, so they can be kept.
  void list(NodeId owner, llvm::ArrayRef<NodeId> items, bool keepsRows) {
    if (items.empty())
      return;
    bool fills = llvm::all_of(items, [&](NodeId node) { return isNumber(node); });
    auto continuesRow = [&](NodeId node) {
      return keepsRows ? lineBreaksBefore(node) == 0 : fills && lineBreaksBefore(node) < 2;
    };
    layout_.openGroup();
    for (bool isFirst = true; !items.empty(); isFirst = false) {
      bool isForced = keepsRows || (!isFirst && lineBreaksBefore(items.front()) > 1);
      llvm::ArrayRef<NodeId> rest = items.drop_front().take_while(continuesRow);
      breakBefore(items.front(), isForced ? BreakRule::Always : BreakRule::WithGroup, 1);
      layout_.openGroup();
      visit(items.front());
      for (NodeId node : rest)
        item(node, fills ? BreakRule::Fill : BreakRule::WithGroup, 0);
      items = items.drop_front(1 + rest.size());
      if (!items.empty())
        layout_.advanceTo(beginOf(items.front()));
      layout_.closeGroup();
    }
    advanceToCloser(owner);
    layout_.addTrailingComma();
    layout_.addBreak(BreakRule::WithGroup, 0);
    layout_.closeGroup();
  }

  const Tree &tree_;
  uint32_t offset_;
  const SymbolTable &symbols_;
  LayoutBuilder &layout_;
};

} // namespace

void layOutDeclaration(const Tree &tree, uint32_t offset, const SymbolTable &symbols,
                       LayoutBuilder &layout) {
  // A lone `;` stays with what it follows, as in `struct S { … };`.
  BreakRule when = tree.kind(tree.root) == NodeKind::Empty ? BreakRule::Never : BreakRule::Always;
  Styler(tree, offset, symbols, layout).item(tree.root, when, 0);
}

} // namespace wgsld
