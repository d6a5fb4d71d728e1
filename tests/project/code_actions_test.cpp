// The quick fixes and refactorings of a shader that stands alone.

#include "tests/project/fixture.h"

namespace wgsld::testing {
namespace {

std::string textAfter(ProjectFixture &fixture, const SourceAction &action) {
  std::vector<TextEdit> edits;
  for (const auto &[place, text] : action.edits) {
    REQUIRE(place.file == fixture.cursor().file);
    edits.push_back({place.span, text});
  }
  return applyEdits(fixture.project.textOf(fixture.cursor().file), edits);
}

/// The text after each quick fix at the cursor, except those that write a setting.
void checkFixes(const std::string &marked, const Texts &expected) {
  ProjectFixture fixture(alone(marked));
  Texts results;
  for (const SourceAction &action : fixture.actions())
    if (action.fixes && action.edits.front().place.file == fixture.cursor().file)
      results.push_back(textAfter(fixture, action));
  CHECK(results == expected);
}

TEST_CASE("an override that must be a const becomes one, with those that it depends on") {
  checkFixes("@id(0) override N = 4; var<private> a: array<f32, ‸N>;",
             {"const N: i32 = 4; var<private> a: array<f32, N>;"});
  checkFixes("override M = 2u; override N = M * 2; const_assert ‸N > 1;",
             {"const M: u32 = 2u; const N: u32 = M * 2; const_assert N > 1;"});
  checkFixes("override N: u32; var<private> a: array<f32, ‸N>;", {});
}

TEST_CASE("a const that uses an override moves to a later stage") {
  checkFixes("override N = 4; const M = ‸N * 2;",
             {"override N = 4; override M = N * 2;", "const N: i32 = 4; const M = N * 2;"});
  checkFixes("override N: u32; fn f() { const m = ‸N; }",
             {"override N: u32; fn f() { let m = N; }"});
}

TEST_CASE("a declaration gets the keyword that its uses need") {
  checkFixes("‸let a = 1;", {"const a = 1;", "override a = 1;"});
  checkFixes("fn f() { let a = 1; ‸a = 2; }", {"fn f() { var a = 1; a = 2; }"});
  checkFixes("fn f() { let n = 2; var a: array<f32, ‸n>; }",
             {"fn f() { const n = 2; var a: array<f32, n>; }"});
  checkFixes("@group(0) @binding(0) var<storage> a: u32; fn f() { ‸a = 1; }",
             {"@group(0) @binding(0) var<storage, read_write> a: u32; fn f() { a = 1; }"});
}

TEST_CASE("what is missing is added") {
  checkFixes("const a = 1;\r\nconst b = ‸1h;", {"enable f16;\r\nconst a = 1;\r\nconst b = 1h;"});
  checkFixes("var ‸a: f32;", {"var<private> a: f32;", "var<workgroup> a: f32;"});
  checkFixes(
      "@group(0) @binding(0) var<uniform> a: f32; var<uniform> ‸b: f32;",
      {"@group(0) @binding(0) var<uniform> a: f32; @group(0) @binding(1) var<uniform> b: f32;"});
  checkFixes("fn f(a: u32) -> f32 { return ‸a; }", {"fn f(a: u32) -> f32 { return f32(a); }"});
  checkFixes("const a = 1 & 2 ‸| 3;", {"const a = (1 & 2) | 3;"});
}

TEST_CASE("what is misplaced, misspelt or taken is changed") {
  checkFixes("const a = 1;\n‸enable f16;\n", {"enable f16;\nconst a = 1;\n"});
  checkFixes("const a = ‸clmap(1, 2, clmap(3, 4, 5));", {"const a = clamp(1, 2, clamp(3, 4, 5));"});
  checkFixes("@id(0) override a = 1; @id(‸0) override b = 1;",
             {"@id(0) override a = 1; @id(1) override b = 1;"});
  const std::string first = "@compute @workgroup_size(1) fn f() { _ = a + b; } "
                            "@group(0) @binding(0) var<uniform> a: f32; @group(0) ";
  checkFixes(first + "@binding(0) var<uniform> ‸b: f32;",
             {first + "@binding(1) var<uniform> b: f32;"});
}

TEST_CASE("a built-in variable of GLSL becomes a parameter") {
  checkFixes("@fragment fn f() { let position = ‸gl_FragCoord.x; _ = gl_FragCoord; }",
             {"@fragment fn f(@builtin(position) position_: vec4<f32>) { let position = "
              "position_.x; _ = position_; }"});
  checkFixes("@fragment fn f(@builtin(position) at: vec4f) { _ = ‸gl_FragCoord; }",
             {"@fragment fn f(@builtin(position) at: vec4f) { _ = at; }"});
}

TEST_CASE("what a help says to declare is what its fix declares") {
  checkFixes("const a = 1; fn f() { ‸a = 2; }", {"var<private> a = 1; fn f() { a = 2; }"});
  checkFixes("@group(0) @binding(0) var<uniform> a: u32; fn f() { ‸a = 1; }",
             {"@group(0) @binding(0) var<storage, read_write> a: u32; fn f() { a = 1; }"});
}

TEST_CASE("an integer division is made one of floats") {
  const std::string ignored = " // wgsld ignore integer-division";
  checkFixes("fn f(a: u32) { _ = 1 / f32(‸a / 2); }",
             {"fn f(a: u32) { _ = 1 / (f32(a) / 2.0); }",
              "fn f(a: u32) { _ = 1 / f32(a / 2); }" + ignored});
}

TEST_CASE("advice can be switched off on its line") {
  checkFixes("const a = 1; fn f(‸a: i32) {}\n",
             {"const a = 1; fn f(a: i32) {} // wgsld ignore shadowing\n"});
}

/// `expected` is the text after the refactoring whose title begins so, or else its obstacle.
void checkRefactoring(llvm::StringRef title, const std::string &marked,
                      const std::string &expected) {
  ProjectFixture fixture(alone(marked));
  std::string result;
  for (const SourceAction &action : fixture.actions())
    if (!action.fixes && llvm::StringRef(action.title).starts_with(title))
      result = action.obstacle.empty() ? textAfter(fixture, action) : action.obstacle;
  CHECK_THAT(result, Catch::StartsWith(expected));
}

TEST_CASE("promotion finds the type that the uses need") {
  checkRefactoring("Promote", "const ‸N = 4;", "override N: i32 = 4;");
  checkRefactoring("Promote", "const N = 4; fn f(i: u32) -> u32 { return i * ‸N; }",
                   "override N: u32 = 4;");
  checkRefactoring("Promote", "const ‸N = 4; fn f(x: f32) -> f32 { return x * N; }",
                   "override N: f32 = 4;");
}

TEST_CASE("promotion names the use that blocks it") {
  checkRefactoring("Promote", "const ‸N = 4;\nvar<private> a: array<f32, N>;",
                   "Line 2, `var<private> a: array<f32, N>;`, would fail: `N` is an override");
  // As a float, `N` would make this 2.5.
  checkRefactoring("Promote", "const ‸N = 5;\nfn f() -> f32 { return N / 2; }", "Line 2");
  // And here it would make `a` a float.
  checkRefactoring("Promote", "const ‸N = 3;\nfn f(x: f32) { let a = N; _ = x * N; }", "Line 2");
  checkRefactoring("Promote", "const ‸N = array(1, 2);", "An override is a scalar");
}

TEST_CASE("demotion keeps the type") {
  checkRefactoring("Demote", "@id(1) override ‸N = 1.5;", "const N: f32 = 1.5;");
  checkRefactoring("Demote", "override ‸N: f32;", "`N` has no default");
  checkRefactoring("Demote", "override M = 1; override ‸N = M;", "Line 1");
}

TEST_CASE("a vector splits into scalar overrides") {
  const std::string split = "override SIZE_X: u32 = 8;\noverride SIZE_Y: u32 = 4; "
                            "fn f() { _ = SIZE_Y; _ = vec2<u32>(SIZE_X, SIZE_Y); }";
  checkRefactoring("Split", "const ‸SIZE = vec2u(8, 4); fn f() { _ = SIZE.y; _ = SIZE; }", split);
  checkRefactoring("Split", "override ‸SIZE = vec2u(8, 4); fn f() { _ = SIZE.y; _ = SIZE; }",
                   split);
}

TEST_CASE("overrides get ids that are free") {
  const std::string overrides = "override ‸a = 1; @id(0) override b = 1; override c = 1;";
  checkRefactoring("Give `a`", overrides,
                   "@id(1) override a = 1; @id(0) override b = 1; override c");
  checkRefactoring("Give every", overrides,
                   "@id(1) override a = 1; @id(0) override b = 1; @id(2) override c");
  checkRefactoring("Give every", "override\noverride ‸a = 1; override b = 1;",
                   "override\n@id(0) override a = 1;");
}

} // namespace
} // namespace wgsld::testing
