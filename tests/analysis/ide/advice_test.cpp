#include "analysis/ide/advice.h"
#include "tests/analysis/ide/fixture.h"

namespace wgsld::testing {
namespace {

/// The text is valid, and its advice of one kind is at the marked spans.
void checkAdvice(DiagnosticKind kind, llvm::StringRef marked) {
  Fixture fixture(marked);
  CHECK(fixture.module.diagnostics().empty());
  std::vector<Span> spans;
  for (const Diagnostic &advice : advise(fixture.module)) {
    CHECK(advice.severity > Severity::Warning);
    if (advice.kind == kind)
      spans.push_back(advice.span);
  }
  fixture.checkSpans(spans);
}

const std::string kernel = "@compute @workgroup_size(1) fn main";

TEST_CASE("unused declarations are noted only in a file with an entry point") {
  checkAdvice(DiagnosticKind::Unused,
              "const «a» = 1; const b = 1; const _c = 1; fn «f»(«p»: i32) {} " + kernel +
                  "(@builtin(local_invocation_index) i: u32) { let «d» = b; }");
  checkAdvice(DiagnosticKind::Unused, "const a = 1; fn f(p: i32) {}");
}

TEST_CASE("an override must be reached from an entry point") {
  checkAdvice(DiagnosticKind::UnusedOverride,
              "override a = 1; override b = a; override «c» = 1; fn f() { _ = c; } " + kernel +
                  "() { _ = b; }");
}

TEST_CASE("a local may hide what is predeclared, but is noted if it hides a module's name") {
  checkAdvice(DiagnosticKind::Shadowing,
              "const a = 1; fn f(«a»: i32, min: i32) { { let «f» = 1; } }");
}

TEST_CASE("defaults that fail are noted where they fail") {
  checkAdvice(DiagnosticKind::FailingDefault, "override n = 0; " + kernel + "() { _ = 1 / «n»; }");
  checkAdvice(DiagnosticKind::FailingDefault, "override n: i32; " + kernel + "() { _ = 1 / n; }");
  checkAdvice(DiagnosticKind::FailingDefault,
              "override n = 0; override m = 1 / n; " + kernel + "() { _ = false && m > 0; }");
}

TEST_CASE("an integer division is noted where only its result is made a float") {
  constexpr DiagnosticKind kind = DiagnosticKind::IntegerDivision;
  checkAdvice(kind, "fn f(a: u32, v: vec2i) { _ = f32(«a / 3»); _ = vec2f((«v / v»)); _ = vec2f(0, "
                    "f32(«a / a»)); }");
  checkAdvice(kind, "const third: f32 = «1 / 3»; fn f(x: f32) -> f32 { _ = pow(x, «1 / 2»); _ = x "
                    "* («3 / 4»); return «1 / 5»; }");
  checkAdvice(kind, "fn f(i: u32, w: u32) { _ = vec2f(f32(i % w), f32(i / w)); _ = f32(8 / 2); _ = "
                    "u32(i / 2); }");
  checkAdvice(kind, "fn f(a: array<f32, 4>, n: u32) { _ = a[3 / 2]; let b = 1 / 2; _ = "
                    "bitcast<f32>(n / 2); _ = ldexp(a[0], 3 / 2); }");
  checkAdvice(kind, "fn f(n: u32) { _ = floor(f32(n / 4)); _ = ceil(f32(«n / 4»)); }");
}

TEST_CASE("an unsigned loop is noted if nothing ends it") {
  constexpr DiagnosticKind kind = DiagnosticKind::UnsignedLoop;
  checkAdvice(
      kind,
      "fn f(n: u32) { for (var i = n; «i >= 0»; i--) {} var j = n; while «0u <= j» { j--; } }");
  checkAdvice(kind, "fn f(n: u32) { for (var i = n; i >= 0; i--) { if i == 0 { break; } } for (var "
                    "i = n; i > 0; i--) {} for (var i = 3; i >= 0; i--) {} }");
}

TEST_CASE("an assignment to itself is noted, unless a call may make the sides differ") {
  checkAdvice(DiagnosticKind::SelfAssignment,
              "fn g() -> i32 { return 0; } fn f() { var a: vec2f; «a» = a; «a[ 1 ]» = (a[1]); a.x "
              "= a.y; a += a; a[g()] = a[g()]; }");
}

TEST_CASE("a condition that can never hold is noted, but not a switch that is off") {
  constexpr DiagnosticKind kind = DiagnosticKind::UnreachableBranch;
  checkAdvice(kind, "fn f(a: u32, b: i32) { if «a - 1 < 0» {} if b < 0 {} if b == 1 {} else if b "
                    "== 2 {} else if «(b==1)» {} }");
  checkAdvice(kind, "fn f() { for (var i = 10; «i < 0»; i--) {} for (var i = 0; «i > 8»; i++) {} "
                    "for (var i = 0; i < 8; i++) {} }");
  checkAdvice(kind, "const on = false; const n = 0; fn g() -> bool { return true; } fn f() { if on "
                    "{} else if on {} if g() {} else if g() {} for (var i = 1; i < n; i++) {} }");
}

TEST_CASE("a buffer's struct is noted if another order would save much padding") {
  constexpr DiagnosticKind kind = DiagnosticKind::StructPadding;
  const std::string buffer = " @group(0) @binding(0) var<uniform> s: S;";
  checkAdvice(kind, "struct «S» { a: f32, b: vec4f, c: f32 }" + buffer);
  checkAdvice(kind, "struct S { a: f32, b: vec4f, c: f32 } var<private> s: S;");
  checkAdvice(kind, "struct S { a: f32, b: vec4f, _pad: f32 }" + buffer);
  checkAdvice(kind, "struct S { @size(16) a: f32, b: vec4f, c: f32 }" + buffer);
  checkAdvice(kind, "struct S { a: f32, m: array<mat4x4f, 2>, c: f32 }" + buffer);
}

TEST_CASE("a comment switches off the codes that it names, on its line") {
  checkAdvice(DiagnosticKind::Unused, "const a = 1; // wgsld ignore shadowing, unused\r\n"
                                      "const «b» = 1; // wgsld ignore unused-override\n" +
                                          kernel + "() {}");
}

TEST_CASE("the examples of advice do what `wgsld explain` says") {
  for (DiagnosticKind kind : llvm::ArrayRef(adviceKinds).drop_back(3)) {
    std::vector<Diagnostic> found = advise(Fixture(describe(kind).wrong).module);
    REQUIRE(found.size() == 1);
    CHECK(found[0].kind == kind);
    CHECK(advise(Fixture(describe(kind).fixed).module).empty());
  }
}

} // namespace
} // namespace wgsld::testing
