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

constexpr llvm::StringLiteral corners = "(query: ptr<function, ray_query>) -> array<vec3<f32>, 3>";
constexpr llvm::StringLiteral tileLoad =
    "<X>(p: ptr<storage|workgroup|uniform|private|function, A>, stride?: i32|u32) -> X";
constexpr llvm::StringLiteral tileStore =
    "(tile: coop_mat, p: ptr<storage|workgroup|private|function, A, read_write>, stride?: i32|u32)";

constexpr Effects loadTile = {.pointer = PointerUse::Read};
constexpr Effects storeTile = {.stages = workgroupStages};
constexpr Effects advance = {.pointer = PointerUse::ReadWrite, .mayIgnoreResult = true};
constexpr Effects look = {.pointer = PointerUse::Read};

} // namespace

llvm::ArrayRef<Builtin> wgpuRows() {
  static constexpr Builtin rows[] = {
      {"coopLoad", tileLoad, "Reads a cooperative matrix that is stored by columns.", nullptr,
       nullptr, loadTile},
      {"coopLoadT", tileLoad, "Reads a cooperative matrix that is stored by rows.", nullptr,
       nullptr, loadTile},
      {"coopMultiplyAdd", "(a: coop_mat<A>, b: coop_mat<B>, c: coop_mat<C>) -> coop_mat<C>",
       "`a * b + c` for cooperative matrices."},
      {"coopStore", tileStore, "Writes a cooperative matrix by columns.", nullptr, nullptr,
       storeTile},
      {"coopStoreT", tileStore, "Writes a cooperative matrix by rows.", nullptr, nullptr,
       storeTile},
      {"getCandidateHitVertexPositions", corners,
       "The corners of the triangle that awaits a decision.", nullptr, nullptr, look},
      {"getCommittedHitVertexPositions", corners, "The corners of the nearest accepted triangle.",
       nullptr, nullptr, look},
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
      {"traceRay",
       "(scene: acceleration_structure, ray: RayDesc, payload: "
       "ptr<ray_payload|incoming_ray_payload, A>)",
       "Sends a ray, and runs the shaders for what it hits.",
       nullptr,
       nullptr,
       {tracingStages}},
  };
  return rows;
}

} // namespace wgsld
