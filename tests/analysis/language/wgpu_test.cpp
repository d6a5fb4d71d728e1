// What wgpu has and a browser lacks. naga 30 gives the same verdicts.

#include "analysis/module/module.h"
#include "tests/analysis/marked_text.h"

#include <catch2/catch.hpp>

namespace wgsld::testing {
namespace {

/// The diagnostics must be at the marked spans, and of this severity. A browser rejects the text
/// unless wgpu does.
void checkForWgpu(const std::string &marked, Severity severity = Severity::Info) {
  MarkedText expected(marked);
  Module module(expected.text, Target::Wgpu);
  module.update();
  std::vector<Span> spans;
  for (const Diagnostic &diagnostic : module.diagnostics()) {
    CHECK(diagnostic.severity == severity);
    spans.push_back(diagnostic.span);
  }
  CHECK(mark(expected.text, spans) == marked);

  Module inBrowser(expected.text);
  inBrowser.update();
  CHECK((severity == Severity::Error || inBrowser.diagnostics().at(0).severity == Severity::Error));
}

const std::string bound = "@group(0) @binding(0) ";

TEST_CASE("wgpu has 64-bit numbers") {
  checkForWgpu("const big = 18446744073709551615lu; fn f(a: u64, b: vec2<f64>) -> i64 {"
               "_ = sqrt(b * 1.5lf + 1); return bitcast<i64>((a << 2) | u64(3u) | big) - 1li; }");
  checkForWgpu(bound + "var<storage, read_write> a: atomic<u64>; fn f() { atomicMax(&a, 1); }");
  checkForWgpu(bound + "var<storage, read_write> a: atomic<f32>; fn f() { atomicAdd(&a, 1); }");
  checkForWgpu("fn f(a: u64) -> u32 { return «a»; }", Severity::Error);
}

TEST_CASE("wgpu has binding arrays, texture atomics and push constants") {
  const std::string enable = "enable wgpu_binding_array;" + bound;
  checkForWgpu(enable + "var t: binding_array<texture_2d<f32>>; fn f(i: u32) -> vec4f { return "
                        "textureLoad(t[i], vec2(0), 0); }");
  checkForWgpu(enable + "var<storage> b: binding_array<S, 4>; struct S { a: array<u32> } fn f(i: "
                        "u32) -> u32 { return b[i].a[0]; }");
  checkForWgpu(bound + "var t: texture_storage_2d<r64uint, atomic>; fn f() { textureAtomicMax(t, "
                       "vec2(0), textureLoad(t, vec2(0)).x); }");
  checkForWgpu("var<immediate> a: array<u32, 2>;");
}

TEST_CASE("wgpu has ray queries") {
  const std::string query = "enable wgpu_ray_query;" + bound +
                            "var scene: acceleration_structure;"
                            "fn f() -> f32 { var q: ray_query; rayQueryInitialize(&q, scene, "
                            "RayDesc(RAY_FLAG_CULL_OPAQUE, 1, 0, 1, vec3f(), vec3f()));"
                            "rayQueryProceed(&q); const_assert RAY_FLAG_CULL_OPAQUE == 64; return "
                            "rayQueryGetCommittedIntersection(&q).";
  checkForWgpu(query + "t; }");
  checkForWgpu(query + "«distance»; }", Severity::Error);
}

TEST_CASE("wgpu has words of its own, and subgroups without a directive") {
  checkForWgpu("@fragment @early_depth_test(force) fn f(@builtin(view_index) v: u32) { _ = "
               "subgroupAdd(v); }");
  checkForWgpu("@coherent @volatile " + bound + "var<storage, read_write> a: u32;");
  checkForWgpu("enable wgpu_per_vertex; @fragment fn f(@location(0) @interpolate(per_vertex) a: "
               "array<u32, 3>) {}");
}

TEST_CASE("wgpu has 16-bit integers") {
  const std::string enable = "enable wgpu_int16;";
  checkForWgpu(enable + "fn f(a: vec2<u16>) -> i16 { return bitcast<i16>(a.x << 1) + 1; }");
  checkForWgpu(enable + "const_assert u16(65535) + u16(2) == u16(1);");
  checkForWgpu(enable + "fn f(a: u16) -> u32 { _ = «nothing»; return «a»; }", Severity::Error);
  checkForWgpu("var<private> a: «u16»;", Severity::Error);
}

TEST_CASE("wgpu has mesh shaders") {
  const std::string mesh = R"(enable wgpu_mesh_shader;
struct V { @builtin(position) p: vec4f }
struct P { @builtin(triangle_indices) i: vec3u, @per_primitive @location(0) c: f32 }
struct Out {
  @builtin(vertices) v: array<V, 3>, @builtin(vertex_count) n: u32,
  @builtin(primitives) p: array<P, 1>, @builtin(primitive_count) m: u32,
}
var<workgroup> out: Out;
var<task_payload> load: f32;
)";
  const std::string size = "@workgroup_size(1) ";
  checkForWgpu(mesh + size +
               "@mesh(out) @payload(load) fn m(@builtin(workgroup_id) i: vec3u) { out.n = 3; }" +
               size +
               "@task @payload(load) fn t() -> @builtin(mesh_task_size) vec3u { load = 1; "
               "workgroupBarrier(); return vec3u(1); }");
  for (const char *wrong :
       {"@mesh(«load») fn m() {}", "@mesh(«ot») fn m() {}", "@task @payload(load) fn «t»() {}",
        "@mesh(out) fn m() { _ = «dpdx»(1.0); }", "@compute fn c() { «load» = 1; }"})
    checkForWgpu(mesh + size + wrong, Severity::Error);
}

TEST_CASE("wgpu has ray pipelines") {
  const std::string rays = "enable wgpu_ray_tracing_pipeline;" + bound +
                           "var scene: acceleration_structure; var<ray_payload> sent: f32; "
                           "var<incoming_ray_payload> got: f32;";
  checkForWgpu(rays +
               "@ray_generation fn g() { traceRay(scene, RayDesc(), &sent); }"
               "@closest_hit @incoming_payload(got) fn h(@builtin(ray_t_min) t: f32) { got = t; }");
  for (const char *wrong :
       {"@miss fn «m»() {}", "@ray_generation fn g(«@builtin(hit_kind) k: u32») {}",
        "@ray_generation fn g() { var a: f32; traceRay(scene, RayDesc(), «&a»); }"})
    checkForWgpu(rays + wrong, Severity::Error);
}

TEST_CASE("wgpu has cooperative matrices") {
  const std::string tiles =
      "enable wgpu_cooperative_matrix;" + bound +
      "var<storage, read_write> d: array<f32>; fn f(b: coop_mat8x8<f32, B>, c: coop_mat8x8<f32, "
      "C>) { let a = coopLoad<coop_mat8x8<f32, A>>(&d[0], 8);";
  checkForWgpu(tiles + "coopStoreT(coopMultiplyAdd(a, b, c) * 2.0 + c, &d[0]); }");
  for (const char *wrong : {"_ = coopMultiplyAdd(«b», b, c); }", "_ = «a + c»; }",
                            "var e: coop_mat8x8<«i32», A>; }", "_ = «coopLoad<f32>»(&d[0]); }"})
    checkForWgpu(tiles + wrong, Severity::Error);
}

TEST_CASE("64-bit constants have values") {
  checkForWgpu("const_assert 18446744073709551615lu > 1lu; const_assert max(-2li, 1li) == 1li;"
               "const_assert 0.1lf != f64(0.1f); const_assert u64(-1i) == ~0lu;");
  checkForWgpu("const_assert «1lu > 0xFFFFFFFFFFFFFFFFlu»;", Severity::Error);
  checkForWgpu("const a = «9223372036854775808li»; const b: u64 = «-1»;", Severity::Error);
}

TEST_CASE("what only a browser rejects is advice for wgpu") {
  checkForWgpu("@fragment fn f(@location(0) a: f32) { if a > 0 { _ = «dpdx»(a); } }");
  checkForWgpu("fn f(a: f32) { _ = «clamp(a, 1, 0)»; }");
  checkForWgpu("fn f(a: u32) { _ = a «|» a & a; }");
  checkForWgpu("«@id(1)» const a = 1; «@workgroup_size(1)» fn f() {}");
  checkForWgpu("var<workgroup> a: u32; @fragment fn f() { «a» = 1; }");
  checkForWgpu("struct S { «@location(0)» a: bool }");
  checkForWgpu("fn f() -> u32 { discard; «}»");
}

TEST_CASE("wgpu aligns uniform arrays to 16 bytes") {
  checkForWgpu(bound + "var<uniform> a: «array<f32, 4>»;", Severity::Error);
  checkForWgpu(bound + "var<uniform> a: array<vec3f, 4>;", Severity::Error);
}

TEST_CASE("wgpu takes some slips of Bevy's") {
  checkForWgpu("const a: f32 = «3.40282347e38»; ");
  checkForWgpu("fn f() { _ = «bitcast<f32>(0x7f800000u)»; }");
  checkForWgpu("var<workgroup> a: atomic<u32>; fn f() { «a» = 0; }");
  checkForWgpu("fn f(t: texture_depth_2d, s: sampler) { _ = textureGather(0, t, s, vec2f()); }");
}

TEST_CASE("a 64-bit integer can be shifted by up to 63") {
  Module module("fn f(a: u64) { _ = a >> 63u; _ = a >> 64u; }", Target::Wgpu);
  module.update();
  checkMarks("evaluation", "fn f(a: u64) { _ = a >> 63u; _ = a >> «64u»; }", module.diagnostics());
}

} // namespace
} // namespace wgsld::testing
