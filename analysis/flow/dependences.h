#pragma once

#include "analysis/base/limits.h"
#include "analysis/flow/uniformity_graph.h"

#include <bitset>

namespace wgsld {

/// What each vertex of a uniformity graph depends on. It is found for all at once, because a
/// function may have hundreds of pointer parameters that depend on one another.
class Dependences {
public:
  explicit Dependences(const UniformityGraph &graph);

  /// The inputs are in a fixed order, so that rearranging a formula does not disturb callers.
  Dependence of(VertexId value) const;

private:
  struct Sources {
    friend bool operator==(const Sources &, const Sources &) = default;

    /// The control flow, and each parameter with its pointee. A function with more is an error.
    std::bitset<1 + 2 * limits::parameters> inputs;
    UniformityScopes variesIn;
  };

  void absorb(uint32_t user, uint32_t used);
  void followLoops(const UniformityGraph &graph, std::vector<uint32_t> pending);

  std::vector<Sources> sources_;
  std::vector<CallInput> inputs_;
};

} // namespace wgsld
