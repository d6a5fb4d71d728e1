// The words of a module, and what each one names. Every editor feature starts here.

#pragma once

#include "analysis/module/analysis.h"

namespace wgsld {

/// A node, with the module-scope declaration whose tree holds it.
struct NodeRef {
  const Tree &tree() const { return declaration->tree; }
  NodeKind kind() const { return tree().kind(node); }
  const NodeInfo &info() const { return declaration->checked[node]; }
  bool isModuleScope() const { return node == tree().root; }
  /// Another node of the same tree.
  NodeRef with(NodeId other) const { return {declaration, other}; }

  friend bool operator==(NodeRef, NodeRef) = default;

  const Declaration *declaration = nullptr;
  NodeId node;
};

/// An identifier or a name.
struct Word : NodeRef {
  Symbol symbol() const { return tree()[node].symbol; }
  bool isDeclaredName() const { return tree().declaredName(parent) == node; }

  /// In the module's text, without template arguments.
  Span span;
  NodeId parent;
};

/// The declarations whose text, with the comments before it, touches a span.
std::vector<const Declaration *> declarationsIn(const Analysis &analysis, Span span);

/// In the order of the text.
std::vector<Word> wordsOf(const Analysis &analysis, const Declaration &declaration);
std::optional<Word> wordAt(const Analysis &analysis, uint32_t offset);

/// The declaration, member or parameter that a word declares or refers to. None for what is
/// predeclared or unknown.
std::optional<NodeRef> declarationOf(const Analysis &analysis, const Word &word);

/// The module-scope declaration of a name.
std::optional<NodeRef> declarationOf(const Analysis &analysis, Symbol name);

/// The declaration, member or parameter that is declared or named at an offset.
std::optional<NodeRef> declarationAt(const Analysis &analysis, uint32_t offset);

/// Every word that declares or refers to a declaration, in the order of the text.
std::vector<Word> wordsFor(const Analysis &analysis, NodeRef declaration);

/// The type of a node's value, whether or not it is in memory.
TypeId valueType(const Analysis &analysis, NodeRef ref);

/// The type that a declaration spells out, which for a function is its result. May be none.
NodeId writtenType(NodeRef declaration);

/// The type whose member an access picks, through any pointer.
TypeId accessedType(const Analysis &analysis, NodeRef memberAccess);

/// The struct whose member an access picks, if the module declares it.
std::optional<NodeRef> accessedStruct(const Analysis &analysis, NodeRef memberAccess);

/// The span of the name that a declaration, member or parameter declares.
Span nameSpan(const Analysis &analysis, NodeRef declaration);

} // namespace wgsld
