#include "analysis/flow/dependences.h"

namespace wgsld {

Dependences::Dependences(const UniformityGraph &graph) : sources_(graph.vertices.size()) {
  // Most edges lead to an earlier vertex, which is then complete.
  std::vector<uint32_t> later;
  for (uint32_t index = 0; index < sources_.size(); ++index) {
    const Vertex &vertex = graph.vertices[VertexId(index)];
    Sources &sources = sources_[index];
    sources.variesIn = vertex.variesIn;
    if (vertex.role == Vertex::Role::Input && inputs_.size() < sources.inputs.size()) {
      sources.inputs.set(inputs_.size());
      inputs_.push_back(vertex.input);
    }
    for (VertexId other : vertex.edges) {
      absorb(index, other.index);
      if (other.index > index)
        later.push_back(other.index);
    }
  }
  if (!later.empty())
    followLoops(graph, std::move(later));
}

void Dependences::absorb(uint32_t user, uint32_t used) {
  sources_[user].inputs |= sources_[used].inputs;
  sources_[user].variesIn |= sources_[used].variesIn;
}

void Dependences::followLoops(const UniformityGraph &graph, std::vector<uint32_t> pending) {
  std::vector<llvm::SmallVector<uint32_t, 2>> users(sources_.size());
  for (uint32_t index = 0; index < sources_.size(); ++index)
    for (VertexId other : graph.vertices[VertexId(index)].edges)
      users[other.index].push_back(index);
  while (!pending.empty()) {
    uint32_t changed = pending.back();
    pending.pop_back();
    for (uint32_t user : users[changed]) {
      Sources before = sources_[user];
      absorb(user, changed);
      if (sources_[user] != before)
        pending.push_back(user);
    }
  }
}

Dependence Dependences::of(VertexId value) const {
  const Sources &sources = sources_[value.index];
  Dependence dependence{.variesIn = sources.variesIn};
  for (auto [index, input] : llvm::enumerate(inputs_))
    if (sources.inputs[index])
      dependence.inputs.push_back(input);
  return dependence;
}

} // namespace wgsld
