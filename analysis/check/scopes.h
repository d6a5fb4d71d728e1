// Binds names to local declarations (WGSL § Declaration and Scope). Needs no types.

#pragma once

#include "analysis/syntax/symbol_table.h"
#include "analysis/syntax/tree.h"

namespace wgsld {

struct Scopes {
  /// The local declaration or parameter that an identifier names. None for any other node.
  NodeId binding(NodeId identifier) const { return bindings[identifier.index]; }

  struct Local {
    NodeId declaration;
    Symbol name;
    bool isUsed = false;
  };

  std::vector<NodeId> bindings;
  /// The parameters and local declarations that have a name, in order.
  llvm::SmallVector<Local, 0> locals;
  /// The names left for module scope, in order of first use.
  llvm::SmallVector<Symbol, 8> freeNames;
  /// A declaration, and an earlier one of the same name in the same scope.
  std::vector<std::pair<NodeId, NodeId>> redeclarations;
};

/// One resolver serves many trees, because its table has room for every symbol.
class ScopeResolver {
public:
  Scopes resolve(const Tree &tree, const SymbolTable &symbols);

private:
  static constexpr uint32_t noLocal = UINT32_MAX;

  // A local is known by its index in `Scopes::locals`.
  struct Name {
    uint32_t local = noLocal;
    bool isFree = false;
  };
  struct Visible {
    uint32_t local;
    uint32_t hidden;
  };

  void declare(const Tree &tree, NodeId declaration, Scopes &scopes);
  void use(NodeId identifier, Symbol symbol, Scopes &scopes);
  void close(NodeId first, Scopes &scopes);

  /// Blank between trees.
  IdVector<Symbol, Name> names_;
  llvm::SmallVector<Visible, 32> visible_;
};

/// The local declarations and parameters in scope at a node, the innermost first.
NodeList localsVisibleAt(const Tree &tree, NodeId node);

/// The first identifier that leaves `name` for module scope.
NodeId firstUse(const Tree &tree, const Scopes &scopes, Symbol name);

} // namespace wgsld
