// Pieces of Rust that call wgpu. They leave out the fields that no rule reads.

#pragma once

#include "tests/project/fixture.h"

namespace wgsld::testing::wgpu {

/// The file `src/lib.rs`, with some statements in a function, and some items after it.
inline std::string program(const std::string &statements, const std::string &items = "") {
  return "--- src/lib.rs\nuse wgpu::*;\nfn run(device: &wgpu::Device, given: Given) {\n" +
         statements + "}\n" + items + "\n";
}

/// `text` is an expression.
inline std::string moduleOf(const std::string &text) {
  return "let module = device.create_shader_module(ShaderModuleDescriptor { source: "
         "ShaderSource::Wgsl(" +
         text + ".into()) });\n";
}

inline std::string shader(const std::string &code) { return moduleOf("r#\"" + code + "\"#"); }

/// A compute shader that uses `x`, at binding 0.
inline std::string kernelUsing(const std::string &variable, const std::string &types = "") {
  return shader(types + "@group(0) @binding(0) " + variable +
                "; @compute @workgroup_size(1) fn main() { _ = &x; }");
}

inline const std::string uniform = kernelUsing("var<uniform> x: vec4f");

inline std::string compute(const std::string &fields = "entry_point: None",
                           const std::string &layout = "None") {
  return "let pipeline = device.create_compute_pipeline(&ComputePipelineDescriptor { layout: " +
         layout + ", module: &module, " + fields + " });\n";
}

inline std::string constants(const std::string &pairs) {
  return "entry_point: None, compilation_options: PipelineCompilationOptions { constants: &" +
         pairs + ", ..Default::default() }";
}

/// `entries` is an expression.
inline std::string computeWith(const std::string &entries) {
  return "let group_layout = device.create_bind_group_layout(&BindGroupLayoutDescriptor { "
         "entries: " +
         entries +
         " });\n"
         "let layout = device.create_pipeline_layout(&PipelineLayoutDescriptor { "
         "bind_group_layouts: &[&group_layout] });\n" +
         compute("entry_point: None", "Some(&layout)");
}

inline std::string entry(const std::string &type,
                         const std::string &visibility = "visibility: ShaderStages::COMPUTE") {
  return "BindGroupLayoutEntry { binding: 0, " + visibility + ", ty: BindingType::" + type +
         ", count: None }";
}

/// Gives `buffer` to binding 0 of `pipeline`.
inline const std::string bound =
    "let group = device.create_bind_group(&BindGroupDescriptor { layout: "
    "&pipeline.get_bind_group_layout(0), entries: &[BindGroupEntry { binding: 0, resource: "
    "buffer.as_entire_binding() }] });\n";

inline std::string boundBuffer(const std::string &contents,
                               const std::string &usage = "BufferUsages::UNIFORM") {
  return "let buffer = device.create_buffer_init(&util::BufferInitDescriptor { " + contents +
         ", usage: BufferUsages::STORAGE | BufferUsages::COPY_DST | " + usage + " });\n" + bound;
}

inline const std::string triangle =
    shader("@vertex fn vs(@location(0) at: vec4f, @location(1) id: u32) -> @builtin(position) "
           "vec4f { return at; } @fragment fn fs() -> @location(0) vec4f { return vec4f(); }");

inline std::string render(const std::string &buffers,
                          const std::string &target = "TextureFormat::Rgba8Unorm.into()") {
  return "device.create_render_pipeline(&RenderPipelineDescriptor { layout: None, vertex: "
         "VertexState { module: &module, entry_point: None, " +
         buffers +
         " }, fragment: Some(FragmentState { module: &module, entry_point: None, targets: &[Some(" +
         target + ")] }), depth_stencil: None });\n";
}

inline std::string attributes(const std::string &listed) {
  return "buffers: &[VertexBufferLayout { array_stride: 20, attributes: &vertex_attr_array![" +
         listed + "] }]";
}

} // namespace wgsld::testing::wgpu
