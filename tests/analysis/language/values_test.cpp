// What const-expressions evaluate to, and when they have no value.

#include "tests/analysis/language/expectations.h"

#include "analysis/module/analysis.h"

namespace wgsld::testing {
namespace {

/// Each row is an expression, and its value and type.
void checkValues(std::initializer_list<std::pair<const char *, const char *>> rows) {
  for (auto [expression, expected] : rows) {
    INFO(expression);
    Module module(fill("enable f16; struct S { a: u32, b: vec2f } const c = $;", expression));
    module.update();
    REQUIRE(module.diagnostics().empty());
    const Stores &stores = module.analysis().stores();
    const Interface &c = module.analysis().environment()[stores.symbols.find("c")];
    CHECK(stores.constants.toString(c.value) + ": " + stores.types.name(c.type) == expected);
  }
}

constexpr const char *constant = "enable f16; const c = $;";
constexpr const char *runtime = "fn f(i: i32, u: u32, x: f32, v: vec2i) { _ = $; }";

TEST_CASE("literals have their values") {
  checkValues({{"0xff", "255: AbstractInt"},
               {"0x1f", "31: AbstractInt"},
               {"0x1.8p1", "3.0: AbstractFloat"},
               {"0x1p4f", "16.0: f32"},
               {"0x1.0000000000000fp0f", "1.0: f32"},
               {"0x1.fp-1075", "0.0: AbstractFloat"},
               {"25e-1h", "2.5: f16"},
               {"16777217f", "16777216.0: f32"},
               {"1e-50f", "0.0: f32"}});
}

TEST_CASE("integer arithmetic truncates, and wraps if it is concrete") {
  checkValues({{"1 + 2 * 3 - 4", "3: AbstractInt"},
               {"-7 / 2", "-3: AbstractInt"},
               {"-7i % 2", "-1: i32"},
               {"2147483647 + 1", "2147483648: AbstractInt"},
               {"2147483647i + 1", "-2147483648: i32"},
               {"0u - 1", "4294967295: u32"},
               {"65536u * 65536", "0: u32"},
               {"-i32(-2147483648)", "-2147483648: i32"},
               {"abs(i32(-2147483648))", "-2147483648: i32"},
               {"~5", "-6: AbstractInt"},
               {"(12u & 10) | (1u ^ 3)", "10: u32"},
               {"1 << 40", "1099511627776: AbstractInt"},
               {"-8i >> 1", "-4: i32"},
               {"0x80000000u >> 31", "1: u32"}});
}

TEST_CASE("float arithmetic is done in the precision of its type") {
  checkValues({{"1 / 2.0", "0.5: AbstractFloat"},
               {"0.1 + 0.2", "0.30000000000000004: AbstractFloat"},
               {"16777216f + 1", "16777216.0: f32"},
               {"2048h + 1", "2048.0: f16"},
               {"-5.5 % 2", "-1.5: AbstractFloat"},
               {"1e9f % 7.1f", "0.0: f32"},
               {"bitcast<u32>(-0f)", "0: u32"},
               {"0.0 == -0.0", "true: bool"}});
}

TEST_CASE("conversions truncate and saturate") {
  checkValues({{"i32(-2.9)", "-2: i32"},
               {"u32(-1.5f)", "0: u32"},
               {"i32(1e20f)", "2147483520: i32"},
               {"u32(-1i)", "4294967295: u32"},
               {"i32(4294967295u)", "-1: i32"},
               {"f32(true)", "1.0: f32"},
               {"bool(-0.0)", "false: bool"},
               {"vec2u(vec2(1.5, 2.5))", "vec2(1, 2): vec2<u32>"},
               {"bitcast<u32>(1f)", "1065353216: u32"},
               {"bitcast<u32>(vec2(1, 2))", "1073757184: u32"},
               {"bitcast<vec2h>(0x40003c00u)", "vec2(1.0, 2.0): vec2<f16>"}});
}

TEST_CASE("composites are built and taken apart") {
  checkValues({{"vec4(1, vec2(2.5), 3).wzx", "vec3(3.0, 2.5, 1.0): vec3<AbstractFloat>"},
               {"S()", "S(0, vec2(0.0, 0.0)): S"},
               {"S(1, vec2(2, 3)).b[1]", "3.0: f32"},
               {"array(1, 2u)", "array(1, 2): array<u32, 2>"},
               {"mat2x3(1, 2, 3, 4, 5, 6)[1].x", "4.0: AbstractFloat"},
               {"10 - vec2(1, 2)", "vec2(9, 8): vec2<AbstractInt>"},
               {"vec2(1, 2) >= vec2(2, 2)", "vec2(false, true): vec2<bool>"}});
}

TEST_CASE("matrices are columns") {
  checkValues(
      {{"mat2x2f(1, 2, 3, 4) * vec2(1, 10)", "vec2(31.0, 42.0): vec2<f32>"},
       {"vec2(1, 10) * mat2x2f(1, 2, 3, 4)", "vec2(21.0, 43.0): vec2<f32>"},
       {"(mat2x2f(1, 2, 3, 4) * mat3x2f(1, 0, 0, 1, 1, 1))[2]", "vec2(4.0, 6.0): vec2<f32>"},
       {"transpose(mat2x3f(1, 2, 3, 4, 5, 6))[2]", "vec2(3.0, 6.0): vec2<f32>"},
       {"determinant(mat3x3f(2, 0, 1, 1, 3, 2, 1, 1, 4))", "18.0: f32"}});
}

TEST_CASE("numeric builtins compute") {
  checkValues(
      {{"round(vec3f(0.5, 1.5, -2.5))", "vec3(0.0, 2.0, -2.0): vec3<f32>"},
       {"vec4f(floor(-1.5), ceil(-1.5), trunc(-1.5), fract(-1.25))",
        "vec4(-2.0, -1.0, -1.0, 0.75): vec4<f32>"},
       {"vec4(sign(-3), min(1, 2), max(1, 2), clamp(9, 0, 5))",
        "vec4(-1, 1, 2, 5): vec4<AbstractInt>"},
       {"vec4f(saturate(2), step(1, 1), mix(2, 4, 0.25), smoothstep(0, 4, 1))",
        "vec4(1.0, 1.0, 2.5, 0.15625): vec4<f32>"},
       {"vec4f(sqrt(9), inverseSqrt(4), pow(2, 10), fma(2, 3, 4))",
        "vec4(3.0, 0.5, 1024.0, 10.0): vec4<f32>"},
       {"vec4f(exp(1), exp2(3), log(2), log2(8))",
        "vec4(2.7182817, 8.0, 0.6931472, 3.0): vec4<f32>"},
       {"vec3f(sin(1), cos(1), tan(1))", "vec3(0.84147096, 0.5403023, 1.5574077): vec3<f32>"},
       {"vec4f(asin(1), acos(-1), atan(1), atan2(1, 0))",
        "vec4(1.5707964, 3.1415927, 0.7853982, 1.5707964): vec4<f32>"},
       {"vec3f(sinh(1), cosh(1), tanh(1))", "vec3(1.1752012, 1.5430807, 0.7615942): vec3<f32>"},
       {"vec3f(asinh(1), acosh(2), atanh(0.5))",
        "vec3(0.8813736, 1.316958, 0.54930615): vec3<f32>"},
       {"vec2f(radians(180), degrees(1))", "vec2(3.1415927, 57.29578): vec2<f32>"},
       {"vec4f(frexp(12).fract, frexp(12).exp, modf(-1.25).fract, ldexp(3, -1))",
        "vec4(0.75, 4.0, -0.25, 1.5): vec4<f32>"},
       {"quantizeToF16(2049f)", "2048.0: f32"},
       {"select(vec2(1, 2), vec2(3, 4), vec2(true, false))", "vec2(3, 2): vec2<AbstractInt>"},
       {"vec2(all(vec2(true, false)), any(vec2(true, false)))", "vec2(false, true): vec2<bool>"}});
}

TEST_CASE("geometric builtins compute") {
  checkValues(
      {{"dot(vec2(1, 2), vec2(3, 4))", "11: AbstractInt"},
       {"cross(vec3f(1, 2, 3), vec3f(4, 5, 6))", "vec3(-3.0, 6.0, -3.0): vec3<f32>"},
       {"length(vec2f(3, 4)) + distance(1f, -1f)", "7.0: f32"},
       {"normalize(vec2f(3, 4))", "vec2(0.6, 0.8): vec2<f32>"},
       {"reflect(vec2f(1, -1), vec2f(0, 1))", "vec2(1.0, 1.0): vec2<f32>"},
       {"refract(vec2f(1, 0), vec2f(0, 1), 2)", "vec2(0.0, 0.0): vec2<f32>"},
       {"faceForward(vec2f(1, 2), vec2f(1, 0), vec2f(1, 0))", "vec2(-1.0, -2.0): vec2<f32>"}});
}

TEST_CASE("bits are counted, moved and packed") {
  checkValues({{"vec3(countOneBits(12u), countLeadingZeros(12u), countTrailingZeros(0u))",
                "vec3(2, 28, 32): vec3<u32>"},
               {"firstLeadingBit(vec3i(12, -1, -13))", "vec3(3, -1, 3): vec3<i32>"},
               {"firstTrailingBit(vec2u(12, 0))", "vec2(2, 4294967295): vec2<u32>"},
               {"reverseBits(1u)", "2147483648: u32"},
               {"extractBits(0xf0i, 4, 4)", "-1: i32"},
               {"extractBits(0xf0u, 4, 4)", "15: u32"},
               {"insertBits(0xffu, 2, 4, 4)", "47: u32"},
               {"pack4x8unorm(vec4f(0.5, 2, 0, -1))", "65408: u32"},
               {"pack2x16snorm(vec2f(-1, 0))", "32769: u32"},
               {"pack2x16float(vec2f(1, 0))", "15360: u32"},
               {"pack4xI8Clamp(vec4i(-200, 200, 0, 0))", "32640: u32"},
               {"pack4xU8(vec4u(257, 1, 0, 0))", "257: u32"},
               {"unpack4x8snorm(0x7f80)", "vec4(-1.0, 1.0, 0.0, 0.0): vec4<f32>"},
               {"unpack4xI8(0x01ff)", "vec4(-1, 1, 0, 0): vec4<i32>"},
               {"dot4I8Packed(0x02ff, 0x0304)", "2: i32"},
               {"dot4U8Packed(0x02ff, 0x0304)", "1026: u32"}});
}

TEST_CASE("a result must fit its type") {
  checkRule("evaluation", constant,
            {"«9223372036854775807 + 1»",
             "«4294967296 * 4294967296»",
             "«i32(-2147483648) / -1»",
             "«1e308 * 10»",
             "«3e38f + 3e38f»",
             "«65504h * 2»",
             "«3e38f % 0.5»",
             "1i << 30",
             "«1i << 31»",
             "-1i << 31",
             "«2u << 31»",
             "«1 << 63»",
             "u32(«-1»)",
             "f16(«1e5f»)",
             "«exp(100f)»",
             "exp(100)",
             "«bitcast<f32>(0x7f800000u)»",
             "«quantizeToF16(1e5f)»",
             "«pack2x16float(vec2f(1e5))»",
             "«length(vec2h(300))»"});
}

TEST_CASE("an argument must be in its function's domain") {
  checkRule("evaluation", constant,
            {"1 / «0»", "1u % «0»", "1.0 / «0»", "sqrt(0)", "sqrt(«-1»)", "inverseSqrt(«0»)",
             "log(«0»)", "log2(«vec2(1, -1)»)", "acos(1)", "acos(«1.5»)", "asin(«-2»)",
             "acosh(«0.5»)", "atanh(«1»)", "pow(«-1», 2)", "«pow(0, 0)»", "normalize(«vec2f()»)"});
}

TEST_CASE("some rules need only one operand to be known") {
  checkRule("evaluation", runtime,
            {"i / «0»", "v % «vec2(1, 0)»", "x / 0", "u << 31", "u << «32»", "i >> «32»",
             "clamp(x, 1, 1)", "«clamp(x, 2, 1)»", "clamp(1, x, 0)", "smoothstep(2, 1, x)",
             "«smoothstep(1, 1, x)»", "extractBits(u, 16, 16)", "«extractBits(u, 16, 17)»",
             "«insertBits(u, u, 33, 0)»", "ldexp(x, 128)", "ldexp(x, «129»)"});
  checkRule(
      "evaluation",
      {"fn f() { var i = 1; i /= «0»; }",
       "enable subgroups; fn f() { _ = quadBroadcast(1, «4») + subgroupShuffle(1, «128»); }"});
}

TEST_CASE("`&&` and `||` leave their right side unevaluated, but it must have a type") {
  checkRule("evaluation", constant,
            {"false && 1 / 0 == 1", "true || sqrt(-1) > 0", "false && array(1, 2)[2] == 1",
             "true && 1 / «0» == 1", "false & (1 / «0» == 1)", "select(1 / «0», 1, true)"});
  checkRule("no-overload", constant, {"«false && 1»"});
  checkRule("no-overload", runtime,
            {"true && u == array(1, 2)[0]", "false && «u == array(1, 2)[0]»",
             "false && u == vec2(1).x", "false && u == 1 << u", "true && «u == 1 << u»"});
  checkRule("evaluation", {"fn f() { if false { _ = 1 / «0»; } }"});
}

TEST_CASE("an assertion must hold") {
  checkRule("const-assertion", {"const_assert 1 < 2;", "const_assert «1 > 2»;",
                                "fn f() { const a = false; const_assert «a»; }"});
  checkWording("const TILE = 12; const_assert ««TILE % 8» == 0»;", R"(
1 const-assertion: the assertion `TILE % 8 == 0` is false
2 note: `TILE % 8` is 4)");
}

} // namespace
} // namespace wgsld::testing
