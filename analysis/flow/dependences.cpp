// The sources of all vertices are found together, a word of inputs at a time, because a function
// may have hundreds of pointer parameters that depend on one another.

#include "analysis/flow/dependences.h"

#include "analysis/base/limits.h"

#include <bit>

namespace wgsld {
namespace {

struct Sources {
  static constexpr size_t inputsAtOnce = 64;

  /// Returns whether that added any.
  bool absorb(const Sources &other) {
    Sources before = *this;
    inputs |= other.inputs;
    variesIn |= other.variesIn;
    return *this != before;
  }
  friend bool operator==(const Sources &, const Sources &) = default;

  uint64_t inputs = 0;
  UniformityScopes variesIn;
};

using SourcesByVertex = IdVector<VertexId, Sources>;

void spreadAroundLoops(const UniformityGraph &graph, SourcesByVertex &sources) {
  llvm::SmallVector<VertexId> changed;
  for (const Edge &edge : graph.edges)
    if (sources[edge.from].absorb(sources[edge.to]))
      changed.push_back(edge.from);
  IdVector<VertexId, EdgeId> firstArriving;
  IdVector<EdgeId, EdgeId> nextArriving;
  firstArriving.resize(graph.vertices.size());
  nextArriving.reserve(graph.edges.size());
  for (const Edge &edge : graph.edges)
    firstArriving[edge.to] = nextArriving.add(firstArriving[edge.to]);
  while (!changed.empty()) {
    VertexId used = changed.pop_back_val();
    for (EdgeId edge = firstArriving[used]; edge; edge = nextArriving[edge])
      if (VertexId user = graph.edges[edge].from; sources[user].absorb(sources[used]))
        changed.push_back(user);
  }
}

SourcesByVertex findSources(const UniformityGraph &graph, llvm::ArrayRef<VertexId> inputs) {
  SourcesByVertex sources;
  sources.reserve(graph.vertices.size());
  for (const Vertex &vertex : graph.vertices)
    sources.add({.variesIn = vertex.variesIn});
  for (auto [bit, input] : llvm::enumerate(inputs))
    sources[input].inputs = uint64_t{1} << bit;

  for (const Edge &edge : graph.edges)
    sources[edge.from].absorb(sources[edge.to]);
  if (graph.hasLoops)
    spreadAroundLoops(graph, sources);
  return sources;
}

} // namespace

void summarizeDependences(const UniformityGraph &graph, Summary &summary) {
  // The control flow, and each parameter with its pointee. A function with more is an error.
  llvm::ArrayRef<VertexId> rest =
      llvm::ArrayRef(graph.inputs).take_front(1 + 2 * limits::parameters);
  while (!rest.empty()) {
    llvm::ArrayRef<VertexId> inputs = rest.take_front(Sources::inputsAtOnce);
    rest = rest.drop_front(inputs.size());
    SourcesByVertex sources = findSources(graph, inputs);
    auto record = [&](VertexId value, Dependence &dependence) {
      dependence.variesIn = sources[value].variesIn;
      for (uint64_t bits = sources[value].inputs; bits != 0; bits &= bits - 1)
        dependence.inputs.push_back(graph.vertices[inputs[std::countr_zero(bits)]].input);
    };
    record(graph.result, summary.result);
    for (auto [parameter, pointee] : graph.pointees)
      record(pointee, summary.parameters[parameter].pointee);
  }
}

} // namespace wgsld
