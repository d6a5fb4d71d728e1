// A help that tells what to write must work if it is followed.

#include "analysis/base/wording.h"
#include "tests/analysis/language/expectations.h"

namespace wgsld::testing {
namespace {

bool isAnError(const Diagnostic &diagnostic) { return diagnostic.severity == Severity::Error; }

bool dictatesCode(llvm::StringRef help) {
  return help.contains("write `") || help.starts_with("add `") || help.starts_with("use `");
}

/// If the module's one error has such a help, it has a fix too, after which there is no error.
/// Returns whether it has.
bool followHelp(const std::string &text) {
  std::vector<Diagnostic> found = diagnose(text);
  if (found.size() != 1 || !dictatesCode(found.front().help))
    return false;
  INFO(text << "\n" << found.front().help);
  REQUIRE(found.front().fix);
  std::string fixed = applyEdits(text, *found.front().fix);
  INFO(fixed);
  CHECK(llvm::none_of(diagnose(fixed), isAnError));
  return true;
}

TEST_CASE("a conversion that a help names works, for every pair of types in every place") {
  const char *types[] = {"bool",    "i32",     "u32",          "f32",   "f16",
                         "vec2i",   "vec2u",   "vec2f",        "vec3f", "vec2<bool>",
                         "mat2x2f", "mat2x2h", "array<f32, 2>"};
  const char *statements[] = {
      "a = b;",     "a += b;",       "a *= b;",          "a %= b;",         "a &= b;",
      "a <<= b;",   "_ = a + b;",    "_ = a * b;",       "_ = a == b;",     "_ = a < b;",
      "_ = a | b;", "_ = a >> b;",   "_ = a && b;",      "_ = a/p;",        "_ = p - a;",
      "a = p;",     "a++;",          "take(b);",         "point(b);",       "point(a);",
      "if b {}",    "_ = list[b];",  "_ = array(a, b);", "_ = vec2(a, b);", "a = 1.5;",
      "a += 1.5;",  "_ = a * 2u;",   "return b;",        "abs(b);",         "if(b) {}",
      "while!b {}", "_ = vec2f(b);", "_ = f32(-b);",     "_ = mat2x2f(b);"};
  size_t followed = 0;
  for (const char *first : types)
    for (const char *second : types)
      for (const char *statement : statements)
        followed += followHelp(
            format("enable f16; fn take(a: {0}) {{} fn point(a: ptr<function, {0}>) {{}\n"
                   "fn f() {{ var a: {0}; var b: {1}; let p = &b; var list: array<f32, 2>;\n{2} }",
                   first, second, statement));
  CHECK(followed > 500);
}

TEST_CASE("the variable of a compound assignment is never told to be converted") {
  CHECK_THAT(diagnose("fn f(x: f32) { var n = 1; n += x; }").front().help,
             Catch::Contains("`i32(x)`") && Catch::Contains("drops the fraction"));
}

TEST_CASE("a conversion does not run into the word or the operator before it") {
  for (const char *text :
       {"fn f(a: i32) -> f32 { return(a); }", "fn f(a: i32) -> f32 { return-a; }",
        "fn f(p: ptr<function, f32>) { _ = 1.0/p; }"}) {
    INFO(text);
    CHECK(followHelp(text));
  }
}

TEST_CASE("a `default` that is added has the layout of the other clauses") {
  std::string text = "fn f() {\r\n\tswitch 1 {\r\n\t\tcase 1 {} // one\r\n$\t}\r\n}";
  CHECK(applyEdits(fill(text, ""), *diagnose(fill(text, "")).front().fix) ==
        fill(text, "\t\tdefault {}\r\n"));
}

TEST_CASE("the other helps that dictate code work") {
  for (const char *text :
       {"fn f(a: i32) { switch a { case 1 {} } }", "fn f() { for (var a = 0.0; a < 2; a++) {} }",
        "@group(0) @binding(0) var<storage, write> a: u32;", "var<function> a: u32;",
        "requires f16;", "enable pointer_composite_access;", "const a = 1h;",
        "const a = 1 & 2 | 3;", "@fragment fn f(@location(0) a: u32) {}"}) {
    INFO(text);
    CHECK(followHelp(text));
  }
}

} // namespace
} // namespace wgsld::testing
