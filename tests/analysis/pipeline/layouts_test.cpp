// What an entry point binds, takes and gives, and the layout that `'auto'` derives from that.

#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/layouts.h"
#include "analysis/pipeline/notation.h"
#include "tests/analysis/imports/fixture.h"

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;
using testing::Strings;

/// A pipeline of all the entry points of one shader, in which `?` is a hole.
struct PipelineFixture {
  explicit PipelineFixture(std::string text) {
    std::ranges::replace(text, '?', holeByte);
    ShaderText written;
    written.view.appendVerbatim(text, {});
    shader = std::make_unique<Shader>(std::move(written));
    for (auto [attribute, kind] :
         {std::pair("@vertex", ShaderStage::Vertex), std::pair("@fragment", ShaderStage::Fragment),
          std::pair("@compute", ShaderStage::Compute)})
      if (StringRef(text).contains(attribute))
        pipeline.stages.push_back({.kind = kind,
                                   .shader = shader.get(),
                                   .entryPoint = {{}, std::nullopt, /*isLeftOut=*/true}});
  }

  std::unique_ptr<Shader> shader;
  Pipeline pipeline;
  Program program;
  Layouts layouts{program};
};

/// The entries of group 0, with the size of each buffer. The last is `...` if there may be more.
Strings defaultLayoutOf(const std::string &text) {
  PipelineFixture fixture(text);
  const GroupLayout &group = fixture.layouts.derivedFor(fixture.pipeline, 0);
  Strings entries;
  for (const LayoutEntry &entry : group.entries) {
    const Count &size = entry.layout->minBindingSize;
    entries.push_back(Notation().layout(*entry.layout) + (size ? " " + std::to_string(*size) : ""));
  }
  if (!group.isComplete)
    entries.emplace_back("...");
  return entries;
}

/// `variable` declares `v`.
std::string defaultEntryOf(const std::string &variable) {
  std::string use = variable.starts_with("var<") ? "&v" : "v";
  return llvm::join(defaultLayoutOf("@group(0) @binding(0) " + variable +
                                    " @fragment fn f() { _ = " + use + "; }"),
                    ", ");
}

TEST_CASE("a buffer's default entry has its type's size, with one element of a runtime array") {
  CHECK(defaultEntryOf("var<uniform> v: mat3x3f;") == "buffer: { type: 'uniform' } 48");
  CHECK(defaultEntryOf("var<storage> v: array<vec3f>;") ==
        "buffer: { type: 'read-only-storage' } 16");
  CHECK(defaultEntryOf("var<storage, read_write> v: S; struct S { n: u32, all: array<vec2f> }") ==
        "buffer: { type: 'storage' } 16");
  CHECK(defaultEntryOf("var<uniform> v: S; struct S { n: u32, ? }") ==
        "buffer: { type: 'uniform' }");
}

TEST_CASE("a texture's or sampler's default entry follows from its type") {
  CHECK(defaultEntryOf("var v: texture_2d<f32>;") ==
        "texture: { sampleType: 'unfilterable-float' }");
  CHECK(defaultEntryOf("var v: texture_3d<i32>;") ==
        "texture: { sampleType: 'sint', viewDimension: '3d' }");
  CHECK(defaultEntryOf("var v: texture_depth_cube_array;") ==
        "texture: { sampleType: 'depth', viewDimension: 'cube-array' }");
  CHECK(defaultEntryOf("var v: texture_multisampled_2d<u32>;") ==
        "texture: { sampleType: 'uint', multisampled: true }");
  CHECK(defaultEntryOf("var v: texture_storage_2d<r32float, read_write>;") ==
        "storageTexture: { access: 'read-write', format: 'r32float' }");
  CHECK(defaultEntryOf("var v: texture_external;") == "externalTexture: {}");
  CHECK(defaultEntryOf("var v: sampler;") == "sampler: { type: 'filtering' }");
  CHECK(defaultEntryOf("var v: sampler_comparison;") == "sampler: { type: 'comparison' }");
}

TEST_CASE("a float texture is filterable if it meets a sampler, even through parameters") {
  std::string bound =
      "@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;";
  Strings filtered{"texture: { sampleType: 'float' }", "sampler: { type: 'filtering' }"};
  CHECK(defaultLayoutOf(bound + "@fragment fn f() { _ = textureSample(t, s, vec2f()); }") ==
        filtered);
  CHECK(defaultLayoutOf(bound +
                        "fn g(a: texture_2d<f32>, b: sampler) { _ = textureSample(a, b, vec2f()); }"
                        "@fragment fn f() { g(t, s); }") == filtered);
  CHECK(defaultLayoutOf(bound + "@fragment fn f() { _ = textureLoad(t, vec2u(), 0); }") ==
        Strings{"texture: { sampleType: 'unfilterable-float' }"});
}

TEST_CASE("a binding that two stages use gets one entry that serves both") {
  PipelineFixture fixture("@group(0) @binding(3) var<uniform> a: f32;"
                          "@group(0) @binding(3) var<uniform> b: vec4f;"
                          "@group(1) @binding(0) var<uniform> c: f32;"
                          "@vertex fn v() -> @builtin(position) vec4f { return vec4f(a); }"
                          "@fragment fn f() { _ = b + c; }");
  const GroupLayout &shared = fixture.layouts.derivedFor(fixture.pipeline, 0);
  REQUIRE(shared.entries.size() == 1);
  CHECK(*shared.at(3)->visibility == 0x3);
  CHECK(*shared.at(3)->layout->minBindingSize == 16);
  CHECK(*fixture.layouts.derivedFor(fixture.pipeline, 1).entries.at(0).visibility == 0x2);
  CHECK(fixture.layouts.derivedFor(fixture.pipeline, 2).isEmpty());
}

TEST_CASE("a default layout may have more entries if reachable code is unknown or wrong") {
  CHECK(defaultLayoutOf("@fragment fn f() { ? }") == Strings{"..."});
  CHECK(defaultLayoutOf("@fragment fn f() { _ = misspelt; }") == Strings{"..."});
  CHECK(defaultLayoutOf("@fragment fn f() {} @fragment fn g() {}") == Strings{"..."});
  CHECK(defaultLayoutOf("@fragment fn f() {} fn unused() { ? }").empty());
}

TEST_CASE("a layout may be wider than its variable needs") {
  CHECK(serves("float", "unfilterable-float"));
  CHECK(serves("non-filtering", "filtering"));
  CHECK(serves("read-write", "write-only"));
  CHECK_FALSE(serves("read-write", "read-only"));
  CHECK_FALSE(serves("storage", "read-only-storage"));
  CHECK_FALSE(serves("comparison", "filtering"));
  CHECK_FALSE(serves("depth", "float"));
}

Strings varyingsOf(const StageIo &side) {
  Strings found;
  for (const Varying &each : side.varyings)
    found.push_back(std::to_string(each.location) + " " + each.name + ": " +
                    std::to_string(each.components) + " " + nameOf(each.scalar).str() +
                    (each.interpolation == Interpolation::Flat ? " flat" : ""));
  return found;
}

TEST_CASE("inputs and outputs are found in parameters and in structs") {
  PipelineFixture fixture(
      "struct Out { @builtin(position) p: vec4f, @location(1) uv: vec2f,"
      "             @location(2) @interpolate(flat) id: u32 }"
      "@vertex fn v(@location(4) at: vec3f, @builtin(vertex_index) i: u32) -> Out {"
      "  return Out(); }");
  const EntryInterface *vertex = fixture.layouts.interfaceOf(fixture.pipeline, ShaderStage::Vertex);
  REQUIRE(vertex != nullptr);
  CHECK(varyingsOf(vertex->inputs) == Strings{"4 at: 3 f32"});
  CHECK(varyingsOf(vertex->outputs) == Strings{"1 uv: 2 f32", "2 id: 1 u32 flat"});
  CHECK(vertex->inputs.builtins.size() == 1);
  CHECK(vertex->outputs.isComplete);
  CHECK(fixture.layouts.interfaceOf(fixture.pipeline, ShaderStage::Fragment) == nullptr);
}

} // namespace
} // namespace wgsld::pipeline
