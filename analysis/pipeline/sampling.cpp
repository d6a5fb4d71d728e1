#include "analysis/pipeline/sampling.h"

#include "llvm/ADT/SetVector.h"

namespace wgsld::pipeline {
namespace {

/// A module-scope variable, or with a null pointer the index of a parameter.
using Handle = std::pair<const Declaration *, unsigned>;
using Pairs = llvm::SetVector<std::pair<Handle, Handle>>;

class SamplingSearch {
public:
  explicit SamplingSearch(const Analysis &analysis) : analysis_(analysis) {}

  /// Its callees must have been added.
  const Pairs &add(const Declaration &function) {
    Pairs pairs;
    for (NodeId node : function.tree.allNodes())
      if (function.tree.kind(node) == NodeKind::Call)
        addCall(function, node, pairs);
    return byFunction_[&function] = std::move(pairs);
  }

private:
  std::optional<Handle> handleOf(const Declaration &function, NodeId expression) const {
    const Tree &tree = function.tree;
    while (expression &&
           tree.kind(expression = tree.withoutParentheses(expression)) == NodeKind::Identifier) {
      NodeId local = function.scopes.binding(expression);
      if (!local) {
        const Declaration *variable = analysis_.names().owner(tree[expression].symbol);
        return variable != nullptr ? std::optional(Handle(variable, 0)) : std::nullopt;
      }
      if (tree.kind(local) == NodeKind::Parameter) {
        NodeList parameters = tree.parts(tree.root);
        return Handle(nullptr, llvm::find(parameters, local) - parameters.begin());
      }
      expression = tree.variable(local).initializer;
    }
    return std::nullopt;
  }

  void addCall(const Declaration &function, NodeId call, Pairs &pairs) const {
    NodeList children = function.tree.children(call);
    llvm::ArrayRef<NodeId> arguments = llvm::ArrayRef(children).drop_front();
    auto add = [&](std::optional<Handle> texture, std::optional<Handle> sampler) {
      if (texture && sampler)
        pairs.insert({*texture, *sampler});
    };

    if (function.checked[call].builtin) {
      // In every builtin, the sampler follows its texture.
      for (auto [texture, next] :
           llvm::zip(arguments, llvm::drop_begin(arguments, !arguments.empty())))
        if (isSampler(function.checked[next].type))
          add(handleOf(function, texture), handleOf(function, next));
      return;
    }

    auto callee = byFunction_.find(analysis_.names().owner(function.tree[children.front()].symbol));
    if (!function.checked[call].callsFunction || callee == byFunction_.end())
      return;
    auto inCaller = [&](Handle handle) -> std::optional<Handle> {
      if (handle.first != nullptr)
        return handle;
      return handle.second < arguments.size() ? handleOf(function, arguments[handle.second])
                                              : std::nullopt;
    };
    for (auto [texture, sampler] : callee->second)
      add(inCaller(texture), inCaller(sampler));
  }

  bool isSampler(TypeId id) const {
    const TypeStore &types = analysis_.stores().types;
    return types.kind(types[id].isMemoryView() ? types[id].element : id) == TypeKind::Sampler;
  }

  const Analysis &analysis_;
  llvm::DenseMap<const Declaration *, Pairs> byFunction_;
};

} // namespace

std::vector<Sampled> findSampled(const Analysis &analysis, const Reach &used) {
  const Declaration &entry = *used.front().first;
  std::vector<const Declaration *> callees;
  for (const Declaration *each : llvm::make_first_range(used))
    if (each->kind() == NodeKind::Function && each != &entry)
      callees.push_back(each);
  std::ranges::stable_sort(callees, {}, &Declaration::rank);

  SamplingSearch search(analysis);
  for (const Declaration *function : callees)
    search.add(*function);
  std::vector<Sampled> found;
  for (auto [texture, sampler] : search.add(entry))
    if (texture.first != nullptr && sampler.first != nullptr)
      found.push_back({texture.first, sampler.first});
  return found;
}

} // namespace wgsld::pipeline
