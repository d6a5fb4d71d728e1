// Searches a function's uniformity graph, for failures and for what its callers must know.

#include "analysis/base/limits.h"
#include "analysis/flow/dependences.h"
#include "analysis/flow/uniformity_graph.h"

namespace wgsld {
namespace {

using Role = Vertex::Role;

/// Breadth first, so that an explanation is as short as can be. No vertex is reached twice, even
/// by different searches: that keeps them linear in all, and reports each cause once.
class Search {
public:
  explicit Search(const UniformityGraph &graph) : graph_(graph) {
    cameFrom_.resize(graph.vertices.size());
  }

  std::vector<VertexId> reachFrom(VertexId start) {
    std::vector<VertexId> reached;
    auto reach = [&](VertexId vertex, VertexId from) {
      if (!cameFrom_[vertex]) {
        cameFrom_[vertex] = from;
        reached.push_back(vertex);
      }
    };
    reach(start, start);
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to the vector.
    for (size_t next = 0; next < reached.size(); ++next)
      for (EdgeId edge = graph_.vertices[reached[next]].firstEdge; edge;
           edge = graph_.edges[edge].next)
        reach(graph_.edges[edge].to, reached[next]);
    return reached;
  }

  std::vector<VertexId> pathTo(VertexId end) const {
    std::vector<VertexId> path = {end};
    while (cameFrom_[path.back()] != path.back())
      path.push_back(cameFrom_[path.back()]);
    std::ranges::reverse(path);
    return path;
  }

private:
  const UniformityGraph &graph_;
  IdVector<VertexId, VertexId> cameFrom_;
};

std::string explainVariation(FunctionFlow &flow, NodeId node) {
  const Tree &tree = flow.tree;
  if (tree.kind(node) == NodeKind::Call)
    return flow.say("what `{0}` gives may differ between invocations", tree.children(node).front());
  const Type &type = flow.typeOf(node);
  if (type.isMemoryView())
    return flow.say("`{0}` is in writable `{1}` memory, so it may differ between invocations", node,
                    nameOf(type.space));
  return flow.say(type.is(TypeKind::Struct)
                      ? "`{0}` has a member that differs between invocations, so all of it counts "
                        "as different"
                      : "the input `{0}` differs between invocations",
                  node);
}

void explainPath(FunctionFlow &flow, const UniformityGraph &graph, llvm::ArrayRef<VertexId> path,
                 Finding &finding) {
  for (VertexId id : path) {
    const Vertex &vertex = graph.vertices[id];
    if (id == path.back())
      finding.note(flow.tree.span(vertex.syntax), explainVariation(flow, vertex.syntax));
    else if (finding.notes.size() >= limits::notes)
      continue;
    else if (vertex.role == Role::Condition)
      finding.note(flow.tree.span(vertex.syntax),
                   flow.say("control flow depends on `{0}`", vertex.syntax));
    else if (vertex.role == Role::Assignment)
      finding.note(flow.tree.span(vertex.syntax),
                   flow.say("`{0}` gets its value here", vertex.syntax));
  }
}

const char *adviceFor(const BuiltinFunction &function) {
  if (function.effects.collective == Collective::Barrier)
    return "move the call out of the branch or before the early exit; to branch on `workgroup` "
           "memory, read it with `workgroupUniformLoad`";
  if (function.name.starts_with("textureSample"))
    return "sample before the branch, or use `textureSampleLevel` or `textureSampleCompareLevel`, "
           "which need no derivatives";
  return "make the call before the branch, and use its result inside";
}

Finding &reportFailure(FunctionFlow &flow, const Requirement &requirement) {
  constexpr DiagnosticKind kind = DiagnosticKind::Uniformity;
  NodeList children = flow.tree.children(requirement.origin.call);
  NodeId callee = children.front();
  auto [input, scope, severity] = requirement.need;
  const char *group = scope == UniformityScope::Subgroup ? " of a subgroup" : "";
  Finding &finding =
      input.kind == CallInput::Kind::ControlFlow
          ? flow.report(kind, callee,
                        "`{0}` must be called by all invocations{1} together, but only some may "
                        "get here",
                        callee, group)
          : flow.report(
                kind, children[input.parameter + 1],
                "`{0}` needs {1} to be the same in all invocations{2}, but it may differ", callee,
                input.kind == CallInput::Kind::Pointee ? "what this points to" : "this argument",
                group);
  finding.severity = severity;
  if (requirement.origin.need)
    finding.trail = {Trail::Kind::Uniformity, flow.tree[callee].symbol, *requirement.origin.need};
  else if (input.kind == CallInput::Kind::ControlFlow)
    finding.advise(adviceFor(builtin(flow.checked[requirement.origin.call].builtin)));
  return finding;
}

void meetRequirements(FunctionFlow &flow, const UniformityGraph &graph, UniformityScope scope) {
  std::optional<Search> search;
  for (const Requirement &requirement : graph.requirements) {
    if (requirement.need.scope != scope)
      continue;
    if (!search)
      search.emplace(graph);
    std::vector<VertexId> reached = search->reachFrom(requirement.vertex);
    auto cause = llvm::find_if(
        reached, [&](VertexId id) { return graph.vertices[id].variesIn.contains(scope); });
    if (cause != reached.end()) {
      explainPath(flow, graph, search->pathTo(*cause), reportFailure(flow, requirement));
      continue;
    }
    for (VertexId id : reached) {
      if (graph.vertices[id].role != Role::Input)
        continue;
      flow.result.summary.needs.push_back(
          {graph.vertices[id].input, scope, requirement.need.severity});
      flow.result.needOrigins.push_back(requirement.origin);
    }
  }
}

} // namespace

void analyzeUniformity(FunctionFlow &flow) {
  // Callers see only a result, and what pointers lead to.
  const Tree &tree = flow.tree;
  bool leavesValues =
      !flow.checked.role.stage && (tree.function(tree.root).returnType ||
                                   llvm::any_of(tree.parts(tree.root), [&](NodeId parameter) {
                                     return bool(flow.localRoot(parameter));
                                   }));
  if (!leavesValues && !flow.hasCollectiveCalls)
    return;

  UniformityGraph graph = buildUniformityGraph(flow);
  // The gravest requirement is the first to reach each vertex.
  std::ranges::stable_sort(graph.requirements, {},
                           [](const Requirement &each) { return each.need.severity; });
  meetRequirements(flow, graph, UniformityScope::Workgroup);
  meetRequirements(flow, graph, UniformityScope::Subgroup);
  if (leavesValues)
    summarizeDependences(graph, flow.result.summary);
}

} // namespace wgsld
