// Statement behaviours and alias analysis.

#include "tests/analysis/language/expectations.h"

namespace wgsld::testing {
namespace {

constexpr const char *body = "fn f(c: bool, i: i32) { $ }";

TEST_CASE("a switch has one default and distinct selectors of one type") {
  checkRule("switch-selectors", body,
            {"switch i { case 1, default, 2 {} }", "«switch» i { case 1 {} }",
             "switch i { default {} case «default» {} }",
             "switch i { case 2 {} case «1 + 1» {} default {} }",
             "switch i { case 1i, «1» {} default {} }"});
  checkRule("type-mismatch", body,
            {"switch 1 { case 1u {} default {} }", "switch i { case «1u» {} default {} }",
             "switch 1 { case 1i, «2u» {} default {} }", "switch «c» { default {} }",
             "switch «1.0» { default {} }"});
}

TEST_CASE("a jump needs somewhere to go") {
  checkRule("control-placement", body,
            {"switch i { default { break; } }", "while c { switch i { default { continue; } } }",
             "«break»;", "if c { «continue»; }", "switch i { default { «continue»; } }",
             "«continuing» {}", "while c { «continuing» {} }", "loop { «continuing» {} break; }",
             "loop { «break» if c; }"});
}

TEST_CASE("only a final `break if` leaves `continuing`") {
  checkRule("control-placement", fill(body, "loop { if c { break; } continuing { $ } }"),
            {"break if c;", "discard;", "loop { if c { continue; } break; }",
             "switch i { default { break; } }", "«break»;", "if c { «continue»; }", "«return»;",
             "while c { «return»; }", "«break» if c; _ = 1;", "{ «break» if c; }",
             "switch i { default { «continue»; } }"});
}

TEST_CASE("`continue` skips no declaration that `continuing` uses") {
  checkRule("continue-bypass", fill(body, "loop { $ }"),
            {"let a = c; if c { continue; } continuing { break if a; }",
             "if c { continue; } let a = c; continuing { break if c; }",
             "while c { continue; } let a = c; continuing { break if a; }",
             "if c { «continue»; } let a = c; continuing { break if a; }",
             "if c { «continue»; } let a = c; continuing { let a = c; break if a; }",
             "if c { continue; } let a = c; continuing { let a = c; break if c; }",
             "if c { continue; } { let a = c; } continuing { let a = c; break if a; }",
             "switch i { case 0 { «continue»; } default {} } var a = 0; continuing { { a++; } "
             "break if c; }"});
}

TEST_CASE("a function with a result returns on every path") {
  checkRule("missing-return", "fn f(c: bool, i: i32) -> u32 { $",
            {"{ return 1; } }", "if c { return 1; } else if !c { return 2; } else { return 3; } }",
             "loop { if c { return 1; } } }", "for (;;) { return 1; } }",
             "switch i { case 0 { return 1; } default { return 2; } } }", "«}»",
             "if true { return 1; } «}»", "while true { return 1; } «}»", "discard; «}»",
             "loop { if c { break; } return 1; } «}»",
             "switch i { default { if c { break; } return 1; } } «}»",
             "loop { if c { return 1; } continuing { break if c; } } «}»"});
}

TEST_CASE("a loop has a way out") {
  checkRule("endless-loop", body,
            {"while true {}", "loop { if false { break; } }",
             "loop { continuing { break if false; } }", "«loop» {}", "«for» (;;) { continue; }",
             "«loop» { discard; }", "«loop» { switch i { default { break; } } }",
             "«loop» { loop { break; } }"});
}

TEST_CASE("the first statement that cannot run gets a warning") {
  checkRule("warning unreachable-code", body,
            {"discard; _ = 1;", "if true { return; } _ = 1;", "return; «_ = 1;» _ = 2;",
             "loop { break; «_ = 1;» }", "if c { return; } else { return; } «_ = 1;»",
             "@diagnostic(off, chromium.unreachable_code) { return; _ = 1; }"});
}

constexpr const char *pointers = R"(
struct Pair { a: u32, b: u32 }
fn read(p: ptr<function, u32>, q: ptr<function, u32>) -> u32 { return *p + *q; }
fn copy(p: ptr<function, u32>, q: ptr<function, u32>) { *p = *q; }
fn forward(p: ptr<function, u32>, q: ptr<function, u32>) { copy(q, p); }
fn ignore(p: ptr<function, u32>, q: ptr<function, u32>) {}
fn f(outer: ptr<function, Pair>) { var x: u32; var y: u32; var pair: Pair; $; })";

TEST_CASE("two pointers into one variable are only for reading") {
  checkRule("aliasing", pointers,
            {"read(&x, &x)", "ignore(&x, &x)", "copy(&x, &y)", "copy(&outer.a, &x)",
             "copy(&x, «&x»)", "forward(&x, «&x»)", "copy(&pair.a, «&pair.b»)",
             "let p = &x; let q = &*p; copy(&x, «q»)", "copy(&outer.a, «&outer.b»)"});
}

TEST_CASE("a variable passed by pointer is not also used by name, if either writes") {
  checkRule("aliasing", R"(var<private> g: u32; var<private> other: u32;
fn getG() -> u32 { return g; }
fn readBoth(p: ptr<private, u32>) { _ = *p + getG(); }
fn writePointer(p: ptr<private, u32>) { *p = getG(); }
fn writeName(p: ptr<private, u32>) { g = *p; }
fn writeOnly(p: ptr<private, u32>) { (*p)++; _ = &g; }
fn forward(p: ptr<private, u32>) { writePointer(p); }
fn f() { $; })",
            {"readBoth(&g)", "writeOnly(&g); g++", "writePointer(&other)", "writePointer(«&g»)",
             "writeName(«&g»)", "forward(«&g»)"});
  checkRule("aliasing",
            "var<workgroup> a: atomic<u32>; fn f() { g($); } fn g(p: ptr<workgroup, atomic<u32>>) "
            "{ atomicAdd(p, atomicLoad(&a)); }",
            {"«&a»"});
  checkWording(
      "var<private> g: u32; fn put(p: ptr<private, u32>) { *p = «g»; } fn f() { put(«&g»); }", R"(
2 aliasing: `put` writes `g` through this pointer, and also reads it by name
1 note: `put` uses `g` here
help: pass a pointer to a copy, or reach the variable in one way only)");
}

} // namespace
} // namespace wgsld::testing
