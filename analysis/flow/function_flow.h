// The state and passes that the files of this folder share. Private to it.

#pragma once

#include "analysis/flow/flow.h"

namespace wgsld {

/// How a statement can end (WGSL § Statements Behavior Analysis).
enum class Exit : uint8_t { Next, Break, Continue, Return };
using Behaviour = EnumSet<Exit>;

class FunctionFlow : public Reporter {
public:
  FunctionFlow(Source source, const Checked &checked, Stores &stores, const FlowContext &context,
               Flow &result)
      : Reporter(source, stores, result.findings), checked(checked), module(context),
        result(result), behaviours(source.tree.nodes.size()) {}

  const Type &typeOf(NodeId node) const { return types[checked[node].type]; }
  /// The local variable or parameter behind a view into the `function` address space, or none.
  NodeId localRoot(NodeId view) const {
    const Type &type = typeOf(view);
    return type.isMemoryView() && type.space == AddressSpace::Function ? checked[view].root
                                                                       : NodeId();
  }

  const Checked &checked;
  const FlowContext &module;
  Flow &result;
  /// Of each statement. That of a loop's block leaves out its `continuing`.
  llvm::SmallVector<Behaviour, 256> behaviours;
  /// Each assignment or call that may write through a view, and that view's local root, in order.
  llvm::SmallVector<std::pair<NodeId, NodeId>, 32> localWrites;
  /// Whether any call needs something to be uniform.
  bool hasCollectiveCalls = false;
};

/// `for`, `while` and `loop` in one shape. Parts that are not written are none.
struct LoopSyntax {
  NodeId initializer;
  NodeId condition;
  NodeId body;
  /// The update of a `for`, or the `Continuing` at the end of `body`.
  NodeId continuing;
};

LoopSyntax loopSyntax(const Tree &tree, NodeId loop);

// The passes, in order.
void analyzeBehaviours(FunctionFlow &flow);
void analyzeMemoryUse(FunctionFlow &flow);
void analyzeUniformity(FunctionFlow &flow);
void analyzeStages(FunctionFlow &flow);

} // namespace wgsld
