// The graph of WGSL § Uniformity. An edge from A to B says that A is uniform only if B is.
//
// One graph serves both scopes: they differ only in which vertices vary and which are required.

#pragma once

#include "analysis/flow/function_flow.h"

namespace wgsld {

using VertexId = Id<struct VertexTag>;

struct Vertex {
  /// What an explanation says of it.
  enum class Role : uint8_t { Silent, Input, Condition, Assignment, Varying };

  Role role = Role::Silent;
  UniformityScopes variesIn;
  /// The condition, the assigned name or target, or the expression that varies.
  NodeId syntax;
  CallInput input;
  llvm::SmallVector<VertexId, 2> edges;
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
  std::vector<Requirement> requirements;
  VertexId result;
  /// What each pointer into the `function` address space holds at the end, by parameter.
  std::vector<std::pair<uint32_t, VertexId>> pointees;
};

UniformityGraph buildUniformityGraph(FunctionFlow &flow);

} // namespace wgsld
