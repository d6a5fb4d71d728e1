// Spells what a message names or suggests as the host would write it.

#pragma once

#include "analysis/pipeline/description.h"
#include "analysis/pipeline/flags.h"

namespace wgsld::pipeline {

/// Each function takes WebGPU's own words.
struct Notation {
  /// Of a member or a method.
  std::string name(llvm::StringRef webGpuName) const;
  /// A value of an enumeration, without quotes or its type.
  std::string word(llvm::StringRef webGpuWord) const;
  /// `key: 'word'`.
  std::string property(llvm::StringRef key, llvm::StringRef webGpuWord) const;
  /// `GPUBufferUsage`, or `BufferUsages`.
  std::string setOf(const FlagBit &flag) const;
  std::string flag(const FlagBit &flag) const;
  /// `GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT`.
  std::string visibility(uint64_t bits) const;
  /// `buffer: { type: 'storage' }`. Sizes are left out.
  std::string layout(const BindingLayout &layout) const;
  std::string entry(const LayoutEntry &entry) const;
  /// What asks for a default layout.
  const char *autoLayout() const { return api == Api::Wgpu ? "layout: None" : "layout: 'auto'"; }

  Api api = Api::WebGpu;
};

} // namespace wgsld::pipeline
