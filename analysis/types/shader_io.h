// What a parameter, result or member says about its role in an entry point.

#pragma once

#include "analysis/base/enum_set.h"
#include "analysis/base/vocabulary.h"
#include "analysis/types/extensions.h"

#include <string>

namespace wgsld {

/// Only wgpu has those after `Compute`.
enum class ShaderStage : uint8_t {
  Vertex,
  Fragment,
  Compute,
  Task,
  Mesh,
  RayGeneration,
  AnyHit,
  ClosestHit,
  Miss
};
template <>
llvm::ArrayRef<Term> terms<ShaderStage>();

enum class BuiltinValue : uint8_t {
  VertexIndex,
  InstanceIndex,
  ClipDistances,
  Position,
  FrontFacing,
  FragDepth,
  PrimitiveIndex,
  SampleIndex,
  SampleMask,
  LocalInvocationId,
  LocalInvocationIndex,
  GlobalInvocationId,
  GlobalInvocationIndex,
  WorkgroupId,
  WorkgroupIndex,
  NumWorkgroups,
  SubgroupInvocationId,
  SubgroupSize,
  SubgroupId,
  NumSubgroups,
  // Only wgpu has the rest.
  ViewIndex,
  DrawIndex,
  Barycentric,
  BarycentricNoPerspective,
  MeshTaskSize,
  Vertices,
  VertexCount,
  Primitives,
  PrimitiveCount,
  PointIndex,
  LineIndices,
  TriangleIndices,
  CullPrimitive,
  RayInvocationId,
  NumRayInvocations,
  WorldRayOrigin,
  WorldRayDirection,
  RayTMin,
  RayTCurrentMax,
  ObjectRayOrigin,
  ObjectRayDirection,
  ObjectToWorld,
  WorldToObject,
  InstanceCustomData,
  GeometryIndex,
  HitKind
};
template <>
llvm::ArrayRef<Term> terms<BuiltinValue>();

enum class DepthMode : uint8_t { Less, Greater };
template <>
llvm::ArrayRef<Term> terms<DepthMode>();

enum class Interpolation : uint8_t { Perspective, Linear, Flat, PerVertex };
template <>
llvm::ArrayRef<Term> terms<Interpolation>();

enum class Sampling : uint8_t { Center, Centroid, Sample, First, Either };
template <>
llvm::ArrayRef<Term> terms<Sampling>();

/// Those of WebGPU.
constexpr ShaderStage eachStage[] = {ShaderStage::Vertex, ShaderStage::Fragment,
                                     ShaderStage::Compute};

using ShaderStages = EnumSet<ShaderStage, uint16_t>;
constexpr ShaderStages workgroupStages = {ShaderStage::Compute, ShaderStage::Task,
                                          ShaderStage::Mesh};
constexpr ShaderStages rayStages = {ShaderStage::RayGeneration, ShaderStage::AnyHit,
                                    ShaderStage::ClosestHit, ShaderStage::Miss};
constexpr ShaderStages tracingStages = rayStages - ShaderStages{ShaderStage::AnyHit};
constexpr ShaderStages afterVertex =
    workgroupStages | rayStages | ShaderStages{ShaderStage::Fragment};
constexpr ShaderStages allStages = afterVertex | ShaderStages{ShaderStage::Vertex};

struct BuiltinValueRules {
  llvm::StringRef type;
  ShaderStages inputOf;
  ShaderStages outputOf;
  std::optional<Extension> extension;
};

const BuiltinValueRules &rulesOf(BuiltinValue value);
/// "a vertex output or a fragment input".
std::string describeRoles(BuiltinValue value);

struct IoAttributes {
  std::optional<BuiltinValue> builtin;
  std::optional<uint32_t> location;
  std::optional<uint32_t> blendSource;
  std::optional<Interpolation> interpolation;
  std::optional<Sampling> sampling;
  /// An attribute has been reported as wrong, so what it meant is unknown.
  bool isFaulty = false;

  friend bool operator==(const IoAttributes &, const IoAttributes &) = default;
};

} // namespace wgsld
