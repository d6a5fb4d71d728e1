// What each place may use: consts, overrides, or values known only at run time.

#include "tests/analysis/language/expectations.h"

namespace wgsld::testing {
namespace {

constexpr const char *declared = "const C = 4; override N = 4; $";

TEST_CASE("an override is a concrete scalar") {
  checkRule("override-type", "enable f16; override a$;",
            {": bool", ": i32", ": u32 = 1", ": f32", " = 1h", ": «vec2f»", " = «vec2(1, 2)»",
             ": «array<u32, 2>»", ": «atomic<u32>»"});
  checkRule(
      "type-mismatch", declared,
      {"const a: u32 = C;", "override a: u32 = «N»;", "override F = 1.5; override a: f32 = F;"});
  checkWording("override TABLE = «array(1, 2)»;", R"(
1 override-type: an override is a scalar, so `TABLE` cannot be `array<i32, 2>`
help: index a `const` table with an override, or use a uniform buffer)");
}

TEST_CASE("an `@id` is a small constant that one override has") {
  checkRule("attribute-value", "const C = 4; @id($) override a = 1;",
            {"0", "65535u", "C + 1", "«65536»", "«-1»"});
  checkWording("«@id(1)» override a = 1; «@id(2 - 1)» override b = 1;", R"(
2 override-id: `@id(1)` is already the key of `a`
1 note: it is first used here)");
}

TEST_CASE("some places accept an override") {
  checkValid(declared,
             {"override a = max(N, C) * 2;", "override a = array(1, 2, 3, 4, 5)[N];",
              "var<private> a = vec2(N, 1);", "@compute @workgroup_size(N, N / 2, C) fn f() {}",
              "var<workgroup> a: array<array<u32, C>, N * 2>;", "alias A = array<u32, N>;",
              "fn f(p: ptr<workgroup, array<u32, N>>) { let a = N; var b = p[N]; }",
              "fn f() { switch N { default {} } }", "override a = 1 / (N - 4);"});
  checkValid("enable subgroups, subgroup_size_control; $",
             {"override N = 32; @compute @workgroup_size(N) @subgroup_size(N) fn f() {}"});
}

TEST_CASE("an override cannot initialize a const") {
  checkRule("override-in-const", declared,
            {"const a = «N»;", "const a = vec2(C, abs(«N»)).x; const b = a;",
             "fn f() { const a = 1 + «N»; }", "const a = array(1, 2)[«N»];"});
  checkWording("override «TILE» = 8; override «AREA» = TILE * TILE; const BYTES = 4 * «AREA»;", R"(
3 override-in-const: `AREA` is an override, so it cannot initialize a `const`
2 note: `AREA` is an override, whose default depends on `TILE`
1 note: `TILE` gets its value only when the pipeline is created
help: this must be known when the module is compiled; declare `AREA` as `const`, or make this an `override` too)");
}

TEST_CASE("an override sizes only the outermost array of a workgroup variable") {
  checkRule("override-array-size", declared,
            {"var<private> a: array<u32, «N»>;",
             "@group(0) @binding(0) var<storage> a: array<u32, «N»>;",
             "@group(0) @binding(0) var<uniform> a: array<vec4u, C * «N»>;",
             "fn f() { var a: array<u32, «N»>; }", "var<workgroup> a: array<array<u32, «N»>, C>;",
             "struct S { a: array<u32, «N»> }", "fn f(a: array<u32, «N»>) {}",
             "fn f(p: ptr<function, array<u32, «N»>>) {}", "fn f() { _ = array<u32, «N»>(); }",
             "var<workgroup> a: array<u32, N>; fn f() { let b = «a»; }",
             "var<workgroup> a: array<u32, N>; fn f() { «a» = a; }"});
  checkWording("override «TILE» = 8; var<private> table: array<f32, «TILE» * 2>;", R"(
2 override-array-size: `TILE` is an override, so it cannot size an array in the `private` address space
1 note: `TILE` gets its value only when the pipeline is created
help: only `var<workgroup>` arrays may be sized by an override; otherwise declare `TILE` as `const`)");
  checkWording(
      "override «N» = 8; alias «Row» = array<f32, N>; alias «Line» = Row; struct S { a: «Line» }",
      R"(
4 override-array-size: `N` is an override, so it cannot size an array inside a struct
3 note: `Line` gets its size from `Row`
2 note: `Row` gets its size from `N`
1 note: `N` gets its value only when the pipeline is created
help: only `var<workgroup>` arrays may be sized by an override; otherwise declare `N` as `const`)");
}

TEST_CASE("override-sized arrays are the same type only through one name") {
  checkRule("type-mismatch", R"(override N = 4; override M = N; alias Twice = array<u32, N * 2>;
var<workgroup> once: array<u32, N>; var<workgroup> twice: Twice; fn f() { let p: ptr<workgroup, $; })",
            {"array<u32, N>> = &once", "Twice> = &twice", "array<u32, M>> = «&once»",
             "array<u32, 4>> = «&once»", "array<u32, N * 2>> = «&twice»"});
}

TEST_CASE("most attributes refuse an override") {
  checkRule("override-in-attribute", declared,
            {"@group(«N») @binding(C) var a: sampler;",
             "@group(C) @binding(«N» + 1) var a: sampler;", "struct S { @align(«N») a: u32 }",
             "struct S { @size(«N») a: u32 }", "@fragment fn f(@location(«N») a: f32) {}",
             "@id(«N») override a = 1;"});
  checkRule(
      "override-in-attribute",
      {"enable dual_source_blending; override N = 1;\n"
       "struct S { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(«N») b: f32 }"});
}

TEST_CASE("selectors, assertions and const-only arguments refuse an override") {
  checkRule("override-in-case", declared,
            {"fn f(i: i32) { switch i { case C, «N» {} default {} } }"});
  checkRule("override-in-assertion", declared,
            {"const_assert «N» > 0;", "fn f() { const_assert C == «N»; }"});
  checkRule("override-argument",
            "enable subgroups; const C = 1; override N = 1; fn f(t: texture_2d<f32>, s: sampler) { "
            "_ = $; }",
            {"textureGather(C, t, s, vec2f(), vec2(C))", "textureGather(«N», t, s, vec2f())",
             "textureSample(t, s, vec2f(), vec2(0, «N»))", "subgroupBroadcast(1, «N»)",
             "quadBroadcast(1, «N»)", "subgroupShuffle(1, N)"});
  checkWording("override «FAST» = 1; fn f(i: i32) { switch i { case «FAST» {} default {} } }", R"(
2 override-in-case: `FAST` is an override, so it cannot be a `case` selector
1 note: `FAST` gets its value only when the pipeline is created
help: this must be known when the module is compiled; declare `FAST` as `const`, or compare with `if`)");
}

TEST_CASE("a const-expression uses nothing from run time") {
  checkRule("not-const",
            "var<private> v = 1; fn g() -> i32 { return 1; } fn f(p: i32, t: texture_2d<f32>, s: "
            "sampler) { let l = 1; $ }",
            {"const a = «v»;", "const a = «p»;", "const a = 2 * «l»;", "const a = «g()»;",
             "const a = «dpdx(1)»;", "const_assert «l» == 1;",
             "switch p { case «l» {} default {} }",
             "_ = textureSample(t, s, vec2f(), vec2(«p»));"});
  checkWording("fn f() { let «n» = 4; const twice = «n» * 2; }", R"(
2 not-const: `n` is a `let`, which gets its value at run time, so it cannot initialize a `const`
1 note: `n` is declared here
help: this must be known when the module is compiled; declare `n` with `const` instead of `let`)");
  checkWording("override «N» = 4; fn f() { let «a» = N; let «b» = a + 1; const c = «b»; }", R"(
4 not-const: `b` is a `let`, which gets its value at run time, so it cannot initialize a `const`
3 note: `b` is computed from `a`
2 note: `a` is computed from `N`
1 note: `N` gets its value only when the pipeline is created
help: this must be known when the module is compiled)");
}

TEST_CASE("an override-expression uses nothing from run time") {
  checkRule("not-override-expression", "var<private> v = 1; fn g() -> i32 { return 1; } $",
            {"override a = «v»;", "override a = «g()»;", "var<private> a = «v» + 1;",
             "var<workgroup> a: array<u32, «v»>;", "@compute @workgroup_size(«g()») fn f() {}",
             "fn f() { let n = 1; var a: array<u32, «n»>; }"});
}

} // namespace
} // namespace wgsld::testing
