#include "analysis/builtins/builtin.h"
#include "analysis/builtins/rules.h"

namespace wgsld {
namespace {

constexpr Effects implicitLevel = {{ShaderStage::Fragment}, Collective::Derivative};
constexpr Effects store = {afterVertex};

} // namespace

llvm::ArrayRef<Builtin> textureRows() {
  static constexpr Builtin rows[] = {
      {"textureDimensions",
       "(t: texture_1d, level?: i32|u32) -> u32;"
       "(t: texture_storage_1d) -> u32;"
       "(t: texture_2d|texture_2d_array|texture_cube|texture_cube_array, level?: i32|u32) -> "
       "vec2<u32>;"
       "(t: texture_depth_2d|texture_depth_2d_array|texture_depth_cube|texture_depth_cube_array, "
       "level?: i32|u32) -> vec2<u32>;"
       "(t: texture_multisampled_2d|texture_depth_multisampled_2d) -> vec2<u32>;"
       "(t: texture_storage_2d|texture_storage_2d_array|texture_external) -> vec2<u32>;"
       "(t: texture_3d, level?: i32|u32) -> vec3<u32>;"
       "(t: texture_storage_3d) -> vec3<u32>",
       "The size in texels of a mip level, by default the first."},
      {"textureGather",
       "T: i32|u32|f32;"
       "(const component: i32|u32, t: texture_2d<T>, s: sampler, coords: vec2<f32>, const offset?: "
       "vec2<i32>) -> vec4<T>;"
       "(const component: i32|u32, t: texture_2d_array<T>, s: sampler, coords: vec2<f32>, layer: "
       "i32|u32, const offset?: vec2<i32>) -> vec4<T>;"
       "(const component: i32|u32, t: texture_cube<T>, s: sampler, coords: vec3<f32>) -> vec4<T>;"
       "(const component: i32|u32, t: texture_cube_array<T>, s: sampler, coords: vec3<f32>, layer: "
       "i32|u32) -> vec4<T>;"
       "(t: texture_depth_2d, s: sampler, coords: vec2<f32>, const offset?: vec2<i32>) -> "
       "vec4<f32>;"
       "(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, layer: i32|u32, const offset?: "
       "vec2<i32>) -> vec4<f32>;"
       "(t: texture_depth_cube, s: sampler, coords: vec3<f32>) -> vec4<f32>;"
       "(t: texture_depth_cube_array, s: sampler, coords: vec3<f32>, layer: i32|u32) -> vec4<f32>",
       "One channel from each of the four texels that filtering would blend.", nullptr,
       rules::samplingInRange},
      {"textureGatherCompare",
       "(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth: f32, const offset?: "
       "vec2<i32>) -> vec4<f32>;"
       "(t: texture_depth_2d_array, s: sampler_comparison, coords: vec2<f32>, layer: i32|u32, "
       "depth: f32, const offset?: vec2<i32>) -> vec4<f32>;"
       "(t: texture_depth_cube, s: sampler_comparison, coords: vec3<f32>, depth: f32) -> vec4<f32>;"
       "(t: texture_depth_cube_array, s: sampler_comparison, coords: vec3<f32>, layer: i32|u32, "
       "depth: f32) -> vec4<f32>",
       "Compares `depth` with each of the four texels that filtering would blend.", nullptr,
       rules::samplingInRange},
      {"textureLoad",
       "T: i32|u32|u64|f32;"
       "(t: texture_1d<T>, coords: i32|u32, level: i32|u32) -> vec4<T>;"
       "(t: texture_2d<T>, coords: vec2<i32|u32>, level: i32|u32) -> vec4<T>;"
       "(t: texture_2d_array<T>, coords: vec2<i32|u32>, layer: i32|u32, level: i32|u32) -> vec4<T>;"
       "(t: texture_3d<T>, coords: vec3<i32|u32>, level: i32|u32) -> vec4<T>;"
       "(t: texture_multisampled_2d<T>, coords: vec2<i32|u32>, sample: i32|u32) -> vec4<T>;"
       "(t: texture_depth_2d, coords: vec2<i32|u32>, level: i32|u32) -> f32;"
       "(t: texture_depth_2d_array, coords: vec2<i32|u32>, layer: i32|u32, level: i32|u32) -> f32;"
       "(t: texture_depth_multisampled_2d, coords: vec2<i32|u32>, sample: i32|u32) -> f32;"
       "(t: texture_external, coords: vec2<i32|u32>) -> vec4<f32>;"
       "(t: texture_storage_1d<T, read|read_write>, coords: i32|u32) -> vec4<T>;"
       "(t: texture_storage_2d<T, read|read_write>, coords: vec2<i32|u32>) -> vec4<T>;"
       "(t: texture_storage_2d_array<T, read|read_write>, coords: vec2<i32|u32>, layer: i32|u32) "
       "-> vec4<T>;"
       "(t: texture_storage_3d<T, read|read_write>, coords: vec3<i32|u32>) -> vec4<T>",
       "Reads one texel at whole-number coordinates, with no sampler."},
      {"textureNumLayers",
       "(t: texture_2d_array|texture_cube_array|texture_storage_2d_array) -> u32;"
       "(t: texture_depth_2d_array|texture_depth_cube_array) -> u32",
       "How many layers an array texture has."},
      {"textureNumLevels",
       "(t: texture_1d|texture_2d|texture_2d_array|texture_3d) -> u32;"
       "(t: texture_cube|texture_cube_array) -> u32;"
       "(t: texture_depth_2d|texture_depth_2d_array|texture_depth_cube|texture_depth_cube_array) "
       "-> u32",
       "How many mip levels a texture has."},
      {"textureNumSamples", "(t: texture_multisampled_2d|texture_depth_multisampled_2d) -> u32",
       "How many samples each texel has."},
      {"textureSample",
       "(t: texture_1d<f32>, s: sampler, coords: f32) -> vec4<f32>;"
       "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, const offset?: vec2<i32>) -> vec4<f32>;"
       "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, layer: i32|u32, const offset?: "
       "vec2<i32>) -> vec4<f32>;"
       "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, const offset?: vec3<i32>) -> vec4<f32>;"
       "(t: texture_cube<f32>, s: sampler, coords: vec3<f32>) -> vec4<f32>;"
       "(t: texture_cube_array<f32>, s: sampler, coords: vec3<f32>, layer: i32|u32) -> vec4<f32>;"
       "(t: texture_depth_2d, s: sampler, coords: vec2<f32>, const offset?: vec2<i32>) -> f32;"
       "(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, layer: i32|u32, const offset?: "
       "vec2<i32>) -> f32;"
       "(t: texture_depth_cube, s: sampler, coords: vec3<f32>) -> f32;"
       "(t: texture_depth_cube_array, s: sampler, coords: vec3<f32>, layer: i32|u32) -> f32",
       "Reads a filtered value, with the mip level chosen from neighbouring fragments.", nullptr,
       rules::samplingInRange, implicitLevel},
      {"textureSampleBaseClampToEdge",
       "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>) -> vec4<f32>;"
       "(t: texture_external, s: sampler, coords: vec2<f32>) -> vec4<f32>",
       "Samples the first mip level, staying half a texel inside the edges."},
      {"textureSampleBias",
       "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, bias: f32, const offset?: vec2<i32>) "
       "-> vec4<f32>;"
       "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, layer: i32|u32, bias: f32, const "
       "offset?: vec2<i32>) -> vec4<f32>;"
       "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, bias: f32, const offset?: vec3<i32>) "
       "-> vec4<f32>;"
       "(t: texture_cube<f32>, s: sampler, coords: vec3<f32>, bias: f32) -> vec4<f32>;"
       "(t: texture_cube_array<f32>, s: sampler, coords: vec3<f32>, layer: i32|u32, bias: f32) -> "
       "vec4<f32>",
       "Samples with `bias` added to the mip level that would be chosen.", nullptr,
       rules::samplingInRange, implicitLevel},
      {"textureSampleCompare",
       "(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth: f32, const offset?: "
       "vec2<i32>) -> f32;"
       "(t: texture_depth_2d_array, s: sampler_comparison, coords: vec2<f32>, layer: i32|u32, "
       "depth: f32, const offset?: vec2<i32>) -> f32;"
       "(t: texture_depth_cube, s: sampler_comparison, coords: vec3<f32>, depth: f32) -> f32;"
       "(t: texture_depth_cube_array, s: sampler_comparison, coords: vec3<f32>, layer: i32|u32, "
       "depth: f32) -> f32",
       "The filtered share of texels that pass a comparison with `depth`.", nullptr,
       rules::samplingInRange, implicitLevel},
      {"textureSampleCompareLevel",
       "(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth: f32, const offset?: "
       "vec2<i32>) -> f32;"
       "(t: texture_depth_2d_array, s: sampler_comparison, coords: vec2<f32>, layer: i32|u32, "
       "depth: f32, const offset?: vec2<i32>) -> f32;"
       "(t: texture_depth_cube, s: sampler_comparison, coords: vec3<f32>, depth: f32) -> f32;"
       "(t: texture_depth_cube_array, s: sampler_comparison, coords: vec3<f32>, layer: i32|u32, "
       "depth: f32) -> f32",
       "As `textureSampleCompare` on the first mip level, in any stage and control flow.", nullptr,
       rules::samplingInRange},
      {"textureSampleGrad",
       "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, ddx: vec2<f32>, ddy: vec2<f32>, const "
       "offset?: vec2<i32>) -> vec4<f32>;"
       "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, layer: i32|u32, ddx: vec2<f32>, "
       "ddy: vec2<f32>, const offset?: vec2<i32>) -> vec4<f32>;"
       "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, ddx: vec3<f32>, ddy: vec3<f32>, const "
       "offset?: vec3<i32>) -> vec4<f32>;"
       "(t: texture_cube<f32>, s: sampler, coords: vec3<f32>, ddx: vec3<f32>, ddy: vec3<f32>) -> "
       "vec4<f32>;"
       "(t: texture_cube_array<f32>, s: sampler, coords: vec3<f32>, layer: i32|u32, ddx: "
       "vec3<f32>, ddy: vec3<f32>) -> vec4<f32>",
       "Samples with the mip level chosen from the given gradients.", nullptr,
       rules::samplingInRange},
      {"textureSampleLevel",
       "(t: texture_1d<f32>, s: sampler, coords: f32, level: f32) -> vec4<f32>;"
       "(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, level: f32, const offset?: vec2<i32>) "
       "-> vec4<f32>;"
       "(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, layer: i32|u32, level: f32, "
       "const offset?: vec2<i32>) -> vec4<f32>;"
       "(t: texture_3d<f32>, s: sampler, coords: vec3<f32>, level: f32, const offset?: vec3<i32>) "
       "-> vec4<f32>;"
       "(t: texture_cube<f32>, s: sampler, coords: vec3<f32>, level: f32) -> vec4<f32>;"
       "(t: texture_cube_array<f32>, s: sampler, coords: vec3<f32>, layer: i32|u32, level: f32) -> "
       "vec4<f32>;"
       "(t: texture_depth_2d, s: sampler, coords: vec2<f32>, level: i32|u32, const offset?: "
       "vec2<i32>) -> f32;"
       "(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, layer: i32|u32, level: i32|u32, "
       "const offset?: vec2<i32>) -> f32;"
       "(t: texture_depth_cube, s: sampler, coords: vec3<f32>, level: i32|u32) -> f32;"
       "(t: texture_depth_cube_array, s: sampler, coords: vec3<f32>, layer: i32|u32, level: "
       "i32|u32) -> f32",
       "Samples the given mip level, in any stage and control flow.", nullptr,
       rules::samplingInRange},
      {"textureStore",
       "T: i32|u32|u64|f32;"
       "(t: texture_storage_1d<T, write|read_write>, coords: i32|u32, value: vec4<T>);"
       "(t: texture_storage_2d<T, write|read_write>, coords: vec2<i32|u32>, value: vec4<T>);"
       "(t: texture_storage_2d_array<T, write|read_write>, coords: vec2<i32|u32>, layer: i32|u32, "
       "value: vec4<T>);"
       "(t: texture_storage_3d<T, write|read_write>, coords: vec3<i32|u32>, value: vec4<T>)",
       "Writes one texel of a storage texture.", nullptr, nullptr, store},
  };
  return rows;
}

} // namespace wgsld
