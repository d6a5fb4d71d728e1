// The optional parts of the language, and the words of `diagnostic` filters.

#pragma once

#include "analysis/base/enum_set.h"
#include "analysis/base/vocabulary.h"

namespace wgsld {

/// What `enable` names: a feature that the device must have been created with.
enum class Extension : uint8_t {
  F16,
  ClipDistances,
  DualSourceBlending,
  Subgroups,
  PrimitiveIndex,
  SubgroupSizeControl,
  AtomicVec2uMinMax
};
template <>
llvm::ArrayRef<Term> terms<Extension>();

/// What else `enable` may name for wgpu.
enum class WgpuExtension : uint8_t {
  BindingArray,
  CooperativeMatrix,
  DrawIndex,
  Int16,
  MeshShader,
  PerVertex,
  RayQuery,
  RayQueryVertexReturn,
  RayTracingPipeline
};
template <>
llvm::ArrayRef<Term> terms<WgpuExtension>();

/// What `requires` names: a part of the language that an older browser may lack.
enum class LanguageExtension : uint8_t {
  ReadonlyAndReadwriteStorageTextures,
  Packed4x8IntegerDotProduct,
  UnrestrictedPointerParameters,
  PointerCompositeAccess,
  UniformBufferStandardLayout,
  SubgroupId,
  SubgroupUniformity,
  TextureAndSamplerLet,
  TextureFormatsTier1,
  LinearIndexing,
  ImmediateAddressSpace,
  FragmentDepth,
  BufferView,
  SwizzleAssignment
};
template <>
llvm::ArrayRef<Term> terms<LanguageExtension>();

/// What a `diagnostic` filter can turn off or soften.
enum class FilterRule : uint8_t { DerivativeUniformity, SubgroupUniformity, UnreachableCode };
template <>
llvm::ArrayRef<Term> terms<FilterRule>();

/// The first three match `Severity`.
enum class FilterLevel : uint8_t { Error, Warning, Info, Off };
template <>
llvm::ArrayRef<Term> terms<FilterLevel>();

using Extensions = EnumSet<Extension>;

} // namespace wgsld
