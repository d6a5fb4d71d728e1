// Pieces of scripts that call WebGPU.

#pragma once

#include "tests/project/fixture.h"

namespace wgsld::testing::gpu {

inline std::string shader(const std::string &code) {
  return "const module = device.createShaderModule({ code: `" + code + "` });\n";
}

/// A compute shader that uses `x`, at binding 0.
inline std::string kernelUsing(const std::string &variable, const std::string &use = "_ = &x;") {
  return shader("@group(0) @binding(0) " + variable + "; @compute @workgroup_size(1) fn main() { " +
                use + " }");
}

inline const std::string uniform = kernelUsing("var<uniform> x: vec4f");
inline const std::string autoPipeline =
    "const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });\n";

/// `entries` is the whole property.
inline std::string writtenPipeline(const std::string &entries) {
  return "const groupLayout = device.createBindGroupLayout({ " + entries +
         " });\n"
         "const layout = device.createPipelineLayout({ bindGroupLayouts: [groupLayout] });\n"
         "const pipeline = device.createComputePipeline({ layout, compute: { module } });\n";
}

/// The layout has one entry, with these members.
inline std::string pipelineWith(const std::string &members) {
  return writtenPipeline("entries: [{ binding: 0, visibility: GPUShaderStage.COMPUTE, " + members +
                         " }]");
}

inline std::string group(const std::string &entries) {
  return "const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), " +
         entries + " });\n";
}

inline std::string groupOf(const std::string &resource) {
  return group("entries: [{ binding: 0, " + resource + " }]");
}

inline std::string buffer(const std::string &members) {
  return "const buffer = device.createBuffer({ " + members + " });\n";
}

inline const std::string triangle =
    shader("@vertex fn vs(@location(0) at: vec4f, @location(1) id: u32) -> @builtin(position) "
           "vec4f { return at; }"
           "@fragment fn fs() -> @location(0) vec4f { return vec4f(); }");
inline const std::string fittingBuffers =
    "buffers: [{ arrayStride: 20, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x4' "
    "},"
    " { shaderLocation: 1, offset: 16, format: 'uint32' }] }]";

inline std::string render(const std::string &vertex,
                          const std::string &target = "format: 'rgba8unorm'",
                          const std::string &rest = "") {
  return "device.createRenderPipeline({ layout: 'auto', " + vertex +
         ", fragment: { module, targets: [{ " + target + " }] }, " + rest + " });\n";
}

inline std::string vertexWith(const std::string &buffers) {
  return "vertex: { module, " + buffers + " }";
}

} // namespace wgsld::testing::gpu
