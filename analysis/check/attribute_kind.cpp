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
  };
  return all;
}

} // namespace wgsld
