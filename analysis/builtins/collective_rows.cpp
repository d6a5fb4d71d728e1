#include "analysis/builtins/builtin.h"
#include "analysis/builtins/rules.h"

namespace wgsld {
namespace {

constexpr Effects subgroup(Collective collective) {
  return {.stages = afterVertex, .collective = collective, .extension = Extension::Subgroups};
}

constexpr Effects reduction = subgroup(Collective::SubgroupReduction);
constexpr Effects exchange = subgroup(Collective::SubgroupExchange);
constexpr Effects derivative = {{ShaderStage::Fragment}, Collective::Derivative};
constexpr Effects barrier = {workgroupStages, Collective::Barrier};
constexpr Effects barrierWithLoad = {workgroupStages, Collective::Barrier, PointerUse::Read};

constexpr llvm::StringLiteral ofF32 = "T: f32; (x: V) -> V";
constexpr llvm::StringLiteral ofNumber = "T: concrete; (x: V) -> V";
constexpr llvm::StringLiteral ofLaneBits = "T: word; (x: V) -> V";
constexpr llvm::StringLiteral fromLane = "T: concrete; (x: V, const lane: i32|u32) -> V";

} // namespace

llvm::ArrayRef<Builtin> collectiveRows() {
  static constexpr Builtin rows[] = {
      {"dpdx", ofF32, "How `x` changes from one pixel to the next across the screen.", nullptr,
       nullptr, derivative},
      {"dpdxCoarse", ofF32,
       "How `x` changes from one pixel to the next across the screen, perhaps shared by a block of "
       "four pixels.",
       nullptr, nullptr, derivative},
      {"dpdxFine", ofF32,
       "How `x` changes from one pixel to the next across the screen, for this very pixel.",
       nullptr, nullptr, derivative},
      {"dpdy", ofF32, "How `x` changes from one pixel to the next down the screen.", nullptr,
       nullptr, derivative},
      {"dpdyCoarse", ofF32,
       "How `x` changes from one pixel to the next down the screen, perhaps shared by a block of "
       "four pixels.",
       nullptr, nullptr, derivative},
      {"dpdyFine", ofF32,
       "How `x` changes from one pixel to the next down the screen, for this very pixel.", nullptr,
       nullptr, derivative},
      {"fwidth", ofF32, "`abs(dpdx(x)) + abs(dpdy(x))`.", nullptr, nullptr, derivative},
      {"fwidthCoarse", ofF32,
       "`abs(dpdx(x)) + abs(dpdy(x))`, perhaps shared by a block of four pixels.", nullptr, nullptr,
       derivative},
      {"fwidthFine", ofF32, "`abs(dpdx(x)) + abs(dpdy(x))`, for this very pixel.", nullptr, nullptr,
       derivative},
      {"quadBroadcast", fromLane, "Gives all four invocations of a quad one lane's `x`.", nullptr,
       rules::laneInQuad, exchange},
      {"quadSwapDiagonal", ofNumber, "Reads `x` from the opposite corner in the quad.", nullptr,
       nullptr, exchange},
      {"quadSwapX", ofNumber, "Reads `x` from the horizontal neighbour in the quad.", nullptr,
       nullptr, exchange},
      {"quadSwapY", ofNumber, "Reads `x` from the vertical neighbour in the quad.", nullptr,
       nullptr, exchange},
      {"storageBarrier", "()",
       "Waits for the whole workgroup, and makes its writes to storage memory visible.", nullptr,
       nullptr, barrier},
      {"subgroupAdd", ofNumber, "The sum of `x` across the subgroup.", nullptr, nullptr, reduction},
      {"subgroupAll", "(x: bool) -> bool", "Whether `x` is true throughout the subgroup.", nullptr,
       nullptr, reduction},
      {"subgroupAnd", ofLaneBits, "The `&` of `x` across the subgroup.", nullptr, nullptr,
       reduction},
      {"subgroupAny", "(x: bool) -> bool", "Whether `x` is true anywhere in the subgroup.", nullptr,
       nullptr, reduction},
      {"subgroupBallot", "(x: bool) -> vec4<u32>",
       "One bit for each lane of the subgroup, set where `x` is true.", nullptr, nullptr,
       reduction},
      {"subgroupBroadcast", fromLane, "Gives the whole subgroup one lane's `x`.", nullptr,
       rules::laneInSubgroup, reduction},
      {"subgroupBroadcastFirst", ofNumber, "Gives the whole subgroup the first active lane's `x`.",
       nullptr, nullptr, reduction},
      {"subgroupElect", "() -> bool", "True only in the first active lane of the subgroup.",
       nullptr, nullptr, exchange},
      {"subgroupExclusiveAdd", ofNumber, "The sum of `x` over the lanes before this one.", nullptr,
       nullptr, exchange},
      {"subgroupExclusiveMul", ofNumber, "The product of `x` over the lanes before this one.",
       nullptr, nullptr, exchange},
      {"subgroupInclusiveAdd", ofNumber,
       "The sum of `x` over the lanes up to and including this one.", nullptr, nullptr, exchange},
      {"subgroupInclusiveMul", ofNumber,
       "The product of `x` over the lanes up to and including this one.", nullptr, nullptr,
       exchange},
      {"subgroupMax", ofNumber, "The greatest value of `x` across the subgroup.", nullptr, nullptr,
       reduction},
      {"subgroupMin", ofNumber, "The least value of `x` across the subgroup.", nullptr, nullptr,
       reduction},
      {"subgroupMul", ofNumber, "The product of `x` across the subgroup.", nullptr, nullptr,
       reduction},
      {"subgroupOr", ofLaneBits, "The `|` of `x` across the subgroup.", nullptr, nullptr,
       reduction},
      {"subgroupShuffle", "T: concrete; (x: V, lane: i32|u32) -> V",
       "Reads `x` from another lane, which each lane chooses for itself.", nullptr,
       rules::laneInSubgroup, exchange},
      {"subgroupShuffleDown", "T: concrete; (x: V, uniform delta: u32) -> V",
       "Reads `x` from the lane `delta` after this one.", nullptr, rules::laneInSubgroup, exchange},
      {"subgroupShuffleUp", "T: concrete; (x: V, uniform delta: u32) -> V",
       "Reads `x` from the lane `delta` before this one.", nullptr, rules::laneInSubgroup,
       exchange},
      {"subgroupShuffleXor", "T: concrete; (x: V, uniform mask: u32) -> V",
       "Reads `x` from the lane whose number is this one's `^ mask`.", nullptr,
       rules::laneInSubgroup, exchange},
      {"subgroupXor", ofLaneBits, "The `^` of `x` across the subgroup.", nullptr, nullptr,
       reduction},
      {"textureBarrier", "()",
       "Waits for the whole workgroup, and makes its writes to texture memory visible.", nullptr,
       nullptr, barrier},
      {"workgroupBarrier", "()",
       "Waits for the whole workgroup, and makes its writes to workgroup memory visible.", nullptr,
       nullptr, barrier},
      {"workgroupUniformLoad",
       "(uniform p: ptr<workgroup, A>) -> A;"
       "T: i32|u32; (uniform p: ptr<workgroup, atomic<T>>) -> T",
       "Waits for the whole workgroup and reads a value, which then counts as uniform.", nullptr,
       nullptr, barrierWithLoad},
  };
  return rows;
}

} // namespace wgsld
