// The attributes that a shader may use.

#pragma once

#include "analysis/base/vocabulary.h"

namespace wgsld {

enum class AttributeKind : uint8_t {
  Align,
  Binding,
  BlendSrc,
  Builtin,
  Compute,
  Diagnostic,
  Fragment,
  Group,
  Id,
  Interpolate,
  Invariant,
  Location,
  MustUse,
  Size,
  SubgroupSize,
  Vertex,
  WorkgroupSize,
  // Only wgpu has the rest.
  AnyHit,
  ClosestHit,
  Coherent,
  EarlyDepthTest,
  IncomingPayload,
  Mesh,
  Miss,
  Payload,
  PerPrimitive,
  RayGeneration,
  SecondBlendSource,
  Task,
  Volatile
};
template <>
llvm::ArrayRef<Term> terms<AttributeKind>();

} // namespace wgsld
