// Fragments and choices in scripts, and the strings of the other hosts.

#include "tests/project/fixture.h"

namespace wgsld::testing {
namespace {

std::string marked(const std::string &text) {
  return "export const a = /* wgsl */ `" + text + "`;";
}

std::string moduleOf(const std::string &code) {
  return "\ndevice.createShaderModule({ code: " + code + " });\n";
}

TEST_CASE("a marked template is checked as whatever it is") {
  checkProblems(marked("fn f() { let a = 2.0 «3.0»; g(); }"), "syntax");
  checkProblems(marked("var a = b; const c = 1; let d: f32 = «1u»; if a { return; }"),
                "type-mismatch");
  checkProblems(marked("let a = 2.0 «3.0»;"), "syntax");
  checkProblems(marked("@location(0) a: f32,\n«a»: u32,"), "redeclaration");
  checkProblems(marked("a * «vec3f(1, 2)», b"), "invalid-constructor");
  checkProblems(marked("} else { a = {SIZE} + $n + %n% + __N__u; break; }"));
  checkProblems(marked("@group(0) @binding(auto) var<uniform> a: f32; const b: f32 = «1u»;"),
                "type-mismatch");
  checkProblems(marked("a = ${factor}\n b[0] + 1;\nlet c = 2.0 «3.0»;"), "syntax");
  checkProblems(marked("// wgsld module\nconst a = «b»;"), "unknown-name");
}

TEST_CASE("a text is followed through a thousand additions") {
  std::string script = "let code = '';\n";
  for (int count = 0; count < 1000; ++count)
    script += "code += 'const_assert true;';\n";
  checkProblems(script + "code += 'const a = «b»;';" + moduleOf("code"), "unknown-name");
}

TEST_CASE("a name that may come from elsewhere gets a hint if it is a near miss") {
  ProjectFixture fixture(marked("struct S { radius: f32, ${more} }\nfn f(s: S, colour1: f32) { _ = "
                                "«normalzie»(s.«raduis») + colour2 + elsewhere; }"));
  std::vector<SourceSpan> places;
  for (const SourceDiagnostic &hint : diagnostics(fixture.project, fixture.file("main.ts")))
    if (hint.kind == DiagnosticKind::NearMiss)
      places.push_back(hint.place);
  fixture.checkPlaces(places);
}

TEST_CASE("a string that nothing marks is checked if it looks like WGSL") {
  checkProblems("const a = `fn f(v: vec3f) -> f32 { return «v»; }`;", "type-mismatch");
  checkProblems("const a = `fn f(v: f32) -> f32 { v }`, b = 'Write fn f(v: vec3f) to begin';");
  checkProblems(R"(a.indexOf('var<'); new RegExp('@group(\\s*)[^;]+');)");
  checkProblems("--- a.test.ts\nconst a = `fn f(v: vec3f) -> f32 { return v; }`;");
  checkProblems("const a = `import a::b; @if(A) fn f(v: vec3f) {}`;");
  checkProblems(marked("@if(A) fn f() {}"));
}

TEST_CASE("each of a choice of texts is checked") {
  checkProblems(moduleOf("x ? `const a = 1;` : `const a = «b»;`"), "unknown-name");
  checkProblems(moduleOf("`const a: vec${x ? '3' : '4'}f = «vec3f()»;`"), "type-mismatch");
  checkProblems(moduleOf("`const a: ${x ? 'f32' : y ? 'f32' : 'u32'} = «1.5»;`"), "type-mismatch");
  checkProblems("let code = 'const a = 1;'; if (x) { code += 'const b = a + «c»;'; }" +
                    moduleOf("code"),
                "unknown-name");
  checkProblems(moduleOf("`${x ? 'enable f16;' : ''} ${y ? 'const b = 1;' : ''} const a = «c»; // "
                         "${z ? 'a' : 'b'}`"),
                "unknown-name");
}

TEST_CASE("choices are not combined, since their conditions may depend on each other") {
  checkProblems(moduleOf("`const a: ${x ? 'f32' : 'u32'} = ${x ? '1f' : '1u'};`"));
  checkProblems(moduleOf("`const a: ${x ? 'f32' : 'u32'} = ${y ? '1f' : '1u'};`"));
  checkProblems(moduleOf("`const a = ${x ? '1f' : '1u'}; ${y ? 'const b: u32 = a;' : ''}`"));
  checkProblems(
      "const type = (a) => a.isFloat ? 'f32' : 'u32';" +
          moduleOf("`const a: ${type(x)} = 1u; const b: ${type(y)} = 1f; const c = «d»;`"),
      "unknown-name");
  checkProblems("const f = (n) => n ? f(n - 1) + ' ' : '';" +
                    moduleOf("`const a = «b»; // ${f(x)}`"),
                "unknown-name");
}

TEST_CASE("strings have their exact values") {
  checkProblems(
      moduleOf("`fn a${' b\\n'.trim()}${' c'.trimStart()}() {} fn f() { abc(); «b»(); }`"),
      "unknown-name");
  checkProblems(moduleOf(R"("const\40\uD835\uDC00 = 1; const a = \u{1D400} + «b»;")"),
                "unknown-name");
}

TEST_CASE("a project's aliases lead to its files") {
  const std::string files = moduleOf("a + 'const b = a + «c»;'") + "--- gpu/a.wgsl\nconst a = 1;\n";
  checkProblems("import a from 'gpu:a.wgsl?raw';" + files +
                    "--- tsconfig.json\n{ \"extends\": \"./base\", }\n--- base.json\n{ // "
                    "Note.\n\"compilerOptions\": { \"baseUrl\": \"gpu\", \"paths\": { \"gpu:*\": "
                    "[\"*\"] } } }",
                "unknown-name");
  checkProblems(
      "import a from '#gpu/a.wgsl?raw';" + files +
          "--- package.json\n{ \"imports\": { \"#gpu/*\": { \"default\": \"./gpu/*\" } } }",
      "unknown-name");
  checkProblems("import a from «'./absent.wgsl?raw'»;", "unresolved-import");
}

TEST_CASE("text is followed through the constructors of base classes") {
  const std::string base =
      "class A { constructor(code) {" + moduleOf("code") + "} }\nclass B extends A {}\n";
  checkProblems(base + "class C extends B { constructor(n) { super(`const a = ${n} + «b»;`); } }",
                "unknown-name");
  checkProblems(base + "new B('const a = «b»;');", "unknown-name");
}

TEST_CASE("the scripts of Vue and Svelte are searched") {
  const std::string script = "<script lang=\"ts\">const n = <number>1;" +
                             moduleOf("`const a = ${n} + «b»;`") + "</script>";
  checkProblems("--- a.vue\n<template><p v-if=\"a < b\" /></template>" + script, "unknown-name");
  checkProblems("--- a.svelte\n" + script + "{#if a}<p>{b}</p>{/if}", "unknown-name");
}

TEST_CASE("the strings of C++ and Python are checked") {
  checkProblems("--- a.cpp\n// R\"(\nchar q = '\"'; auto a = R\"wgsl(fn f(v: vec3f) -> f32 { _ = "
                "%d; return «v»; })wgsl\";",
                "type-mismatch");
  checkProblems("--- a.py\n# '''\na = '''\\\nfn f(v: vec3f) -> f32 { return «v»; }'''",
                "type-mismatch");
  checkProblems(
      "--- a.py\na = f\"\"\"fn f(v: vec3f) -> f32 {{ _ = {sizes[0]}u; return «v»; }}\"\"\"",
      "type-mismatch");
  checkDefinition("--- a.py\na = '''fn «f»(v: vec3f) {} fn g() { ‸f(vec3f()); }'''");
  ProjectFixture fixture(
      "--- a.py\na = '''@compute @workgroup_size(1) fn ‸main() {}'''\nentry = 'main'");
  CHECK_THAT(llvm::toString(rename(fixture.project, fixture.cursor(), "other").takeError()),
             !Catch::Equals(""));
}

} // namespace
} // namespace wgsld::testing
