// The methods of WebGPU. They are known by their names, since a device seldom can be.

#pragma once

#include "analysis/host/script.h"

namespace wgsld::host {

enum class GpuCall : uint8_t {
  None,
  // These give an object.
  RequestDevice,
  CreateModule,
  CreateBuffer,
  CreateTexture,
  CreateView,
  CreateSampler,
  ImportExternalTexture,
  /// Only wgpu has this.
  BindWholeBuffer,
  CreateGroupLayout,
  GetGroupLayout,
  CreatePipelineLayout,
  CreateComputePipeline,
  CreateRenderPipeline,
  CreateGroup,
  BeginPass,

  WriteBuffer,
  /// A draw or a dispatch.
  Run,
};

/// Its result is a `Global` of the same name.
constexpr llvm::StringLiteral preferredFormatCall = "navigator.gpu.getPreferredCanvasFormat";

/// `name` in the call `x.name(…)`. Otherwise empty.
llvm::StringRef methodOf(Node call);
inline Node methodNameOf(Node call) { return call["function"].unwrapped()["property"]; }
/// `x` in the same.
inline Node receiverOf(Node call) { return call["function"].unwrapped()["object"]; }

GpuCall gpuCallOf(Node call);
constexpr bool givesObject(GpuCall call) {
  return call > GpuCall::None && call <= GpuCall::BeginPass;
}
inline bool createsModule(Node call) { return gpuCallOf(call) == GpuCall::CreateModule; }

} // namespace wgsld::host
