#include "analysis/types/shader_io.h"

namespace wgsld {

template <>
llvm::ArrayRef<Term> terms<ShaderStage>() {
  static constexpr Term all[] = {
      {"vertex", "Places each vertex."},
      {"fragment", "Colours each fragment."},
      {"compute", "Runs in a grid of workgroups."},
      {"task", "Decides how many workgroups of a mesh shader run."},
      {"mesh", "Makes vertices and primitives."},
      {"ray_generation", "Sends the first rays."},
      {"any_hit", "Runs for each possible hit of a ray."},
      {"closest_hit", "Runs for the nearest hit of a ray."},
      {"miss", "Runs for a ray that hits nothing."},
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
      {"view_index", "Which view of a multiview pass is drawn."},
      {"draw_index", "The number of this draw within a call that makes several."},
      {"barycentric", "The weight of each corner of the triangle, corrected for perspective."},
      {"barycentric_no_perspective", "The weight of each corner of the triangle on the screen."},
      {"mesh_task_size", "How many workgroups of the mesh shader to run."},
      {"vertices", "The vertices that a mesh shader makes."},
      {"vertex_count", "How many of `vertices` are filled in."},
      {"primitives", "The primitives that a mesh shader makes."},
      {"primitive_count", "How many of `primitives` are filled in."},
      {"point_index", "The vertex of a point."},
      {"line_indices", "The vertices of a line."},
      {"triangle_indices", "The vertices of a triangle."},
      {"cull_primitive", "Whether to leave this primitive out."},
      {"ray_invocation_id", "This invocation's position within the dispatch of rays."},
      {"num_ray_invocations", "The size of the dispatch of rays."},
      {"world_ray_origin", "Where the ray starts, in world space."},
      {"world_ray_direction", "Where the ray points, in world space."},
      {"ray_t_min", "The least distance at which the ray can hit."},
      {"ray_t_current_max", "The greatest distance at which the ray can still hit."},
      {"object_ray_origin", "Where the ray starts, in the space of what it hit."},
      {"object_ray_direction", "Where the ray points, in the space of what it hit."},
      {"object_to_world", "The transform of the instance that was hit."},
      {"world_to_object", "The inverse of `object_to_world`."},
      {"instance_custom_data", "The number that the host gave the instance that was hit."},
      {"geometry_index", "Which geometry of the instance was hit."},
      {"hit_kind", "Which side of the triangle was hit."},
  };
  return all;
}

const BuiltinValueRules &rulesOf(BuiltinValue value) {
  using enum ShaderStage;
  constexpr ShaderStages inGroup = workgroupStages;
  constexpr ShaderStages inSubgroup = workgroupStages | ShaderStages{Fragment};
  constexpr ShaderStages onHit = {AnyHit, ClosestHit};
  constexpr ShaderStages onRay = {AnyHit, ClosestHit, Miss};
  static constexpr BuiltinValueRules all[] = {
      {"u32", {Vertex}},                                                      // vertex_index
      {"u32", onHit | ShaderStages{Vertex}},                                  // instance_index
      {"array<f32, N>", {}, {Vertex}, Extension::ClipDistances},              // clip_distances
      {"vec4<f32>", {Fragment}, {Vertex}},                                    // position
      {"bool", {Fragment}},                                                   // front_facing
      {"f32", {}, {Fragment}},                                                // frag_depth
      {"u32", {Fragment, AnyHit, ClosestHit}, {}, Extension::PrimitiveIndex}, // primitive_index
      {"u32", {Fragment}},                                                    // sample_index
      {"u32", {Fragment}, {Fragment}},                                        // sample_mask
      {"vec3<u32>", inGroup},                                                 // local_invocation_id
      {"u32", inGroup},                              // local_invocation_index
      {"vec3<u32>", inGroup},                        // global_invocation_id
      {"u32", inGroup},                              // global_invocation_index
      {"vec3<u32>", inGroup},                        // workgroup_id
      {"u32", inGroup},                              // workgroup_index
      {"vec3<u32>", inGroup},                        // num_workgroups
      {"u32", inSubgroup, {}, Extension::Subgroups}, // subgroup_invocation_id
      {"u32", inSubgroup, {}, Extension::Subgroups}, // subgroup_size
      {"u32", inGroup, {}, Extension::Subgroups},    // subgroup_id
      {"u32", inGroup, {}, Extension::Subgroups},    // num_subgroups
      {"u32", {Vertex, Fragment, Task, Mesh}},       // view_index
      {"u32", {Vertex, Task, Mesh}},                 // draw_index
      {"vec3<f32>", {Fragment}},                     // barycentric
      {"vec3<f32>", {Fragment}},                     // barycentric_no_perspective
      {"vec3<u32>", {}, {Task}},                     // mesh_task_size
      {"array<V, N>", {}, {Mesh}},                   // vertices
      {"u32", {}, {Mesh}},                           // vertex_count
      {"array<P, N>", {}, {Mesh}},                   // primitives
      {"u32", {}, {Mesh}},                           // primitive_count
      {"u32", {}, {Mesh}},                           // point_index
      {"vec2<u32>", {}, {Mesh}},                     // line_indices
      {"vec3<u32>", {}, {Mesh}},                     // triangle_indices
      {"bool", {}, {Mesh}},                          // cull_primitive
      {"vec3<u32>", rayStages},                      // ray_invocation_id
      {"vec3<u32>", rayStages},                      // num_ray_invocations
      {"vec3<f32>", onRay},                          // world_ray_origin
      {"vec3<f32>", onRay},                          // world_ray_direction
      {"f32", onRay},                                // ray_t_min
      {"f32", onRay},                                // ray_t_current_max
      {"vec3<f32>", onHit},                          // object_ray_origin
      {"vec3<f32>", onHit},                          // object_ray_direction
      {"mat4x3<f32>", onHit},                        // object_to_world
      {"mat4x3<f32>", onHit},                        // world_to_object
      {"u32", onHit},                                // instance_custom_data
      {"u32", onHit},                                // geometry_index
      {"u32", onHit},                                // hit_kind
  };
  return all[static_cast<size_t>(value)];
}

std::string describeRoles(BuiltinValue value) {
  std::string roles;
  // WebGPU's values are described in WebGPU's stages.
  size_t count =
      value < BuiltinValue::ViewIndex ? std::size(eachStage) : terms<ShaderStage>().size();
  for (size_t index = 0; index < count; ++index) {
    auto stage = static_cast<ShaderStage>(index);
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
      {"per_vertex", "Gives the values of all three vertices, as an array."},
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
