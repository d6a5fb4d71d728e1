// Features and limits: what a device must have been requested with.

#pragma once

#include "analysis/pipeline/description.h"
#include "analysis/types/extensions.h"

namespace wgsld::pipeline {

/// WebGPU § Limits.
struct Limit {
  llvm::StringLiteral name;
  uint64_t byDefault;
  /// For these a lower value is better.
  bool isAlignment = false;
};

namespace limit {

constexpr Limit bindGroups{"maxBindGroups", 4};
constexpr Limit bindings{"maxBindingsPerBindGroup", 1000};
constexpr Limit immediateSize{"maxImmediateSize", 64};
constexpr Limit dynamicUniformBuffers{"maxDynamicUniformBuffersPerPipelineLayout", 8};
constexpr Limit dynamicStorageBuffers{"maxDynamicStorageBuffersPerPipelineLayout", 4};
constexpr Limit sampledTextures{"maxSampledTexturesPerShaderStage", 16};
constexpr Limit samplers{"maxSamplersPerShaderStage", 16};
constexpr Limit storageBuffers{"maxStorageBuffersPerShaderStage", 8};
constexpr Limit storageTextures{"maxStorageTexturesPerShaderStage", 4};
constexpr Limit uniformBuffers{"maxUniformBuffersPerShaderStage", 12};
constexpr Limit uniformBindingSize{"maxUniformBufferBindingSize", 64 << 10};
constexpr Limit storageBindingSize{"maxStorageBufferBindingSize", 128 << 20};
constexpr Limit uniformOffsetAlignment{"minUniformBufferOffsetAlignment", 256, true};
constexpr Limit storageOffsetAlignment{"minStorageBufferOffsetAlignment", 256, true};
constexpr Limit bufferSize{"maxBufferSize", 256 << 20};
constexpr Limit vertexBuffers{"maxVertexBuffers", 8};
constexpr Limit vertexAttributes{"maxVertexAttributes", 16};
constexpr Limit vertexStride{"maxVertexBufferArrayStride", 2048};
constexpr Limit interStageVariables{"maxInterStageShaderVariables", 16};
constexpr Limit colorAttachments{"maxColorAttachments", 8};
constexpr Limit colorBytesPerSample{"maxColorAttachmentBytesPerSample", 32};

} // namespace limit

/// A feature, or a limit that is better than its default.
struct Need {
  llvm::StringRef name;
  /// None for a feature.
  std::optional<uint64_t> value;
  bool isAlignment = false;
};

/// False only if the device's request is known to fall short.
bool mayMeet(const Device &device, const Need &need);

/// Empty if WebGPU has no feature for it.
llvm::StringRef featureOf(Extension extension);

} // namespace wgsld::pipeline
