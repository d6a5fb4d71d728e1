// What those who come from GLSL, HLSL or an older WGSL are told.

#include "analysis/base/wording.h"
#include "analysis/builtins/predeclared.h"
#include "analysis/habits/table.h"
#include "tests/analysis/language/expectations.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::testing {
namespace {

enum class Readings : uint8_t { One, Several };

/// Making the fix of the first error, again and again, leads to the valid module `fixed`.
void checkHabit(const std::string &wrong, const std::string &fixed,
                Readings readings = Readings::One) {
  INFO(wrong);
  std::string text = wrong;
  bool isCertain = true;
  for (int round = 0; round < 10 && !diagnose(text).empty(); ++round) {
    Diagnostic first = diagnose(text).front();
    INFO(text << "\n" << first.message);
    REQUIRE(first.fix);
    isCertain &= first.fix->isCertain;
    text = applyEdits(text, *first.fix);
  }
  CHECK(text == fixed);
  CHECK(isCertain == (readings == Readings::One));
}

const std::string habitFrame =
    "fn g() -> f32 { return 1; }\nfn f(x: f32, y: f32, c: bool, v: vec2f) {\n  $\n}\n";

void checkHabitInBody(const std::string &wrong, const std::string &fixed,
                      Readings readings = Readings::One) {
  checkHabit(fill(habitFrame, wrong), fill(habitFrame, fixed), readings);
}

/// The first error's help holds `expected`, and there is no fix.
void checkOnlyHelp(const std::string &wrong, const std::string &expected) {
  INFO(wrong);
  std::vector<Diagnostic> found = diagnose(wrong);
  REQUIRE(!found.empty());
  CHECK_THAT(found.front().help, Catch::Contains(expected));
  CHECK(!found.front().fix);
}

TEST_CASE("a foreign type or function gets its WGSL spelling") {
  checkHabitInBody("_ = lerp(x, y, 0.5);", "_ = mix(x, y, 0.5);");
  checkHabitInBody("var a: float3 = float3(x);", "var a: vec3f = vec3f(x);");
  checkHabitInBody("var a: array<ivec2, 2>; var b: vec4<float>;",
                   "var a: array<vec2i, 2>; var b: vec4<f32>;");
  checkHabitInBody("var a: vec3; var m: mat3;", "var a: vec3f; var m: mat3x3f;");
  checkHabitInBody("var m: float2x4;", "var m: mat2x4f;", Readings::Several);
  checkHabitInBody("_ = dFdy(x);", "_ = dpdy(x);", Readings::Several);
  CHECK(diagnose(fill(habitFrame, "_ = lerp(x, x, x);")).front().help ==
        "`lerp` is from HLSL; in WGSL write `mix`");
}

TEST_CASE("a call is rewritten with its meaning") {
  checkHabitInBody("_ = atan(y, x);", "_ = atan2(y, x);");
  checkHabitInBody("_ = mod(x, y);", "_ = x - y * floor(x / y);");
  checkHabitInBody("_ = 2 * mod(x + 1, -y);", "_ = 2 * ((x + 1) - (-y) * floor((x + 1) / (-y)));");
  checkHabitInBody("_ = fmod(fmod(x, 2), v.x);", "_ = (x % 2.0) % v.x;");
  checkHabitInBody("_ = mod(-1, 3);", "_ = (-1.0) - 3.0 * floor((-1.0) / 3.0);");
  checkHabitInBody("_ = clamp(v, 0, x);", "_ = clamp(v, vec2<f32>(0), vec2<f32>(x));");
  checkHabitInBody("_ = step(0.5, v);", "_ = step(vec2<f32>(0.5), v);");
  checkHabitInBody("_ = all(lessThan(v, v));", "_ = all(v < v);");
  checkHabitInBody("_ = mul(mat2x2f(), v).x;", "_ = (mat2x2f() * v).x;", Readings::Several);
  CHECK_THAT(diagnose(fill(habitFrame, "_ = mod(x, y);")).front().help,
             Catch::Contains("`%` differs"));
}

TEST_CASE("no fix repeats an effect, loses a comment, or takes a name of the author's") {
  checkOnlyHelp(fill(habitFrame, "_ = mod(g(), y);"), "twice");
  checkOnlyHelp(fill(habitFrame, "_ = mod(x, /* period */ y);"), "floor");
  checkOnlyHelp(fill(habitFrame, "let mix = 0.5; _ = lerp(x, y, mix);"), "hides");
  checkOnlyHelp(fill(habitFrame, "_ = texture(x, v);"), "textureSample");
  checkOnlyHelp(fill(habitFrame, "_ = gl_FragCoord;"), "`@builtin(position) position: vec4");
  // These are variables, which are misspelt or missing.
  CHECK_THAT(diagnose(fill(habitFrame, "_ = half * 2;")).front().help, !Catch::Contains("HLSL"));
  CHECK_THAT(diagnose(fill(habitFrame, "_ = frac;")).front().help, !Catch::Contains("HLSL"));
}

TEST_CASE("the conditional operator becomes `select`") {
  checkHabitInBody("let a = c ? x : y;", "let a = select(y, x, c);");
  checkHabitInBody("var a = x; a += (x > 0) ? v[0] : max(x, y);",
                   "var a = x; a += select(max(x, y), v[0], x > 0);");
  checkHabitInBody("_ = max(x <= y ? 1.0 : 2.0, x);", "_ = max(select(2.0, 1.0, x <= y), x);");
  checkHabitInBody("_ = c ? x : x < y ? y : 0;", "_ = select((select(0, y, x < y)), x, c);");
  checkHabitInBody("_ = c ? g() : y;", "_ = select(y, g(), c);", Readings::Several);
}

TEST_CASE("missing braces are added") {
  checkHabitInBody("if (c) return;", "if (c) { return; }");
  checkHabitInBody("if (c) { return; } else _ = x;", "if (c) { return; } else { _ = x; }");
  checkHabitInBody("for (var i = 0; i < 2; ++i) _ = x;", "for (var i = 0; i < 2; i++) { _ = x; }");
  checkHabitInBody("if (c)\n    return; // early\n  _ = x;",
                   "if (c) {\n    return; // early\n  }\n  _ = x;");
  checkHabitInBody("if (c)\n    _ = x;\n    _ = y;", "if (c) {\n    _ = x;\n  }\n    _ = y;",
                   Readings::Several);
  checkHabitInBody("if c\n    _ = x;\n    _ = y;\n  }", "if c {\n    _ = x;\n    _ = y;\n  }");
  checkHabitInBody("if c {\n    _ = x;\n  _ = y;", "if c {\n    _ = x;\n  }\n  _ = y;",
                   Readings::Several);
  checkHabit("fn f() {\r\n  return;\r\nfn g() {}", "fn f() {\r\n  return;\r\n}\r\nfn g() {}",
             Readings::Several);
}

TEST_CASE("a brace is not added where it could change what runs") {
  checkOnlyHelp(fill(habitFrame, "switch 1 {\n    case 1:\n      _ = x;\n    default: {}\n  }"),
                "runs on");
  checkHabit("fn f(c: bool) {\n  if (c)\n    _ = 1;\n  _ = c;\n}\n}",
             "fn f(c: bool) {\n  if (c) {\n    _ = 1;\n  _ = c;\n}\n}", Readings::Several);
  checkHabitInBody("if (c)\n    return; /* a\n  b */\n  _ = x;",
                   "if (c) {\n    return;\n  } /* a\n  b */\n  _ = x;");
}

TEST_CASE("a body without braces may be a statement that has blocks of its own") {
  checkHabitInBody("if (c) while (c) { _ = x; } else { _ = y; }",
                   "if (c) { while (c) { _ = x; } } else { _ = y; }");
  checkHabitInBody("if (c) if (c) { _ = x; } else { _ = y; }",
                   "if (c) { if (c) { _ = x; } else { _ = y; } }");
}

TEST_CASE("a declaration in the manner of C is turned round") {
  checkHabitInBody("float a = 1.0;", "var a: f32 = 1.0;");
  checkHabitInBody("vec3 a; vec2<u32> b; int d[4];",
                   "var a: vec3f; var b: vec2<u32>; var d: array<i32, 4>;");
  checkHabitInBody("const float a = 2.0; const float b = x;",
                   "const a: f32 = 2.0; let b: f32 = x;");
  checkHabitInBody("for (int i = 0; i < 2; i++) {}", "for (var i: i32 = 0; i < 2; i++) {}");
  checkHabit("const float PI = 3.14;\nfloat t = 0.0;",
             "const PI: f32 = 3.14;\nvar<private> t: f32 = 0.0;");
  checkHabit("float twice(in float x, vec2 v) {\n  return x * 2.0;\n}\nvoid main() {}",
             "fn twice(x: f32, v: vec2f) -> f32 {\n  return x * 2.0;\n}\nfn main() {}");
  checkHabit("fn f(float x, uint n) {}", "fn f(x: f32, n: u32) {}");
  checkHabit("struct S {\n  vec3 a;\n  float b;\n}", "struct S {\n  a: vec3f,\n  b: f32,\n}");
  checkOnlyHelp(fill(habitFrame, "float a = 1.0, b = 2.0;"), "only one name");
  Diagnostic lasting = diagnose(fill(habitFrame, "static int n = 0;")).back();
  CHECK_THAT(lasting.help, Catch::Contains("`var<private> n: i32` outside"));
  CHECK(!lasting.fix);
  checkOnlyHelp("void f(out vec4 colour) {}", "WGSL has no `out`");
  checkOnlyHelp("struct S { vec3 a, b; }", "a type of its own");
  checkOnlyHelp("uniform float time;", "var<uniform>");
  // This is a misspelt keyword, not a type.
  CHECK(!diagnose(fill(habitFrame, "lett a = 1;")).front().fix);
}

TEST_CASE("a cast becomes a call") {
  checkHabitInBody("_ = (int)x;", "_ = i32(x);");
  checkHabitInBody("_ = (uint)v[0] + (uint)(x + 1) * 2;", "_ = u32(v[0]) + u32(x + 1) * 2;");
  checkHabitInBody("_ = (float3)0; _ = (i32)max(x, y);", "_ = vec3f(0); _ = i32(max(x, y));");
  checkHabit("fn f(v: vec2f) -> i32 { return(int)v.x; }",
             "fn f(v: vec2f) -> i32 { return i32(v.x); }");
  checkOnlyHelp(fill(habitFrame, "_ = (float)(int)x;"), "no casts");
  // An operator is missing here.
  CHECK(!diagnose(fill(habitFrame, "const A = 1; _ = (A) x;")).front().fix);
}

TEST_CASE("an array or a list in the manner of C becomes a call of its type") {
  checkHabitInBody("_ = float[2](x, y);", "_ = array<f32, 2>(x, y);");
  checkHabitInBody("_ = vec2[](v, vec2(x, y), v);", "_ = array<vec2f, 3>(v, vec2(x, y), v);");
  checkHabitInBody("float a[2] = { x, y };", "var a: array<f32, 2> = array<f32, 2>(x, y);");
  checkHabit("const a: vec2f = {\n  1, // x\n  2\n};",
             "const a: vec2f = vec2f(\n  1, // x\n  2\n);");
  checkOnlyHelp(fill(habitFrame, "let a = {x, y};"), "no lists in braces");
  checkOnlyHelp(fill(habitFrame, "let a: mat2x2f = {{x, y}, {x, y}};"), "no lists in braces");
}

TEST_CASE("a method becomes a function") {
  checkHabit("fn f(t: texture_2d<f32>, s: sampler) { _ = t.SampleLevel(s, vec2f(), 0); }",
             "fn f(t: texture_2d<f32>, s: sampler) { _ = textureSampleLevel(t, s, vec2f(), 0); }");
  checkOnlyHelp(fill(habitFrame, "_ = v.x.Sample(x, v);"), "`textureSample`");
  checkOnlyHelp(fill(habitFrame, "_ = v.length();"), "`arrayLength(&name)`");
}

TEST_CASE("what GLSL does with the shape of a value is spelt out") {
  checkHabitInBody("_ = v.ts;", "_ = v.yx;");
  checkHabitInBody("_ = v.s;", "_ = v.x;", Readings::Several);
  checkOnlyHelp(fill(habitFrame, "_ = v.stp;"), "pick up to four");
  checkHabitInBody("_ = vec3f(v.xxyy);", "_ = vec3f(v.xxyy.xyz);", Readings::Several);
  checkHabitInBody("_ = i32(v * 2);", "_ = i32((v * 2).x);", Readings::Several);
  checkHabitInBody("_ = mat2(x);", "_ = mat2x2f(x, 0.0, 0.0, x);", Readings::Several);
  checkHabit("fn f(m: mat4x4f) { _ = mat2x3f(m); }",
             "fn f(m: mat4x4f) { _ = mat2x3f(m[0].xyz, m[1].xyz); }", Readings::Several);
  checkOnlyHelp(fill(habitFrame, "_ = mat2x2f(g());"), "in a `let`");
  checkHabitInBody("if(v == v) {} if v != v {}", "if(all(v == v)) {} if any(v != v) {}",
                   Readings::Several);
}

TEST_CASE("older WGSL is brought up to date") {
  checkHabit("struct S { a: f32; b: vec2<f32>; }", "struct S { a: f32, b: vec2<f32>, }");
  checkHabit("type A = f32;", "alias A = f32;");
  checkHabit("[[stage(compute), workgroup_size(1)]] fn f() {}",
             "@compute @workgroup_size(1) fn f() {}");
  checkHabit("@fragment fn f([[location(0)]] a: f32) {}", "@fragment fn f(@location(0) a: f32) {}");
  checkHabit("@fragment fn f(@builtin(frag_coord) a: vec4f) {}",
             "@fragment fn f(@builtin(position) a: vec4f) {}");
  checkHabitInBody("if c {} elseif (x > y) {}", "if c {} else if (x > y) {}");
}

TEST_CASE("each spelling in the table of habits is WGSL, and no word is") {
  using Kind = habits::Habit::Kind;
  for (const habits::Habit &habit : habits::allHabits()) {
    std::string word = llvm::join(llvm::split(habit.word, '#'), "3");
    std::string spelling = habits::spellingFor(habit, word);
    INFO(word);
    CHECK((!spelling.empty() || !habit.remark.empty()));
    CHECK(habits::findHabit(habit.kind, word) == &habit);
    if (spelling.empty())
      continue;
    if (habit.kind == Kind::Type)
      CHECK(diagnose(format("alias A = {0};", spelling)).empty());
    else if (habit.kind == Kind::Method || (habit.kind == Kind::Function && !habit.isPattern()))
      CHECK(findPredeclared(habit.spelling.split('<').first, Target::Browser) != nullptr);
    else if (habit.kind == Kind::Input || habit.kind == Kind::Output)
      CHECK(findTerm<BuiltinValue>(spelling));
    if (habit.kind == Kind::Function && !habit.isPattern())
      CHECK(findPredeclared(word, Target::Browser) == nullptr);
  }
}

} // namespace
} // namespace wgsld::testing
