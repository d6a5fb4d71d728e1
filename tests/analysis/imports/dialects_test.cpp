// What the readers of WESL and naga_oil find in one file, whatever the flags are.

#include "tests/analysis/imports/fixture.h"

namespace wgsld::imports {
namespace {

using llvm::StringRef;
using testing::DialectFixture;
using testing::Strings;

std::string spellPath(const Path &path) {
  return llvm::join(llvm::map_range(path, std::mem_fn(&WrittenName::text)), "::");
}

Strings importsIn(Dialect dialect, StringRef text) {
  DialectFixture fixture(dialect, text);
  CHECK(fixture.file.errors.empty());
  Strings found;
  for (const Import &import : fixture.file.imports)
    found.push_back((import.isPublic ? "public " : "") + spellPath(import.path) +
                    (import.hasAlias() ? " as " + import.name.text.str() : ""));
  return found;
}

/// The spans of some list of the file must be the marked ones.
void checkSpans(Dialect dialect, StringRef marked, auto list, auto spanOfElement) {
  DialectFixture fixture(dialect, marked);
  std::vector<Span> found;
  for (const auto &each : fixture.file.*list)
    found.push_back(std::invoke(spanOfElement, each));
  CHECK(mark(fixture.text, found) == marked.str());
}

void checkMistake(Dialect dialect, StringRef marked, StringRef message) {
  DialectFixture fixture(dialect, marked);
  INFO(marked.str());
  REQUIRE(fixture.file.errors.size() == 1);
  CHECK(mark(fixture.text, fixture.file.errors[0].span) == marked.str());
  CHECK(fixture.file.errors[0].message == message.str());
}

TEST_CASE("a WESL import is flattened into one path for each name") {
  auto in = [](StringRef text) { return importsIn(Dialect::Wesl, text); };
  CHECK(in("import package::light::shade;") == Strings{"package::light::shade"});
  CHECK(in("import super::super::a as b;") == Strings{"super::super::a as b"});
  CHECK(in("import a::{b, c::{d as e, f},};") == Strings{"a::b", "a::c::d as e", "a::c::f"});
  CHECK(in("import {a::b, c::d};") == Strings{"a::b", "c::d"});
  CHECK(in("public import a::b; import a::c;") == Strings{"public a::b", "a::c"});
  CHECK(in("@publish import a::b;") == Strings{"public a::b"});
  CHECK(in("// import a::b;\nfn f() {}").empty());
}

TEST_CASE("a naga_oil import takes a line, or goes on within braces") {
  auto in = [](StringRef text) { return importsIn(Dialect::NagaOil, text); };
  CHECK(in("#import a::b\nfn f() {}") == Strings{"a::b"});
  CHECK(in("#import a::b as c") == Strings{"a::b as c"});
  CHECK(in("#import a::{\n  b,\n  c::d,\n}\nfn f() {}") == Strings{"a::b", "a::c::d"});
  CHECK(in("#import a::b c, d") == Strings{"a::b", "a::b::c", "a::b::d"});
  CHECK(in(R"(#import "shaders/a.wgsl"::f)") == Strings{R"("shaders/a.wgsl"::f)"});
  CHECK(in(R"(#import "embedded://a.wgsl" as a)") == Strings{R"("embedded://a.wgsl" as a)"});
}

TEST_CASE("a mistake in WESL's syntax is reported once, where it is") {
  auto check = [](StringRef marked, StringRef message) {
    checkMistake(Dialect::Wesl, marked, message);
  };
  check("import a::«b» fn f() {}", "expected `;` after this import");
  check("import a«::»;", "expected a name in this import");
  check("import a::{«}»;", "expected a name in this import");
  check("import a::{«{»b}};", "expected a name in this import");
  check("import a::«super»::b;", "`super` can only begin a path");
  check("import a::«package»::b;", "`package` can only begin a path");
  check("import «super»;", "expected `::` and a name after `super`");
  check("«@else» fn f() {}", "this `@else` follows no `@if`");
  check("«@if(A + 1)» fn f() {}",
        "a condition is made of flags, `true`, `false`, `!`, `&&`, `||` and parentheses");
}

TEST_CASE("a mistake in naga_oil's directives is reported once, where it is") {
  auto check = [](StringRef marked, StringRef message) {
    checkMistake(Dialect::NagaOil, marked, message);
  };
  check("«#ifdef A»\nfn f() {}", "this has no `#endif`");
  check("fn f() {}\n«#endif»", "this `#endif` has no `#if`");
  check("«#else»\n", "this `#else` has no `#if`");
  check("«#if A»\n#endif", "expected a comparison, such as `#if COUNT > 1`");
  check("«#ifdef»\n#endif", "expected the name of a flag");
}

TEST_CASE("a WESL branch is the declaration, member, parameter or statement after its condition") {
  for (const char *marked : {
           "«@if(A) const a = 1;» const b = 2;",
           "«@if(A) @compute @workgroup_size(1) fn f() { _ = 1; }» fn g() {}",
           "«@if(A) fn f() {}» «@elif(B) fn f() {}» «@else fn f() {}»",
           "struct S { «@if(A) a: array<f32, 2>,» b: f32 }",
           "struct S { a: f32, «@if(A) b: f32» }",
           "fn f(«@if(A) a: f32,» b: f32) {}",
           "fn f() { «@if(A) if true {} else {}» return; }",
           "fn f() { «@if(A) { «@if(B) let a = 1;» }» }",
       })
    checkSpans(Dialect::Wesl, marked, &DialectFile::branches, &Branch::body);
}

TEST_CASE("a naga_oil branch is all between two directives") {
  for (const char *marked : {
           "#ifdef A«\na\n»#endif",
           "#ifdef A«\na\n»#else ifdef B«\nb\n»#else«\nc\n»#endif",
           "#if N > 1«\n#ifndef B«\nb\n»#endif\n»#endif",
       })
    checkSpans(Dialect::NagaOil, marked, &DialectFile::branches, &Branch::body);
}

TEST_CASE("paths and placeholders are found in code, and not in imports or comments") {
  checkSpans(Dialect::Wesl, "import a::b; const c = «b::d» + «package::e::f»; // g::h",
             &DialectFile::paths, spanOf);
  checkSpans(Dialect::NagaOil, R"(const c = «"a.wgsl"::d» + «b::d»;)", &DialectFile::paths, spanOf);
  checkSpans(Dialect::NagaOil, "const a = «#{A}» + «#B» + «##C##» + «{{D}}»; // #E",
             &DialectFile::placeholders, &WrittenName::span);
  checkSpans(Dialect::Wesl, "const a = #{A} + «##C##»;", &DialectFile::placeholders,
             &WrittenName::span);
}

TEST_CASE("declarations are known in every branch, with their scope") {
  DialectFixture fixture(Dialect::Wesl, "@if(A) const n = 1; @else var<storage, read> n: f32;"
                                        "fn f(n: f32) { const n = 2; }"
                                        "private var<uniform> p: f32; private fn q() {}");
  std::vector<bool> areModuleScope;
  for (DeclaredWord each : fixture.file.declarationsOf("n"))
    areModuleScope.push_back(each.isModuleScope);
  CHECK(areModuleScope == std::vector{true, true, false, false});
  CHECK(fixture.file.privateNames.size() == 2);
  CHECK(fixture.file.privateNames.contains("p"));
  CHECK(fixture.file.privateNames.contains("q"));
}

std::string dialectSeenIn(StringRef text) {
  std::string seen = looksLikeNagaOil(text) ? "naga_oil" : looksLikeWesl(text) ? "WESL" : "none";
  // A file without any of the signs is never shown to these two.
  CHECK((seen == "none" ||
         llvm::any_of(linkerSigns, [&](StringRef sign) { return text.contains(sign); })));
  return seen;
}

TEST_CASE("a dialect is known only by what no other tool has") {
  CHECK(dialectSeenIn("import a::b;") == "WESL");
  CHECK(dialectSeenIn("const a = package::b;") == "WESL");
  CHECK(dialectSeenIn("@if(A) fn f() {}") == "WESL");
  CHECK(dialectSeenIn("#import a::b") == "naga_oil");
  CHECK(dialectSeenIn("#import a as b") == "naga_oil");
  CHECK(dialectSeenIn("#import a\nconst b = a::c;") == "naga_oil");
  CHECK(dialectSeenIn("#define_import_path a") == "naga_oil");
  CHECK(dialectSeenIn(R"(const a = "b.wgsl"::c;)") == "naga_oil");
  CHECK(dialectSeenIn("#import a") == "none");
  CHECK(dialectSeenIn("#import <a b>") == "none");
  CHECK(dialectSeenIn("#ifdef A\n#endif") == "none");
  CHECK(dialectSeenIn("// import a::b;\n/* @if(A) */") == "none");
}

TEST_CASE("a naga_oil module names itself") {
  CHECK(definedImportPath("\n  #define_import_path a::b\nfn f() {}").str() == "a::b");
  CHECK(definedImportPath("#define_import_path a::b;").str() == "a::b");
  CHECK(definedImportPath("// #define_import_path a::b").empty());
}

} // namespace
} // namespace wgsld::imports
