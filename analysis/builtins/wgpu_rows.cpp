// The builtins that only wgpu has.

#include "analysis/builtins/builtin.h"

namespace wgsld {
namespace {

constexpr llvm::StringLiteral texelUpdate =
    "T: i32|u32|u64;"
    "(t: texture_storage_1d<T, read_write>, coords: i32|u32, value: T);"
    "(t: texture_storage_2d<T, read_write>, coords: vec2<i32|u32>, value: T);"
    "(t: texture_storage_2d_array<T, read_write>, coords: vec2<i32|u32>, layer: i32|u32, value: T);"
    "(t: texture_storage_3d<T, read_write>, coords: vec3<i32|u32>, value: T)";
constexpr llvm::StringLiteral queryStep = "(query: ptr<function, ray_query>)";
constexpr llvm::StringLiteral queryResult = "(query: ptr<function, ray_query>) -> RayIntersection";

constexpr Effects advance = {.pointer = PointerUse::ReadWrite, .mayIgnoreResult = true};
constexpr Effects look = {.pointer = PointerUse::Read};

} // namespace

llvm::ArrayRef<Builtin> wgpuRows() {
  static constexpr Builtin rows[] = {
      {"rayQueryConfirmIntersection", queryStep, "Accepts the candidate triangle as a hit.",
       nullptr, nullptr, advance},
      {"rayQueryGenerateIntersection", "(query: ptr<function, ray_query>, t: f32)",
       "Reports a hit within the candidate box, at a distance.", nullptr, nullptr, advance},
      {"rayQueryGetCandidateIntersection", queryResult, "The hit that awaits a decision.", nullptr,
       nullptr, look},
      {"rayQueryGetCommittedIntersection", queryResult, "The nearest hit that has been accepted.",
       nullptr, nullptr, look},
      {"rayQueryInitialize",
       "(query: ptr<function, ray_query>, scene: acceleration_structure, ray: RayDesc)",
       "Starts to trace a ray through a scene.", nullptr, nullptr, advance},
      {"rayQueryProceed", "(query: ptr<function, ray_query>) -> bool",
       "Traces on, and tells whether a candidate awaits a decision.", nullptr, nullptr, advance},
      {"rayQueryTerminate", queryStep, "Stops tracing.", nullptr, nullptr, advance},
      {"subgroupBarrier", "()", "Waits for the other invocations of the subgroup."},
      {"textureAtomicAdd", texelUpdate, "Adds to a texel in one step."},
      {"textureAtomicAnd", texelUpdate, "Applies `&` to a texel in one step."},
      {"textureAtomicMax", texelUpdate, "Keeps the greater value in a texel, in one step."},
      {"textureAtomicMin", texelUpdate, "Keeps the lesser value in a texel, in one step."},
      {"textureAtomicOr", texelUpdate, "Applies `|` to a texel in one step."},
      {"textureAtomicXor", texelUpdate, "Applies `^` to a texel in one step."},
  };
  return rows;
}

} // namespace wgsld
