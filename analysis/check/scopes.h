// Binds names to local declarations (WGSL § Declaration and Scope). Needs only the tree.

#pragma once

#include "analysis/syntax/tree.h"

namespace wgsld {

struct Scopes {
  /// The local declaration or parameter that an identifier names. None for any other node.
  NodeId binding(NodeId identifier) const { return bindings[identifier.index]; }

  std::vector<NodeId> bindings;
  /// The names left for module scope, in order of first use.
  llvm::SmallVector<Symbol, 8> freeNames;
  /// A declaration, and an earlier one of the same name in the same scope.
  std::vector<std::pair<NodeId, NodeId>> redeclarations;
};

Scopes resolveScopes(const Tree &tree);

/// The local declarations and parameters in scope at a node, the innermost first.
NodeList localsVisibleAt(const Tree &tree, NodeId node);

/// The first identifier that leaves `name` for module scope.
NodeId firstUse(const Tree &tree, const Scopes &scopes, Symbol name);

} // namespace wgsld
