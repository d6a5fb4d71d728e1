// The words that parameterize types.

#pragma once

#include "analysis/base/vocabulary.h"

namespace wgsld {

/// `Handle` holds textures and samplers, and cannot be written in a shader.
enum class AddressSpace : uint8_t {
  Function,
  Private,
  Workgroup,
  Uniform,
  Storage,
  Immediate,
  TaskPayload,
  RayPayload,
  IncomingRayPayload,
  Handle,
  /// Of a variable whose branches disagree on it.
  Unknown
};
template <>
llvm::ArrayRef<Term> terms<AddressSpace>();

enum class Access : uint8_t { Read, Write, ReadWrite };
template <>
llvm::ArrayRef<Term> terms<Access>();

enum class TextureKind : uint8_t {
  Sampled1d,
  Sampled2d,
  Sampled2dArray,
  Sampled3d,
  SampledCube,
  SampledCubeArray,
  Multisampled2d,
  Storage1d,
  Storage2d,
  Storage2dArray,
  Storage3d,
  Depth2d,
  Depth2dArray,
  DepthCube,
  DepthCubeArray,
  DepthMultisampled2d,
  External
};
template <>
llvm::ArrayRef<Term> terms<TextureKind>();

constexpr bool hasSampledType(TextureKind kind) { return kind <= TextureKind::Multisampled2d; }
constexpr bool isStorage(TextureKind kind) {
  return kind >= TextureKind::Storage1d && kind <= TextureKind::Storage3d;
}

constexpr bool isPayload(AddressSpace space) {
  return space >= AddressSpace::TaskPayload && space <= AddressSpace::IncomingRayPayload;
}
Access defaultAccess(AddressSpace space);

/// An index into its terms. No rule singles out one format.
enum class TexelFormat : uint8_t {};
template <>
llvm::ArrayRef<Term> terms<TexelFormat>();
/// The place of a cooperative matrix in `A * B + C`.
enum class MatrixRole : uint8_t { A, B, C };
template <>
llvm::ArrayRef<Term> terms<MatrixRole>();

/// Only wgpu has it, so it is not among the terms.
constexpr TexelFormat r64uint{UINT8_MAX};
inline llvm::StringRef formatName(TexelFormat format) {
  return format == r64uint ? "r64uint" : nameOf(format);
}

} // namespace wgsld
