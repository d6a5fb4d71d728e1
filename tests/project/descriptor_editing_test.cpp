// Fixes in descriptors, and the numbers there that lead into a shader.

#include "tests/project/descriptors.h"

namespace wgsld::testing::gpu {
namespace {

const std::string bufferEntry = groupOf("resource: { buffer }");

TEST_CASE("a layout is mended") {
  checkAction("Set `type`", uniform + pipelineWith("buffer: { ‸type: 'storage' }"),
              "{ type: 'uniform' }");
  checkAction("Set `type`", kernelUsing("var<storage> x: f32") + pipelineWith("‸buffer: {}"),
              "buffer: { type: 'read-only-storage' }");
  checkAction("Change to", uniform + pipelineWith("‸sampler: {}"),
              "COMPUTE, buffer: { type: 'uniform' } }");
  checkAction("Add `GPUShaderStage.COMPUTE`",
              uniform + "const visibility = 1;" +
                  writtenPipeline("entries: [{ binding: 0, ‸visibility, buffer: {} }]"),
              "visibility: visibility | GPUShaderStage.COMPUTE,");
  checkAction("Add an entry",
              uniform +
                  writtenPipeline("‸entries: [\n  { binding: 1, visibility: 4, sampler: {} },\n]"),
              "},\n  { binding: 0, visibility: GPUShaderStage.COMPUTE, buffer: { type: 'uniform' "
              "} },\n]");
}

TEST_CASE("a resource or a group is mended") {
  checkAction("Set `size`",
              uniform + autoPipeline + buffer("‸size: 3 * 4, usage: 64") + bufferEntry,
              "size: 16,");
  checkAction("Add `GPUBufferUsage.UNIFORM`",
              uniform + autoPipeline + buffer("size: 16, ‸usage: true ? 8 : 4") + bufferEntry,
              "usage: (true ? 8 : 4) | GPUBufferUsage.UNIFORM");
  checkAction("Remove",
              uniform + autoPipeline +
                  group("entries: [\n  { ‸binding: 1, resource },\n  { binding: 0, resource },\n]"),
              "[\n  { binding: 0, resource },\n]");
}

TEST_CASE("no fix changes what other code gets") {
  auto checkNoFix = [](const std::string &script) {
    ProjectFixture fixture(uniform + autoPipeline + script);
    CHECK(!fixture.problems().empty());
    CHECK(fixture.actions().empty());
  };
  checkNoFix(
      "const make = (size) => device.createBuffer({ ‸size, usage: 64 }); const buffer = make(4);" +
      bufferEntry);
  checkNoFix(
      "const make = (usage) => device.createBuffer({ size: 16, ‸usage }); const buffer = make(8);" +
      bufferEntry);
  checkNoFix(buffer("size: 16, ‸usage: GPUBufferUsage.MAP_READ") + bufferEntry);
  checkNoFix("const entries = [{ ‸binding: 1, resource }, { binding: 0 }];"
             "entries[1].resource = other;" +
             group("entries"));
  checkNoFix("const entries = [{ ‸binding: 0, resource }];" + group("entries") +
             "device.createBindGroup({ layout: device.createBindGroupLayout({ entries: [] }), "
             "entries });");
}

TEST_CASE("attributes are mended or written") {
  const std::string first = "{ shaderLocation: 0, offset: 0, format: 'float32x4' }";
  checkAction("Write a vertex buffer", triangle + render("‸vertex: { module }"),
              "buffers: [{ arrayStride: 20, attributes: [\n  " + first +
                  ",\n  { shaderLocation: 1, offset: 16, format: 'uint32' },\n] }]");
  checkAction(
      "Add the attribute",
      triangle + render(vertexWith("‸buffers: [{ arrayStride: 32, attributes: [" + first + "] }]")),
      first + ", { shaderLocation: 1, offset: 16, format: 'uint32' }]");
  checkAction("Set `format`",
              triangle +
                  render(vertexWith("buffers: [{ arrayStride: 32, attributes: [" + first +
                                    ", { shaderLocation: 1, offset: 16, ‸format: 'float32' }] }]")),
              "format: 'uint32'");
}

TEST_CASE("a feature or a limit is requested") {
  auto withRequest = [](const std::string &arguments, const std::string &rest) {
    return "const device = await adapter.requestDevice(" + arguments + ");" + rest;
  };
  const std::string half = "device.‸createShaderModule({ code: 'enable f16;' });";
  checkAction("Request", withRequest("", half),
              "requestDevice({ requiredFeatures: ['shader-f16'] })");
  checkAction("Request", withRequest("{ requiredFeatures: ['subgroups'] }", half),
              "['subgroups', 'shader-f16']");
  const std::string large = buffer("‸size: 2 ** 30, usage: 8");
  checkAction("Request", withRequest("{ label }", large),
              "{ label, requiredLimits: { maxBufferSize: 1073741824 } }");
  checkAction("Request", withRequest("{ requiredLimits: { maxBufferSize: 1 } }", large),
              "{ maxBufferSize: 1073741824 }");
}

TEST_CASE("a default layout is written out") {
  checkAction(
      "Write the layout",
      uniform + "this.device.createComputePipeline({ ‸layout: 'auto', compute: { module } });",
      "layout: this.device.createPipelineLayout({ bindGroupLayouts: [\n"
      "  this.device.createBindGroupLayout({ entries: [\n"
      "    { binding: 0, visibility: GPUShaderStage.COMPUTE, buffer: { type: 'uniform' } },\n"
      "  ] }),\n] }),");
}

TEST_CASE("a binding or a location leads to its declaration") {
  const std::string marked = kernelUsing("var<uniform> «x»: f32");
  checkDefinition(marked + autoPipeline + group("entries: [{ binding: ‸0, resource }]"));
  checkDefinition(marked +
                  writtenPipeline("entries: [{ binding: ‸0, visibility: 4, buffer: {} }]"));
  checkDefinition(shader("struct In { @location(2) «at»: vec4f } @vertex fn vs(in: In) -> "
                         "@builtin(position) vec4f { return in.at; }") +
                  render(vertexWith("buffers: [{ arrayStride: 16, attributes: [{ shaderLocation: "
                                    "‸2, offset: 0, format }] }]")));
}

TEST_CASE("a binding hovers, completes, and is among its variable's references") {
  ProjectFixture fixture(kernelUsing("var<uniform> «x»: f32", "_ = «x»;") + autoPipeline +
                         group("entries: [{ binding: «‸0», resource }]"));
  CHECK(hover(fixture.project, fixture.cursor()));
  std::vector<SourceSpan> places;
  for (Reference reference : references(fixture.project, fixture.cursor()).found)
    places.push_back(reference.place);
  fixture.checkPlaces(places);
  checkLabels(uniform + autoPipeline + group("entries: [{ binding: ‸, resource }]"), "0 $");
  checkLabels(triangle + render(vertexWith("buffers: [{ attributes: [{ shaderLocation: 1‸ }] }]")),
              "0 1 $");
}

} // namespace
} // namespace wgsld::testing::gpu
