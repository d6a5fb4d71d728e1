#include "analysis/types/shader_io.h"

namespace wgsld {

template <>
llvm::ArrayRef<Term> terms<ShaderStage>() {
  static constexpr Term all[] = {
      {"vertex", "Places each vertex."},
      {"fragment", "Colours each fragment."},
      {"compute", "Runs in a grid of workgroups."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<BuiltinValue>() {
  static constexpr Term all[] = {
      {"vertex_index", "The number of this vertex within the draw call."},
      {"instance_index", "The number of this instance within the draw call."},
      {"clip_distances", "Distances to up to 8 planes; what is on the negative side is clipped."},
      {"position", "Out of a vertex shader, the clip-space position. Into a fragment shader, the "
                   "pixel position and depth."},
      {"front_facing", "Whether the triangle faces the viewer."},
      {"frag_depth", "The depth to write instead of the interpolated one."},
      {"primitive_index", "The number of this point, line or triangle within its instance."},
      {"sample_index",
       "Which sample of the pixel is shaded. Using it runs the shader for each sample."},
      {"sample_mask", "One bit for each sample of the pixel that is covered, or is to be kept."},
      {"local_invocation_id", "This invocation's position within its workgroup."},
      {"local_invocation_index", "`local_invocation_id` as a single number."},
      {"global_invocation_id", "This invocation's position within the whole dispatch."},
      {"global_invocation_index", "`global_invocation_id` as a single number."},
      {"workgroup_id", "This workgroup's position within the dispatch."},
      {"workgroup_index", "`workgroup_id` as a single number."},
      {"num_workgroups", "The counts that the host passed to `dispatchWorkgroups`."},
      {"subgroup_invocation_id", "This invocation's number within its subgroup."},
      {"subgroup_size", "How many invocations a subgroup holds."},
      {"subgroup_id", "This subgroup's number within its workgroup."},
      {"num_subgroups", "How many subgroups the workgroup holds."},
  };
  return all;
}

const BuiltinValueRules &rulesOf(BuiltinValue value) {
  using enum ShaderStage;
  static constexpr BuiltinValueRules all[] = {
      {"u32", {Vertex}},                                         // vertex_index
      {"u32", {Vertex}},                                         // instance_index
      {"array<f32, N>", {}, {Vertex}, Extension::ClipDistances}, // clip_distances
      {"vec4<f32>", {Fragment}, {Vertex}},                       // position
      {"bool", {Fragment}},                                      // front_facing
      {"f32", {}, {Fragment}},                                   // frag_depth
      {"u32", {Fragment}, {}, Extension::PrimitiveIndex},        // primitive_index
      {"u32", {Fragment}},                                       // sample_index
      {"u32", {Fragment}, {Fragment}},                           // sample_mask
      {"vec3<u32>", {Compute}},                                  // local_invocation_id
      {"u32", {Compute}},                                        // local_invocation_index
      {"vec3<u32>", {Compute}},                                  // global_invocation_id
      {"u32", {Compute}},                                        // global_invocation_index
      {"vec3<u32>", {Compute}},                                  // workgroup_id
      {"u32", {Compute}},                                        // workgroup_index
      {"vec3<u32>", {Compute}},                                  // num_workgroups
      {"u32", {Fragment, Compute}, {}, Extension::Subgroups},    // subgroup_invocation_id
      {"u32", {Fragment, Compute}, {}, Extension::Subgroups},    // subgroup_size
      {"u32", {Compute}, {}, Extension::Subgroups},              // subgroup_id
      {"u32", {Compute}, {}, Extension::Subgroups},              // num_subgroups
  };
  return all[static_cast<size_t>(value)];
}

std::string describeRoles(BuiltinValue value) {
  std::string roles;
  for (ShaderStage stage : eachStage) {
    auto add = [&](ShaderStages stages, const char *direction) {
      if (stages.contains(stage))
        roles += (roles.empty() ? "a " : " or a ") + nameOf(stage).str() + direction;
    };
    add(rulesOf(value).inputOf, " input");
    add(rulesOf(value).outputOf, " output");
  }
  return roles;
}

template <>
llvm::ArrayRef<Term> terms<DepthMode>() {
  static constexpr Term all[] = {
      {"less", "Promises that the depth written is at most the fragment's own."},
      {"greater", "Promises that the depth written is at least the fragment's own."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<Interpolation>() {
  static constexpr Term all[] = {
      {"perspective", "Blends the vertices' values with perspective correction. The default."},
      {"linear", "Blends the vertices' values in screen space."},
      {"flat", "Takes one vertex's value for the whole primitive."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<Sampling>() {
  static constexpr Term all[] = {
      {"center", "Interpolates at the middle of the pixel. The default."},
      {"centroid", "Interpolates at a point that the primitive covers."},
      {"sample", "Interpolates, and runs the shader, for each sample."},
      {"first", "Takes the first vertex's value. The default for `flat`."},
      {"either", "Takes the first or the last vertex's value, as the device prefers."},
  };
  return all;
}

} // namespace wgsld
