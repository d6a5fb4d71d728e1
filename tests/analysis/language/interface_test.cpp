// Attributes, entry points, their inputs and outputs, stages and bindings.

#include "tests/analysis/language/expectations.h"

namespace wgsld::testing {
namespace {

TEST_CASE("each attribute has its place") {
  checkRule("attribute-placement",
            {"«@id(0)» const a = 1;", "«@location(0)» var<private> a: u32;",
             "«@group(0)» override a = 1;", "«@align(4)» struct S { a: u32 }",
             "«@id(0)» alias A = u32;", "struct S { «@binding(0)» a: u32 }",
             "«@location(0)» fn f() {}", "«@must_use» fn f() {}", "fn f(«@location(0)» a: f32) {}",
             "fn f() -> «@builtin(position)» vec4f { return vec4f(); }",
             "@fragment fn f(@location(0) «@size(4)» a: f32) {}", "fn f() { «@must_use» {} }",
             "fn f() { «@id(0)» let a = 1; }", "@group(0) @binding(0) var<private> «a»: u32;"});
  checkRule("unknown-attribute", {"@«inline_always» fn f() {}", "@«const» fn f() {}"});
}

TEST_CASE("a filter stands on a function or on a statement with a block") {
  auto with = [](const char *frame) {
    return fill(frame, "@diagnostic(off, derivative_uniformity)");
  };
  checkValid("$", {with("$ fn f() {}"), with("fn f() $ {}")});
  checkValid("fn f() { $ }", {with("$ {}"), with("$ if true {}"), with("if true {} else $ {}"),
                              with("$ switch 1 { default {} }"), with("switch 1 $ { default {} }"),
                              with("switch 1 { default $ {} }"), with("$ loop { break; }"),
                              with("loop { break; continuing $ {} }"), with("$ for (; false; ) {}"),
                              with("while false $ {}")});
  checkRule("attribute-placement", {with("fn f() { «$» return; }"), with("«$» const a = 1;")});
  checkRule("duplicate-attribute",
            {with("$ @diagnostic(off, subgroup_uniformity) fn f() {}"),
             with("$ «@diagnostic(info, derivative_uniformity)» fn f() {}")});
}

TEST_CASE("an attribute is given once, with its arguments") {
  checkRule("duplicate-attribute",
            {"@group(0) «@group(0)» @binding(0) var a: sampler;", "@fragment «@fragment» fn f() {}",
             "@fragment «@vertex» fn f() {}"});
  checkRule("attribute-value",
            {"«@fragment()» fn f() {}", "«@id» override a = 1;", "«@id(1, 2)» override a = 1;",
             "@group(«-1») @binding(0) var a: sampler;"});
  checkRule("type-mismatch", {"@group(«0.0») @binding(0) var a: sampler;",
                              "@fragment fn f(@location(«true») a: f32) {}"});
}

TEST_CASE("a compute shader has a workgroup size") {
  checkRule("entry-point", {"@compute fn «f»() {}", "«@workgroup_size(1)» fn f() {}",
                            "@fragment «@workgroup_size(1)» fn f() {}"});
  checkRule("attribute-value", "@compute $ fn f() {}",
            {"@workgroup_size(1, 2u, 3)", "@workgroup_size(1024)", "@workgroup_size(1, «0»)",
             "«@workgroup_size()»", "«@workgroup_size(1, 1, 1, 1)»"});
  checkRule("type-mismatch", "@compute @workgroup_size($) fn f() {}", {"1i, «1u»", "«1.0»"});
  checkRule("attribute-value",
            "enable subgroups, subgroup_size_control; @compute @workgroup_size(32) "
            "@subgroup_size($) fn f() {}",
            {"16", "«12»", "«0»"});
}

constexpr const char *extensions =
    "enable f16, subgroups, primitive_index, clip_distances, dual_source_blending;\n$";

TEST_CASE("each builtin value has its stages, direction and type") {
  checkValid(extensions, {R"(
struct Vertex { @invariant @builtin(position) a: vec4f, @builtin(clip_distances) b: array<f32, 8> }
@vertex fn vertex(@builtin(vertex_index) a: u32, @builtin(instance_index) b: u32) -> Vertex { return Vertex(); }
struct Fragment { @builtin(frag_depth, less) a: f32, @builtin(sample_mask) b: u32 }
@fragment fn fragment(@builtin(position) a: vec4f, @builtin(front_facing) b: bool,
    @builtin(sample_index) c: u32, @builtin(sample_mask) d: u32, @builtin(primitive_index) e: u32,
    @builtin(subgroup_size) f: u32, @builtin(subgroup_invocation_id) g: u32) -> Fragment { return Fragment(); }
@compute @workgroup_size(1) fn compute(@builtin(local_invocation_id) a: vec3u,
    @builtin(local_invocation_index) b: u32, @builtin(global_invocation_id) c: vec3u,
    @builtin(global_invocation_index) d: u32, @builtin(workgroup_id) e: vec3u,
    @builtin(workgroup_index) f: u32, @builtin(num_workgroups) g: vec3u,
    @builtin(subgroup_id) h: u32, @builtin(num_subgroups) i: u32) {})"});
  checkRule("shader-io", extensions,
            {"@fragment fn f(«@builtin(vertex_index) a: u32») {}",
             "@fragment fn f(«@builtin(frag_depth) a: f32») {}",
             "@fragment fn f(«@builtin(subgroup_id) a: u32») {}",
             "@fragment fn f() -> @builtin(position) «vec4f» { return vec4f(); }",
             "@fragment fn f(«@builtin(position)» a: vec3f) {}",
             "struct S { «@builtin(workgroup_id)» a: vec3i }",
             "struct S { «@builtin(clip_distances)» a: array<f32, 9> }",
             "struct S { «@invariant» @builtin(frag_depth) a: f32 }",
             "@fragment fn f(@builtin(position) a: vec4f, «@builtin(position) b: vec4f») {}"});
  checkRule("unknown-enumerant", {"struct S { @builtin(«frag_coord») a: vec4f }",
                                  "struct S { @builtin(frag_depth, «equal») a: f32 }"});
  checkRule("attribute-value", {"struct S { @builtin(position, «less») a: vec4f }"});
}

TEST_CASE("every input and output has one place") {
  checkRule("shader-io", extensions,
            {"@fragment fn f(@location(0) a: vec2h) -> @location(0) u32 { return 1; }",
             "@fragment fn f(«a: f32») {}", "@fragment fn f() -> «vec4f» { return vec4f(); }",
             "@fragment fn f(«@location(0) @builtin(position) a: vec4f») {}",
             "@fragment fn f(«@location(0)» a: bool) {}",
             "@fragment fn f(«@location(0)» a: mat2x2f) {}",
             "@fragment fn f(@location(0) a: f32, «@location(0) b: f32») {}",
             "struct S { @location(1) a: f32, «@location(1) b: f32» }",
             "struct S { @location(0) «a»: f32 } @fragment fn f(@location(0) a: f32, s: S) {}",
             "struct S { @location(0) a: f32, «b»: f32 } @fragment fn f(s: S) {}",
             "struct I { @location(0) a: f32 } struct S { «i»: I } @fragment fn f(s: S) {}",
             "@compute @workgroup_size(1) fn f(«@location(0) a: f32») {}",
             "@compute @workgroup_size(1) fn f() -> «u32» { return 1; }", "@vertex fn «f»() {}",
             "@vertex fn «f»() -> @location(0) vec4f { return vec4f(); }"});
}

TEST_CASE("integers are not interpolated") {
  checkRule("shader-io",
            {"@fragment fn f(@location(0) @interpolate(flat) a: vec2u) {}",
             "@fragment fn f(«@location(0) a: vec2u») {}",
             "@fragment fn f(@location(0) «@interpolate(linear)» a: i32) {}",
             "@vertex fn f(@location(0) a: u32) -> @builtin(position) vec4f { return vec4f(); }",
             "struct S { @builtin(position) p: vec4f, @location(0) «a»: u32 } @vertex fn f() -> S "
             "{ return S(); }",
             "@fragment fn f(@builtin(position) «@interpolate(flat)» a: vec4f) {}"});
  checkRule("attribute-value", "@fragment fn f(@location(0) @interpolate($) a: f32) {}",
            {"perspective, centroid", "linear, sample", "flat, either", "flat, «center»",
             "linear, «first»"});
}

TEST_CASE("blend sources come as a pair at location 0") {
  checkRule("shader-io",
            fill(extensions, "struct S { @location(0) @blend_src(0) a: vec4f, $ } @fragment fn f() "
                             "-> S { return S(); }"),
            {"@location(0) @blend_src(1) b: vec4f", "«@location(0) @blend_src(0) b: vec4f»",
             "«@location(1) @blend_src(1) b: vec4f»", "«@location(0) @blend_src(1) b: f32»",
             "@location(0) @blend_src(1) b: vec4f, «@location(1) c: f32»"});
  checkRule("shader-io", extensions,
            {"struct S { «@location(0) @blend_src(0) a: f32» }",
             "struct S { @location(0) @blend_src(0) «a»: f32, @location(0) @blend_src(1) b: f32 } "
             "@fragment fn f(s: S) {}"});
}

TEST_CASE("each stage may use only some things") {
  constexpr const char *resources = R"(enable subgroups;
@group(0) @binding(0) var<storage> input: u32;
@group(0) @binding(1) var<storage, read_write> output: u32;
@group(0) @binding(2) var image: texture_storage_2d<r32uint, write>;
@group(0) @binding(3) var t: texture_2d<f32>;
@group(0) @binding(4) var s: sampler;
var<workgroup> tile: u32;
fn unused() { workgroupBarrier(); discard; }
$)";
  checkRule("stage-restriction",
            fill(resources, "@vertex fn f() -> @builtin(position) vec4f { $; return vec4f(); }"),
            {"_ = input", "_ = textureSampleLevel(t, s, vec2f(), 0)", "_ = «output»", "_ = «image»",
             "_ = «tile»", "«discard;»", "_ = «dpdx»(1)", "_ = «subgroupAdd»(1)"});
  checkRule("stage-restriction", fill(resources, "@fragment fn f() { $; }"),
            {"output = subgroupAdd(1u)", "discard", "_ = fwidth(1)", "_ = &«tile»",
             "«workgroupBarrier»()", "«storageBarrier»()"});
  checkRule("stage-restriction", fill(resources, "@compute @workgroup_size(1) fn f() { $; }"),
            {"tile = output", "textureBarrier()", "if false { «discard;» }",
             "_ = «textureSample»(t, s, vec2f())"});
  checkWording("fn inner() { «discard;» } fn outer() { «inner»(); } @compute @workgroup_size(1) fn "
               "«main»() { «outer»(); }",
               R"(
1 stage-restriction: `discard` cannot be used in a compute shader
3 note: `main` is a compute entry point
4 note: `main` calls `outer` here
2 note: `outer` calls `inner` here
help: it is only for fragment shaders)");
}

TEST_CASE("a resource has a binding") {
  checkRule("missing-binding", {"var<uniform> «a»: u32;", "@group(0) var<storage> «a»: u32;",
                                "@binding(0) var «a»: sampler;"});
}

TEST_CASE("the resources of one entry point have different bindings") {
  checkRule("binding-collision", "@group(0) @binding(1) var a: sampler; fn g() { _ = a; } $",
            {"@group(1) @binding(1) var b: sampler; @fragment fn f() { g(); _ = b; }",
             "@group(0) @binding(1) var b: sampler; @fragment fn f() { g(); } @fragment fn h() { _ "
             "= b; }",
             "@group(0) @binding(1) var b: sampler; fn f() { g(); _ = b; }",
             "@group(0) @binding(1) var «b»: sampler; @fragment fn f() { g(); _ = b; }"});
  checkRule("binding-collision",
            {"var<immediate> a: u32; var<immediate> «b»: u32; @fragment fn f() { _ = a + b; }"});
  checkWording("@group(0) @binding(1) var «a»: sampler; @group(0) @binding(1) var «b»: sampler;\n"
               "@fragment fn f() { _ = «a»; _ = «b»; }",
               R"(
2 binding-collision: `b` and `a` are both at `@group(0) @binding(1)`, and `f` uses both
1 note: `a` is declared here
3 note: `f` uses `a` here
4 note: `f` uses `b` here
help: give one of them another `@binding`)");
}

} // namespace
} // namespace wgsld::testing
