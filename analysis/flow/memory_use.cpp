// What a function reads and writes, and the aliasing that shows within it (WGSL § Alias Analysis).

#include "analysis/flow/function_flow.h"

#include "llvm/ADT/MapVector.h"

namespace wgsld {
namespace {

class MemoryUseFinder {
public:
  explicit MemoryUseFinder(FunctionFlow &flow)
      : flow_(flow), tree_(flow.tree), parameters_(tree_.parts(tree_.root)) {}

  void run() {
    const Node *nodes = tree_.nodes.data();
    const NodeInfo *infos = flow_.checked.nodes.data();
    for (NodeId node : tree_.allNodes()) {
      const NodeInfo &info = infos[node.index];
      if (info.isLoaded)
        record(node, {.isRead = true});
      NodeKind kind = nodes[node.index].kind;
      if (!NodeKinds{NodeKind::Assign, NodeKind::Increment, NodeKind::Call}.contains(kind))
        continue;
      if (kind != NodeKind::Call)
        visitAssignment(node);
      else if (info.callsFunction)
        visitCall(node);
      else if (info.builtin)
        visitBuiltinCall(node, builtin(info.builtin).effects);
    }
    for (auto [call, bytes] : flow_.checked.bufferViews)
      requireBytes(call, bytes);
    flow_.result.facts.variables.assign(variables_.begin(), variables_.end());
  }

private:
  /// The module-scope variable that a reference or pointer leads into, or none.
  Symbol variableOf(NodeId view) const {
    NodeId root = flow_.checked[view].root;
    return root ? tree_[root].symbol : Symbol();
  }

  /// Null unless the reference or pointer leads into a parameter.
  PointerEffect *effectOn(NodeId view) {
    NodeId root = flow_.checked[view].root;
    if (!root || tree_.kind(root) != NodeKind::Parameter)
      return nullptr;
    return &flow_.result.summary
                .parameters[llvm::lower_bound(parameters_, root) - parameters_.begin()];
  }

  void record(NodeId view, MemoryUse use) {
    if (Symbol variable = variableOf(view))
      variables_[variable].add(use);
    else if (PointerEffect *effect = effectOn(view))
      effect->use.add(use);
  }

  void requireBytes(NodeId view, uint64_t bytes) {
    if (PointerEffect *effect = effectOn(view))
      effect->bytesViewed = std::max(effect->bytesViewed, bytes);
  }

  void noteLocalWrite(NodeId at, NodeId view) {
    if (NodeId root = flow_.localRoot(view))
      flow_.localWrites.emplace_back(at, root);
  }

  void visitAssignment(NodeId assignment) {
    NodeId target = tree_.kind(assignment) == NodeKind::Assign ? tree_.slots<2>(assignment)[0]
                                                               : tree_.onlyChild(assignment);
    record(target, {.isWritten = true});
    noteLocalWrite(assignment, target);
  }

  void visitBuiltinCall(NodeId call, const Effects &effects) {
    flow_.hasCollectiveCalls |= effects.collective != Collective::None;
    PointerUse use = effects.pointer;
    if (use != PointerUse::None && use != PointerUse::View)
      record(tree_.children(call)[1], {use != PointerUse::Write, use != PointerUse::Read});
  }

  void checkBufferSize(NodeId callee, NodeId argument, uint64_t bytes) {
    const Type &buffer = flow_.types[flow_.typeOf(argument).element];
    if (buffer.is(TypeKind::Buffer) && buffer.extent == Extent::Fixed && buffer.count < bytes)
      flow_.report(DiagnosticKind::Evaluation, argument,
                   "`{0}` views {1} bytes of this buffer, which has only {2}", callee, bytes,
                   buffer.count);
    else
      requireBytes(argument, bytes);
  }

  void visitCall(NodeId call) {
    NodeList children = tree_.children(call);
    NodeId callee = children.front();
    Symbol name = tree_[callee].symbol;
    const Summary &summary = flow_.module.summaryOf(name);
    flow_.hasCollectiveCalls |= !summary.needs.empty();
    llvm::SmallVector<std::pair<NodeId, MemoryUse>, 4> pointers;
    for (auto [argument, effect] : llvm::zip(llvm::drop_begin(children), summary.parameters)) {
      if (!flow_.typeOf(argument).is(TypeKind::Pointer) || !flow_.checked[argument].root)
        continue;
      record(argument, effect.use);
      noteLocalWrite(call, argument);
      checkBufferSize(callee, argument, effect.bytesViewed);
      checkAliases(callee, argument, effect.use, pointers);
      pointers.emplace_back(argument, effect.use);
      if (Symbol variable = variableOf(argument); variable && effect.use != MemoryUse()) {
        flow_.result.facts.hazards.push_back({name, variable, effect.use});
        flow_.result.hazardousArguments.push_back(argument);
      }
    }
  }

  void checkAliases(NodeId callee, NodeId argument, MemoryUse use,
                    llvm::ArrayRef<std::pair<NodeId, MemoryUse>> earlier) {
    NodeId root = flow_.checked[argument].root;
    Symbol variable = variableOf(argument);
    for (auto [other, otherUse] : earlier) {
      bool isSame = variable ? variable == variableOf(other) : root == flow_.checked[other].root;
      bool areBothUsed = use != MemoryUse() && otherUse != MemoryUse();
      if (!isSame || !areBothUsed || (!use.isWritten && !otherUse.isWritten))
        continue;
      flow_
          .report(DiagnosticKind::Aliasing, argument,
                  "`{0}` is given two pointers into `{1}`, and writes through {2}", callee,
                  variable ? root : tree_.declaredName(root),
                  use.isWritten && otherUse.isWritten ? "both" : "one of them")
          .note(tree_.span(other), "the other pointer is here")
          .advise("copy one part into a variable of its own, or pass it by value");
      return;
    }
  }

  FunctionFlow &flow_;
  const Tree &tree_;
  NodeList parameters_;
  llvm::SmallMapVector<Symbol, MemoryUse, 16> variables_;
};

} // namespace

void analyzeMemoryUse(FunctionFlow &flow) { MemoryUseFinder(flow).run(); }

} // namespace wgsld
