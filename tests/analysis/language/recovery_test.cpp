// Broken and oversized text: one slip gives one error, and every limit is named.

#include "tests/analysis/language/expectations.h"

#include "analysis/syntax/lexer.h"

#include <random>

namespace wgsld::testing {
namespace {

constexpr llvm::StringLiteral sample = R"(struct Ball {
  position: vec2f,
  speed: vec2f,
}

@group(0) @binding(0) var<storage, read_write> balls: array<Ball>;
override SIZE = 64u;
const walls = array(vec2f(-1, 1), vec2f(-2, 2));

fn bounce(ball: ptr<function, Ball>, axis: u32) -> bool {
  let wall = walls[axis];
  if ball.position[axis] < wall.x || ball.position[axis] > wall.y {
    ball.speed[axis] *= -1;
    return true;
  } else {
    ball.speed *= 0.99;
  }
  return false;
}

@compute @workgroup_size(SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var ball = balls[id.x];
  for (var axis = 0u; axis < 2; axis++) {
    switch u32(bounce(&ball, axis)) {
      case 1: {
        ball.position += (ball.speed + vec2f(0, 1)) * 0.5;
      }
      default: {
        continue;
      }
    }
  }
  balls[id.x] = ball;
}
)";

std::vector<Span> tokensOfSample() {
  SymbolTable symbols;
  Lexer lexer(sample, symbols);
  std::vector<Span> spans;
  for (Token token = lexer.next(); token.kind != TokenKind::EndOfText; token = lexer.next())
    spans.push_back(token.span);
  return spans;
}

void blank(std::string &text, Span span) {
  text.replace(span.begin, span.size(), span.size(), ' ');
}

TEST_CASE("losing any one token gives at most one error, and losing a bracket gives one") {
  REQUIRE(diagnose(sample.str()).empty());
  for (Span token : tokensOfSample()) {
    std::string text = sample.str();
    blank(text, token);
    INFO(text.substr(0, token.begin) << "‸");
    size_t errors = diagnose(text).size();
    CHECK(errors <= 1);
    if (llvm::StringRef("()[]{}").contains(sample[token.begin]))
      CHECK(errors == 1);
  }
}

TEST_CASE("no run of lost tokens hides an error in a later function") {
  std::vector<Span> tokens = tokensOfSample();
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string text = sample.str();
    for (int slips = 0; slips < 1 + round % 12; ++slips)
      blank(text, tokens[random() % tokens.size()]);
    text += "fn last() { let wrong: u32 = 1.5; }";
    INFO(text);
    std::vector<Diagnostic> found = diagnose(text);
    REQUIRE(!found.empty());
    CHECK(found.back().span.begin == text.rfind("1.5"));
  }
}

TEST_CASE("text that stops anywhere has its errors within it") {
  for (size_t size = 0; size < sample.size(); ++size)
    for (const Diagnostic &diagnostic : diagnose(sample.take_front(size).str()))
      CHECK(diagnostic.span.end <= size);
}

TEST_CASE("all syntax errors of a file are shown at once") {
  checkRule("syntax", {R"(
const a = «1»
struct S {
  x: «u32»
  y: «,»
}
fn f() {
  let b = a + «;»
  let c = (b«;»
  if c > «{»
    return;
  }
}
alias T = «;»)"});
}

TEST_CASE("an unclosed body ends at the next declaration, which keeps its attributes") {
  checkRule("syntax", "fn f() «{»\n  let a = 1;\n$",
            {"", "fn g() {}", "struct S { a: u32 }", "alias A = u32;", "@id(1) override N = 1;",
             "const b = 1;\nfn g() -> i32 { return b; }",
             "@fragment\nfn g() -> @location(0) vec4f { return vec4f(); }"});
}

TEST_CASE("indentation shows which brace is at fault") {
  checkRule("syntax",
            {"fn f() {\n  if true «{»\n    return;\n}\n",
             "fn f() {\n  if «true»\n    return;\n  }\n}\n", "fn f() {\n  return;\n}\n«}»\n"});
}

TEST_CASE("what is broken is not reported again where it is used") {
  checkRule("syntax",
            {"const a = «;» const b = a + 1;", "fn g(a: «)» {} fn f() { g(1, 2); }",
             "struct S { a «u32», b: u32 } fn f(s: S) -> u32 { return s.a + s.b; }",
             "fn f() -> u32 { let a = «;» return a; }", "fn f() -> u32 { return 1 + «;» }"});
  checkRule("unknown-name",
            {"const a = «b»; const c: u32 = a * 2.5; var<private> d: array<u32, a>;",
             "fn f(a: «T») -> u32 { return a.x[1] + min(a, 1); }",
             "fn f() { «a» = 1; a++; _ = a; }"});
  checkRule("extension-not-enabled", {"const a = «1h»; const b = 2h; alias H = vec2h;"});
}

TEST_CASE("a wrong keyword or type name is one slip") {
  checkRule("incomplete-declaration",
            {"fn f() { let «a»: vec2f; a.x = 1; }", "@group(0) @binding(0) const «a»: u32;"});
  checkRule("function-scope-only", {"@group(0) @binding(0) «let» a: sampler;"});
  checkRule("attribute-placement", {"«@group(0)» @binding(0) override a: u32;"});
  checkRule("template-arguments", {"const a = «vec2u<f32>»(1.5, 2, 3);"});
}

TEST_CASE("nesting is limited") {
  auto isRefused = [](const std::string &text) {
    std::vector<Diagnostic> found = diagnose(text);
    return found.size() == 1 && labelOf(found[0]) == "limit-exceeded";
  };
  auto checkLimit = [&](size_t most, auto make) {
    INFO(make(2));
    CHECK(diagnose(make(most)).empty());
    CHECK(isRefused(make(most + 1)));
    CHECK(isRefused(make(20000)));
  };
  checkLimit(127,
             [](size_t n) { return fill("const a = $;", repeat("(", n) + "1" + repeat(")", n)); });
  checkLimit(127, [](size_t n) { return fill("const a = $true;", repeat("!", n)); });
  checkLimit(512, [](size_t n) { return fill("const a = 1$;", repeat(" + 1", n)); });
  checkLimit(126, [](size_t n) { return fill("fn f() { $ }", repeat("{", n) + repeat("}", n)); });
  checkLimit(
      124, [](size_t n) { return fill("fn f() { if true {} $ }", repeat("else if true {} ", n)); });
  checkLimit(255,
             [](size_t n) { return "alias A0 = u32;" + repeat("alias A% = array<A#, 1>;", n); });
}

TEST_CASE("lengths are limited") {
  checkRule("limit-exceeded",
            {fill("fn f($) {}", repeat("p#: u32,", 255)),
             fill("fn «f»($) {}", repeat("p#: u32,", 256)),
             fill("struct S { $ }", repeat("m#: u32,", 16383)),
             fill("struct «S» { $ }", repeat("m#: u32,", 16384)),
             fill("fn f() { switch 0 { case $ default {} } }", repeat("#,", 16382)),
             fill("fn f() { «switch» 0 { case $ default {} } }", repeat("#,", 16383)),
             fill("const a = array($);", repeat("0,", 32767)),
             fill("const a = «array»($);", repeat("0,", 32768)),
             "var<private> a: array<u32, 65535>;", "var<private> a: «array<u32, 65536>»;",
             "const a = «array<u32, 65536>()»;", "const a = array<u32, 65536>()[0];",
             "@group(0) @binding(0) var<storage> a: array<u32, 65536>;",
             "alias A = array<u32, 1073741823>;", "alias A = «array<u32, 1073741824>»;"});
}

TEST_CASE("chains of dependencies have no limit") {
  checkValid("$",
             {repeat("const c# = c% + 1;", 20000) + "const c20000 = 0; const_assert c0 == 20000;",
              repeat("fn f#() { f%(); }", 20000) + "fn f20000() { workgroupBarrier(); }"});
  checkRule("cycle",
            {"const «start» = c0;" + repeat("const c# = c%;", 20000) + "const c20000 = start;"});
}

TEST_CASE("huge constants take no room") {
  checkValid("$", {"const_assert array<array<u32, 30000>, 30000>()[29999][29999] == 0;",
                   "const c0 = 1;" + repeat("const c% = array(c#, c#);", 25)});
}

TEST_CASE("a ruined file shows its first thousand problems") {
  std::vector<Diagnostic> found = diagnose(repeat("const a# = b#;", 3000));
  REQUIRE(found.size() == 1001);
  CHECK(found.back().message ==
        "there are more problems than the limit of 1000; the rest are not shown");
}

} // namespace
} // namespace wgsld::testing
