// WebGPU's sets of flags.

#pragma once

#include "analysis/types/shader_io.h"

namespace wgsld::pipeline {

struct FlagBit {
  /// As in `GPUBufferUsage` and `UNIFORM`.
  llvm::StringLiteral set;
  llvm::StringLiteral name;
  uint32_t bit;
};

namespace flags {

constexpr FlagBit mapRead{"GPUBufferUsage", "MAP_READ", 0x1};
constexpr FlagBit mapWrite{"GPUBufferUsage", "MAP_WRITE", 0x2};
constexpr FlagBit copySource{"GPUBufferUsage", "COPY_SRC", 0x4};
constexpr FlagBit copyDestination{"GPUBufferUsage", "COPY_DST", 0x8};
constexpr FlagBit vertex{"GPUBufferUsage", "VERTEX", 0x20};
constexpr FlagBit uniform{"GPUBufferUsage", "UNIFORM", 0x40};
constexpr FlagBit storage{"GPUBufferUsage", "STORAGE", 0x80};
constexpr FlagBit textureBinding{"GPUTextureUsage", "TEXTURE_BINDING", 0x4};
constexpr FlagBit storageBinding{"GPUTextureUsage", "STORAGE_BINDING", 0x8};
constexpr FlagBit renderAttachment{"GPUTextureUsage", "RENDER_ATTACHMENT", 0x10};
/// In the order of `ShaderStage`.
constexpr FlagBit stages[] = {{"GPUShaderStage", "VERTEX", 0x1},
                              {"GPUShaderStage", "FRAGMENT", 0x2},
                              {"GPUShaderStage", "COMPUTE", 0x4}};
constexpr FlagBit allColors{"GPUColorWrite", "ALL", 0xF};

constexpr FlagBit all[] = {mapRead,
                           mapWrite,
                           copySource,
                           copyDestination,
                           {"GPUBufferUsage", "INDEX", 0x10},
                           vertex,
                           uniform,
                           storage,
                           {"GPUBufferUsage", "INDIRECT", 0x100},
                           {"GPUBufferUsage", "QUERY_RESOLVE", 0x200},
                           {"GPUTextureUsage", "COPY_SRC", 0x1},
                           {"GPUTextureUsage", "COPY_DST", 0x2},
                           textureBinding,
                           storageBinding,
                           renderAttachment,
                           {"GPUTextureUsage", "TRANSIENT_ATTACHMENT", 0x20},
                           stages[0],
                           stages[1],
                           stages[2],
                           {"GPUColorWrite", "RED", 0x1},
                           {"GPUColorWrite", "GREEN", 0x2},
                           {"GPUColorWrite", "BLUE", 0x4},
                           {"GPUColorWrite", "ALPHA", 0x8},
                           allColors};

} // namespace flags

constexpr const FlagBit &flagOf(ShaderStage stage) {
  return flags::stages[static_cast<size_t>(stage)];
}

} // namespace wgsld::pipeline
