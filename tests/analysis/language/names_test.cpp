// Module structure, directives, scopes and cycles.

#include "tests/analysis/language/expectations.h"
#include "tests/analysis/marked_text.h"

namespace wgsld::testing {
namespace {

TEST_CASE("directives come first") {
  checkRule("directive-order",
            {"enable f16; requires pointer_composite_access; diagnostic(off, "
             "derivative_uniformity); const a = 1h;",
             "const a = 1; «enable f16;»", "fn f() {} «requires pointer_composite_access;»",
             "const_assert true; «diagnostic(off, derivative_uniformity);»", "; «enable f16;»",
             "fn f() { «enable» f16; }"});
}

TEST_CASE("extensions are known by name") {
  checkRule("unknown-extension", "enable $;",
            {"f16, f16", "clip_distances, dual_source_blending, primitive_index",
             "subgroups, subgroup_size_control", "atomic_vec2u_min_max", "«f64»",
             "«linear_indexing»"});
  checkRule("unknown-extension", "requires $;",
            {"readonly_and_readwrite_storage_textures, packed_4x8_integer_dot_product",
             "unrestricted_pointer_parameters, pointer_composite_access",
             "uniform_buffer_standard_layout, subgroup_id, subgroup_uniformity",
             "texture_and_sampler_let, texture_formats_tier1, linear_indexing",
             "immediate_address_space, fragment_depth, buffer_view, swizzle_assignment", "«f16»"});
  checkWording("enable «subgroup»;", R"(
1 unknown-extension: `subgroup` is not an extension to enable
help: did you mean `subgroups`?)");
  checkWording("requires «f16»;", R"(
1 unknown-extension: `f16` is not a language extension
help: write `enable f16;`)");
}

TEST_CASE("what an extension adds needs its directive") {
  auto checkNeeds = [](llvm::StringRef extension, Cases cases) {
    checkRule("extension-not-enabled", cases);
    for (const std::string &each : cases)
      checkValid(fill("enable $; ", extension) + "$", {MarkedText(each).text});
  };
  checkNeeds("f16",
             {"const a = «1h»;", "alias A = «f16»;", "alias A = «vec3h»;", "alias A = «mat2x2h»;"});
  checkNeeds("subgroups", {"fn f() { _ = «subgroupAdd»(1); }", "fn f() { _ = «quadSwapX»(1); }",
                           "@fragment fn f(«@builtin(subgroup_size)» a: u32) {}"});
  checkNeeds("clip_distances", {"struct S { «@builtin(clip_distances)» a: array<f32, 1> }"});
  checkNeeds("primitive_index", {"@fragment fn f(«@builtin(primitive_index)» a: u32) {}"});
  checkNeeds(
      "dual_source_blending",
      {"struct S { @location(0) «@blend_src(0)» a: f32, @location(0) @blend_src(1) b: f32 }"});
  checkNeeds("subgroups, subgroup_size_control",
             {"@compute @workgroup_size(32) «@subgroup_size(32)» fn f() {}"});
  checkNeeds("atomic_vec2u_min_max", {"alias A = «atomic<vec2u>»;"});
}

TEST_CASE("a filter names a severity and a rule") {
  checkRule("unknown-enumerant", {"diagnostic(«loud», derivative_uniformity);",
                                  "@diagnostic(«warn», derivative_uniformity) fn f() {}"});
  checkRule("warning unknown-rule", "diagnostic(off, $);",
            {"subgroup_uniformity", "other_vendor.anything", "«uniformity»", "«chromium.nothing»"});
  checkRule("conflicting-filter", "diagnostic(off, derivative_uniformity); $",
            {"diagnostic(off, derivative_uniformity);", "diagnostic(info, subgroup_uniformity);",
             "«diagnostic(info, derivative_uniformity);»"});
}

TEST_CASE("each kind of declaration has its place") {
  checkRule("function-scope-only", {"«let» a = 1; const b = a;"});
  checkRule("module-scope-only", "fn f() { $ }",
            {"«override» a = 1;", "«struct» S { a: u32 }", "«alias» A = u32;"});
}

TEST_CASE("module-scope names are visible before their place") {
  checkValid("$", {R"(
@compute @workgroup_size(WIDTH) fn main() { helper(cells[0]); }
const_assert COUNT == 4;
fn helper(cell: Cell) {}
var<workgroup> cells: Cells;
alias Cells = array<Cell, COUNT>;
struct Cell { @size(COUNT * 4) value: u32 }
override WIDTH = COUNT;
const COUNT = 4;)"});
}

TEST_CASE("a local is visible from the end of its declaration to the end of its block") {
  checkRule("unknown-name", "fn f() { $ }",
            {"let a = 1; { _ = a; }", "_ = «a»; let a = 1;", "let a = «a»;",
             "{ let a = 1; } _ = «a»;", "if true { let a = 1; } else { _ = «a»; }",
             "for (var i = 0; i < 1; i++) { _ = i; } _ = «i»;", "for (; «a» < 1; ) { let a = 1; }",
             "for (;; _ = «a») { let a = 1; break; }",
             "loop { let a = true; continuing { break if a; } }",
             "loop { continuing { let a = true; break if a; } }",
             "switch 1 { case 1 { let a = 1; } default { _ = «a»; } }"});
  checkRule("unknown-name",
            {"fn f(n: u32, a: array<u32, «n»>) {}", "fn f(a: u32) {} fn g() { _ = «a»; }"});
}

TEST_CASE("any name may hide an outer or predeclared one") {
  checkValid("$",
             {"const a = 1; fn f() { const a = a + 1; const_assert a == 2; { let a = true; } }",
              "struct S { a: u32 } fn f(S: S) -> S { return S; }", "fn f() { let f = 1; }",
              "fn min(a: bool) -> bool { return a; } fn f() { _ = min(true); }",
              "alias f32 = u32; const a: f32 = 1u;",
              "fn f() { for (var i = 0; i < 1; i++) { let i = 1; } }",
              "fn f() { loop { let a = 1; continuing { let a = true; break if a; } } }"});
  // These words are not looked up in scope.
  checkValid("const position = 1; const flat = 1; const location = 1; const x = 1; $",
             {"@fragment fn f(@builtin(position) p: vec4f, @location(x) @interpolate(flat) a: u32) "
              "{ _ = p.x; }"});
  checkRule("misused-name",
            {"const private = 1; var<«private»> a: u32;", "fn f(vec2f: u32) { _ = «vec2f»(); }"});
}

TEST_CASE("a scope declares a name once") {
  checkRule("redeclaration",
            {"const a = 1; var<private> «a»: u32; struct «a» { a: u32 }",
             "fn f() {} fn «f»(a: u32) {}", "fn f(a: u32, «a»: u32) {}",
             "fn f(a: u32) { let «a» = 1; }", "fn f(a: u32) { { let a = 1; } }",
             "fn f() { var a = 1; const «a» = 1; }", "struct S { a: u32, «a»: u32 }"});
  checkWording("fn «f»() {} fn «f»(a: u32) {}", R"(
2 redeclaration: `f` is already declared
1 note: it is first declared here
help: WGSL has no overloading; rename one of them)");
}

TEST_CASE("types, functions and values do not stand for one another") {
  checkRule("misused-name", "struct S { a: u32 } const c = 1; fn g() {} fn f() { $ }",
            {"_ = «S»;", "_ = «f32»;", "_ = «g»;", "_ = «min»;", "_ = «read»;", "var a: «c»;",
             "var a: «g»;", "var a: vec2<«1»>;", "_ = «c»();", "var a: «rgba8unorm»;"});
  checkWording("fn f() { let «min» = 1; _ = «min»(2, 3); }", R"(
2 misused-name: `min` is a `let`, not a function or type
1 note: this declaration hides the other `min`)");
}

TEST_CASE("no declaration uses itself") {
  checkRule("cycle",
            {"const «a» = a;", "const «a» = b; const b = a; const c = a;", "fn «f»() { f(); }",
             "fn «f»() { if false { g(); } } fn g() { f(); }", "struct «S» { a: array<S, 1> }",
             "alias «A» = array<A, 1>;", "override «a» = b; override b = a;",
             "struct «S» { @size(n) a: u32 } const n = S().a;", "alias «f32» = f32;",
             "const «a» = a; const «b» = b;"});
  checkWording("const «a» = «b»; const b = «c» + 1; const c = «a»;", R"(
1 cycle: `a` depends on itself: `a` → `b` → `c` → `a`
2 note: `a` uses `b` here
3 note: `b` uses `c` here
4 note: `c` uses `a` here)");
  checkWording("fn «f»() { «f»(); }", R"(
1 cycle: `f` calls itself: `f` → `f`
2 note: `f` calls `f` here
help: WGSL has no recursion; use a loop)");
}

TEST_CASE("an unknown word suggests the nearest spelling") {
  checkWording(
      "fn f(radius: f32) -> f32 { return «raduis» * «lenght»(«Scale»); } const scale = 1.0;", R"(
1 unknown-name: `raduis` is not declared
help: did you mean `radius`?
2 unknown-name: `lenght` is not declared
help: did you mean `length`?
3 unknown-name: `Scale` is not declared
help: did you mean `scale`?)");
  checkWording("const a = «nothing_like_it»;", "1 unknown-name: `nothing_like_it` is not declared");
  checkWording("struct «Light» { colour: vec3f } const a = Light().«color»;", R"(
2 unknown-member: `Light` has no member `color`
1 note: `Light` is declared here
help: did you mean `colour`?)");
  checkWording("@«fragmnet» fn f() {}", R"(
1 unknown-attribute: `@fragmnet` is not an attribute
help: did you mean `fragment`?)");
  checkWording("fn f() { { let «a» = 1; } _ = «a»; }", R"(
2 unknown-name: `a` is not declared
1 note: this one is in scope only from the end of its declaration to the end of its block)");
}

} // namespace
} // namespace wgsld::testing
