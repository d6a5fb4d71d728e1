#include "analysis/types/enumerants.h"

namespace wgsld {

template <>
llvm::ArrayRef<Term> terms<AddressSpace>() {
  static constexpr Term all[] = {
      {"function", "Memory of one call of a function."},
      {"private", "Memory of one invocation, shared by all its functions."},
      {"workgroup", "Memory shared by the invocations of one compute workgroup."},
      {"uniform", "A read-only buffer that the host binds."},
      {"storage", "A buffer that the host binds; read-only unless declared `read_write`."},
      {"immediate", "A few read-only bytes that the host sets with `setImmediates`."},
      {"task_payload", "What a task shader hands to its mesh shaders."},
      {"ray_payload", "What a shader sends along with a ray."},
      {"incoming_ray_payload", "What came along with the ray that this shader handles."},
      {"handle", "Where textures and samplers live."},
      {"…", "The flags decide."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<Access>() {
  static constexpr Term all[] = {
      {"read", "The shader may read, but not write."},
      {"write", "The shader may write, but not read. Only for storage textures."},
      {"read_write", "The shader may read and write."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<TextureKind>() {
  static constexpr Term all[] = {
      {"texture_1d", "A row of texels to sample or load."},
      {"texture_2d", "An image to sample or load."},
      {"texture_2d_array", "Layers of images to sample or load."},
      {"texture_3d", "A volume to sample or load."},
      {"texture_cube", "Six faces, sampled by direction."},
      {"texture_cube_array", "Layers of cubes, sampled by direction."},
      {"texture_multisampled_2d",
       "An image with several samples in each texel, which can only be loaded."},
      {"texture_storage_1d", "A row of texels to load or store in a given format."},
      {"texture_storage_2d", "An image to load or store in a given format."},
      {"texture_storage_2d_array", "Layers of images to load or store in a given format."},
      {"texture_storage_3d", "A volume to load or store in a given format."},
      {"texture_depth_2d", "An image of depths."},
      {"texture_depth_2d_array", "Layers of images of depths."},
      {"texture_depth_cube", "Six faces of depths, sampled by direction."},
      {"texture_depth_cube_array", "Layers of cubes of depths, sampled by direction."},
      {"texture_depth_multisampled_2d", "An image with several depths in each texel."},
      {"texture_external", "A video frame that the host has imported."},
  };
  return all;
}

template <>
llvm::ArrayRef<Term> terms<MatrixRole>() {
  static constexpr Term all[] = {
      {"A", "The left factor."},
      {"B", "The right factor."},
      {"C", "The sum."},
  };
  return all;
}

Access defaultAccess(AddressSpace space) {
  return space <= AddressSpace::Workgroup || isPayload(space) ? Access::ReadWrite : Access::Read;
}

template <>
llvm::ArrayRef<Term> terms<TexelFormat>() {
  static const llvm::SmallVector<Term, 0> all = [] {
    llvm::SmallVector<Term, 0> formats;
    for (llvm::StringRef name :
         {"r8unorm",     "r8snorm",     "r8uint",       "r8sint",       "rg8unorm",   "rg8snorm",
          "rg8uint",     "rg8sint",     "rgba8unorm",   "rgba8snorm",   "rgba8uint",  "rgba8sint",
          "bgra8unorm",  "r16unorm",    "r16snorm",     "r16uint",      "r16sint",    "r16float",
          "rg16unorm",   "rg16snorm",   "rg16uint",     "rg16sint",     "rg16float",  "rgba16unorm",
          "rgba16snorm", "rgba16uint",  "rgba16sint",   "rgba16float",  "r32uint",    "r32sint",
          "r32float",    "rg32uint",    "rg32sint",     "rg32float",    "rgba32uint", "rgba32sint",
          "rgba32float", "rgb10a2uint", "rgb10a2unorm", "rg11b10ufloat"})
      formats.push_back({name, "A texel format for storage textures."});
    return formats;
  }();
  return all;
}

} // namespace wgsld
