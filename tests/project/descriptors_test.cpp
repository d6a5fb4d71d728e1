// The rules of pipelines, layouts and bind groups, and what is followed to reach them.

#include "tests/project/descriptors.h"

namespace wgsld::testing::gpu {
namespace {

const std::string boundBuffer = groupOf("resource: { buffer }");
const std::string fittingBuffer = buffer("size: 16, usage: GPUBufferUsage.UNIFORM");
const std::string sampling =
    shader("@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;"
           "fn look(a: sampler, b: texture_2d<f32>) { _ = textureSampleLevel(b, a, vec2f(), 0); }"
           "@compute @workgroup_size(1) fn main() { look(s, t); }");

std::string texture(const std::string &members) {
  return "const texture = device.createTexture({ usage: GPUTextureUsage.TEXTURE_BINDING, " +
         members + " });\n";
}

std::string pass(const std::string &commands) {
  return uniform + autoPipeline + fittingBuffer + boundBuffer +
         "const pass = encoder.beginComputePass();\n" + commands;
}

TEST_CASE("each example for a host has just its own problem, and its fix has none") {
  for (const DiagnosticDescription &description : allDiagnosticKinds()) {
    if (!description.wrong.starts_with("// main."))
      continue;
    // Its first line names its file.
    std::string file = "--- " + description.wrong.drop_front(3).split('\n').first.str() + "\n";
    std::vector<SourceDiagnostic> found = ProjectFixture(file + description.wrong.str()).problems();
    INFO(description.code.str());
    REQUIRE(found.size() == 1);
    CHECK(found[0].kind == description.kind);
    CHECK(ProjectFixture(file + description.fixed.str()).problems().empty());
  }
}

TEST_CASE("a layout must fit what its stages use") {
  checkProblems(uniform + pipelineWith("buffer: {}"));
  checkProblems(uniform + pipelineWith("buffer: { «type: 'storage'» }"), "pipeline-layout");
  checkProblems(uniform + pipelineWith("«sampler: {}»"), "pipeline-layout");
  checkProblems(uniform + pipelineWith("buffer: { «minBindingSize: 8» }"), "buffer-size");
  checkProblems(uniform + writtenPipeline("«entries: []»"), "pipeline-layout");
  checkProblems(kernelUsing("var<uniform> x: f32", "") + writtenPipeline("entries: []"));
  checkProblems(sampling + writtenPipeline("entries: [{ binding: 0, visibility: 4, texture: { "
                                           "sampleType: 'unfilterable-float' } },"
                                           "{ binding: 1, visibility: 4, «sampler: {}» }]"),
                "pipeline-layout");
}

TEST_CASE("what is unknown silences only the rules that read it") {
  checkProblems(uniform + pipelineWith("buffer: { type: other }"));
  checkProblems(uniform + pipelineWith("...other"));
  checkProblems(uniform + writtenPipeline("entries: [other]"));
  checkProblems(uniform +
                    writtenPipeline("entries: [{ binding: 0, visibility: other, «sampler: {}» }]"),
                "pipeline-layout");
  checkProblems(uniform + autoPipeline + buffer("size: other, «usage: GPUBufferUsage.INDEX»") +
                    boundBuffer,
                "binding-resource");
  // The hole may name the variable, or add to the struct.
  checkProblems(kernelUsing("var<uniform> x: f32", "_ = ${other};") + autoPipeline + fittingBuffer +
                boundBuffer);
  checkProblems(kernelUsing("var<uniform> x: array<vec4f, ${other}>") + autoPipeline +
                fittingBuffer + boundBuffer);
  checkProblems(uniform + "const entries = []; entries.push(other);" + writtenPipeline("entries"));
  checkProblems(uniform +
                "const entry = { binding: 1, visibility: 4, buffer: {} }; entry.binding = 0;" +
                writtenPipeline("entries: [entry]"));
}

TEST_CASE("an unknown field shows in the coverage") {
  ProjectFixture fixture(uniform + autoPipeline + buffer("size: other, usage: 64") + boundBuffer);
  std::vector<SourceDiagnostic> hints =
      descriptorCoverage(fixture.project, fixture.file("main.ts"));
  REQUIRE(hints.size() == 1);
  CHECK(fixture.project.textOf(hints[0].place) == "createBindGroup");
  CHECK(fixture.project.textOf(hints[0].notes.at(0).place) == "size: other");
}

TEST_CASE("a group has the entries of its layout") {
  checkProblems(uniform + autoPipeline + group("«entries: []»"), "bind-group");
  checkProblems(uniform + autoPipeline +
                    group("entries: [{ binding: 0, resource }, { «binding: 0», resource }, { "
                          "«binding: 1», resource }]"),
                "bind-group bind-group");
  checkProblems(uniform + autoPipeline + groupOf("«resource: device.createSampler()»"),
                "binding-resource");
}

TEST_CASE("a buffer that is too small is explained by its struct") {
  ProjectFixture fixture(
      shader("struct S { a: f32, b: vec3f } @group(0) @binding(0) var<uniform> x: S;"
             "@compute @workgroup_size(1) fn main() { _ = x; }") +
      autoPipeline + fittingBuffer + boundBuffer);
  SourceDiagnostic problem = fixture.problems().at(0);
  CHECK(problem.message == "`x` needs 32 bytes, but only 16 are bound to it");
  CHECK_THAT(problem.help, Catch::StartsWith("`S` takes 32 bytes, and has this layout:"));
  CHECK_THAT(problem.help, Catch::Contains("     4     12         (padding)"));
  CHECK(fixture.project.textOf(problem.notes.at(0).place) == "x");
}

TEST_CASE("a view has the defaults of its texture") {
  const std::string before = kernelUsing("var x: texture_2d<f32>", "_ = x;") + autoPipeline;
  checkProblems(before + texture("size: [4, 4], format: 'r32float'") +
                groupOf("resource: texture.createView()"));
  checkProblems(before + texture("size: [4, 4, 6], format: 'r8unorm'") +
                    groupOf("«resource: texture»"),
                "binding-resource");
  checkProblems(before + texture("size: [4, 4, 6], format: 'r8unorm'") +
                groupOf("resource: texture.createView({ dimension: '2d' })"));
  checkProblems(before + texture("size, format: 'r8uint'") +
                    groupOf("«resource: texture.createView()»"),
                "binding-resource");
}

TEST_CASE("where Dawn and the specification differ, Dawn holds") {
  checkProblems(kernelUsing("var x: texture_2d<f32>", "_ = x;") +
                    pipelineWith("texture: { «sampleType: 'depth'» }"),
                "pipeline-layout");
  checkProblems(
      shader(
          "@group(0) @binding(0) var t: texture_depth_2d; @group(0) @binding(1) var s: sampler;"
          "@compute @workgroup_size(1) fn main() { _ = textureSampleLevel(t, s, vec2f(), 0); }") +
          autoPipeline +
          group("entries: [{ binding: 0, resource }, { binding: 1, «resource: "
                "device.createSampler({ minFilter: 'linear' })» }]"),
      "binding-resource");
}

TEST_CASE("vertex buffers, targets and depth fit the shader") {
  const std::string vertex = vertexWith(fittingBuffers);
  checkProblems(triangle + render(vertex));
  checkProblems(triangle + render(vertex, "format: navigator.gpu.getPreferredCanvasFormat()"));
  checkProblems(triangle + render("«vertex: { module }»"), "pipeline-vertex");
  checkProblems(triangle + render(vertex, "«format: 'r32uint'»"), "pipeline-target");
  checkProblems(triangle + render(vertex, "«format: 'rgba8unrom'»"), "pipeline-descriptor");
  checkProblems(triangle + render(vertex, "format", "«depthStencil: { format: 'depth24plus' }»"),
                "pipeline-descriptor");
}

TEST_CASE("a pass is known as far as its commands surely run") {
  checkProblems(
      pass(
          "pass.setPipeline(pipeline); pass.«dispatchWorkgroups»(1); pass.setBindGroup(0, group);"),
      "pass-state");
  checkProblems(pass("pass.setPipeline(pipeline); if (other) pass.setBindGroup(0, group); "
                     "pass.dispatchWorkgroups(1);"));
  checkProblems(pass("bind(pass); pass.setPipeline(pipeline); pass.dispatchWorkgroups(1);"));
  checkProblems(pass("pass.setPipeline(pipeline); bind(); pass.dispatchWorkgroups(1); function "
                     "bind() { pass.setBindGroup(0, group); }"));
  checkProblems(pass("pass.setPipeline(pipeline); for (;;) { if (other) "
                     "pass.dispatchWorkgroups(1); pass.setBindGroup(0, group); }"));
  checkProblems(
      pass(
          "pass.setPipeline(device.createComputePipeline({ layout: 'auto', compute: { module } }));"
          "pass.setBindGroup(0, «group»); pass.dispatchWorkgroups(1);"),
      "pass-state");
}

TEST_CASE("a write stays within its buffer") {
  const std::string before = buffer("size: 16, usage: GPUBufferUsage.COPY_DST") +
                             "const data = new Float32Array([1, 2, 3, 4, 5]);";
  checkProblems(before + "device.queue.writeBuffer(buffer, 0, «data»);", "buffer-size");
  checkProblems(before + "device.queue.writeBuffer(buffer, 0, data, 1);");
  checkProblems(before + "device.queue.writeBuffer(buffer, 4, data.buffer, 0, «16»);",
                "buffer-size");
  checkProblems(before +
                "device.queue.writeBuffer(buffer, 0, new Float32Array(data.buffer, 4, 4));");
}

TEST_CASE("a missing feature is an error only on a device that is known") {
  const std::string half = "device.«createShaderModule»({ code: 'enable f16;' });\n";
  const std::string unmarked = "device.createShaderModule({ code: 'enable f16;' });\n";
  CHECK(ProjectFixture("const device = await adapter.requestDevice();" + half)
            .problems()
            .at(0)
            .isError());
  CHECK(!ProjectFixture(half + "--- init.js\nadapter.requestDevice();").problems().at(0).isError());
  checkProblems(unmarked);
  checkProblems("const device = await adapter.requestDevice({ requiredFeatures });" + unmarked);
  checkProblems(unmarked +
                "--- init.js\nadapter.requestDevice({ requiredFeatures: ['shader-f16'] });");
  checkProblems(half + "// shader-f16\n--- init.js\nadapter.requestDevice();", "device-feature");
}

TEST_CASE("code that a caller may never reach is not judged by that caller") {
  auto helper = [](const std::string &before, const std::string &after) {
    return uniform + autoPipeline + "function bind(buffer, kind) {" + before + boundBuffer + after +
           "}"
           "bind(device.createBuffer({ size: 4, usage: 64 }), other);";
  };
  CHECK(ProjectFixture(helper("", "")).problems().size() == 1);
  checkProblems(helper("if (kind) {", "}"));
  checkProblems(helper("if (kind) {} else return;", ""));
  checkProblems(helper("for (;;) { if (kind) continue;", "}"));
  checkProblems(helper("return () => {", "};"));
  checkProblems(uniform + autoPipeline + "const COUNT = 0; if (COUNT > 0) {" +
                group("entries: []") + "}");
  checkProblems("const device = await adapter.requestDevice(); const hasHalves = "
                "device.features.has('shader-f16');"
                "if (hasHalves) device.createShaderModule({ code: 'enable f16;' });");
}

TEST_CASE("what is changed by a roundabout way is unknown") {
  const std::string before =
      uniform + autoPipeline + "const all = { a: { size: 0 } }; const list = [all.a];";
  const std::string after = buffer("size: all.a.size, usage: 64") + boundBuffer;
  checkProblems(before + "for (const each of Object.values(all)) each.size = 16;" + after);
  checkProblems(before + "function grow(each) { each.size = 16; } list.forEach(grow);" + after);
  checkProblems(uniform + autoPipeline +
                "class A { buffer = device.createBuffer({ size: 4, usage: 64 }); }"
                "class B extends A { constructor(options) { super();"
                "Object.assign(this, options); } bind() { const { buffer } = this;" +
                boundBuffer + "} }");
  checkProblems(pass("context.pass = pass; pass.setPipeline(pipeline); bind(); "
                     "pass.setBindGroup(0, null); bind(); pass.dispatchWorkgroups(1);"));
}

TEST_CASE("an assignment leaves unknown only the part that it changes") {
  const std::string start =
      uniform + autoPipeline + "const layout = pipeline.getBindGroupLayout(0);";
  checkProblems(start +
                    "const d = { layout, entries: [{ «binding: 1», resource }, { binding: 2 }] };"
                    "d.entries[1].binding = 0; device.createBindGroup(d);",
                "bind-group");
  checkProblems(start + "const d = { layout, entries: [{ binding: 1, resource }] };"
                        "d.entries[other].binding = 0; device.createBindGroup(d);");
  checkProblems(start + "function make() { const first = { binding: 1, resource };"
                        "return { first, layout, entries: [first] }; }"
                        "const d = make(); d.first.binding = 0; device.createBindGroup({ ...d });");
}

TEST_CASE("a list is followed into a field, and to all that may change it there") {
  auto withMembers = [](const std::string &members, const std::string &entries) {
    return uniform + autoPipeline + "class A { " + members +
           " constructor() { const list = []; this.list = list; } bind() {" + group(entries) +
           "} }";
  };
  checkProblems(withMembers("readonly list;", "«entries: this.list»"), "bind-group");
  for (std::string members : {"list;", "readonly list; add() { this.list.push(other); }",
                              "readonly list; add() { const { list } = this; list.push(other); }",
                              "readonly list; add({ list: all } = this) { all.push(other); }"})
    checkProblems(withMembers(members, "entries: this.list"));
}

TEST_CASE("a member that its importer changes is unknown") {
  const std::string start = "import { A } from './a.js';" + uniform + autoPipeline;
  const std::string imported = "--- a.js\nexport class A { static entries = [];"
                               "buffer = device.createBuffer({ size: 4, usage: 64 }); }";
  checkProblems(start + "const a = new A(); a.buffer = other;" + groupOf("resource: a.buffer") +
                imported);
  checkProblems(start + "A.entries.push(other);" + group("entries: A.entries") + imported);
}

TEST_CASE("what a helper keeps for later calls does not come from their arguments") {
  for (std::string setting : {"kept ?\?=", "if (!kept) kept ="})
    checkProblems(uniform + autoPipeline + "let kept; function get(size) { " + setting +
                  " device.createBuffer({ size, usage: 64 }); return kept; }"
                  "get(16); const buffer = get(4);" +
                  boundBuffer);
}

TEST_CASE("a helper that keeps its object is followed") {
  checkProblems(uniform + autoPipeline +
                    "let kept; function get() { if (kept) return kept;"
                    "kept = device.createBuffer({ «size: 4», usage: 64 }); return kept; }"
                    "const buffer = get();" +
                    boundBuffer,
                "buffer-size");
  auto cachedBy = [](const std::string &key) {
    return "const cache = new Map(); function load(code, name) { let made = cache.get(" + key +
           "); if (made) return made; made = device.createShaderModule({ code }); cache.set(" +
           key +
           ", made); return made; }"
           "const module = load('@compute @workgroup_size(1) fn main() {}', 'a');" +
           autoPipeline;
  };
  checkProblems(cachedBy("code") + group("entries: [{ «binding: 0», resource }]"), "bind-group");
  checkProblems(cachedBy("name") + group("entries: [{ binding: 0, resource }]"));
}

TEST_CASE("a size is known through the ways of making a typed array") {
  auto sizedBy = [](const std::string &data, const std::string &size) {
    return uniform + autoPipeline + "const data = " + data + ";" + buffer(size + ", usage: 64") +
           boundBuffer;
  };
  for (std::string data :
       {"Float32Array.of(1, 2)", "Float32Array.from([1, 2])", "new Float32Array(2).fill(1)",
        "((first, ...rest) => new Float32Array(rest))(1, 2, 3, 4)"})
    checkProblems(sizedBy(data, "«size: data.byteLength»"), "buffer-size");
  checkProblems(
      sizedBy("((...all) => new Float32Array(all))(1, ...other)", "size: data.byteLength"));
  checkProblems("const list = [1]; list.forEach((each, index, all) => all.push(1, 1, 1));" +
                sizedBy("new Float32Array(list)", "size: data.byteLength"));
}

TEST_CASE("objects are followed through classes, helpers and files") {
  checkProblems(
      uniform +
          "class A { init() { this.buffer = device.createBuffer({ «size: 4», usage: 64 }); }"
          "bind() { const buffer = this.buffer;" +
          autoPipeline + boundBuffer + "} }",
      "buffer-size");
  checkProblems(
      uniform +
          "const entry = (type, binding) => ({ binding, visibility: 4, buffer: { «type» } });" +
          writtenPipeline("entries: [...['storage'].map(entry)]"),
      "pipeline-layout");
  checkProblems("import { buffer } from './data.js';" + uniform + autoPipeline + boundBuffer +
                    "--- data.js\nconst data = new Uint16Array(4);\nexport " +
                    buffer("«size: data.byteLength», usage: 64"),
                "buffer-size");
}

} // namespace
} // namespace wgsld::testing::gpu
