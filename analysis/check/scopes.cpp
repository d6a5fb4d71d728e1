#include "analysis/check/scopes.h"

namespace wgsld {

static bool endsScope(NodeKind kind) { return kind == NodeKind::Block || kind == NodeKind::For; }

void ScopeResolver::declare(const Tree &tree, NodeId declaration, Scopes &scopes) {
  NodeId name = tree.declaredName(declaration);
  if (!name)
    return;
  Symbol symbol = tree[name].symbol;
  auto local = static_cast<uint32_t>(scopes.locals.size());
  scopes.locals.push_back({declaration, symbol});
  visible_.push_back({local, std::exchange(names_[symbol].local, local)});
}

void ScopeResolver::use(NodeId identifier, Symbol symbol, Scopes &scopes) {
  Name &name = names_[symbol];
  if (name.local != noLocal) {
    scopes.bindings[identifier.index] = scopes.locals[name.local].declaration;
    scopes.locals[name.local].isUsed = true;
  } else if (!std::exchange(name.isFree, true)) {
    scopes.freeNames.push_back(symbol);
  }
}

/// Ends the scope of everything that was declared from `first` on.
void ScopeResolver::close(NodeId first, Scopes &scopes) {
  auto isWithin = [&](uint32_t local) {
    return local != noLocal && scopes.locals[local].declaration >= first;
  };
  while (!visible_.empty() && isWithin(visible_.back().local)) {
    auto [local, hidden] = visible_.pop_back_val();
    names_[scopes.locals[local].name].local = hidden;
    if (isWithin(hidden))
      scopes.redeclarations.emplace_back(scopes.locals[local].declaration,
                                         scopes.locals[hidden].declaration);
  }
}

Scopes ScopeResolver::resolve(const Tree &tree, const SymbolTable &symbols) {
  if (names_.size() < symbols.size())
    names_.resize(2 * symbols.size());
  Scopes scopes;
  scopes.bindings.resize(tree.nodes.size());
  NodeId body =
      tree.kind(tree.root) == NodeKind::Function ? tree.function(tree.root).body : NodeId();

  // Postorder meets a declaration after its initializer, which is just where its scope begins.
  auto visit = [&](NodeRange range) {
    using enum NodeKind;
    constexpr NodeKinds relevant = {Identifier, Var, Let, Const, Override, Block, For};
    const Node *nodes = tree.nodes.data();
    for (NodeId id : range) {
      const Node &node = nodes[id.index];
      if (!relevant.contains(node.kind))
        continue;
      if (node.kind == Identifier) {
        if (node.symbol)
          use(id, node.symbol, scopes);
      } else if (endsScope(node.kind)) { // Parameters share the scope of the body.
        close(id == body ? NodeId(0) : tree.firstOfSubtree(id), scopes);
      } else if (id != tree.root) {
        declare(tree, id, scopes);
      }
    }
  };
  NodeId startOfBody = body ? tree.firstOfSubtree(body) : tree.allNodes().pastLast;
  visit({NodeId(0), startOfBody});
  if (body) {
    scopes.locals.reserve(8);
    for (NodeId parameter : tree.parts(tree.root))
      declare(tree, parameter, scopes);
  }
  visit({startOfBody, tree.allNodes().pastLast});

  close(NodeId(0), scopes);
  for (Symbol name : scopes.freeNames)
    names_[name].isFree = false;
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
