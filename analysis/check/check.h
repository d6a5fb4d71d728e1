// Checks one module-scope declaration against the interfaces of the others.

#pragma once

#include "analysis/builtins/builtin.h"
#include "analysis/check/reporter.h"

namespace wgsld {

/// When a value is known: as the module is compiled, as a pipeline is created, or as it runs.
enum class Stage : uint8_t { Const, Override, Runtime };

/// What the checker learnt about an expression or a declaration.
struct NodeInfo {
  /// A reference type for memory that may be assigned, whether or not it is then loaded.
  TypeId type = errorType;
  /// None if not known yet, not evaluated, or lost to an error that has been reported.
  ConstantId value;
  /// The identifier or call that keeps a value, or the size of a type, from being const.
  NodeId cause;
  /// Of a reference or pointer: the local variable or parameter that it leads into, or an
  /// identifier that names the module-scope variable (WGSL § Root Identifier).
  NodeId root;
  /// Of a call.
  BuiltinId builtin;
  Stage stage = Stage::Const;
  /// Of a swizzled reference: the component behind each of its own, in two bits each.
  uint8_t components = 0;
  bool isLoaded : 1 = false;
  /// A view of less than the whole root.
  bool isPartial : 1 = false;
  bool isVectorComponent : 1 = false;
  bool isSwizzled : 1 = false;
  /// A call of a function that the module declares.
  bool callsFunction : 1 = false;
};

struct Binding {
  uint32_t group = 0;
  uint32_t binding = 0;

  friend auto operator<=>(Binding, Binding) = default;
};

/// What a declaration's attributes mean to a pipeline.
struct PipelineRole {
  std::optional<Binding> binding;
  std::optional<uint32_t> overrideId;
  /// One of WebGPU's three.
  std::optional<ShaderStage> stage;
  /// Any other. No pipeline that we check can use it.
  std::optional<ShaderStage> wgpuStage;

  friend bool operator==(const PipelineRole &, const PipelineRole &) = default;
};

struct Checked {
  const NodeInfo &operator[](NodeId node) const { return nodes[node.index]; }

  std::vector<NodeInfo> nodes;
  std::vector<Finding> findings;
  Interface interface;
  PipelineRole role;
  /// Of an entry point.
  std::vector<IoAttributes> parameterIo;
  IoAttributes resultIo;
  /// Each is 0 while it is not known.
  std::array<uint32_t, 3> workgroupSize{};
  /// Calls that view a buffer, with the bytes that it needs to have.
  std::vector<std::pair<NodeId, uint64_t>> bufferViews;
  /// The right sides of `&&` and `||` that a constant cuts off.
  std::vector<NodeId> skippedOperands;
  /// Abstract operands, with the types that they were given. Kept only for a naga that does not
  /// convert them everywhere.
  std::vector<std::pair<NodeId, TypeId>> conversions;
  /// Flags decide what one of its names means.
  bool usesRivals = false;
};

Checked checkDeclaration(Source source, Stores &stores, const Environment &environment);

/// The first attribute of that name on a declaration, or none.
NodeId findAttribute(Source source, NodeId owner, llvm::StringRef name);

} // namespace wgsld
