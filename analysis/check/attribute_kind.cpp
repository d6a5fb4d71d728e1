#include "analysis/check/attribute_kind.h"

namespace wgsld {

template <>
llvm::ArrayRef<Term> terms<AttributeKind>() {
  static constexpr Term all[] = {
      {"align", "Places this member at a multiple of the given number of bytes."},
      {"binding", "This resource's number within its bind group."},
      {"blend_src", "Which of the two inputs of dual-source blending this output is."},
      {"builtin", "Connects this input or output to a value of the pipeline itself."},
      {"compute", "Makes this function the entry point of a compute shader."},
      {"diagnostic", "Changes the severity of one rule within this function or statement."},
      {"fragment", "Makes this function the entry point of a fragment shader."},
      {"group", "The bind group that holds this resource."},
      {"id", "The number that stands for this override in a pipeline's `constants`, instead of its "
             "name."},
      {"interpolate", "How this value varies between the vertices of a primitive."},
      {"invariant",
       "Makes equal computations of the position give identical bits in every pipeline."},
      {"location", "The slot through which this value enters or leaves the stage."},
      {"must_use", "Makes it an error to ignore this function's result."},
      {"size", "Reserves the given number of bytes for this member."},
      {"subgroup_size", "How many invocations each subgroup of this compute shader holds."},
      {"vertex", "Makes this function the entry point of a vertex shader."},
      {"workgroup_size",
       "How many invocations a workgroup holds along x, y and z. Overrides may be used."},
      {"any_hit", "Makes this function the shader for each possible hit of a ray."},
      {"closest_hit", "Makes this function the shader for the nearest hit of a ray."},
      {"coherent", "Makes writes to this buffer visible to other workgroups."},
      {"early_depth_test", "Tests the depth before this fragment shader runs."},
      {"incoming_payload", "The variable that holds what came along with the ray."},
      {"mesh", "Makes this function a mesh shader, whose output is the given variable."},
      {"miss", "Makes this function the shader for a ray that hits nothing."},
      {"payload", "The variable that a task shader hands to its mesh shaders."},
      {"per_primitive", "Makes this one value for a whole primitive of a mesh shader."},
      {"ray_generation", "Makes this function the shader that sends the first rays."},
      {"second_blend_source", "The older form of `@blend_src(1)`."},
      {"task", "Makes this function the entry point of a task shader."},
      {"volatile", "Keeps reads and writes of this buffer from being merged or left out."},
  };
  return all;
}

} // namespace wgsld
