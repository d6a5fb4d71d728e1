#include "analysis/check/scopes.h"

#include "llvm/ADT/DenseMap.h"

namespace wgsld {
namespace {

bool endsScope(NodeKind kind) { return kind == NodeKind::Block || kind == NodeKind::For; }

class ScopeStack {
public:
  ScopeStack(const Tree &tree, Scopes &scopes) : tree_(tree), scopes_(scopes) {}

  void declare(NodeId declaration) {
    if (NodeId name = tree_.declaredName(declaration)) {
      Symbol symbol = tree_[name].symbol;
      locals_.push_back({symbol, declaration, std::exchange(names_[symbol].local, declaration)});
    }
  }

  void use(NodeId identifier) {
    Symbol symbol = tree_[identifier].symbol;
    Name &name = names_[symbol];
    scopes_.bindings[identifier.index] = name.local;
    if (!name.local && !std::exchange(name.isFree, true))
      scopes_.freeNames.push_back(symbol);
  }

  /// Ends the scope of everything that was declared from `first` on.
  void close(NodeId first) {
    for (; !locals_.empty() && locals_.back().declaration >= first; locals_.pop_back()) {
      const Local &local = locals_.back();
      names_[local.name].local = local.hidden;
      if (local.hidden && local.hidden >= first)
        scopes_.redeclarations.emplace_back(local.declaration, local.hidden);
    }
  }

private:
  struct Local {
    Symbol name;
    NodeId declaration;
    NodeId hidden;
  };
  struct Name {
    NodeId local;
    bool isFree = false;
  };

  const Tree &tree_;
  Scopes &scopes_;
  llvm::SmallVector<Local, 32> locals_;
  llvm::SmallDenseMap<Symbol, Name, 64> names_;
};

} // namespace

Scopes resolveScopes(const Tree &tree) {
  Scopes scopes;
  scopes.bindings.resize(tree.nodes.size());
  ScopeStack stack(tree, scopes);
  bool isFunction = tree.kind(tree.root) == NodeKind::Function;
  NodeId body = isFunction ? tree.function(tree.root).body : NodeId();
  NodeId startOfBody = body ? tree.firstOfSubtree(body) : NodeId();

  // Postorder meets a declaration after its initializer, which is just where its scope begins.
  for (NodeId node : tree.allNodes()) {
    if (node == startOfBody)
      for (NodeId parameter : tree.parts(tree.root))
        stack.declare(parameter);
    NodeKind kind = tree.kind(node);
    if (kind == NodeKind::Identifier && tree[node].symbol)
      stack.use(node);
    else if (isVariableOrValue(kind) && node != tree.root)
      stack.declare(node);
    else if (endsScope(kind)) // Parameters share the scope of the body.
      stack.close(node == body ? NodeId(0) : tree.firstOfSubtree(node));
  }
  return scopes;
}

NodeList localsVisibleAt(const Tree &tree, NodeId node) {
  NodeList visible;
  if (tree.kind(tree.root) != NodeKind::Function ||
      !tree.contains(tree.function(tree.root).body, node))
    return visible;
  for (uint32_t end = node.index; end > 0;) {
    NodeId earlier(end - 1);
    NodeKind kind = tree.kind(earlier);
    if ((isVariableOrValue(kind) || kind == NodeKind::Parameter) && tree.declaredName(earlier))
      visible.push_back(earlier);
    end -= endsScope(kind) ? tree[earlier].size : 1;
  }
  return visible;
}

NodeId firstUse(const Tree &tree, const Scopes &scopes, Symbol name) {
  for (NodeId node : tree.allNodes())
    if (tree.kind(node) == NodeKind::Identifier && tree[node].symbol == name &&
        !scopes.binding(node))
      return node;
  return {};
}

} // namespace wgsld
