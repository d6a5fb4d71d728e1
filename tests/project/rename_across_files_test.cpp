// A rename reaches every branch, importer and pipeline, or is refused with the line in its way.

#include "tests/project/fixture.h"

namespace wgsld::testing {
namespace {

/// The marked spans are what changes.
void checkRename(const std::string &marked, llvm::StringRef name = "renamed") {
  ProjectFixture fixture(marked);
  CHECK(llvm::toString(prepareRename(fixture.project, fixture.cursor()).takeError()) == "");
  llvm::Expected<std::vector<SourceEdit>> edits = rename(fixture.project, fixture.cursor(), name);
  std::string refusal = llvm::toString(edits.takeError());
  CHECK(refusal == "");
  if (!refusal.empty())
    return;
  std::vector<SourceSpan> places;
  for (const SourceEdit &edit : *edits)
    places.push_back(edit.place);
  fixture.checkPlaces(places);
  fixture.editSafely(*edits);
}

void checkRefusal(const std::string &marked, const std::string &reason,
                  llvm::StringRef name = "renamed") {
  ProjectFixture fixture(marked);
  CHECK_THAT(llvm::toString(rename(fixture.project, fixture.cursor(), name).takeError()),
             Catch::Contains(reason));
}

const std::string fog = "--- fog.wgsl\n#define_import_path fog\n";

TEST_CASE("a name is renamed in every branch that declares it, and in its importers") {
  checkRename("--- a.wesl\nimport super::b::«k»; const c = «k» + super::b::«k»;\n--- b.wesl\n"
              "@if(A) const «k» = 1; @elif(B) const «‸k» = 2; @else const «k» = 3;");
  checkRename("--- a.wesl\nconst c = super::b::«‸k»;\n--- b.wesl\n"
              "@if(A && B) const «k» = 1; @if(A && !B) const «k» = 2; @if(!A) const «k» = 3;");
  checkRename(fog +
              "#ifdef A\nfn «f»() {}\n#else\n#ifdef B\nfn «f»() {}\n#else\nfn «f»() {}\n#endif\n"
              "#endif\n--- a.wgsl\n#import fog\n#ifdef C\nfn g() { fog::«‸f»(); }\n#endif");
  checkRename(fog +
              "#ifdef A\nconst «‸k» = 1;\n#else ifdef B\nconst «k» = 2;\n#else\nconst «k» = 3;\n"
              "#endif\n--- a.wgsl\n#import fog::{«k»}\nconst c = «k»;");
}

TEST_CASE("an import that is always there follows a name that is not") {
  checkRename("--- a.wesl\nimport super::b::{«f», g}; fn h() { g(); @if(B) «f»(); }\n"
              "--- b.wesl\n@if(B) fn «‸f»() {} fn g() {}");
  checkRename(fog + "#ifndef A\nconst «‸k» = 1;\n#endif\n"
                    "--- a.wgsl\n#import fog::«k»\n#ifndef A\nconst c = «k»;\n#endif");
}

TEST_CASE("imports under opposite conditions tie their names together") {
  checkRename(
      "--- a.wesl\n@if(A) import super::b::«k»; @else import super::c::«k»; const d = «k»;\n"
      "--- b.wesl\nconst «k» = 1;\n--- c.wesl\nconst «‸k» = 2;\n--- d.wesl\nconst k = 3;");
  checkRename(
      "--- a.wgsl\n#ifdef A\n#import fog::«k»\n#else\nconst «k» = 2;\n#endif\nconst d = «k»;\n" +
      fog + "const «‸k» = 1;");
}

TEST_CASE("members and locals are renamed under every condition") {
  checkRename(
      "--- a.wesl\nfn f(s: super::b::S) { @if(C) _ = s.«m»; }\n--- b.wesl\n"
      "struct S { @if(A) «‸m»: f32, @elif(B) «m»: u32, @else «m»: i32 } struct T { m: f32 }");
  checkRename("--- a.wesl\n@if(A) struct S { «‸m»: f32 } @else struct S { «m»: u32 }\n"
              "--- b.wesl\nimport super::a::S as T; fn f(t: array<T, 2>) { _ = t[0].«m»; }");
  checkRename("--- a.wesl\nstruct S { «‸m»: f32 } struct T { «m»: f32 }\n"
              "@if(A) alias U = S; @else alias U = T;\n"
              "--- b.wesl\nfn f(u: super::a::U) { let v = u; _ = v.«m»; }");
  checkRename(fog + "fn f(\n#ifdef A\n«‸p»: f32,\n#endif\n) {\n#ifndef A\nlet «p» = 1f;\n#endif\n"
                    "_ = «p»; }\nfn g(p: f32) {}");
  checkRename("--- a.wesl\nconst «k» = 1; fn f() { @if(A) let «‸k» = 2; _ = «k»; }");
}

TEST_CASE("a member is renamed where its struct is never named") {
  checkRename("--- a.wesl\nstruct S { «‸m»: f32 }\n"
              "--- b.wesl\nfn make() -> super::a::S { return super::a::S(); }\n"
              "--- c.wesl\nfn f() { @if(A) _ = super::b::make().«m»; }");
  checkRename(
      fog +
      "struct S {\nn: f32,\n#ifdef A\n«‸m»: f32,\n#endif\n}\n"
      "--- b.wgsl\n#define_import_path b\n#import fog::S\n#ifdef B\nvar<private> s: S;\n#endif\n"
      "--- c.wgsl\n#import b\n#ifdef A\n#ifdef B\nfn f() { _ = b::s.«m»; }\n#endif\n#endif");
}

TEST_CASE("an alias is renamed apart from what it stands for") {
  const std::string module = "\n--- b.wesl\nconst k = 1;";
  checkRename("--- a.wesl\nimport super::b::k as «j»; const c = «‸j» + super::b::k;" + module);
  checkRename("--- a.wesl\nimport super::b as «‸m»; @if(A) const c = «m»::k;" + module);
  checkRename("--- a.wesl\nimport super::b::k as «‸k»; const c = «k»;" + module);
  checkRename("--- a.wesl\nimport super::b::«‸k» as k; const c = k;\n--- b.wesl\nconst «k» = 1;");
  checkRename("--- a.wgsl\n#import fog as «m»\nconst c = «‸m»::k;\n" + fog + "const k = 1;");
  checkRename("--- a.wgsl\n#import fog::{k as «‸j»}\nconst c = «j»;\n" + fog + "const k = 1;");
}

TEST_CASE("a new name may not clash in any importer or branch") {
  const std::string module = "\n--- b.wesl\nconst ‸k = 1;\n--- n.wesl\nconst q = 1;";
  checkRefusal("--- a.wesl\nimport super::{b::k,\nn};\nconst c = k + n::q;" + module, "`a.wesl`",
               "n");
  checkRefusal("--- a.wesl\nimport super::b::k;\nimport super::n::q as j; const c = k + j;" +
                   module,
               "`a.wesl`", "j");
  checkRefusal("--- a.wesl\nimport super::b::k;\nfn f() { @if(A && B) let j = 2; _ = k; }" + module,
               "line 2 of `a.wesl`", "j");
  checkRefusal("--- a.wesl\nimport super::b::k;\n@if(C) const c = min(1, 2);" + module,
               "line 2 of `a.wesl`", "min");
  checkRefusal("--- a.wesl\nconst ‸k = 1;\n@if(A) const j = 2;", "line 2", "j");
  checkRefusal("--- a.wesl\nstruct S { @if(A) ‸m: f32,\n@if(B) n: f32, o: f32 }", "line 2", "n");
  checkRefusal("--- a.wgsl\n#import fog::k\n#ifdef A\nconst j = 2;\n#endif\nconst c = k;\n" + fog +
                   "const ‸k = 1;",
               "line 3 of `a.wgsl`", "j");
  checkRename("--- a.wesl\nconst j = super::b::«k»;\n--- b.wesl\nconst «‸k» = 1;", "j");
}

TEST_CASE("a rename reaches all the users of a prelude") {
  const std::string settings = "--- wgsld.toml\nprelude.passes = ['base.wgsl']\n";
  checkRename(settings + "--- base.wgsl\nconst «k» = 1;\n--- other.wgsl\nconst k = 1;\n"
                         "--- passes/a.wgsl\nconst a = «‸k»;\n--- passes/b.wgsl\nconst b = «k»;");
  checkRename(settings + "--- base.wgsl\nconst a = «k»;\n--- passes/a.wgsl\nconst «‸k» = 1;\n"
                         "--- passes/b.wgsl\nconst «k» = 2;");
  checkRefusal(settings + "--- base.wgsl\nconst ‸k = 1;\n--- passes/b.wgsl\n\nfn j() {}",
               "Line 2 of `b.wgsl`", "j");
}

TEST_CASE("a file with two paths is edited once") {
  checkRename("--- real/a.wesl\nconst «‸k» = 1;\n--- real/b.wesl\nconst c = super::a::«k»;\n"
              "--- other -> real\n--- c.wesl\nconst c = package::other::a::«k»;");
  checkRename("--- a.wesl\nconst «‸k» = 1;\n--- b.wesl -> a.wesl\n"
              "--- c.wesl\nconst c = package::a::«k» + package::b::«k»;");
  checkRename("import a from './web/other.wgsl';" + kernel("a", "constants: { «N»: 1 }") +
              "--- gpu/a.wgsl\noverride «‸N»: u32; @compute @workgroup_size(«N») fn f() {}\n"
              "--- web/other.wgsl -> gpu/a.wgsl");
}

TEST_CASE("a hard link that is in use stops a rename") {
  checkRefusal(
      "--- a.wesl\nconst ‸k = 1;\n--- b.wesl == a.wesl\n--- c.wesl\nconst c = super::b::k;",
      "hard link `b.wesl`");
  checkRefusal("import b from './b.wgsl';" + kernel("b", "constants: { N: 1 }") +
                   "--- a.wgsl\noverride ‸N: u32; @compute @workgroup_size(N) fn f() {}\n"
                   "--- b.wgsl == a.wgsl",
               "hard link `b.wgsl`");
}

TEST_CASE("a dependency is never edited") {
  const std::string reason = "of `fog.wgsl`, which belongs to a dependency";
  const std::string user = "--- src/a.wgsl\n#import fog::k\nconst c = ‸k;\n";
  const std::string text = "/fog.wgsl\n#define_import_path fog\nconst k = 1;";
  checkRefusal(user +
                   "--- vendor/fog/.cargo-checksum.json\n{}\n--- vendor/fog/Cargo.toml\n"
                   "--- vendor/fog/src" +
                   text,
               reason);
  checkRefusal(user +
                   "--- Cargo.lock\n[[package]]\nname = 'bevy_fog'\nversion = '2.0.0'\n"
                   "source = 'registry+x'\n--- ../home/.cargo/registry/src/x/bevy_fog-2.0.0/src" +
                   text,
               reason);
  checkRefusal("import fog from './node_modules/fog/fog.wgsl';" +
                   kernel("fog + 'const c = ‸k;'", "") +
                   "--- node_modules/fog/fog.wgsl\nconst k = 1;",
               reason);
  checkRefusal("import fog from './node_modules/fog/fog.wgsl';" +
                   kernel("fog + 'const ‸k = 1;'", "") +
                   "--- node_modules/fog/fog.wgsl\nconst c = k;",
               reason);
  checkRefusal(
      "--- src/a.wgsl\n#ifdef A\n#import fog::k\n#else\nconst ‸k = 1;\n#endif\nconst c = k;\n"
      "--- vendor/fog/.cargo-checksum.json\n{}\n--- vendor/fog/Cargo.toml\n"
      "--- vendor/fog/src" +
          text,
      reason);
}

const std::string importsKernel = "import a from './a.wgsl';\n";
const std::string kernelFile = "--- a.wgsl\n@compute @workgroup_size(1) fn «‸up»() {}\n"
                               "@compute @workgroup_size(1) fn down() {}";
const std::string overrideFile =
    "--- a.wgsl\noverride «‸N» = 1; @compute @workgroup_size(«N») fn f() {}";

TEST_CASE("a name is followed into pipelines through variables, lists and helpers") {
  checkRename(importsKernel + "['«up»', 'down'].map((entryPoint) => {" + kernel("a", "entryPoint") +
              "});\n" + kernelFile);
  checkRename(importsKernel + "function make(name) {" + kernel("a", "entryPoint: name") +
              "} make('down'); make(`«up»`);\n" + kernelFile);
  checkRename(importsKernel + "const key = '«N»';" + kernel("a", "constants: { [key]: 2 }") +
              overrideFile);
  checkRename(importsKernel + "import { base } from './base';" +
              kernel("a", "constants: { ...base }") +
              "--- base.ts\nexport const base = { «N»: 2 };\n" + overrideFile);
  checkRename(importsKernel + "const of = (n) => ({ «N»: n });" + kernel("a", "constants: of(2)") +
              overrideFile);
}

TEST_CASE("a name that a script may give to a pipeline unseen stops a rename") {
  checkRefusal(importsKernel + "for (const entryPoint of ['up', 'down'])" +
                   kernel("a", "entryPoint") + kernelFile,
               "line 2 of `main.ts`");
  checkRefusal(importsKernel + kernel("a", "entryPoint: isUp() ? 'up' : 'down'") + kernelFile,
               "line 2 of `main.ts`");
  checkRefusal(importsKernel + "let name = 'down'; onclick = () => { name = 'up'; };" +
                   kernel("a", "entryPoint: name") + kernelFile,
               "line 2 of `main.ts`");
  checkRefusal(importsKernel + "const constants = {}; constants.N = 2;" + kernel("a", "constants") +
                   overrideFile,
               "line 2 of `main.ts`");
  checkRefusal(importsKernel + kernel("a", "entryPoint: 'u' + 'p'") + kernelFile,
               "line 2 of `main.ts`");
  checkRefusal("--- main.rs\nlet m = include_wgsl!(\"a.wgsl\");\nlet d = D { entry_point: "
               "Some(\"up\") };\n" +
                   kernelFile,
               "line 2 of `main.rs`");
  checkRefusal(
      "--- main.rs\nlet m = include_str!(\"a.wgsl\");\nlet constants = &[(r#\"N\"#, 2.0)];\n" +
          overrideFile,
      "line 2 of `main.rs`");
}

TEST_CASE("a name that another file of the crate may give to a pipeline stops a rename") {
  checkRefusal(
      "--- src/lib.rs\nload(\"a.wgsl\");\n--- src/pass/mod.rs\nD { entry_point: Some(\"up\") }\n" +
          kernelFile,
      "line 1 of `pass/mod.rs`");
}

TEST_CASE("a pipeline whose entry point or constants are never known stops a rename") {
  checkRefusal(importsKernel + "export const make = (way) => {" + kernel("a", "entryPoint: way") +
                   "};\n" + kernelFile,
               "which entry point `compute` on line 2 of `main.ts`");
  checkRefusal(importsKernel + "import constants from './c.json';" + kernel("a", "constants") +
                   overrideFile,
               "which constants `compute` on line 2 of `main.ts`");
}

TEST_CASE("a key that was misspelt already does not stop a rename") {
  ProjectFixture fixture(kernel("`override ‸SIZE: u32; @compute @workgroup_size(SIZE) fn f() {}`",
                                "constants: { SIEZ: 2 }"));
  CHECK(llvm::toString(rename(fixture.project, fixture.cursor(), "LANES").takeError()) == "");
}

TEST_CASE("the start of a name stops a rename if the module goes out of sight") {
  for (const char *name : {"`u${way}`", "'u' + way"})
    checkRefusal(importsKernel + "cache.set(device.createShaderModule({ code: a })); use(" + name +
                     ");\n" + kernelFile,
                 "`u` on line 2 of `main.ts`");
}

TEST_CASE("a key of another object does not stop a rename") {
  checkRename(importsKernel + "const ui = { N: 3 }; const c = { «N»: ui.N }; go(ui.N);" +
              kernel("a", "constants: c") + overrideFile);
}

TEST_CASE("a string or key that has another use stops a rename") {
  checkRefusal(importsKernel + "const name = 'up';\nfetch(`/${name}.json`);" +
                   kernel("a", "entryPoint: name") + kernelFile,
               "line 3 of `main.ts`");
  checkRefusal(importsKernel + "function make(name) {\ntimers[name].start();" +
                   kernel("a", "entryPoint: name") + "} make('up');\n" + kernelFile,
               "line 3 of `main.ts`");
  checkRefusal(importsKernel + "import { name } from './names'; document.title = name;" +
                   kernel("a", "entryPoint: name") + "--- names.ts\nexport const name = 'up';\n" +
                   kernelFile,
               "`name`");
}

TEST_CASE("a rename reaches the strings that Rust joins") {
  checkRename("--- a.rs\nWgsl(concat!(include_str!(\"a.wgsl\"), r#\"const b = «k»;\"#, \"\\nconst "
              "c = «k»;\"))\n"
              "--- a.wgsl\nconst «‸k» = 1;");
}

TEST_CASE("a key that is read by another name or in another file stops a rename") {
  const std::string base = "--- base.ts\nexport const base = { N: 2 };\n" + overrideFile;
  const std::string start = importsKernel + "import { base } from './base';";
  checkRefusal(start + "go(base.N);" + kernel("a", "constants: base") + base,
               "line 2 of `main.ts`");
  checkRefusal(start + kernel("a", "constants: base") +
                   "--- ui.ts\nimport { base } from './base'; go(base.N);\n" + base,
               "line 1 of `ui.ts`");
  checkRefusal(importsKernel + "function make(constants) { go(constants.N);" +
                   kernel("a", "constants") + "} make({ N: 2 });\n" + overrideFile,
               "line 2 of `main.ts`");
  for (const char *use : {"const copy = { ...c }; go(copy.N);", "const key = 'N'; go(c[key]);"})
    checkRefusal(importsKernel + "const c = { N: 2 };" + use + kernel("a", "constants: c") +
                     overrideFile,
                 "line 2 of `main.ts`");
}

TEST_CASE("a name of a fragment that another fragment may use is not renamed") {
  const std::string other =
      "\n--- b.js\nexport const b = /* wgsl */ `fn g(s: S) { let own = f() + s.m; }`;";
  checkRefusal("export const a = /* wgsl */ `fn ‸f() {}`;" + other, "`b.js`");
  checkRefusal("export const a = /* wgsl */ `struct S { ‸m: f32 }`;" + other, "`b.js`");
  checkRename("export const a = /* wgsl */ `fn «‸own»() {} fn h() { «own»(); }`;" + other);
}

TEST_CASE("a name in text that a host may join to the file stops a rename") {
  const std::string file = "--- a.wgsl\nconst ‸k = 1;";
  checkRefusal(importsKernel + kernel("a + pick('const j = k;', 'const j = 2 * k;')", "") + file,
               "line 2 of `main.ts`");
  checkRefusal(importsKernel + "let code = a; while (x) code += 'const j = k;';" +
                   kernel("code", "") + file,
               "line 2 of `main.ts`");
  checkRefusal(importsKernel + kernel("a.replace(/const k = \\d+/, chosen)", "") + file,
               "line 2 of `main.ts`");
  checkRename(importsKernel + "style = 'k = 1;';" + kernel("a", "") +
              "--- a.wgsl\nconst «‸k» = 1;");
  checkRefusal("--- main.rs\njoin(\"const j = k;\", include_str!(\"a.wgsl\"));\n" + file,
               "line 1 of `main.rs`");
}

TEST_CASE("an override that a host sets through an importer stops a rename") {
  checkRefusal("--- main.rs\nlet shader = load(\"a.wgsl\");\nlet constants = [(\"N\", 2.0)];\n"
               "--- a.wgsl\n#import fog::N\n@compute @workgroup_size(N) fn f() {}\n" +
                   fog + "override ‸N = 1;",
               "line 2 of `main.rs`");
  checkRefusal("import a from './a.wesl?static';\n" + kernel("a", "constants: { N: 2 }") +
                   "--- a.wesl\noverride ‸N = 1; @compute @workgroup_size(N) fn f() {}",
               "line 2 of `main.ts`");
}

} // namespace
} // namespace wgsld::testing
