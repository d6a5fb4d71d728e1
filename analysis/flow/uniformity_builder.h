// Walks a function to build its uniformity graph. Private to the two files that implement it.

#pragma once

#include "analysis/flow/uniformity_graph.h"

namespace wgsld {

class UniformityBuilder {
public:
  explicit UniformityBuilder(FunctionFlow &flow)
      : flow_(flow), tree_(flow.tree), filters_(flow.module.filters), values_(tree_.nodes.size()),
        contents_(tree_.nodes.size()) {}

  UniformityGraph build();

private:
  /// A place where paths meet, with a vertex for each variable that they may disagree on.
  using Join = llvm::SmallVector<std::pair<NodeId, VertexId>, 4>;

  VertexId add(Vertex vertex = {}) { return graph_.vertices.add(vertex); }
  VertexId addInput(CallInput input) {
    return graph_.inputs.emplace_back(add({.role = Vertex::Role::Input, .input = input}));
  }
  VertexId addDependent(VertexId on, Vertex::Role role = {}, NodeId syntax = {}) {
    VertexId added = add({.role = role, .syntax = syntax});
    connect(added, on);
    return added;
  }
  void connect(VertexId from, VertexId to) {
    Vertex &vertex = graph_.vertices[from];
    if (!to || (vertex.lastEdge && graph_.edges[vertex.lastEdge].to == to))
      return;
    EdgeId added = graph_.edges.add({from, to});
    (vertex.lastEdge ? graph_.edges[vertex.lastEdge].next : vertex.firstEdge) = added;
    vertex.lastEdge = added;
  }

  // uniformity_statements.cpp. Each takes the control flow before, and gives that after.
  void declareParameters(VertexId controlFlow);
  VertexId statement(NodeId node, VertexId controlFlow);
  VertexId simpleStatement(NodeId node, VertexId controlFlow);
  VertexId block(NodeId node, VertexId controlFlow, NodeId end = {});
  VertexId branches(NodeId node, VertexId controlFlow);
  VertexId loop(NodeId node, VertexId controlFlow);

  void assign(NodeId target, NodeId source, VertexId controlFlow);
  Join joinFor(NodeId node);
  void arriveAt(const Join *join);
  void continueFrom(const Join &join);
  Behaviour behaviour(NodeId node) const { return flow_.behaviours[node.index]; }

  // uniformity_expressions.cpp. Every vertex that they give leads to `controlFlow`.
  VertexId value(NodeId node, VertexId controlFlow);
  /// As `value`, but a reference gives where it points and not what is there.
  VertexId unloaded(NodeId node, VertexId controlFlow);
  VertexId condition(NodeId node, VertexId controlFlow);
  VertexId identifier(NodeId node, VertexId controlFlow);
  VertexId call(NodeId node, VertexId controlFlow);
  VertexId builtinCall(NodeId node, VertexId controlFlow, llvm::ArrayRef<VertexId> arguments);
  VertexId functionCall(NodeId node, VertexId controlFlow, llvm::ArrayRef<VertexId> arguments);
  VertexId both(VertexId first, VertexId second);
  VertexId varying(NodeId node, UniformityScopes scopes);
  /// What the memory behind a reference or pointer holds. None if that is always uniform.
  VertexId contents(NodeId view);
  void store(NodeId view, VertexId address, VertexId stored);

  FunctionFlow &flow_;
  const Tree &tree_;
  UniformityGraph graph_;
  Filters filters_;
  /// By declaration: the value of each `let` and parameter, and what each variable holds now.
  llvm::SmallVector<VertexId, 256> values_;
  llvm::SmallVector<VertexId, 256> contents_;

  const Join *afterBreak_ = nullptr;
  const Join *afterContinue_ = nullptr;
  Join afterReturn_;
};

} // namespace wgsld
