#include "analysis/types/extensions.h"

namespace wgsld {

template <>
llvm::ArrayRef<Term> terms<Extension>() {
  static constexpr Term all[] = {
      {"f16", "Adds 16-bit floats. The device needs the feature `shader-f16`."},
      {"clip_distances",
       "Adds `@builtin(clip_distances)`. The device needs the feature `clip-distances`."},
      {"dual_source_blending",
       "Adds `@blend_src`. The device needs the feature `dual-source-blending`."},
      {"subgroups", "Adds subgroup and quad operations. The device needs the feature `subgroups`."},
      {"primitive_index",
       "Adds `@builtin(primitive_index)`. The device needs the feature `primitive-index`."},
      {"subgroup_size_control", "Adds `@subgroup_size`, and enables `subgroups`. The device needs "
                                "the feature `subgroup-size-control`."},
      {"atomic_vec2u_min_max", "Adds 64-bit atomic minimum and maximum on `atomic<vec2u>`."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<WgpuExtension>() {
  static constexpr Term all[] = {
      {"wgpu_binding_array", "Adds `binding_array`."},
      {"wgpu_cooperative_matrix", "Adds matrices that a subgroup multiplies together."},
      {"draw_index", "Adds `@builtin(draw_index)`."},
      {"wgpu_int16", "Adds `i16` and `u16`."},
      {"wgpu_mesh_shader", "Adds `@task` and `@mesh` shaders."},
      {"wgpu_per_vertex", "Adds `@interpolate(per_vertex)`."},
      {"wgpu_ray_query", "Adds `ray_query`, to trace rays within any shader."},
      {"wgpu_ray_query_vertex_return", "Lets a ray query give the corners of a triangle."},
      {"wgpu_ray_tracing_pipeline", "Adds `traceRay`, and the shaders that handle rays."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<LanguageExtension>() {
  static constexpr Term all[] = {
      {"readonly_and_readwrite_storage_textures",
       "Storage textures may be read, and `textureBarrier` exists."},
      {"packed_4x8_integer_dot_product", "Builtins that treat a `u32` as four 8-bit integers."},
      {"unrestricted_pointer_parameters",
       "Functions take pointers into any address space, and to parts of variables."},
      {"pointer_composite_access", "`p.x` and `p[i]` work on a pointer without `*`."},
      {"uniform_buffer_standard_layout",
       "Uniform buffers are laid out like storage buffers, with no 16-byte rules."},
      {"subgroup_id", "Adds `@builtin(subgroup_id)` and `@builtin(num_subgroups)`."},
      {"subgroup_uniformity", "Subgroup operations need uniformity only within the subgroup."},
      {"texture_and_sampler_let", "A `let` may hold a texture or sampler."},
      {"texture_formats_tier1", "More texel formats for storage textures."},
      {"linear_indexing",
       "Adds `@builtin(global_invocation_index)` and `@builtin(workgroup_index)`."},
      {"immediate_address_space", "Adds `var<immediate>`."},
      {"fragment_depth", "`@builtin(frag_depth)` may promise `less` or `greater`."},
      {"buffer_view", "Adds the `buffer` type, and builtins that view one as another type."},
      {"swizzle_assignment",
       "Several components of a vector may be assigned at once, as in `v.xy = w`."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<FilterRule>() {
  static constexpr Term all[] = {
      {"derivative_uniformity",
       "Derivatives, and sampling that computes them, need uniform control flow."},
      {"subgroup_uniformity", "Subgroup and quad operations need uniform control flow."},
      {"chromium.unreachable_code", "Chrome warns of statements that can never run."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<FilterLevel>() {
  static constexpr Term all[] = {
      {"error", "Breaking the rule rejects the shader."},
      {"warning", "Breaking the rule gives a warning."},
      {"info", "Breaking the rule gives an informational message."},
      {"off", "The rule is not checked."},
  };
  return all;
}

} // namespace wgsld
