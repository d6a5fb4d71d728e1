// wgpu's methods and constants, in WebGPU's terms. They are known by their names alone.

#pragma once

#include "analysis/host/gpu_calls.h"
#include "analysis/rust/file.h"

namespace wgsld::rust {

using host::GpuCall;

GpuCall wgpuCallOf(Node call);

/// For a constant such as `BufferUsages::UNIFORM`. None for one that WebGPU lacks.
std::optional<uint32_t> bitsOfFlag(llvm::StringRef set, llvm::StringRef name);

// These give WebGPU's word for a variant. It is empty for a format that WebGPU lacks.
llvm::StringRef textureFormatOf(llvm::StringRef variant);
llvm::StringRef vertexFormatOf(llvm::StringRef variant);
std::string wordOf(llvm::StringRef variant);

} // namespace wgsld::rust
