// The graph of WGSL § Uniformity. An edge from A to B says that A is uniform only if B is.
//
// One graph serves both scopes: they differ only in which vertices vary and which are required.

#pragma once

#include "analysis/flow/function_flow.h"

namespace wgsld {

using VertexId = Id<struct VertexTag>;
using EdgeId = Id<struct EdgeTag>;

struct Vertex {
  /// What an explanation says of it.
  enum class Role : uint8_t { Silent, Input, Condition, Assignment, Varying };

  Role role = Role::Silent;
  UniformityScopes variesIn;
  /// The condition, the assigned name or target, or the expression that varies.
  NodeId syntax;
  CallInput input;
  /// The ends of a list, which keeps the order of the edges that leave it.
  EdgeId firstEdge;
  EdgeId lastEdge;
};

struct Edge {
  VertexId from;
  VertexId to;
  EdgeId next;
};

/// A call's demand that a vertex be uniform.
struct Requirement {
  VertexId vertex;
  /// Its input is that of the callee.
  UniformityNeed need;
  NeedOrigin origin;
};

struct UniformityGraph {
  IdVector<VertexId, Vertex> vertices;
  /// In the order of making. Outside loops, a vertex has all its edges before one leads to it.
  IdVector<EdgeId, Edge> edges;
  bool hasLoops = false;
  std::vector<Requirement> requirements;
  llvm::SmallVector<VertexId, 8> inputs;
  VertexId result;
  /// What each pointer into the `function` address space holds at the end, by parameter.
  std::vector<std::pair<uint32_t, VertexId>> pointees;
};

UniformityGraph buildUniformityGraph(FunctionFlow &flow);

} // namespace wgsld
