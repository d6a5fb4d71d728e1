#include "analysis/ide/hover.h"
#include "tests/analysis/ide/fixture.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::testing {
namespace {

/// The hover's parts, one to a line, must hold each of `expected`. None means no hover.
void checkHover(llvm::StringRef marked, const Texts &expected) {
  Fixture fixture(marked);
  std::optional<Hover> found = hover(fixture.module, fixture.cursor);
  REQUIRE(found.has_value() == !expected.empty());
  for (const std::string &part : expected)
    CHECK_THAT(llvm::join_items("\n", found->declaration, llvm::join(found->facts, "\n"),
                                found->layout, found->comment, found->link + "\n"),
               Catch::Contains(part));
}

TEST_CASE("a value shows its inferred type, its comment and what it comes to") {
  checkHover("// Texels in a tile.\nconst area = side * side; const side = 4u; const a = ‸area;",
             {"const area: u32", "Value: `16`", "Texels in a tile."});
  checkHover("fn f() { let ‸a = vec2(1, 2.5); }", {"let a: vec2<f32>"});
  checkHover("fn f(v: vec4u) { _ = v.‸xy; }", {"xy: vec2<u32>"});
  checkHover("fn f(x: f32) -> f32 { return x; } fn g() { _ = ‸f(1); }", {"fn f(x: f32) -> f32"});
}

TEST_CASE("a builtin links to its section of the specification") {
  checkHover("const a = ‸sin(1);", {"https://www.w3.org/TR/WGSL/#sin-builtin\n"});
  checkHover("const a = ‸abs(1);", {"#abs-float-builtin\n"});
  checkHover("fn f() { _ = ‸textureSampleLevel(); }", {"#texturesamplelevel\n"});
  checkHover("fn f() { _ = ‸atomicCompareExchangeWeak(); }", {"#atomic-compare-exchange-weak\n"});
  checkHover("alias A = ‸vec2f;", {"#vector-types\n"});
}

TEST_CASE("an override shows its key, its default and its entry points") {
  const std::string users = " fn g() -> u32 { return N; } @compute @workgroup_size(N) fn a() {} "
                            "@compute @workgroup_size(1) fn b() { _ = g(); }";
  checkHover("override ‸N = 2u * 4;" + users, {"key `N`; default `8`", "Used by `a` and `b`."});
  checkHover("@id(3) override ‸N: u32;" + users, {"key `3`; required"});
  checkHover("override M = 1; override ‸N = M * 2;", {"default `M * 2`", "No entry point"});
}

TEST_CASE("a struct and its members show their layout") {
  checkHover("struct ‸S { a: f32, b: vec3f }",
             {"size 32, alignment 16", "     4     12         (padding)"});
  checkHover("struct S { a: f32, b: vec3f } fn f(s: S) { _ = s.‸b; }",
             {"offset 16, size 12, alignment 16, then 4 of padding"});
  checkHover("alias ‸A = array<vec3f, 2>;", {"size 32, alignment 16, stride 16"});
}

TEST_CASE("what is predeclared is described") {
  checkHover("fn f(v: vec2u) { _ = ‸max(v, v); }", {"vec2<u32>) -> vec2<u32>"});
  checkHover("const a = ‸max(1, 2);", {"Value: `2`"});
  checkHover("‸@compute @workgroup_size(1) fn f() {}", {"@compute"});
  checkHover("struct S { @builtin(‸position) p: vec4f }", {"@builtin(position) vec4"});
  checkHover("enable ‸f16;", {"f16"});
}

TEST_CASE("hover works in broken code, and is silent on what it does not know") {
  checkHover("const size = 4; fn f() { let a = (‸size + \n fn g() {}", {"Value: `4`"});
  checkHover("fn f() { _ = ‸unknown; }", {});
  checkHover("// ‸max", {});
}

} // namespace
} // namespace wgsld::testing
