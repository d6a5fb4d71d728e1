// Operators, calls, constructors, accessors, pointers and assignment.

#include "tests/analysis/language/expectations.h"

namespace wgsld::testing {
namespace {

constexpr const char *numbers = R"(enable f16;
fn f(b: bool, i: i32, u: u32, x: f32, h: f16, v2: vec2f, v3: vec3f, n2: vec2u, m23: mat2x3f) { $; })";

TEST_CASE("operators give the specified types") {
  checkValid(numbers,
             {"let r: vec2f = x * v2 + 1", "let r: vec2u = n2 % u", "let r: vec3f = m23 * v2",
              "let r: vec2f = v3 * m23", "let r: mat2x3f = 2 * m23 - m23",
              "let r: mat4x3f = m23 * mat4x2f()", "let r: vec2<bool> = v2 < v2",
              "let r: bool = (b | b) & !b", "let r: i32 = ~i << u", "let r: vec2u = n2 >> n2",
              "let r: f16 = -h / 2.5", "let r: i32 = 1 << u"});
}

TEST_CASE("operands fit one form of their operator") {
  checkRule("no-overload", fill(numbers, "_ = $"),
            {"«i + u»",
             "«x * i»",
             "«x + h»",
             "«i * 1.5»",
             "«v2 + v3»",
             "«v2 < x»",
             "«m23 * v3»",
             "«m23 + x»",
             "«m23 / m23»",
             "«m23 == m23»",
             "«-u»",
             "«-m23»",
             "«!i»",
             "«~b»",
             "«b ^ b»",
             "«b < b»",
             "«b + b»",
             "«x & x»",
             "«n2 & u»",
             "«i << i»",
             "«n2 << u»",
             "«i && b»",
             "«(v2 < v2) || (v2 < v2)»"});
  checkWording("fn f(x: f32, n: i32) { _ = «n * x»; }", R"(
1 no-overload: `*` cannot combine `i32` and `f32`
help: WGSL does not convert this by itself; write `f32(n)`)");
}

TEST_CASE("builtins give the specified types") {
  checkValid(numbers,
             {"let r: u32 = max(u, 1)", "let r: f16 = clamp(1, h, 2.5)", "let r: f32 = sqrt(4)",
              "let r: u32 = dot(n2, vec2(1, 2))", "let r: vec2f = mix(v2, v2, x)",
              "let r: vec2u = select(n2, n2, v2 < v2)", "let r: mat3x2f = transpose(m23)",
              "let r: vec2i = frexp(v2).exp", "let r: f16 = modf(h).whole",
              "let r: vec2f = ldexp(v2, vec2(1, 2))", "let r: vec4h = bitcast<vec4h>(n2)",
              "let r: bool = all(b)", "let r: f32 = select(1, 2.5, b)"});
  // Only a const-expression can stay abstract.
  checkRule("type-mismatch", numbers,
            {"let r: u32 = select(1, 2, true)", "let r: u32 = «select(1, 2, b)»"});
}

TEST_CASE("arguments fit one form of their builtin") {
  checkRule("no-overload", fill(numbers, "_ = $"),
            {"sin(«i»)", "sign(«u»)", "min(i, «u»)", "max(v2, «x»)", "cross(«v2», v2)",
             "normalize(«x»)", "determinant(«m23»)", "select(x, x, «i»)", "countOneBits(«x»)",
             "dpdx(«h»)", "«abs()»", "«pow(x)»", "«bitcast<u32>(h)»", "«bitcast<bool>(u)»",
             "arrayLength(«v2»)"});
  checkWording("fn f(v: vec3f) { _ = cross(v, «v.xy»); }", R"(
1 no-overload: argument `b` of `cross` must be `vec3<f32>`, but this is `vec2<f32>`
help: its only form is
  cross(a: vec3<T>, b: vec3<T>) -> vec3<T>, where T is f32|f16|AbstractFloat)");
}

TEST_CASE("each texture has its own functions") {
  constexpr const char *frame = R"(
fn f(t: texture_2d<f32>, whole: texture_2d<u32>, layers: texture_2d_array<f32>, cube: texture_cube<f32>,
     depth: texture_depth_2d, samples: texture_multisampled_2d<i32>, video: texture_external,
     output: texture_storage_2d<r32uint, write>, input: texture_storage_2d<r32sint, read>,
     s: sampler, compare: sampler_comparison, uv: vec2f, at: vec2i) { $; })";
  checkRule(
      "no-overload", frame,
      {"let r: vec4f = textureSample(layers, s, uv, 1u, vec2(1, 1))",
       "let r: f32 = textureSampleCompare(depth, compare, uv, 0.5)",
       "let r: f32 = textureSampleLevel(depth, s, uv, 1)",
       "let r: vec4u = textureGather(1, whole, s, uv)",
       "let r: vec4f = textureSampleGrad(cube, s, vec3f(), vec3f(), vec3f())",
       "let r: vec4f = textureSampleBaseClampToEdge(video, s, uv)",
       "let r: vec4i = textureLoad(samples, at, 0) + textureLoad(input, at)",
       "let r: vec2u = textureDimensions(cube, 1)",
       "let r: u32 = textureNumLayers(layers) + textureNumLevels(t) + textureNumSamples(samples)",
       "textureStore(output, at, vec4u())", "_ = textureSample(«whole», s, uv)",
       "_ = textureSample(t, «compare», uv)", "_ = textureSample(cube, s, «uv»)",
       "_ = textureLoad(t, «uv», 0)", "_ = textureLoad(«output», at)",
       "textureStore(«input», at, vec4i())", "textureStore(output, at, «vec4f()»)",
       "_ = textureNumLayers(«t»)"});
  checkRule("evaluation", frame,
            {"_ = textureSample(t, s, uv, vec2(-8, 7))",
             "_ = textureSample(t, s, uv, «vec2(0, 8)»)", "_ = textureGather(«4», t, s, uv)"});
}

TEST_CASE("atomics are reached through pointers") {
  checkRule("no-overload",
            "var<workgroup> a: atomic<u32>; var<workgroup> plain: u32; fn f() { $; }",
            {"atomicAdd(&a, 1)", "let r: u32 = atomicLoad(&a) + workgroupUniformLoad(&a)",
             "let r: bool = atomicCompareExchangeWeak(&a, 1, 2).exchanged", "atomicAdd(«a», 1)",
             "atomicAdd(«&plain», 1)", "atomicStore(&a, «1i»)", "_ = «a + 1»"});
}

TEST_CASE("a constructor takes nothing, its parts, or one value") {
  std::string frame = "struct S { a: u32, b: f32 } fn f(x: f32, i: i32, v2: vec2f) { _ = $; }";
  checkRule("invalid-constructor", frame,
            {"S()",
             "S(1, x)",
             "bool(x)",
             "vec3()",
             "vec3f(x)",
             "vec4(x, v2, 1)",
             "vec2u(v2)",
             "mat2x2(v2, v2)",
             "mat2x2(1, 2, 3, x)",
             "mat2x2f(mat2x2f())",
             "array(1, x)",
             "array<S, 2>()",
             "«S(1)»",
             "«f32(v2)»",
             "«f32(x, x)»",
             "«vec3f(v2)»",
             "«vec3f(v2, v2)»",
             "«mat2x2f(x)»",
             "«mat2x2f(v2, x, x)»",
             "«mat2x2(i, i, i, i)»",
             "«mat2x2()»",
             "«array()»",
             "«array<f32, 2>(x)»",
             "array(x, «i»)",
             "vec2(x, «i»)",
             "vec2(«S()»)"});
  checkRule(
      "type-mismatch", frame,
      {"S(«x», x)", "vec2f(«i»)", "vec3u(«v2», 1)", "mat2x3f(«v2», v2)", "array<u32, 1>(«1.5»)"});
}

TEST_CASE("a call matches its function") {
  constexpr const char *frame =
      "fn g(a: u32) -> u32 { return a; } fn none() {} @must_use fn pure() -> u32 { return 1; }\n"
      "@fragment fn main() {} fn f() { $; }";
  checkRule("argument-count", frame, {"g(1)", "«g()»", "«g(1, 2)»"});
  checkRule("type-mismatch", frame, {"g(«1i»)"});
  checkRule("invalid-call", frame, {"«main»()", "_ = «none()»", "g(«workgroupBarrier()»)"});
  checkRule("unused-result", frame,
            {"_ = pure()", "«pure()»", "«abs(1)»", "«u32(1)»", "«bitcast<u32>(1)»"});
}

TEST_CASE("members, swizzles and indices suit what they are taken from") {
  std::string frame =
      "struct S { a: u32 } fn f(s: S, v: vec3f, m: mat2x3f, a: array<u32, 2>, i: i32) { _ = $; }";
  checkRule("unknown-member", frame, {"s.a", "s.«x»", "i.«x»", "m.«x»", "a.«length»"});
  checkRule("invalid-swizzle", frame,
            {"v.zzyx.w", "v.bg.r", "v.«w»", "v.xy.«z»", "v.«xg»", "v.«xxxxx»", "v.«st»"});
  checkRule("invalid-index", frame,
            {"m[i][1u]", "array(1, 2)[i]", "«s[0]»", "«i[0]»", "a[«1.0»]", "v[«true»]"});
  checkRule("index-out-of-bounds", frame,
            {"v[2]", "v[«3»]", "m[«2»]", "m[1][«3»]", "a[«-1»]", "a[«1 + 1»]"});
  checkRule("index-out-of-bounds", "fn f(p: ptr<storage, array<u32>>) { _ = $; }",
            {"p[1000000]", "p[«-1»]"});
}

constexpr const char *memory = R"(struct S { a: u32, v: vec3f }
@group(0) @binding(0) var<uniform> fixed: S;
@group(0) @binding(1) var<storage> input: S;
@group(0) @binding(2) var<storage, read_write> output: S;
@group(0) @binding(3) var s: sampler;
const c = 1;
override o = 1;
fn g(p: ptr<function, u32>) {}
fn f(parameter: S) { var v: S; let l = v; let p = &v; $; })";

TEST_CASE("only memory has an address") {
  checkRule("invalid-pointer", memory,
            {"_ = &v.v", "_ = &p.a", "_ = *&*p", "_ = &fixed.a", "_ = &«l»", "_ = &«c»",
             "_ = &«parameter»", "_ = &«p»", "_ = &«s»", "_ = &«v.v.x»", "_ = &«v.v[0]»",
             "_ = &«v.v.xy»", "_ = *«v»"});
  checkRule(
      "type-mismatch", memory,
      {"g(&p.a)", "g(«v.a»)", "g(«&output.a»)", "let q: ptr<storage, S> = «&output»", "v = «p»"});
}

TEST_CASE("only writable memory can be changed") {
  checkRule("not-assignable", memory,
            {"v = l", "p.v[1] = 1", "(*p).a++", "output.v.x -= 1", "v.v.zx = vec2f()",
             "v.v.xy *= 2", "«l.a» = 1", "«c»++", "«o» = 1", "«parameter.a» += 1", "«p» = p",
             "«fixed.a» = 1", "«input.v.x» = 1", "«s» = s", "«v.v.xx» = vec2f()"});
  checkWording("fn f() { let «sum» = 0; «sum» += 1; }", R"(
2 not-assignable: `sum` is a `let`, so it cannot be changed
1 note: `sum` is declared here
help: declare `sum` with `var`)");
}

TEST_CASE("an update keeps the type of its target") {
  checkRule("type-mismatch", memory,
            {"v.v *= mat3x3f()", "v.a <<= 1", "«v.v.x *= v.v;» _ = 0", "«v.v.x»++"});
  checkRule("no-overload", memory, {"«v.a += 1.5;» _ = 0"});
}

TEST_CASE("conditions are `bool`, and results have the function's type") {
  checkRule("type-mismatch", "fn f() { $ }",
            {"if «1» {}", "while «vec2(true)» {}", "for (; «1.0»; ) {}",
             "loop { continuing { break if «0»; } }", "const_assert «1»;", "return «1»;"});
  checkRule("type-mismatch", "fn f() -> u32 { $ }", {"return 1;", "return «1i»;", "«return;»"});
}

} // namespace
} // namespace wgsld::testing
