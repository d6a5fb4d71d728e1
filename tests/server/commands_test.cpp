#include "analysis/base/diagnostic_kind.h"
#include "tests/server/fixtures.h"
#include "tests/server/run_command.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

namespace wgsld::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;

TEST_CASE("help and the version go to standard output") {
  CHECK_THAT(runCommand({"--help"}).out, Contains("wgsld check"));
  CHECK(runCommand({"check", "-h"}).out == runCommand({"--help"}).out);
  CHECK_THAT(runCommand({"--version"}).out, Catch::Matches("wgsld [0-9.]+\n"));
}

TEST_CASE("misuse is named, with status 2") {
  auto [line, complaint] = GENERATE(table<std::string, std::string>({
      {"chekc a", "unknown command `chekc`; did you mean `check`?"},
      {"--tcp", "unknown option `--tcp`"},
      {"--stdio a", "unexpected argument `a`"},
      {"check", "needs a file"},
      {"check --fast a", "unknown option `--fast`"},
      {"check a --format", "`--format` needs a value"},
      {"check a --entry --constant N=1", "`--entry` needs a value"},
      {"check --format=xml a", "must be `text`, `json`, `sarif` or `github`, not `xml`"},
      {"check --entry a --entry b a", "more than once"},
      {"check --entry main a b", "a single file"},
      {"check --constant N a", "KEY=VALUE"},
      {"check --constant N=4u a", "not `4u`"},
      {"check -- --help", "cannot read `--help`"},
      {"check --fix -", "not on standard input"},
      {"format", "needs a file"},
      {"reflect a b", "one file"},
      {"explain a b", "one code"},
  }));
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(line, words);
  Outcome outcome = runCommand(words);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, StartsWith("wgsld: ") && Contains(complaint));
}

TEST_CASE_METHOD(TemporaryFolder,
                 "check counts the shaders, and lists those that are not checked fully") {
  write("piece.wgsl", "const a = 1;");
  write("whole.wgsl", "#include \"piece.wgsl\"");
  write("part.wgsl", "const a = {{A}};");
  write("none.js", "device.createShaderModule({ code: load() });");
  Outcome quiet = runCommand({"check", "--format=json", root()});
  CHECK(quiet.out == "[]\n");
  CHECK(quiet.status == 0);
  CHECK_THAT(runCommand({"check", root()}).err,
             Contains("\nShaders: 1 checked fully, 1 partly, 1 not at all."));

  Outcome listed = runCommand({"check", "--format=json", "--coverage", root()});
  CHECK_THAT(listed.out, Contains("\"partly-checked\"") && Contains("\"not-checked\""));
  CHECK(listed.status == 0);
  CHECK_THAT(runCommand({"check", "--format=sarif", root()}).out, Contains("\"checkedPartly\": 1"));
  CHECK(runCommand({"check", "--deny-unchecked", root()}).status == 1);
  CHECK(runCommand({"check", "--deny-unchecked", path("whole.wgsl")}).status == 0);
}

TEST_CASE_METHOD(TemporaryFolder,
                 "`--fix` makes the fixes that have one reading, and reports the rest") {
  const std::string mark = "\xEF\xBB\xBF";
  write("a.wgsl", mark + "float f(float x) {\r\n  float y = lerp(x, 1.0, x > 0.0 ? 0.5 : 1.0)\r\n  "
                         "return y;\r\n}");
  const std::string doubtful = "var a: f32; const b = 1 & 2 | 3; const c = clmap(1, 2, 3);";
  write("b.wgsl", doubtful);
  write("c.js", "device.createShaderModule({ code: `const a = frac(${1.5});` });");
  Outcome outcome = runCommand({"check", "--fix", root()});
  CHECK(read("a.wgsl") == mark + "fn f(x: f32) -> f32 {\r\n  var y: f32 = mix(x, 1.0, select(1.0, "
                                 "0.5, x > 0.0));\r\n  return y;\r\n}");
  CHECK(read("b.wgsl") == doubtful);
  CHECK_THAT(read("c.js"), Contains("fract(${1.5})"));
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err,
             Contains("Fixed 5 errors in " + path("a.wgsl")) && Contains("3 files: 3 errors"));
}

TEST_CASE_METHOD(TemporaryFolder, "`--fix` leaves a `?:` that `select` cannot stand for") {
  std::string text = GENERATE("const N = 0; const a = N > 0 ? 8 / N : 1;",
                              "struct S { a: f32 } fn f(c: bool, s: S) { _ = c ? s : s; }");
  write("a.wgsl", text);
  CHECK(runCommand({"check", "--fix", root()}).status == 1);
  CHECK(read("a.wgsl") == text);
}

TEST_CASE_METHOD(TemporaryFolder, "`--fix` says when a file is too large for it") {
  write("a.wgsl", "const a = frac(1.5);" + std::string(1 << 20, '\n'));
  CHECK_THAT(runCommand({"check", "--fix", root()}).err, Contains("past the limit of 1 MiB"));
  CHECK_THAT(read("a.wgsl"), StartsWith("const a = frac("));
}

TEST_CASE_METHOD(TemporaryFolder, "`--fix` leaves a name that an import would bring in") {
  write("util.wesl", "fn lerp(a: f32, b: f32, t: f32) -> f32 { return a; }");
  write("main.wesl", "fn f() { _ = lerp(1, 2, 3); }");
  write("wesl.toml", "root = '.'");
  CHECK(runCommand({"check", "--fix", root()}).status == 1);
  CHECK_THAT(read("main.wesl"), Contains("lerp"));
}

TEST_CASE_METHOD(TemporaryFolder, "hints wait until there is no error") {
  write("a.wgsl", overrideSizedKernel + "const spare = 1;");
  CHECK_THAT(runCommand({"check", root()}).out, Contains("hint[unused]"));
  write("b.wgsl", overrideSizedArray);
  Outcome outcome = runCommand({"check", root()});
  CHECK_THAT(outcome.out, Contains("error[") && !Contains("hint["));
  CHECK_THAT(outcome.err, Contains("1 hint. `--hints`"));
  CHECK_THAT(runCommand({"check", "--hints", root()}).out, Contains("hint[unused]"));
  CHECK_THAT(runCommand({"check", "--format=json", root()}).out, Contains("\"unused\""));
}

TEST_CASE_METHOD(TemporaryFolder, "a script's shaders are formatted only on request") {
  const std::string script = "let  a = /* wgsl */ `\n  const a=1;\n`;";
  write("a.js", script);
  write("b.wgsl", "");
  runCommand({"format", root()});
  CHECK(read("a.js") == script);
  CHECK(runCommand({"format", "--check", path("a.js")}).status == 1);
  CHECK(runCommand({"format", "--scripts", root()}).status == 0);
  CHECK(read("a.js") == "let  a = /* wgsl */ `\n  const a = 1;\n`;");
}

TEST_CASE_METHOD(TemporaryFolder, "warnings alone pass the check") {
  Outcome outcome = runCommand({"check", write("a.wgsl", "\xEF\xBB\xBF")});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Contains("warning[byte-order-mark]"));
  CHECK_THAT(outcome.err, Catch::StartsWith("Checked 1 file: 0 errors, 1 warning.\n"));
  CHECK(runCommand({"check", "--deny-warnings", root()}).status == 1);
}

TEST_CASE_METHOD(TemporaryFolder, "a file is checked once however often it is named") {
  std::string bad = write("deep/bad.wgsl", overrideSizedArray);
  write("good.wgsl", overrideSizedKernel);
  Outcome outcome = runCommand({"check", root(), bad});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, StartsWith(bad + ":2:32: error[override-array-size]: "));
  CHECK_THAT(outcome.err, Catch::StartsWith("Checked 2 files: 1 error.\n"));
}

TEST_CASE_METHOD(TemporaryFolder, "a missing path is named, and the others are checked") {
  std::string bad = write("bad.wgsl", overrideSizedArray);
  Outcome outcome = runCommand({"check", "--format", "json", path("missing.wgsl"), bad});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.out, StartsWith("[\n") && Contains(R"("line":2,"column":32,)"));
  CHECK_THAT(outcome.err, StartsWith("wgsld: cannot read `" + path("missing.wgsl") + "`: "));
}

TEST_CASE_METHOD(TemporaryFolder, "a folder without shaders does not pass") {
  Outcome outcome = runCommand({"check", root()});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("no .wgsl files"));
}

TEST_CASE_METHOD(TemporaryFolder, "colour is off away from a terminal, unless it is asked for") {
  std::string bad = write("bad.wgsl", overrideSizedArray);
  CHECK_THAT(runCommand({"check", bad}).out, !Contains("\x1B"));
  CHECK_THAT(runCommand({"check", "--color=always", bad}).out, Contains("\x1B"));
}

TEST_CASE_METHOD(TemporaryFolder, "a pipeline is checked with the given constants") {
  std::string file = write("kernel.wgsl", overrideSizedKernel);
  CHECK(runCommand({"check", file, "--entry", "main", "--constant", "SIZE=6.4e1"}).status == 0);
  CHECK(runCommand({"check", file, "--constant=SIZE=0", "--constant", "SIZE=true"}).status == 0);
  CHECK(runCommand({"check", file, "--entry", "main"}).status == 1);
  CHECK(runCommand({"check", file, "--entry", "other", "--constant", "SIZE=1"}).status == 1);
  CHECK_THAT(runCommand({"check", file, "--constant", "SIZE=-1"}).out, Contains("`SIZE`"));
}

TEST_CASE_METHOD(TemporaryFolder, "a module's errors stand in for its pipeline's") {
  std::string bad = write("bad.wgsl", overrideSizedArray);
  CHECK(runCommand({"check", bad, "--entry", "main"}).out == runCommand({"check", bad}).out);
}

TEST_CASE_METHOD(TemporaryFolder, "many files are reported in order") {
  std::string expected;
  for (int number = 100; number < 150; ++number)
    expected +=
        runCommand({"check", write(std::to_string(number) + ".wgsl", overrideSizedArray)}).out +
        "\n";
  CHECK(runCommand({"check", root()}).out + "\n" == expected);
}

TEST_CASE_METHOD(TemporaryFolder, "format rewrites a file, and keeps all else about it") {
  namespace fs = std::filesystem;
  std::string file = write("real/a.wgsl", "\xEF\xBB\xBF"
                                          "const  a=1;\r\n");
  fs::permissions(file, fs::perms::owner_all);
  fs::create_symlink(file, path("link.wgsl"));

  Outcome dryRun = runCommand({"format", "--check", file});
  CHECK(dryRun.status == 1);
  CHECK(dryRun.out == file + "\n");
  CHECK(runCommand({"format", path("link.wgsl")}).err == "Changed 1 of 1 file.\n");
  CHECK(read("real/a.wgsl") == "\xEF\xBB\xBF"
                               "const a = 1;\r\n");
  CHECK(fs::status(file).permissions() == fs::perms::owner_all);
  CHECK(fs::is_symlink(path("link.wgsl")));
  CHECK(runCommand({"format", "--check", root()}).status == 0);
}

TEST_CASE_METHOD(TemporaryFolder, "format leaves alone what it cannot read or may not write") {
  write("latin.wgsl", "const  a=1; // caf\xE9");
  std::filesystem::permissions(write("locked.wgsl", "const  a=1;"),
                               std::filesystem::perms::owner_read);
  Outcome outcome = runCommand({"format", root()});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("must be UTF-8") && Contains("cannot write"));
  CHECK(read("latin.wgsl") == "const  a=1; // caf\xE9");
  CHECK(read("locked.wgsl") == "const  a=1;");
}

const std::string reflected = "@id(7) override SIZE: u32; override gain = 0.1 /* */ * 1;\n"
                              "struct S { a: f32, b: array<vec3f> }\n"
                              "@group(1) @binding(2) var<storage> s: S;\n"
                              "@compute @workgroup_size(SIZE, 2) fn blur_x() { _ = s.a * gain; }";

TEST_CASE_METHOD(TemporaryFolder, "reflect gives what a host must know") {
  CHECK(nlohmann::json::parse(runCommand({"reflect", write("a.wgsl", reflected)}).out) == R"({
    "entryPoints": [{"name": "blur_x", "stage": "compute", "workgroupSize": [null, 2, 1],
                     "workgroupBytes": 0, "overrides": ["SIZE", "gain"], "bindings": ["s"]}],
    "overrides": [{"name": "SIZE", "key": "7", "id": 7, "type": "u32", "default": null,
                   "initializer": null, "requiredBy": ["blur_x"]},
                  {"name": "gain", "key": "gain", "id": null, "type": "f32", "default": 0.1,
                   "initializer": "0.1 /* */ * 1", "requiredBy": []}],
    "bindings": [{"name": "s", "group": 1, "binding": 2, "addressSpace": "storage",
                  "access": "read", "type": "S", "minimumSize": 32}],
    "structs": [{"name": "S", "size": 32, "alignment": 16, "members": [
      {"name": "a", "type": "f32", "offset": 0, "size": 4, "alignment": 4, "stride": null},
      {"name": "b", "type": "array<vec3<f32>>", "offset": 16, "size": 16, "alignment": 16,
       "stride": 16}]}]})"_json);
  CHECK(runCommand({"reflect", write("b.wgsl", overrideSizedArray)}).status == 1);
}

TEST_CASE_METHOD(TemporaryFolder, "reflect and --entry say when a file is no whole module") {
  std::string path = write("a.wesl", "@compute @workgroup_size(constants::N) fn f() {}");
  for (const auto &result :
       {runCommand({"reflect", path}), runCommand({"check", "--entry", "f", path})}) {
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Contains("no whole module while `constants::N` on line 1 is unknown"));
  }
}

TEST_CASE_METHOD(TemporaryFolder, "reflect and --entry take an unset flag as false") {
  std::string path = write("a.wesl", "@if(!A) @compute @workgroup_size(1) fn f() {}");
  CHECK_THAT(runCommand({"reflect", path}).out, Contains(R"("f")"));
  CHECK(runCommand({"check", "--entry", "f", path}).status == 0);
}

TEST_CASE_METHOD(TemporaryFolder, "reflect writes a TypeScript type for each dictionary") {
  CHECK_THAT(runCommand({"reflect", "--typescript", write("a.wgsl", reflected)}).out,
             Contains("overrideIds = {\n  SIZE: 7,\n} as const;") &&
                 Contains("export type BlurXConstants = {") && Contains("\n  7: number;") &&
                 Contains("0.1 /* * / * 1 */\n  gain?: number;"));
}

TEST_CASE_METHOD(TemporaryFolder, "reflect writes padded Rust structs, and typed constants") {
  std::string path = write("a.wgsl", "struct u8 { in: vec3f, m: mat2x3f, rest: array<vec3u> }"
                                     "@id(7) override ON: bool; override gain = 1.0;"
                                     "@compute @workgroup_size(1) fn blur_x() { _ = ON; }");
  CHECK_THAT(runCommand({"reflect", "--rust", path}).out,
             Contains("pub struct u82 {") &&
                 Contains("pub r#in: [f32; 3],\n    pub _pad0: [u8; 4],") &&
                 Contains("pub m: [[f32; 4]; 2],") && Contains("offset_of!(u82, m) == 16") &&
                 Contains("ARRAY_OFFSET: u64 = 48;") && Contains("ARRAY_STRIDE: u64 = 16;") &&
                 Contains("BlurXConstants {\n    pub ON: bool,\n    pub gain: Option<f32>,\n}") &&
                 Contains(R"(("7", self.ON as u8 as f64))"));
  CHECK(runCommand({"reflect", "--rust", "--typescript", path}).status == 2);
}

TEST_CASE("every listed code is explained") {
  std::string list = runCommand({"explain"}).out;
  CHECK(llvm::StringRef(list).count('\n') == allDiagnosticKinds().size());
  for (llvm::StringRef code : llvm::split(llvm::StringRef(list).trim(), '\n'))
    CHECK_THAT(runCommand({"explain", code}).out, StartsWith(code.str() + "\n\n"));
  CHECK_THAT(runCommand({"explain", "override-array-size"}).out,
             Contains("\nWrong:\n\n    ") && Contains("\nFixed:\n\n    "));
}

TEST_CASE("an unknown code gets the nearest spelling") {
  Outcome outcome = runCommand({"explain", "overide-array-size"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("did you mean `override-array-size`?"));
  CHECK_THAT(runCommand({"explain", "42"}).err, Contains("lists all codes"));
}

TEST_CASE("docs/diagnostics.md is current") {
  INFO("regenerate it: ./dev run explain --markdown > docs/diagnostics.md");
  auto committed = llvm::MemoryBuffer::getFile(WGSLD_SOURCE_DIR "/docs/diagnostics.md");
  REQUIRE(committed);
  bool isCurrent = (*committed)->getBuffer() == runCommand({"explain", "--markdown"}).out;
  CHECK(isCurrent);
}

TEST_CASE_METHOD(TemporaryFolder, "check covers hosts, and a named fragment finds its own") {
  write("package.json", "{}");
  write("vendor.js", "// caf\xE9");
  std::string fragment = write("shaders/a.wgsl", "const a = b;");
  write("src/main.ts", "\xEF\xBB\xBFimport a from '../shaders/a.wgsl';\r\n"
                       "device.createShaderModule({ code: a + 'const b = c;' });");
  Outcome outcome = runCommand({"check", root()});
  CHECK(runCommand({"check", fragment}).out == outcome.out);
  CHECK_THAT(outcome.out, StartsWith(path("src/main.ts:2:50: error[unknown-name]")));
  CHECK_THAT(outcome.err, Catch::StartsWith("Checked 2 files: 1 error.\n"));
  CHECK_THAT(runCommand({"check", write("b.js", "/* wgsl */ `// caf\xE9`")}).out,
             Contains("must be UTF-8"));
}

} // namespace
} // namespace wgsld::testing
