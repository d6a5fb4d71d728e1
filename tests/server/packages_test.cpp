// What a shader file's place on disk decides: its target, its packages and what it is joined to.

#include "tests/server/conversation.h"
#include "tests/server/run_command.h"

namespace wgsld::testing {
namespace {

using Catch::Contains;

struct ProjectFolder : TemporaryFolder {
  std::string problems() const { return runCommand({"check", path("app")}).out; }
};

TEST_CASE_METHOD(ProjectFolder, "a dependency on wgpu, or a setting, chooses the target") {
  write("app/src/a.wgsl", "#ifndef A\nconst a = 1lu;\n#endif");
  write("app/Cargo.toml", "[dependencies]\nserde = '1'");
  CHECK_THAT(problems(), Contains("error["));
  write("app/Cargo.toml", "[target.'cfg(unix)'.dependencies]\ngpu = { package = 'wgpu' }");
  CHECK(problems().empty());
  write("app/wgsld.toml", "target = 'browser'");
  CHECK_THAT(problems(), Contains("error["));
  write("app/wgsld.toml", "[flags]\nA = true\n");
  write("app/src/a.wgsl", "#ifdef A\nconst a = bad;\n#endif");
  CHECK_THAT(problems(), Contains("`bad`"));
}

TEST_CASE_METHOD(ProjectFolder, "a setting, Cargo.lock or Cargo.toml gives the version of naga") {
  write("app/src/a.wgsl", "enable subgroups;");
  for (auto [dependency, naga] : {std::pair("wgpu = '27.0'", "naga 27 "),
                                  {"naga = '25'\nwgpu = { version = '^26' }", "naga 26 "},
                                  {"bevy = '0.18.1'", "naga 27 "},
                                  {"wgpu = '0.19'", "naga 24 "},
                                  {"wgpu = '99'", "naga 30 "},
                                  {"wgpu = '>=25'", "naga 30 "}}) {
    write("app/Cargo.toml", std::string("[dependencies]\n") + dependency);
    CHECK_THAT(problems(), Contains(naga));
  }

  write("app/Cargo.lock", "[[package]]\nname = 'wgpu'\nversion = '25.0.2'\n[[package]]\nname = "
                          "'wgpu'\nversion = '28.0.0'");
  CHECK_THAT(problems(), Contains("naga 28 "));
  write("app/Cargo.toml", "[dependencies]\nwgpu = '25'");
  CHECK_THAT(problems(), Contains("naga 25 "));
  write("app/wgsld.toml", "nagaVersion = 29");
  CHECK_THAT(problems(), Contains("naga 29 "));
}

TEST_CASE_METHOD(ProjectFolder, "what only naga 24 rejects is an error once that is locked") {
  write("app/src/a.wgsl", "fn f() -> f32 { return 1; }");
  write("app/Cargo.toml", "[dependencies]\nbevy = '0.16'");
  CHECK_THAT(problems(), !Contains("error["));
  write("app/Cargo.lock", "[[package]]\nname = 'naga'\nversion = '24.0.0'");
  CHECK_THAT(problems(), Contains("error[naga-unsupported]"));
}

TEST_CASE_METHOD(ProjectFolder, "`portable` makes errors of what only a browser rejects") {
  write("app/src/a.wgsl", "const a = 1 | 2 & 3;");
  write("app/wgsld.toml", "target = 'wgpu'");
  CHECK_THAT(problems(), !Contains("error["));
  write("app/wgsld.toml", "target = 'wgpu'\nportable = true");
  CHECK_THAT(problems(), Contains("error[ambiguous-precedence]: in a browser"));
}

TEST_CASE_METHOD(ProjectFolder, "packages are found through Cargo.lock") {
  write("app/Cargo.toml", "[package]\nname = 'game'\n[dependencies]\nbevy = '1'");
  write("app/Cargo.lock",
        "[[package]]\nname = 'bevy_pbr'\nversion = '1.2.3'\nsource = 'registry+x'\n"
        "[[package]]\nname = 'sky-box'\nversion = '1.0.0'\nsource = "
        "'git+x#0123456789'\ndependencies = ['bevy']");
  write("app/assets/shaders/a.wesl", "const a = bevy_pbr::render::maths::PI + sky_box::sun::SIZE;");
  write("app/assets/shaders/b.wgsl", "#import bevy_pbr::old::E\nconst a = E;");
  std::string crate = "cargo/registry/src/index/bevy_pbr-1.2.3/";
  write(crate + "Cargo.toml", "[package]\nname = 'bevy_pbr'");
  write(crate + "src/render/maths.wesl", "const PI = 3;");
  write(crate + "src/any.wgsl", "#define_import_path bevy_pbr::old\nconst E = 3;");
  write("cargo/git/checkouts/sky-1/0123456/Cargo.toml", "[package]\nname = 'sky-box'");
  write("cargo/git/checkouts/sky-1/0123456/src/sun.wesl", "const SIZE = 1;");
  setenv("CARGO_HOME", path("nowhere").c_str(), 1);
  CHECK_THAT(problems(), Contains("cannot find the module `bevy_pbr`"));
  setenv("CARGO_HOME", path("cargo").c_str(), 1);
  CHECK(problems().empty());
}

TEST_CASE_METHOD(ProjectFolder, "wesl.toml gives the root and the dependencies") {
  write("app/wesl.toml",
        "[package]\nroot = './gpu'\n[dependencies]\nnoise = { path = '../other' }");
  write("app/gpu/deep/a.wgsl", "import package::b::x; const a = x + noise::perlin::y;");
  write("app/gpu/b.wesl", "const x = 1;");
  write("other/wesl.toml", "");
  write("other/shaders/perlin.wesl", "const y = 1;");
  CHECK(problems().empty());
}

TEST_CASE_METHOD(ProjectFolder, "references that are too much work to finish come with a warning") {
  std::string text = "@if(A) const a = 1;\n";
  for (int count = 0; count < 12'000; ++count)
    text += "@elif(B) const a = 1;\n";
  Conversation conversation(modernClient);
  conversation.send(
      request(1, "textDocument/references",
              inDocument("file://" + write("app/a.wesl", text), {{"position", position(0, 13)}})));
  Json messages = conversation.takeMessages();
  REQUIRE(messages.size() == 2);
  CHECK(messages[0]["params"]["message"] ==
        "wgsld: some references are missing. `a.wesl` has too many uses of `a`, under too many "
        "flags, to be searched to its end.");
  CHECK(!messages[1]["result"].empty());
}

TEST_CASE_METHOD(ProjectFolder, "settings join files") {
  write("app/common.wgsl", "const a = b;");
  write("app/passes/one.wgsl", "const b = 1; const c = a;");
  CHECK_THAT(problems(), Contains("make it a `prelude`"));
  write("app/wgsld.toml", GENERATE("[prelude]\npasses = ['./common.wgsl']",
                                   "modules.main = ['passes/one.wgsl', 'common.wgsl']"));
  CHECK(problems().empty());
  CHECK(runCommand({"check", path("app/common.wgsl")}).out.empty());
}

TEST_CASE_METHOD(ProjectFolder, "a file that needs one in another encoding is told so") {
  auto [needed, user, text] = GENERATE(table<std::string, std::string, std::string>({
      {"u.wesl", "a.wesl", "import package::u::K; const b = K;"},
      {"u.wgsl", "a.wgsl", "#import u::K\nconst b = K;"},
      {"u.wgsl", "joined.wgsl", "const b = K;"},
  }));
  write("app/wgsld.toml", "prelude.'joined.wgsl' = ['u.wgsl']");
  write("app/" + needed, "#define_import_path u\nconst K = 1; // caf\xE9");
  CHECK_THAT(runCommand({"check", write("app/" + user, text)}).out,
             Contains("help: in `" + needed + "`, byte 0xE9 is Latin-1"));
}

TEST_CASE_METHOD(ProjectFolder, "a joined file that is missing is named") {
  write("main.wgsl", "const a = 1;");
  write("wgsld.toml",
        GENERATE("prelude.'*.wgsl' = ['comon.wgsl']", "modules.all = ['comon.wgsl', 'main.wgsl']"));
  CHECK_THAT(runCommand({"check", path("main.wgsl")}).out,
             Contains("join `comon.wgsl` to this file, but it cannot be read"));
}

TEST_CASE_METHOD(ProjectFolder,
                 "a neighbour's name leads there, and to a fix that writes the setting") {
  write("common.wgsl", "const a = 1;");
  std::string file = "file://" + write("pass[1].wgsl", "const b = a + a;");
  Json client = modernClient;
  client["workspace"]["workspaceEdit"]["resourceOperations"] = {"create"};
  Conversation conversation(client, {{"rootUri", "file://" + root()}});
  CHECK(conversation.result("textDocument/definition", inDocument(file, at(0, 14)))["uri"] ==
        "file://" + path("common.wgsl"));

  Json changes = conversation.result(
      "textDocument/codeAction",
      inDocument(file, {{"range", range(0, 10, 10)},
                        {"context", Json::object()}}))[0]["edit"]["documentChanges"];

  CHECK(changes[0] == Json{{"kind", "create"}, {"uri", "file://" + path("wgsld.toml")}});
  write("wgsld.toml", changes[1]["edits"][0]["newText"]);
  CHECK(conversation.diagnostics(file).empty());
}

TEST_CASE_METHOD(ProjectFolder, "modules may come, change and go without a word from the client") {
  std::string file = "file://" + path("a.wesl");
  write("b.wesl", "const x = 1;");
  Conversation conversation(modernClient, {{"rootUri", "file://" + root()}});
  conversation.send(didOpen(file, "const a: u32 = package::b::x;"));
  CHECK(conversation.diagnostics(file).empty());
  write("b.wesl", "const x = 1f;");
  CHECK(conversation.diagnostics(file).at(0)["code"] == "type-mismatch");
  std::filesystem::rename(path("b.wesl"), path("c.wesl"));
  CHECK(conversation.diagnostics(file).at(0)["code"] == "unresolved-import");

  conversation.send(didOpen("file://" + path("b.wesl"), "const x = 1;"));
  CHECK(conversation.diagnostics(file).empty());
}

} // namespace
} // namespace wgsld::testing
