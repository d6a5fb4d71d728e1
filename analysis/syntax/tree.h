// The syntax of one module-scope declaration: a flat vector of nodes in postorder, with offsets
// relative to the declaration's start. An edit elsewhere leaves it untouched.

#pragma once

#include "analysis/base/diagnostic.h"
#include "analysis/base/enum_set.h"
#include "analysis/base/guard.h"
#include "analysis/syntax/token.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <array>

namespace wgsld {

using NodeId = Id<struct NodeTag>;

/// Each kind is followed by its children. Those marked `?` may be `Absent`; `…` is any number.
/// The shapes hold in broken code too, where `Invalid` stands for what is missing.
enum class NodeKind : uint8_t {
  Absent,
  Invalid,
  /// Names met while skipping to a safe place after an error: expression…. Not counted as a child.
  Skipped,
  /// A word that is not looked up in scope: a declared, member or context-dependent name.
  /// Here and in an `Identifier`, `op` is `Hole` if the word has one.
  Name,
  /// Attributes, template arguments, members, parameters or case selectors.
  List,
  Attribute, // name?, argument…; `op` is `(` if it has parentheses

  // Directives.
  Enable,              // name…
  Requires,            // name…
  DiagnosticDirective, // severity name, rule name…

  // Declarations.
  Var,       // attributes?, template arguments?, name?, type?, initializer?
  Let,       // as Var
  Const,     // as Var
  Override,  // as Var
  Alias,     // name?, type
  Struct,    // name?, members
  Member,    // attributes?, name?, type
  Function,  // attributes?, name?, parameters, return attributes?, return type?, body
  Parameter, // attributes?, name?, type

  // Statements.
  Empty,
  Gap,           // also at module scope
  ConstAssert,   // condition
  Block,         // attributes?, statement…
  If,            // attributes?, condition, block, (block or if)?
  Switch,        // attributes?, subject, body
  SwitchBody,    // attributes?, case…
  Case,          // selectors, block
  DefaultLabel,  //
  Loop,          // attributes?, block (whose last statement may be Continuing)
  Continuing,    // block (whose last statement may be BreakIf)
  For,           // attributes?, initializer?, condition?, update?, block
  While,         // attributes?, condition, block
  Break,         //
  BreakIf,       // condition
  Continue,      //
  Discard,       //
  Return,        // value?
  Assign,        // target, value; `op` is `=` or the operator of a compound assignment
  PhonyAssign,   // value
  Increment,     // target; `op` is `++` or `--`
  CallStatement, // call

  // Expressions. Types are expressions too.
  Identifier,   // template argument…
  Literal,      // `op` is the literal's token
  Paren,        // expression
  Call,         // identifier, argument…
  Unary,        // operand
  Binary,       // left, right
  Index,        // base, index
  MemberAccess, // base, name?
};

using NodeKinds = EnumSet<NodeKind, uint64_t>;

struct Node {
  NodeKind kind = NodeKind::Absent;
  TokenKind op = TokenKind::EndOfText;
  /// Set on a declaration or statement whose own text has a syntax error, and on a list of members
  /// or parameters that has a gap. On a binary operation, it says that parentheses are missing.
  bool damaged = false;
  /// The number of nodes in the subtree, this one included.
  uint32_t size = 1;
  Span span;
  /// Of a name or identifier.
  Symbol symbol;

  friend bool operator==(const Node &, const Node &) = default;
};

/// The parts of a `var`, `let`, `const` or `override`. Those that are not written are none.
struct VariableSyntax {
  NodeId attributes;
  NodeId templateArguments;
  NodeId name;
  NodeId type;
  NodeId initializer;
};

struct FunctionSyntax {
  NodeId attributes;
  NodeId name;
  NodeId parameters;
  NodeId returnAttributes;
  NodeId returnType;
  NodeId body;
};

using NodeList = llvm::SmallVector<NodeId, 8>;

/// Consecutive nodes, for a range-based `for`.
struct NodeRange {
  struct Iterator {
    NodeId id;

    NodeId operator*() const { return id; }
    void operator++() { ++id.index; }
    friend bool operator==(Iterator, Iterator) = default;
  };

  Iterator begin() const { return {first}; }
  Iterator end() const { return {pastLast}; }

  NodeId first;
  NodeId pastLast;
};

/// The guard that holds from an offset on.
struct GuardChange {
  friend bool operator==(const GuardChange &, const GuardChange &) = default;

  uint32_t offset = 0;
  Guard guard;
};

struct Tree {
  const Node &operator[](NodeId id) const { return nodes[id.index]; }
  NodeKind kind(NodeId id) const { return (*this)[id].kind; }
  Span span(NodeId id) const { return (*this)[id].span; }

  NodeId firstOfSubtree(NodeId id) const { return NodeId(id.index + 1 - (*this)[id].size); }
  bool contains(NodeId ancestor, NodeId id) const {
    return firstOfSubtree(ancestor) <= id && id <= ancestor;
  }

  /// The nodes of a subtree in postorder, or of the whole tree.
  NodeRange subtree(NodeId id) const { return {firstOfSubtree(id), NodeId(id.index + 1)}; }
  NodeRange allNodes() const { return {NodeId(0), NodeId(nodes.size())}; }

  /// In source order, without absent ones. None has no children, which suits optional lists.
  NodeList children(NodeId parent) const {
    NodeList found;
    if (parent)
      findChildren(parent, found);
    return found;
  }

  /// The children of a node with a fixed shape. An absent child is none.
  template <size_t Count>
  std::array<NodeId, Count> slots(NodeId parent) const {
    std::array<NodeId, Count> found;
    uint32_t end = parent.index;
    for (NodeId &slot : llvm::reverse(found)) {
      while (nodes[end - 1].kind == NodeKind::Skipped)
        end -= nodes[end - 1].size;
      if (nodes[end - 1].kind != NodeKind::Absent)
        slot = NodeId(end - 1);
      end -= nodes[end - 1].size;
    }
    return found;
  }

  NodeId onlyChild(NodeId parent) const { return slots<1>(parent)[0]; }

  VariableSyntax variable(NodeId declaration) const {
    auto [attributes, templateArguments, name, type, initializer] = slots<5>(declaration);
    return {attributes, templateArguments, name, type, initializer};
  }

  FunctionSyntax function(NodeId declaration) const {
    auto [attributes, name, parameters, returnAttributes, returnType, body] = slots<6>(declaration);
    return {attributes, name, parameters, returnAttributes, returnType, body};
  }

  /// The statements of a block, or the cases of a switch body.
  NodeList statements(NodeId block) const;
  /// The attribute list of any node that can have one, or none.
  NodeId attributes(NodeId owner) const;
  /// The name that a node declares, or none.
  NodeId declaredName(NodeId declaration) const;
  /// The members of a struct, or the parameters of a function.
  NodeList parts(NodeId declaration) const;

  NodeId withoutParentheses(NodeId expression) const;
  /// None for the root. Takes time in proportion to the tree.
  NodeId parent(NodeId id) const;
  /// The parent of each node, by index.
  std::vector<NodeId> parents() const;

  bool isDamaged(Span span) const;
  bool isHole(NodeId word) const { return (*this)[word].op == TokenKind::Hole; }
  /// Whether its statements are just those that the tree shows.
  bool isWhole() const { return errors.empty() && damage.empty() && !hasGapInBody; }

  const Guard &guardOf(NodeId node) const;
  /// Whether some of a node may exist without the rest.
  bool hasConditionalPart(NodeId node) const;

  friend bool operator==(const Tree &, const Tree &) = default;

  llvm::SmallVector<Node, 0> nodes;
  NodeId root;
  std::vector<Diagnostic> errors;
  /// Text that a syntax error made unreliable, in order. Other findings there are dropped.
  std::vector<Span> damage;
  /// In order. Nearly always empty.
  std::vector<GuardChange> guards;
  bool hasGapInBody = false;
  /// A hole in it may hold further module-scope declarations and directives.
  bool opensModule = false;
  /// From the end of the previous declaration, so with the comments before this one.
  uint32_t length = 0;
  /// The parser has looked at no text from this offset on.
  uint32_t reach = 0;

private:
  void findChildren(NodeId parent, NodeList &found) const;
};

constexpr bool isDirective(NodeKind kind) {
  return kind >= NodeKind::Enable && kind <= NodeKind::DiagnosticDirective;
}

/// `var`, `let`, `const` or `override`.
constexpr bool isVariableOrValue(NodeKind kind) {
  return kind >= NodeKind::Var && kind <= NodeKind::Override;
}

/// A block, `if`, `switch` or loop: the statements that can have attributes.
constexpr bool isCompoundStatement(NodeKind kind) {
  using enum NodeKind;
  return llvm::is_contained({Block, If, Switch, Loop, For, While}, kind);
}

} // namespace wgsld
