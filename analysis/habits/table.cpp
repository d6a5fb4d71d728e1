#include "analysis/habits/table.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::habits {
namespace {

using enum Habit::Kind;
using llvm::StringRef;

constexpr StringRef glsl = "GLSL";
constexpr StringRef hlsl = "HLSL";
constexpr StringRef both = "GLSL and HLSL";
constexpr StringRef older = "older WGSL";
constexpr bool differs = true;
constexpr bool takesFloats = true;

constexpr StringRef halfRemark = "WGSL has `f16` too, but only after `enable f16;`";
constexpr StringRef doubleRemark = "a browser has no 64-bit floats, so this loses precision";
constexpr StringRef rowRemark = "WGSL indexes and builds a matrix by columns, and HLSL by rows";
constexpr StringRef samplerRemark =
    "a texture is sampled with a `sampler`, which is a binding of its own";
constexpr StringRef upwardRemark = "`y` grows downwards in WebGPU, and upwards in OpenGL";
constexpr StringRef unsignedRemark = "it is unsigned in WGSL";
constexpr StringRef vectorBitsRemark = "for a vector, name the vector's type between `<` and `>`";
constexpr StringRef sampleRemark = "sample with `textureSample(image, image_sampler, coordinates)`";
constexpr StringRef levelRemark =
    "sample with `textureSampleLevel(image, image_sampler, coordinates, level)`";
constexpr StringRef atomicRemark = "use a function such as `atomicAdd(&counter, 1)`, which returns "
                                   "the old value, on an `atomic<u32>`";
constexpr StringRef finiteRemark =
    "WGSL may assume that no value is NaN or infinite, so it has no such test";
constexpr StringRef interfaceRemark = "an entry point takes its inputs as parameters and returns "
                                      "its outputs, each with a `@location`";
constexpr StringRef outputRemark = "return the value, or take a pointer such as `ptr<function, "
                                   "f32>`; an entry point returns its outputs";
constexpr StringRef bindingRemark =
    "declare a buffer as `@group(0) @binding(0) var<uniform> name: Type;`";
constexpr StringRef sharedRemark = "declare shared memory as `var<workgroup> name: Type;`";
constexpr StringRef colourRemark =
    "return the colour from a `@fragment` function whose result has `@location(0)`";

constexpr Habit table[] = {
    {Type, both, "float", "f32"},
    {Type, both, "int", "i32"},
    {Type, both, "uint", "u32"},
    {Type, both, "double", "f32", doubleRemark, differs},
    {Type, both, "void", "", "a function that returns nothing has no `->`"},
    {Type, glsl, "vec#", "vec#f"},
    {Type, glsl, "ivec#", "vec#i"},
    {Type, glsl, "uvec#", "vec#u"},
    {Type, glsl, "bvec#", "vec#<bool>"},
    {Type, glsl, "dvec#", "vec#f", doubleRemark, differs},
    {Type, glsl, "mat#", "mat#x#f"},
    {Type, glsl, "mat#x#", "mat#x#f"},
    {Type, glsl, "sampler2D", "texture_2d<f32>", samplerRemark, differs},
    {Type, glsl, "sampler2DArray", "texture_2d_array<f32>", samplerRemark, differs},
    {Type, glsl, "sampler2DShadow", "texture_depth_2d", samplerRemark, differs},
    {Type, glsl, "sampler3D", "texture_3d<f32>", samplerRemark, differs},
    {Type, glsl, "samplerCube", "texture_cube<f32>", samplerRemark, differs},
    {Type, hlsl, "half", "f32", halfRemark, differs},
    {Type, hlsl, "float#", "vec#f"},
    {Type, hlsl, "int#", "vec#i"},
    {Type, hlsl, "uint#", "vec#u"},
    {Type, hlsl, "bool#", "vec#<bool>"},
    {Type, hlsl, "half#", "vec#f", halfRemark, differs},
    {Type, hlsl, "float#x#", "mat#x#f", rowRemark, differs},
    {Type, hlsl, "half#x#", "mat#x#f", rowRemark, differs},
    {Type, hlsl, "Texture2D", "texture_2d<f32>"},
    {Type, hlsl, "Texture2DArray", "texture_2d_array<f32>"},
    {Type, hlsl, "Texture3D", "texture_3d<f32>"},
    {Type, hlsl, "TextureCube", "texture_cube<f32>"},
    {Type, hlsl, "SamplerState", "sampler"},
    {Type, hlsl, "SamplerComparisonState", "sampler_comparison"},
    {Type, hlsl, "StructuredBuffer", "", "declare it `var<storage> name: array<Type>`"},
    {Type, hlsl, "RWStructuredBuffer", "",
     "declare it `var<storage, read_write> name: array<Type>`"},
    {Type, hlsl, "RWTexture2D", "", "use a type such as `texture_storage_2d<rgba8unorm, write>`"},

    {Function, glsl, "mod", "({0} - {1} * floor({0} / {1}))",
     "`%` differs from it for negative numbers, where it keeps the sign of the left side", !differs,
     takesFloats},
    {Function, glsl, "atan", "atan2({0}, {1})"},
    {Function, glsl, "inversesqrt", "inverseSqrt"},
    {Function, glsl, "roundEven", "round"},
    {Function, both, "faceforward", "faceForward"},
    {Function, glsl, "dFdx", "dpdx"},
    {Function, glsl, "dFdxCoarse", "dpdxCoarse"},
    {Function, glsl, "dFdxFine", "dpdxFine"},
    {Function, glsl, "dFdy", "dpdy", upwardRemark, differs},
    {Function, glsl, "dFdyCoarse", "dpdyCoarse", upwardRemark, differs},
    {Function, glsl, "dFdyFine", "dpdyFine", upwardRemark, differs},
    {Function, glsl, "lessThan", "({0} < {1})"},
    {Function, glsl, "lessThanEqual", "({0} <= {1})"},
    {Function, glsl, "greaterThan", "({0} > {1})"},
    {Function, glsl, "greaterThanEqual", "({0} >= {1})"},
    {Function, glsl, "equal", "({0} == {1})"},
    {Function, glsl, "notEqual", "({0} != {1})"},
    {Function, glsl, "not", "(!{0})"},
    {Function, glsl, "bitCount", "countOneBits"},
    {Function, glsl, "bitfieldReverse", "reverseBits"},
    {Function, glsl, "bitfieldExtract", "extractBits"},
    {Function, glsl, "bitfieldInsert", "insertBits"},
    {Function, glsl, "findLSB", "firstTrailingBit"},
    {Function, glsl, "findMSB", "firstLeadingBit"},
    {Function, glsl, "floatBitsToInt", "bitcast<i32>", vectorBitsRemark, differs},
    {Function, glsl, "floatBitsToUint", "bitcast<u32>", vectorBitsRemark, differs},
    {Function, glsl, "intBitsToFloat", "bitcast<f32>", vectorBitsRemark, differs},
    {Function, glsl, "uintBitsToFloat", "bitcast<f32>", vectorBitsRemark, differs},
    {Function, glsl, "packUnorm4x8", "pack4x8unorm"},
    {Function, glsl, "packSnorm4x8", "pack4x8snorm"},
    {Function, glsl, "packUnorm2x16", "pack2x16unorm"},
    {Function, glsl, "packSnorm2x16", "pack2x16snorm"},
    {Function, glsl, "packHalf2x16", "pack2x16float"},
    {Function, glsl, "unpackUnorm4x8", "unpack4x8unorm"},
    {Function, glsl, "unpackSnorm4x8", "unpack4x8snorm"},
    {Function, glsl, "unpackUnorm2x16", "unpack2x16unorm"},
    {Function, glsl, "unpackSnorm2x16", "unpack2x16snorm"},
    {Function, glsl, "unpackHalf2x16", "unpack2x16float"},
    {Function, glsl, "texelFetch", "textureLoad"},
    {Function, glsl, "textureSize", "textureDimensions", unsignedRemark, differs},
    {Function, glsl, "imageSize", "textureDimensions", unsignedRemark, differs},
    {Function, glsl, "imageLoad", "textureLoad"},
    {Function, glsl, "imageStore", "textureStore"},
    {Function, glsl, "barrier", "workgroupBarrier"},
    {Function, glsl, "texture", "", sampleRemark},
    {Function, glsl, "texture2D", "", sampleRemark},
    {Function, glsl, "textureCube", "", sampleRemark},
    {Function, glsl, "textureLod", "", levelRemark},
    {Function, glsl, "textureGrad", "",
     "sample with `textureSampleGrad`, which also takes a sampler"},
    {Function, glsl, "inverse", "",
     "WGSL cannot invert a matrix; pass the inverse from the host, or use `transpose` for a "
     "rotation"},
    {Function, glsl, "matrixCompMult", "",
     "multiply the columns one by one, since `*` is the matrix product"},
    {Function, both, "isnan", "", finiteRemark},
    {Function, both, "isinf", "", finiteRemark},
    {Function, hlsl, "lerp", "mix"},
    {Function, hlsl, "frac", "fract"},
    {Function, hlsl, "rsqrt", "inverseSqrt"},
    {Function, hlsl, "mad", "fma"},
    {Function, hlsl, "fmod", "({0} % {1})", "", !differs, takesFloats},
    {Function, hlsl, "rcp", "(1.0 / {0})"},
    {Function, hlsl, "log10", "(log({0}) / log(10.0))"},
    {Function, hlsl, "mul", "({0} * {1})",
     "swap the sides if the matrix was built from rows; for two vectors use `dot`", differs},
    {Function, hlsl, "ddx", "dpdx"},
    {Function, hlsl, "ddy", "dpdy"},
    {Function, hlsl, "ddx_coarse", "dpdxCoarse"},
    {Function, hlsl, "ddy_coarse", "dpdyCoarse"},
    {Function, hlsl, "ddx_fine", "dpdxFine"},
    {Function, hlsl, "ddy_fine", "dpdyFine"},
    {Function, hlsl, "countbits", "countOneBits"},
    {Function, hlsl, "reversebits", "reverseBits"},
    {Function, hlsl, "firstbitlow", "firstTrailingBit"},
    {Function, hlsl, "firstbithigh", "firstLeadingBit"},
    {Function, hlsl, "asint", "bitcast<i32>", vectorBitsRemark, differs},
    {Function, hlsl, "asuint", "bitcast<u32>", vectorBitsRemark, differs},
    {Function, hlsl, "asfloat", "bitcast<f32>", vectorBitsRemark, differs},
    {Function, hlsl, "GroupMemoryBarrierWithGroupSync", "workgroupBarrier"},
    {Function, hlsl, "DeviceMemoryBarrierWithGroupSync", "storageBarrier"},
    {Function, hlsl, "InterlockedAdd", "", atomicRemark},
    {Function, hlsl, "InterlockedMax", "", atomicRemark},
    {Function, hlsl, "InterlockedMin", "", atomicRemark},
    {Function, hlsl, "tex2D", "", sampleRemark},
    {Function, hlsl, "tex2Dlod", "", levelRemark},
    {Function, hlsl, "clip", "", "test the value with `if`, and `discard` there"},
    {Function, hlsl, "sincos", "", "call `sin` and `cos` apart"},
    {Function, older, "smoothStep", "smoothstep"},
    {Function, older, "isNan", "", finiteRemark},
    {Function, older, "isInf", "", finiteRemark},
    {Function, older, "ignore", "_ = {0}"},

    {Method, glsl, "length", "",
     "`arrayLength(&name)` counts an array that has no fixed size; for any other, keep the size in "
     "a `const`"},
    {Method, hlsl, "Sample", "textureSample"},
    {Method, hlsl, "SampleBias", "textureSampleBias"},
    {Method, hlsl, "SampleCmp", "textureSampleCompare"},
    {Method, hlsl, "SampleCmpLevelZero", "textureSampleCompareLevel"},
    {Method, hlsl, "SampleGrad", "textureSampleGrad"},
    {Method, hlsl, "SampleLevel", "textureSampleLevel"},
    {Method, hlsl, "Load", "", "read a texel with `textureLoad(image, coordinates, level)`"},
    {Method, hlsl, "GetDimensions", "", "`textureDimensions(image)` returns the size"},

    {Input, glsl, "gl_FragCoord", "position", upwardRemark, differs},
    {Input, glsl, "gl_FrontFacing", "front_facing"},
    {Input, glsl, "gl_SampleID", "sample_index", unsignedRemark, differs},
    {Input, glsl, "gl_VertexID", "vertex_index", unsignedRemark, differs},
    {Input, glsl, "gl_VertexIndex", "vertex_index", unsignedRemark, differs},
    {Input, glsl, "gl_InstanceID", "instance_index",
     "it is unsigned, and counts from the draw's first instance", differs},
    {Input, glsl, "gl_InstanceIndex", "instance_index", unsignedRemark, differs},
    {Input, glsl, "gl_GlobalInvocationID", "global_invocation_id"},
    {Input, glsl, "gl_LocalInvocationID", "local_invocation_id"},
    {Input, glsl, "gl_LocalInvocationIndex", "local_invocation_index"},
    {Input, glsl, "gl_WorkGroupID", "workgroup_id"},
    {Input, glsl, "gl_NumWorkGroups", "num_workgroups"},
    {Input, glsl, "gl_WorkGroupSize", "",
     "give `@workgroup_size` a `const` or override, and use that"},
    {Input, glsl, "gl_PointCoord", "", "a point is always one pixel in WebGPU; draw a quad"},
    {Input, hlsl, "SV_VertexID", "vertex_index"},
    {Input, hlsl, "SV_InstanceID", "instance_index"},
    {Input, hlsl, "SV_IsFrontFace", "front_facing"},
    {Input, hlsl, "SV_SampleIndex", "sample_index"},
    {Input, hlsl, "SV_DispatchThreadID", "global_invocation_id"},
    {Input, hlsl, "SV_GroupThreadID", "local_invocation_id"},
    {Input, hlsl, "SV_GroupIndex", "local_invocation_index"},
    {Input, hlsl, "SV_GroupID", "workgroup_id"},
    {Input, older, "frag_coord", "position"},
    {Input, older, "vertex_idx", "vertex_index"},
    {Input, older, "instance_idx", "instance_index"},
    {Output, glsl, "gl_Position", "position",
     "depth runs from 0 to 1 in WebGPU, and from -1 in OpenGL", differs},
    {Output, glsl, "gl_FragDepth", "frag_depth"},
    {Output, glsl, "gl_FragColor", "", colourRemark},
    {Output, glsl, "gl_PointSize", "", "a point is always one pixel in WebGPU; draw a quad"},
    {Output, hlsl, "SV_Position", "position"},
    {Output, hlsl, "SV_Depth", "frag_depth"},
    {Output, hlsl, "SV_Target", "", colourRemark},

    {Attribute, older, "stage", "{0}"},
    {Attribute, older, "block", "", "a buffer's struct needs no attribute now"},
    {Attribute, older, "stride", "",
     "an array's stride follows from its element; wrap that in a struct with `@size`"},
    {Attribute, hlsl, "numthreads", "workgroup_size"},

    {Keyword, older, "type", "alias"},
    {Keyword, older, "elseif", "else if"},
    {Keyword, older, "static_assert", "const_assert"},
    {Keyword, glsl, "precision", "", "WGSL has no precision qualifiers; remove the line"},
    {Keyword, glsl, "layout", "",
     "use the attributes `@group`, `@binding`, `@location` and `@workgroup_size`"},
    {Keyword, glsl, "attribute", "", interfaceRemark},
    {Keyword, glsl, "varying", "", interfaceRemark},
    {Keyword, both, "in", "", interfaceRemark},
    {Keyword, both, "out", "", outputRemark},
    {Keyword, both, "inout", "", outputRemark},
    {Keyword, both, "uniform", "", bindingRemark},
    {Keyword, hlsl, "cbuffer", "", bindingRemark},
    {Keyword, glsl, "shared", "", sharedRemark},
    {Keyword, hlsl, "groupshared", "", sharedRemark},
    {Keyword, hlsl, "typedef", "", "name a type with `alias Name = Type;`"},
    {Keyword, both, "do", "", "use `loop`, and end it with `continuing { break if !condition; }`"},
};

bool isSize(char character) { return character >= '2' && character <= '4'; }

bool matches(StringRef row, StringRef word) {
  return std::ranges::equal(row, word, [](char wanted, char written) {
    return wanted == '#' ? isSize(written) : wanted == written;
  });
}

} // namespace

llvm::ArrayRef<Habit> allHabits() { return table; }

const Habit *findHabit(Habit::Kind kind, StringRef word) {
  for (const Habit &habit : table)
    if (habit.kind == kind && matches(habit.word, word))
      return &habit;
  return nullptr;
}

std::string spellingFor(const Habit &habit, StringRef word) {
  std::string sizes;
  for (auto [wanted, written] : llvm::zip(habit.word, word))
    if (wanted == '#')
      sizes += written;
  // The one size of `mat3` serves for both of `mat3x3f`.
  std::string spelling = habit.spelling.str();
  size_t used = 0;
  for (char &character : spelling)
    if (character == '#')
      character = sizes[used++ % sizes.size()];
  return spelling;
}

} // namespace wgsld::habits
