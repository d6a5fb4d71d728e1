// What naga rejects, version by version. naga-cli gives the same verdicts.

#include "analysis/base/differences.h"
#include "analysis/module/module.h"
#include "tests/analysis/marked_text.h"

#include <catch2/catch.hpp>

namespace wgsld::testing {
namespace {

std::vector<Diagnostic> errorsFor(const std::string &text, unsigned version,
                                  bool isPortable = false) {
  Conventions conventions(Target::Wgpu);
  conventions.nagaVersion = version;
  conventions.isPortable = isPortable;
  Module module(text, conventions);
  module.update();
  std::vector<Diagnostic> found = module.diagnostics();
  std::erase_if(found, [](const Diagnostic &each) { return each.severity != Severity::Error; });
  return found;
}

/// These versions give errors at the marked spans, and the others give none.
void checkRejected(NagaVersions versions, const std::string &marked) {
  std::string text = MarkedText(marked).text;
  for (unsigned version = oldestNaga; version <= newestNaga; ++version) {
    INFO("naga " << version);
    std::vector<Span> spans;
    for (const Diagnostic &error : errorsFor(text, version))
      spans.push_back(error.span);
    CHECK(mark(text, spans) == (versions.contains(version) ? marked : text));
  }
}

void checkNagaFix(const std::string &wrong, const std::string &fixed,
                  unsigned version = newestNaga) {
  INFO(wrong);
  std::vector<Diagnostic> found = errorsFor(wrong, version);
  REQUIRE(found.size() == 1);
  REQUIRE(found[0].fix);
  CHECK(applyEdits(wrong, *found[0].fix) == fixed);
  CHECK(errorsFor(fixed, version).empty());
}

TEST_CASE("the error names the naga that is in force") {
  CHECK(errorsFor("fn f() { var v = vec4f(); v.xy = vec2f(); }", 27).at(0).message ==
        "naga 27 does not support this, though browsers do: assigning through a swizzle");
  CHECK(errorsFor("var<push_constant> a: u32;", 30).at(0).message ==
        "naga 30 does not support this: `push_constant`");
}

TEST_CASE("no naga has some statements and parameters") {
  checkRejected({24, 30},
                "fn f() { var v = vec4f(); «v.rgb» = vec3f(); «v.xy.x» = 1.0; v.x = 1.0; }");
  checkRejected({24, 30},
                "fn f(a: «ptr<storage, f32>», b: «ptr<workgroup, f32>», c: ptr<private, f32>) {}");
  checkRejected({24, 30}, "fn f() { «@diagnostic(off, derivative_uniformity)» {} }");
  checkRejected({24, 30}, "fn f() -> f32 { loop { return 1.0; } «}»");
  checkRejected({24, 30}, "fn f(v: vec2f) { let i = 2; _ = v[«i»]; _ = «--»v; }");
  checkRejected(
      {24, 30},
      "struct A { a: f32 } struct B { a: A, b: f32 } @group(0) @binding(0) var<uniform> u: «B»;");
}

TEST_CASE("older versions lack some syntax") {
  checkRejected({24, 28}, "@group(0) @binding(0) var «sampler»: sampler_comparison;");
  checkRejected({24, 27}, "fn f() { var«<function>» a: u32; }");
  checkRejected({24, 28}, "const a = «1u - 2u»;");
  checkRejected({24, 25}, "fn f() { return; «return»; }");
  checkRejected({24, 24}, "fn f(p: ptr<function, vec2f>) { «p».x = 1.0; }");
}

TEST_CASE("naga cannot compute everything in a constant") {
  checkRejected({24, 30}, "const a = «mix(1f, 2f, 0.5f)» + 1f; const b = «bitcast<u32>(1f)»;");
  checkRejected({24, 27}, "const a = «normalize(vec3f(1))»;");
  checkRejected({24, 28}, "const a = «mat2x2f() * vec2f()»;");
  checkRejected({24, 30}, "const a = «1lu + 1lu»; fn f() { let b = 1lu + 1lu; }");
  checkRejected({25, 30}, "fn f() { let a = «mix(1.0, 2.0, 0.5)»; let b = mix(1f, 2f, 0.5f); }");
  checkRejected({}, "fn f() { let a = smoothstep(1f, 1f, 1f); }");
}

TEST_CASE("early versions do not convert abstract values everywhere") {
  checkRejected({24, 25}, "var<workgroup> a: atomic<u32>; fn f() { atomicAdd(&a, «1»); }");
  checkRejected({24, 24},
                "const n = 1; fn f(a: f32) -> u32 { _ = max(a, «0») * «n»; return «1»; }");
  checkRejected({24, 24}, "const a = «0xFFFFFFFF»;");
  checkRejected({24, 24},
                "const n = 1; const m: u32 = «n * 2»; @compute @workgroup_size(n, 2u) fn f() {}");
  checkRejected({24, 28}, "fn f() { let a = «4294967296»; var b = «0xFFFFFFFF»; }");
  CHECK(errorsFor("fn f() -> u32 { let a = 0xFFFFFFFF; return a; }", 29).empty());
  checkRejected({24, 30}, "@group(«4294967296») @binding(0) var<uniform> a: f32;");
}

TEST_CASE("each version has its own directives and words") {
  checkRejected({24, 30}, "enable «subgroups»; requires «unrestricted_pointer_parameters»;");
  checkRejected({24, 24}, "enable «f16»;");
  checkRejected({24, 27}, "var<«immediate»> a: u32;");
  checkRejected({28, 30}, "var<«push_constant»> a: u32;");
  checkRejected({30, 30}, "@group(0) @binding(0) var a: «binding_array<texture_2d<f32>, 2>»;");
  checkRejected({29, 30}, "@fragment fn f(«@builtin(primitive_index)» a: u32) {}");
}

TEST_CASE("newer versions have become stricter") {
  checkRejected({30, 30}, "@fragment fn f(«@location(0) a: u32») {}");
  checkRejected({30, 30}, "var<workgroup> a: atomic<u32>; fn f() -> u32 { return «a»; }");
  checkRejected({30, 30}, "fn f(a: u32) { _ = a / «0u»; }");
  checkRejected({29, 30}, "fn f(a: f32) { let min = 1.0; _ = «min»(a, min); «sin(a)»; }");
  checkRejected({29, 30}, "fn private() {} var<«private»> b: f32;");
}

TEST_CASE("what naga does not check hides nothing that it does") {
  checkRejected({24, 30}, "fn f(a: f32) { _ = «a * a | a»; }");
  checkRejected({24, 30},
                "var<workgroup> a: u32; @fragment fn f() { _ = a; «workgroupBarrier»(); }");
  checkRejected({24, 30}, "struct S { @location(0) «a»: bool } @fragment fn f(s: S) {}");
}

TEST_CASE("what naga rejects has a fix where one exists") {
  checkNagaFix("fn f() { var v = vec4f(); v.ba += vec2(1); }",
               "fn f() { var v = vec4f(); { let value: vec2<f32> = v.ba + vec2(1); v.b = value.x; "
               "v.a = value.y; } }");
  checkNagaFix("fn f() { const a = mix(1f, 2f, 3f); }", "fn f() { let a = mix(1f, 2f, 3f); }");
  checkNagaFix("fn f() { _ = mix(1.0, 2.0, 0.5); }", "fn f() { _ = mix(1.0, 2.0, 0.5f); }");
  checkNagaFix("enable subgroups;", "");
  checkNagaFix("enable subgroups, f16;", "enable f16;");
  checkNagaFix("var<push_constant> a: u32;", "var<immediate> a: u32;");
  checkNagaFix("var<private> a: i16;", "enable wgpu_int16;\nvar<private> a: i16;");
  checkNagaFix("struct S { @location(0) a: u32 } @fragment fn f(s: S) {}",
               "struct S { @location(0) @interpolate(flat) a: u32 } @fragment fn f(s: S) {}");
  checkNagaFix("fn f() -> u32 { loop { return 1; }\n}",
               "fn f() -> u32 { loop { return 1; }\n  return u32();\n}");
  checkNagaFix("fn f() -> u32 { return 1; }", "fn f() -> u32 { return 1u; }", 24);
}

TEST_CASE("a word that is skipped in a broken directive is not taken for one of its list") {
  checkRejected({24, 30}, "enable «?» buffer/");
  checkRejected({24, 30}, "requires «?» push_constant, immediate");
}

TEST_CASE("a portable module must suit a browser too") {
  for (const char *text : {"fn f(a: u32) { _ = a | a & a; }", "var<private> a: u64;",
                           "const a = 1lu;", "fn f() { _ = subgroupAdd(1u); }",
                           "@fragment fn f(@location(0) a: f32) { if a > 0 { _ = dpdx(a); } }"}) {
    INFO(text);
    CHECK(errorsFor(text, newestNaga).empty());
    CHECK(errorsFor(text, newestNaga, /*isPortable=*/true).size() == 1);
  }
}

TEST_CASE("the examples of the wgpu target's codes do what they say") {
  for (DiagnosticKind kind : {DiagnosticKind::NagaUnsupported, DiagnosticKind::WgpuOnly}) {
    CHECK(errorsFor(describe(kind).wrong.str(), newestNaga, true).at(0).kind == kind);
    CHECK(errorsFor(describe(kind).fixed.str(), newestNaga, true).empty());
  }
}

} // namespace
} // namespace wgsld::testing
