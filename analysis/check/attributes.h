// Checks attribute lists. Private to this folder.

#pragma once

#include "analysis/check/attribute_kind.h"
#include "analysis/check/checker.h"

namespace wgsld {

using AttributeSet = EnumSet<AttributeKind, uint32_t>;

constexpr AttributeSet ioAttributes = {AttributeKind::Builtin, AttributeKind::Location,
                                       AttributeKind::Interpolate, AttributeKind::Invariant,
                                       AttributeKind::PerPrimitive};
constexpr AttributeSet stageAttributes = {
    AttributeKind::Compute, AttributeKind::Fragment,   AttributeKind::Vertex,
    AttributeKind::Task,    AttributeKind::Mesh,       AttributeKind::RayGeneration,
    AttributeKind::AnyHit,  AttributeKind::ClosestHit, AttributeKind::Miss};

class Attributes {
public:
  /// None if it is not there.
  NodeId node(AttributeKind kind) const { return nodes_[static_cast<size_t>(kind)]; }
  void setNode(AttributeKind kind, NodeId node) { nodes_[static_cast<size_t>(kind)] = node; }

  // Each is none if it is missing, or has been reported.
  std::optional<uint32_t> alignment;
  std::optional<uint32_t> size;
  std::optional<uint32_t> group;
  std::optional<uint32_t> binding;
  std::optional<uint32_t> id;
  std::optional<uint32_t> subgroupSize;
  std::optional<ShaderStage> stage;
  /// Its `isFaulty` speaks for the whole list.
  IoAttributes io;

private:
  std::array<NodeId, static_cast<size_t>(AttributeKind::Volatile) + 1> nodes_;
};

/// `list` may be none. `owner` is what it stands on, such as "a struct member".
Attributes checkAttributes(Checker &checker, NodeId list, AttributeSet allowed,
                           llvm::StringRef owner);

// shader_interface.cpp

/// The rules for one parameter, result or member that hold whatever the stage.
/// A type that does not suit them becomes the error type.
void checkIoAttributes(Checker &checker, Attributes &attributes, TypeId &type, bool isMember);
/// The rules between the members of a struct, whether or not an entry point uses it.
void checkMemberLocations(Checker &checker, llvm::ArrayRef<NodeId> nodes,
                          llvm::MutableArrayRef<Member> members);

/// A parameter or the result of an entry point.
struct IoValue {
  NodeId node;
  TypeId type;
  IoAttributes io;
};

void checkEntryPointIo(Checker &checker, ShaderStage stage, llvm::ArrayRef<IoValue> inputs,
                       std::optional<IoValue> output);

// wgpu_stages.cpp

/// The attributes and results that the stages of mesh and ray pipelines need.
void checkWgpuStage(Checker &checker, const Attributes &attributes,
                    const std::optional<IoValue> &output);

} // namespace wgsld
