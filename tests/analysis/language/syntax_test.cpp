// Tokens and grammar.

#include "tests/analysis/language/expectations.h"

namespace wgsld::testing {
namespace {

using namespace std::string_literals;

TEST_CASE("blankspace is Unicode's pattern white space") {
  checkRule("invalid-character", "const a =$1;",
            {" ", "\t", "\n", "\v", "\f", "\r", "\u0085", "\u200E", "\u200F", "\u2028", "\u2029",
             "«\u00A0»", "«\u3000»", "«\u200B»", "«\uFEFF»"});
}

TEST_CASE("every line break ends a line comment") {
  checkValid("const a = // comment$1;",
             {"\n", "\v", "\f", "\r", "\r\n", "\u0085", "\u2028", "\u2029"});
  checkValid("// comment$not code", {"\t", "\u200E", "\\", "*/"});
}

TEST_CASE("block comments nest") {
  checkRule("syntax",
            {"/**/ /***/ /* /* inner */ outer */ const a = 1;", "/* // */ const a = 1;",
             "// /*\nconst a = 1;", "const/* between */a = 1;", "«/*» /* inner */ const a = 1;",
             "const a = 1; «/*»/", "fn f() { «/*» not code }"});
}

TEST_CASE("a null character is refused even in a comment") {
  checkRule("invalid-character", {"const a = 1; «\0»"s, "/* «\0» */"s, "// «\0» not code"s});
}

TEST_CASE("names follow Unicode's identifier classes") {
  checkRule("invalid-character", "const $ = 1;",
            {"_a", "a_1", "Δέλτα", "朝焼け", "𐰓𐰏𐰇", "re\u0301flexion", "a·b", "«\u0301»a", "«😀»",
             "a«€»"});
  // They are not normalized.
  checkRule("unknown-name", {"const \u00E9 = 1; const a = «e\u0301»;"});
}

TEST_CASE("a word is the same wherever it stands, and differs by any one letter") {
  // The lexer reads eight bytes at a time, except near the end of the text.
  size_t length = GENERATE(range<size_t>(1, 27));
  std::string name(length, 'a');
  checkValid("const " + name + " = 1; const b = " + name + ";$", {"", "         "});
  checkValid("const " + name + "é = 1; const " + name + " = " + name + "é;$", {"", "         "});
  checkValid("const b = 1; // " + name + "$", {"", "é not code", "\u2028const c = b;"});
  for (size_t at = 0; at < length; ++at)
    checkRule("unknown-name", "const " + name + " = 1; const c = «$»;",
              {std::string(name).replace(at, 1, "b")});
}

TEST_CASE("some words cannot be names") {
  checkRule("reserved-word", "const $ = 1;",
            {"«target»", "«filter»", "«self»", "«NULL»", "«__a»", "_a__", "Target", "f32", "read",
             "position"});
  checkRule("reserved-word",
            {"struct S { «type»: u32 }", "fn f(«ref»: u32) -> u32 { return ref; }"});
  checkRule("syntax", "const $ = 1;", {"«loop»", "«true»", "«_»", "«1»"});
}

TEST_CASE("a number is well formed") {
  checkRule("invalid-literal", "enable f16; const a = $;",
            {"0",      "0u",      "12i",     "0x1F",   "0XaBu", "1.",      ".5",
             "01.5",   "1e3",     "1E-3f",   "1f",     "0h",    "1.5h",    "0x1.8",
             "0x.8p1", "0x1p-2f", "0x1P+2h", "«012»",  "«0x»",  "«1e»",    "«1e+»",
             "«1.5u»", "«1lu»",   "«1U»",    "«1.0F»", "«0b1»", "«1_000»", "«0x1p»"});
}

TEST_CASE("a number fits its type") {
  checkRule("invalid-literal", "enable f16; const a = $;",
            {"2147483647i", "«2147483648i»", "-«2147483648i»", "4294967295u", "«4294967296u»",
             "9223372036854775807", "«9223372036854775808»", "«0x8000000000000000»", "3.4e38f",
             "«3.5e38f»", "65504h", "«65536h»", "1e308", "«1e309»", "1e-50f", "0x1.000002p0f",
             "«0x1.000001p0f»", "0x1.fffffffffffff8p1023", "«0x1p1024»"});
}

TEST_CASE("a hexadecimal float has at most 64 significant bits") {
  checkRule("invalid-literal", "const a = $;",
            {"0x1.0000000000000001000p0", "«0x1.00000000000000008p0»", "«0xf.0000000000000001»",
             "0x10000000000000000.0", "«0x20000000000000000.0»", "0x0.00010000000000000002",
             "«0x0.00010000000000000001»", "0x0.000000000000000000000p0"});
}

TEST_CASE("template lists are told from comparisons") {
  checkValid("fn f(a: i32, b: i32, c: i32) { $ }",
             {"_ = a < b || b > c;", "_ = a < b && b > c;", "_ = (a < b) == (b > c);",
              "_ = a << 1u > c;", "_ = a <= b;", "_ = array(a < b, (b > c));",
              "_ = array<i32, (2 >> 1)>();", "_ = array<i32, 1 << 2>();",
              "_ = array<i32, select(1, 2, 2 > 1)>();",
              "_ = array<i32, array(1, 2)[i32(2 >= 1)]>();", "_ = array<vec2<i32>, 2>();",
              "var v: vec2<i32>= vec2(a, b);", "var v: array<vec2<i32>,1,>;",
              "var<function> v = 1; v >>= 1;", "_ = vec2 /* gap */ <i32>();",
              "for (var i = 0; i < a; i += i32(b > c)) {}"});
  checkValid("$", {"alias A = array<vec2<i32>>;", "fn f(p: ptr<function, vec2<i32>>) {}"});
  // `a<b, b>` is a template list, whatever the names mean.
  checkRule("syntax", {"fn f(a: i32, b: i32) { _ = array(a < b, b > «a»); }",
                       "alias A = vec2«<»f32;", "alias A = vec2<«>»;"});
}

TEST_CASE("some operators have no precedence among each other") {
  checkRule("ambiguous-precedence", "fn f(a: u32, p: bool) { _ = $; }",
            {"a + a * a - a / a % a", "a & a & a", "a | a | a", "a ^ a ^ a", "p && p && p",
             "p || a < a + 1", "a << a == a >> a", "(a & a) | a", "~a & a", "a & a «|» a",
             "a «^» a & a", "p && p «||» p", "a «<<» a + a", "a * a «>>» a", "a << a «<<» a",
             "a «&» a + a", "a «&» a == a", "a == a «==» p", "p & p «&&» p"});
  checkWording("const a = 1 «<<» 2 + 1;", R"(
1 ambiguous-precedence: `+` and `<<` cannot be mixed without parentheses
help: if `+` goes first, write `(2 + 1)`)");
}

TEST_CASE("two minus signs in an expression are not a decrement") {
  checkValid("$", {"const_assert 3--1 == 4;", "const_assert --1 == 1;"});
}

TEST_CASE("lists may end in a comma") {
  checkValid(
      "$",
      {"enable f16, subgroups,;", "requires pointer_composite_access,;",
       "diagnostic(off, derivative_uniformity,);", "struct S { @align(4,) a: u32, }",
       "fn f(a: u32,) { _ = min(a, a,); switch a { case 1, default, {} } }",
       "@fragment fn f(@location(0) @interpolate(flat,) a: u32, @builtin(position,) p: vec4f) {}"});
  checkRule("syntax", {"fn f(«,») {}", "const a = vec2f(«,»);", "struct S { a: u32,«,» }"});
}

TEST_CASE("declarations follow the grammar") {
  checkRule("syntax", {"", ";;", "struct S { a: u32 };", "fn f() {};", "struct S {«}»",
                       "struct S { a: u32«;» }", "fn f(a«)» {}", "fn f() «u32» { return 1; }",
                       "fn f() -> «{»}", "alias A «f32»;", "const a = «;»", "const a = «+»1;",
                       "const a: «4» = 1;", "«return» 1;", "enable «;»"});
}

TEST_CASE("statements follow the grammar") {
  checkRule("syntax", "fn g() {} fn f() { var a = 0; let p = &a; $ }",
            {";;{}",
             "a++; a--; (a)++; *p = 1; (*p) += 1; *&a = 2;",
             "_ = a;",
             "if a > 0 {} else if (a < 0) {} else {}",
             "for (;;) { break; }",
             "for (g(); a < 1; g()) {}",
             "for (_ = a; a < 1; _ = a) {}",
             "while a < 1 {}",
             "switch a { case 0: {} case 1, 2 {} default: {} }",
             "const_assert(true);",
             "«++»a;",
             "let b = a«++»;",
             "a «+» 1;",
             "a«;»",
             "_ «+=» 1;",
             "a = a «=» 1;",
             "if a «=» 1 {}",
             "if (a > 0) «return»;",
             "«else» {}",
             "for (;;«let» b = 1) {}",
             "for (a = 0«,» a = 1;;) {}",
             "«case» 1 {}",
             "switch a { «g»(); default {} }"});
}

TEST_CASE("habits from other languages are named") {
  checkWording("«#»define N 4", R"(
1 invalid-character: `#` is not allowed here
help: WGSL has no preprocessor)");
  checkWording("const a = true «?» 1 : 2;", R"(
1 invalid-character: `?` is not allowed here
help: WGSL has no conditional operator; write `select(2, 1, true)`
`select` takes the false side first, and evaluates both)");
  checkWording("fn f(f32 «x») {}", R"(
1 syntax: expected `:` after the name, but found `x`
help: WGSL puts the name first; write `x: f32`)");
  checkWording("fn f() { f32 «x» = 1; }", R"(
1 syntax: expected `=`, `++`, `--` or a call, but found `x`
help: a declaration begins with `var`, `let` or `const`, and the type follows the name; write `var x: f32`)");
  checkWording("const a =«\u00A0»1;",
               "1 invalid-character: a no-break space (U+00A0) is not allowed here");
}

} // namespace
} // namespace wgsld::testing
