#include "analysis/imports/formatting.h"
#include "tests/project/fixture.h"

namespace wgsld::testing {
namespace {

const std::string library =
    "\n--- lib/light.wesl\nimport super::util::half;\n"
    "struct Light { power: f32 }\n// Dims.\nfn dim(l: Light) -> f32 { return half(l.power); }"
    "\n--- lib/util.wgsl\nfn half(x: f32) -> f32 { return saturate(x) / 2; }";

std::string wesl(const std::string &text) { return "--- main.wesl\n" + text + library; }

std::string nagaOil(const std::string &text) {
  return "--- main.wgsl\n" + text +
         "\n--- deep/any.wgsl\n#define_import_path my::light\r\n"
         "struct Light { power: f32 }\nfn dim(l: Light) -> f32 { return l.power; }";
}

TEST_CASE("every form of WESL import brings its names, with their types") {
  for (const char *start :
       {"import lib::light::{Light, dim}; const l = Light(); fn f() -> u32 { return «dim(l)»; }",
        "import lib::{light::Light as L, light}; fn f() -> u32 { return «light::dim(L())»; }",
        "fn f(dim: package::other::A) -> u32 { return «lib::light::dim(dim)»; }\n--- "
        "other.wesl\nalias A = lib::light::Light;"}) {
    ProjectFixture fixture(wesl(start));
    REQUIRE(fixture.problems().size() == 1);
    CHECK_THAT(fixture.problems()[0].message, Catch::Contains("but this is `f32`"));
  }
}

TEST_CASE("every form of naga_oil import brings its names") {
  const std::string use = "\nfn f() -> u32 { return «dim(Light())»; }";
  for (const char *imports :
       {"#import my::light::{Light, dim}", "#import my::{\n light::Light,\n light::dim\n};",
        "#import my::light Light, dim", "#import my::light::Light, my::light::dim // both",
        "#import \"deep/any.wgsl\"::{Light, dim}"})
    checkProblems(nagaOil(imports + use), "type-mismatch");
  checkProblems(nagaOil("#import my::light as l\nvirtual fn f() -> f32 { return "
                        "l::dim(my::light::Light(«true»)); }"),
                "type-mismatch");
}

TEST_CASE("modules keep their own names") {
  checkProblems(
      wesl("fn half() {} fn saturate() -> f32 { return lib::light::dim(lib::light::Light()); }"));
  checkProblems(
      wesl("import lib::light::Light; fn f() { let Light = 1; _ = lib::light::Light(); }"));
  checkProblems(wesl("import lib::light::dim; fn f() { _ = «half»(1); }"), "unknown-name");
}

TEST_CASE("a failed import is one diagnostic, and its names are unknown") {
  checkProblems(wesl("import «absent»::{a, b::c}; fn f() { a(c + absent::d); }"),
                "unresolved-import");
  checkProblems(wesl("import lib::light::«dmi»; fn f() { dmi(); dmi(); }"), "unresolved-import");
  checkProblems(wesl("import lib::light::stale;"));
  checkProblems(wesl("import lib::light«::»\nfn f() {}"), "syntax");
  checkProblems(nagaOil("«#ifdef A»\n"), "syntax");
  checkAction("Change to `light`", wesl("import lib::‸ligth::Light; const a = Light();"),
              "lib::light::Light");
}

TEST_CASE("imports may form a cycle, but declarations may not") {
  checkProblems(
      "--- a.wesl\nconst x = super::b::y; const z = 1;\n--- b.wesl\nconst y = super::a::z;");
  CHECK(ProjectFixture("--- a.wesl\nconst x = super::b::y;\n--- b.wesl\nconst y = super::a::x;")
            .problems()
            .at(0)
            .kind == DiagnosticKind::Cycle);
}

TEST_CASE("flags choose the code") {
  const std::string flags = "A = false\nB = true\nN = 4";
  checkProblems(
      wesl("@if(A) const a = bad; @elif(B && !(A || false)) const a = «bad»; @else const a = bad;"),
      "unknown-name", flags);
  checkProblems(wesl("struct S { @if(A) a: array<f32, 2>, @if(B) b: f32 }\n"
                     "fn f(@if(A) s: f32, @else s: S) { @if(A) if bad {} else {} @else { let b = "
                     "s.b; } _ = b + s.«a»; }"),
                "unknown-member", flags);
  checkProblems(wesl("const_assert «constants::N == 5»;"), "const-assertion", flags);
  checkProblems(nagaOil("#if N > 4\nfn f( {\n#else ifndef A\nconst_assert «#{N}u == #N + "
                        "1»;\n#else\nbad\n#endif"),
                "const-assertion", flags);
  checkProblems(nagaOil("#define OWN\n#ifdef OWN\nconst a = «bad»;\n#endif"), "unknown-name");
}

TEST_CASE("with flags unset, only what is wrong whatever they are is reported") {
  checkProblems(wesl("@if(A) const a = 1; const b = a + «bad»;"), "unknown-name");
  checkProblems(
      wesl("struct S { a: f32, @if(A) b: f32 } fn f(s: S) { _ = s.b + s.«c»; _ = S(1, 2); }"),
      "unknown-member");
  checkProblems(wesl("@if(A) alias T = f32; @else alias T = u32;\n"
                     "fn f(t: T) { let u = t; let a: f32 = u; let b: f32 = «1u»; }"),
                "type-mismatch");
  checkProblems(wesl("@if(!A) const a: u32 = «1f»;"), "type-mismatch");
  checkProblems(wesl("fn f() -> f32 { @if(A) return 1; @if(B) return 2; }"));
  checkProblems(wesl("@if(!A) const a = 1; @if(!B) const a = 2;"));
  checkProblems(wesl("@if(A) import lib::light; fn f() { _ = light::Light(); }"));
  checkProblems(nagaOil("struct S { a: array<vec2f, #{N}u> } @group(#{G}) @binding(0) var<storage> "
                        "s: S;\nfn f() { _ = s.a[9].«z»; }"),
                "invalid-swizzle");
}

TEST_CASE("an unset flag hides no error that is there whatever its value") {
  checkProblems(wesl("@if(A) import lib::light;\nconst a = «1h»;"), "extension-not-enabled");
}

TEST_CASE("the slashes in a quoted import start no comment") {
  checkProblems(nagaOil("#import «\"embedded://p/l.wgsl\"»::{f, g}\nfn h() { f(); g(); }"),
                "unresolved-import");
}

TEST_CASE("inactive code is marked once") {
  ProjectFixture fixture(
      nagaOil("#ifdef A\n  «const a = 1;\n#ifdef B\n#endif»\n#else\nconst a = 2;\n#endif"));
  std::vector<SourceSpan> places;
  for (const SourceDiagnostic &hint : diagnostics(fixture.project, fixture.file("main.wgsl")))
    if (hint.kind == DiagnosticKind::InactiveCode)
      places.push_back(hint.place);
  fixture.checkPlaces(places);
}

TEST_CASE("definition crosses files, and works in inactive code") {
  checkDefinition("--- a.wesl\nimport super::b::‸x;\n--- b.wesl\nconst «x» = 1;");
  checkDefinition("--- a.wesl\nimport super::b::x as y; const z = y‸;\n--- b.wesl\nconst «x» = 1;");
  checkDefinition("--- a.wesl\nconst z = super::‸b::x;\n--- b.wesl\n«»const x = 1;");
  checkDefinition("--- a.wesl\n@if(A && !B) fn f(s: super::b::S) { _ = s.‸m; }\n--- b.wesl\nstruct "
                  "S { @if(A) «m»: f32, @else m: u32 }");
  checkDefinition("--- a.wesl\n@if(A) const «x» = 1; const y = ‸x;");
}

TEST_CASE("references and rename reach importers and inactive code") {
  checkOccurrences("--- a.wesl\nimport super::b::«x» as y; const z = y; const x = 1;\n"
                   "--- b.wesl\nconst «‸x» = 1;\n--- c.wesl\n@if(A) const z = super::b::«x»;\n");
  checkOccurrences("--- a.wesl\nfn f() { @if(A) let «a» = 1; @elif(B) let «a» = 2; @else let «‸a» "
                   "= 3; _ = «a»; } fn g(a: f32) {}");
  checkOccurrences("--- a.wgsl\n#import b::S\nfn f(s: S) { _ = s.«‸m»; }\n--- "
                   "b.wgsl\n#define_import_path b\nstruct S { «m»: f32 }");
}

TEST_CASE("no mark of the linker is shown") {
  ProjectFixture fixture(wesl("fn f() { let a = lib::light::‸dim(lib::light::Light()); }"));
  Hover found = hover(fixture.project, fixture.cursor()).value();
  CHECK(found.declaration == "fn dim(l: Light) -> f32");
  CHECK(found.comment == "Dims.");
  SourceOffset inCall = fixture.cursor();
  inCall.offset += 4;
  CallForm form = signatureHelp(fixture.project, inCall).value().forms.at(0);
  CHECK(mark(form.label, form.parameters) == "dim(«l: Light») -> f32");
}

TEST_CASE("paths are completed, and a missing name can be imported") {
  checkLabels(wesl("import ‸"), "package super lib $");
  checkLabels(wesl("import lib::{util::half, ‸};"), "light util $");
  checkLabels(wesl("import lib::light; fn f() { _ = light::d‸ }"), "Light dim $");
  checkLabels(nagaOil("#import my::light::{\n  dim,\n  ‸\n}"), "Light dim $");
  checkLabels(wesl("import lib::light::dim; fn f() { _ = di‸ }"), "dim");
  checkAction("Import `lib::light::Light`", wesl("const a = ‸Light();"),
              "import lib::light::Light;\nconst");
  checkAction("Import",
              nagaOil("#define_import_path a\n#import my::light::dim\nconst a = ‸Light();"),
              "a\n#import my::light::Light\n#import");
}

TEST_CASE("an edit relinks only the files that read it") {
  ProjectFixture fixture(wesl("const a = lib::util::half;\n--- other.wesl\nconst b = 1;"));
  imports::LinkedShader *other = fixture.project.linkOf(fixture.file("other.wesl"));
  size_t checks = other->analysis().work().checks;
  CHECK(fixture.problems().at(0).kind == DiagnosticKind::MisusedName);
  fixture.edit(SourceEdit{{fixture.file("lib/util.wgsl"), {3, 7}}, "third"});
  CHECK(fixture.problems().back().kind == DiagnosticKind::UnresolvedImport);
  CHECK(fixture.project.linkOf(fixture.file("other.wesl")) == other);
  CHECK(other->analysis().work().checks == checks);
}

void checkFormat(imports::Dialect dialect, const std::string &text, const std::string &expected) {
  auto editsOf = [&](const std::string &input) {
    return imports::formatDialect({{}, "", Language::Wgsl, input}, dialect, {});
  };
  CHECK(applyEdits(text, editsOf(text)) == expected);
  CHECK(editsOf(expected).empty());
}

TEST_CASE("the formatter keeps imports, directives and commas") {
  checkFormat(imports::Dialect::Wesl, "import a::{b,\n     c};\n@if(A||B)\nconst  x=a::b;",
              "import a::{b,\n     c};\n@if(A||B)\nconst x = a::b;\n");
  checkFormat(imports::Dialect::NagaOil,
              "struct S {\na:u32,\n#ifdef A\nb:array<u32,#{N}>\n#endif\n}\n",
              "struct S {\n  a: u32,\n#ifdef A\n  b: array<u32, #{N}>\n#endif\n}\n");
}

TEST_CASE("a rename that is too much work to finish is refused") {
  std::string text = "--- main.wesl\n@if(A) const ‸a = 1;\n";
  for (int count = 0; count < 12'000; ++count)
    text += "@elif(B) const a = 1;\n";
  ProjectFixture fixture(text);
  auto edits = rename(fixture.project, fixture.cursor(), "b");
  REQUIRE(!edits);
  CHECK_THAT(llvm::toString(edits.takeError()), Catch::Contains("too many uses of `a`"));
}

} // namespace
} // namespace wgsld::testing
