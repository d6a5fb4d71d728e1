// The rules that follow control and data through a function that has been checked.

#pragma once

#include "analysis/check/check.h"
#include "analysis/flow/summary.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace wgsld {

/// A pointer into a module-scope variable, passed to a function that may also name the variable.
struct AliasHazard {
  Symbol callee;
  Symbol variable;
  /// What the callee does through the pointer.
  MemoryUse use;

  friend bool operator==(const AliasHazard &, const AliasHazard &) = default;
};

/// What a function's own text does, for the rules that span the module. It holds no positions, so
/// most edits leave it equal.
struct DirectFacts {
  std::vector<std::pair<Symbol, MemoryUse>> variables;
  std::vector<AliasHazard> hazards;
  ShaderStages forbiddenStages;

  friend bool operator==(const DirectFacts &, const DirectFacts &) = default;
};

/// The call that a function has one of its uniformity needs from.
struct NeedOrigin {
  NodeId call;
  /// Which of the callee's needs, unless it is a builtin.
  std::optional<uint32_t> need;
};

struct Flow {
  std::vector<Finding> findings;
  Summary summary;
  DirectFacts facts;
  /// One for each of `summary.needs`.
  std::vector<NeedOrigin> needOrigins;
  /// One for each of `facts.hazards`.
  std::vector<NodeId> hazardousArguments;
  /// Statements that can never run.
  std::vector<NodeId> unreachable;
};

/// All that the flow of a function may know about the rest of its module.
struct FlowContext {
  Filters filters;
  /// Gives the summary of a function that the checker has seen called.
  llvm::function_ref<const Summary &(Symbol)> summaryOf;
  /// False if nothing in the module has to be uniform. Summaries then hold no dependences.
  bool needsUniformity = true;
};

/// Whether a module with these words might call a builtin that has to be called uniformly.
bool namesCollectiveBuiltin(const SymbolTable &symbols);

/// A function asks nothing of its callers and has no findings if a syntax error, a gap or a flag
/// leaves its flow unknown.
Flow analyzeFlow(Source source, const Checked &checked, Stores &stores, const FlowContext &context);

/// The first use of something that a function's `facts` forbid in that stage.
Finding explainForbiddenStage(Source source, const Checked &checked, Stores &stores,
                              ShaderStage stage, const Conventions &conventions);

} // namespace wgsld
