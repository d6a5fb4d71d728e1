// With flags unset, all the branches that they could choose are checked together.

#include "tests/project/fixture.h"

namespace wgsld::testing {
namespace {

void checkFlagged(const std::string &text, llvm::StringRef codes = "", llvm::StringRef flags = "") {
  checkProblems("--- main.wgsl\n" + text, codes, flags);
  // A template is superposed by other code, which must come to the same verdict.
  checkProblems("--- empty.wgsl\n--- main.wgsl\n#include \"empty.wgsl\"\n" + text, codes, flags);
}

const std::string input = "struct In {\n  normal: vec3f,\n#ifdef UVS\n  uv: vec2f,\n#endif\n}\n";

TEST_CASE("a conditional member has its type, and hides no other mistake") {
  checkFlagged(input + "fn f(in: In) { let a: vec2f = in.uv; let b: f32 = «in.uv»; let c: f32 = "
                       "«in»; _ = in.«vu»; _ = In(vec3f()); }",
               "type-mismatch type-mismatch unknown-member");
  checkFlagged(input + "fn f(in: In) {\n#ifndef UVS\n_ = in.«uv»;\n#endif\n}", "unknown-member");
  checkFlagged("struct S {\n#ifdef A\na: array<f32>,\n#else\na: array<f32, 2>\n#endif\n}\nfn f(s: "
               "S) -> u32 { return «s.a[0]»; }",
               "type-mismatch");
}

TEST_CASE("rivals have what they agree on") {
  const std::string rivals = "#ifdef A\nconst same = 1u; const other = 1u;\n#else\nconst same = "
                             "2u; const other = 1f;\n#endif\n";
  checkFlagged(rivals + "const a: f32 = «same»; const b: bool = other; const_assert same == 3;",
               "type-mismatch");
  checkFlagged(rivals + "#ifdef A\nconst a: f32 = «other»;\n#endif", "type-mismatch");
  checkFlagged("fn f() {\n#ifdef A\nlet a = 1u; let b = 1u;\n#else\nlet a = 2u; var b = "
               "1f;\n#endif\nlet c: f32 = «a»; b = 2f; }",
               "type-mismatch");
  checkFlagged("#ifdef A\n@group(0) @binding(0) var<uniform> v: vec4f;\n#else\n@group(0) "
               "@binding(0) var<storage> v: vec4f;\n#endif\n"
               "@fragment fn f() { let a: u32 = «v.x»; let p: ptr<storage, vec4f> = &v; }",
               "type-mismatch");
  checkFlagged("const a = 1u;\nfn f() {\n#ifdef A\nlet a = 1f; let min = 1;\n#endif\nlet b: u32 = "
               "a; _ = min(1, 2); }");
}

TEST_CASE("a declaration is repeated only if the first is sure to exist with the second") {
  checkFlagged("#ifdef A\nconst a = 1;\n#endif\n#ifdef B\nconst a = 2;\n#endif");
  checkFlagged("const a = 1;\n#ifdef B\nconst «a» = 2;\n#endif", "redeclaration");
  checkFlagged("fn f() {\n#ifdef A\nlet a = 1;\n#ifdef B\nlet «a» = 2;\n#endif\n#endif\n}",
               "redeclaration");
  checkFlagged("fn f() { switch 1 {\n#ifdef A\ncase 1 {} default {}\n#else\ncase 1 {} default "
               "{}\n#endif\n} }");
}

TEST_CASE(
    "inactive code gets the errors that it would have, unless a flag that is set rules it out") {
  const std::string text = "#ifdef A\nfn f() -> f32 { return «1u»; }\n#endif";
  checkFlagged(text, "type-mismatch");
  checkFlagged("#ifdef A\nconst a: f32 = 1u;\n#endif", "", "A = false");
  checkFlagged("#ifdef A\n#ifndef A\nconst a: f32 = 1u;\n#endif\n#endif");
  checkFlagged("#ifdef A\nconst_assert false;\n#endif");
}

TEST_CASE("branches within a statement are unknown, and leave the rest checked") {
  const std::string rest = "\nfn wrong() -> f32 { return «1u»; }";
  checkFlagged("fn f() { let a: f32 = 1f\n#ifdef A\n* 2\n#endif\n; _ = «b»; }" + rest,
               "unknown-name type-mismatch");
  checkFlagged("fn g(a: f32,\n#ifdef A\nb: f32,\n#endif\n) -> f32 { return a; }\nfn f() -> u32 { "
               "return «g(1,\n#ifdef A\n2,\n#endif\n)»; }",
               "type-mismatch");
  checkFlagged("#ifdef A\nfn f(a: f32) {\n#else\nfn f() {\n#endif\n_ = a; }\n#ifdef A\nfn g() { "
               "f(1); }\n#endif" +
                   rest,
               "type-mismatch");
  checkFlagged("#ifdef A\n@vertex\n#else\n@fragment\n#endif\nfn f() -> @location(0) vec4f { return "
               "vec4f(); }" +
                   rest,
               "type-mismatch");
}

TEST_CASE("a name that flags import from several modules has what those agree on") {
  const std::string modules =
      "\n--- a.wesl\nstruct V { p: vec3f, a: f32 } fn g() -> f32 { return 1; }\n--- b.wesl\nstruct "
      "V { p: vec3f } fn g(x: f32) -> f32 { return x; }";
  const std::string imports =
      "--- main.wesl\n@if(A) import super::a::{V, g}; @else import super::b::{V, g};\n";
  checkProblems(imports +
                    "fn f(v: V) { let a: f32 = «v.p»; _ = v.a + v.«b»; let c: u32 = «g(1)»; }" +
                    modules,
                "type-mismatch unknown-member type-mismatch");
  checkProblems(imports + "fn f() { @if(A) _ = «g(1)»; @else _ = g(1); }" + modules,
                "argument-count");
}

TEST_CASE("a call of an import has its type under any flags, and its effects where it is active") {
  const std::string module =
      "\n--- a.wesl\nfn g() -> f32 { return h(); } fn h() -> f32 { return dpdx(1f); }";
  checkProblems("--- main.wesl\nimport super::a::g; fn f() { @if(A) { let a: u32 = «g()»; } }" +
                    module,
                "type-mismatch");
  ProjectFixture fixture("--- main.wesl\nimport super::a::g; @fragment fn f(@location(0) v: f32) { "
                         "@if(!A) if v > 0 { g(); } }" +
                         module);
  Shader &shader = *fixture.project.shadersOf(fixture.file("main.wesl")).front();
  CHECK(shader.text().contains("dpdx"));
}

TEST_CASE("rivals that depend on each other in a circle come to an end") {
  checkProblems("--- a.wesl\n@if(A) struct S { a: f32 } @if(B) struct S { t: T }\n@if(A) struct T "
                "{ a: f32 } @if(C) struct T { s: S }\nconst a: f32 = «1u»;",
                "type-mismatch");
}

TEST_CASE("completion, hover and suggestions know conditional members") {
  ProjectFixture fixture("--- main.wgsl\n" + input + "fn f(in: In) { _ = in.‸uv; _ = in.norml; }");
  std::vector<Completion> items = complete(fixture.project, fixture.cursor()).items;
  REQUIRE(items.size() == 2);
  CHECK(items[1].detail == "vec2f (with `UVS`)");
  CHECK(hover(fixture.project, fixture.cursor()).value().facts ==
        Texts{"It exists only with `UVS`."});
  checkAction("Change to `uvs`",
              "--- main.wesl\nstruct In { @if(A) uvs: f32 } fn f(in: In) { @if(A) _ = in.‸uws; }",
              "in.uvs");
}

TEST_CASE("the names of flags complete and hover") {
  checkLabels("--- a.wesl\nimport super::b::k; @if(OWN) const a = 1; @if(!‸) const b = 1;\n--- "
              "b.wesl\n@if(FAR) const k = 1;",
              "FAR OWN $");
  checkLabels("--- a.wgsl\n#ifdef OWN\n#endif\n#ifdef O‸\n#endif", "OWN $");
  ProjectFixture fixture("--- a.wgsl\n#if ‸N > 2\n#endif", "N = 4");
  CHECK(hover(fixture.project, fixture.cursor()).value().facts ==
        Texts{"A flag, which is `4` here."});
}

} // namespace
} // namespace wgsld::testing
