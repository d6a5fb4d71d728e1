// The commands on shaders that are made of several files.

#include "tests/server/fixtures.h"
#include "tests/server/run_command.h"

#include <nlohmann/json.hpp>

namespace wgsld::testing {
namespace {

using Catch::Contains;
using Texts = std::vector<std::string>;

struct Repository : TemporaryFolder {
  Repository() { write("package.json", "{}"); }

  /// The file and code of each diagnostic that `check` gives for a path.
  Texts check(const std::string &name) const {
    Texts found;
    for (const auto &each :
         nlohmann::json::parse(runCommand({"check", "--format=json", path(name)}).out))
      if (each["severity"] == "error")
        found.push_back(std::filesystem::path(each["file"].get<std::string>()).filename().string() +
                        " " + each["code"].get<std::string>());
    return found;
  }
};

TEST_CASE_METHOD(Repository,
                 "a folder is wrong if a shader that its script takes from elsewhere is") {
  std::string shader = GENERATE("shaders/a.wgsl", "app/ignored/a.wgsl");
  write(".gitignore", "ignored");
  write(shader, "const a = b;");
  write("app/main.js", "import code from '../" + shader + "'; d.createShaderModule({ code });");
  CHECK(check("app") == Texts{"a.wgsl unknown-name"});
  CHECK(check("") == Texts{"a.wgsl unknown-name"});
  write("wgsld.toml", "exclude = ['shaders', 'ignored']");
  CHECK(check("app").empty());
}

TEST_CASE_METHOD(Repository, "reflect and --entry take joined and imported shaders") {
  const std::string entry = "@compute @workgroup_size(N) fn main() { _ = u; }";
  const std::string shared =
      "override N: u32; struct S { a: vec3f } @group(1) @binding(2) var<uniform> u: S;";
  std::string file;
  SECTION("WESL") {
    write("b.wesl", shared);
    file = write("a.wesl", "import super::b::{N, u}; struct S { b: f32 }" + entry);
  }
  SECTION("naga_oil") {
    write("b.wgsl", "#define_import_path b\n" + shared);
    file = write("a.wgsl", "#import b::{N, u}\n" + entry);
  }
  SECTION("a prelude") {
    write("b.wgsl", shared);
    write("wgsld.toml", "prelude.'a.wgsl' = ['b.wgsl']");
    file = write("a.wgsl", entry);
  }
  SECTION("a script") {
    write("main.js",
          "import a from './a.wgsl'; d.createShaderModule({ code: a + '" + shared + "' });");
    file = write("a.wgsl", entry);
  }
  nlohmann::json reflected = nlohmann::json::parse(runCommand({"reflect", file}).out);
  CHECK(reflected["overrides"][0]["key"] == "N");
  CHECK(reflected["bindings"][0]["type"] == "S");
  CHECK(reflected["bindings"][0]["minimumSize"] == 16);
  CHECK(runCommand({"check", file, "--entry", "main", "--constant", "N=4"}).status == 0);
  CHECK_THAT(runCommand({"check", file, "--entry", "main"}).out,
             Contains("error[pipeline-missing]"));
}

TEST_CASE_METHOD(Repository, "reflect does not choose among a file's shaders") {
  write("main.js", "import a from './a.wgsl';\n"
                   "[1, 2].map((k) => d.createShaderModule({ code: a + `const k = ${k};` }));");
  Outcome outcome = runCommand({"reflect", write("a.wgsl", "const c = k;")});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("several different shaders"));
}

TEST_CASE_METHOD(Repository, "a named file is checked with its importers, and no others") {
  write("a.wesl", "const k = 1f;");
  write("b.wesl", "const j = super::a::k;");
  write("c.wesl", "const i: u32 = super::b::j;");
  write("d.wesl", "const h = bad;");
  CHECK(check("a.wesl") == Texts{"c.wesl type-mismatch"});
}

TEST_CASE_METHOD(Repository, "a named file is checked with the users of its prelude") {
  write("wgsld.toml", "prelude.passes = ['a.wgsl']");
  write("a.wgsl", "const k = 1;");
  write("passes/b.wgsl", "const c = j;");
  CHECK(check("a.wgsl") == Texts{"b.wgsl unknown-name"});
}

TEST_CASE_METHOD(Repository, "a named file is checked with its hosts' shaders and pipelines") {
  write("a.wgsl", "override N = 1; @compute @workgroup_size(N) fn main() {}");
  write("names.js", "export const entryPoint = 'main', constants = { M: 1 };");
  write("main.js", "import a from './a.wgsl'; import { entryPoint, constants } from './names.js';\n"
                   "d.createShaderModule({ code: 'const c = bad;' });\n"
                   "d.createShaderModule({ code: a + 'const N = 2;' });\n"
                   "const module = d.createShaderModule({ code: a });\n"
                   "d.createComputePipeline({ compute: { module, entryPoint, constants } });");
  CHECK(check("a.wgsl") == Texts{"main.js redeclaration", "names.js pipeline-key"});
}

TEST_CASE_METHOD(Repository, "what git ignores is checked only if it is named") {
  write(".gitignore", "out/\n");
  write("a.wgsl", "");
  write("out/b.wgsl", "const c = bad;");
  CHECK(check("").empty());
  CHECK(check("out") == Texts{"b.wgsl unknown-name"});
  CHECK(check("out/b.wgsl") == Texts{"b.wgsl unknown-name"});
}

TEST_CASE_METHOD(Repository, "format keeps hard links") {
  std::filesystem::create_hard_link(write("a.wgsl", "const      a=1;"), path("b.wgsl"));
  CHECK(runCommand({"format", path("a.wgsl")}).status == 0);
  CHECK(std::filesystem::equivalent(path("a.wgsl"), path("b.wgsl")));
  CHECK(read("b.wgsl") == "const a = 1;\n");
}

TEST_CASE_METHOD(Repository, "a GitHub annotation holds no control character") {
  write("wgsld.toml", "\"\\u001b[2J\\u009b\" = 1");
  write("a\x1B[1m\a.wgsl", "const a = \x1B;");
  std::string out = runCommand({"check", "--format=github", root()}).out;
  CHECK_THAT(out, Contains("a<U+001B>[1m<U+0007>.wgsl") && Contains("invalid-setting"));
  CHECK(out.find_first_of("\x1B\a\x9B") == std::string::npos);
}

} // namespace
} // namespace wgsld::testing
