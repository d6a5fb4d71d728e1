// Each released setting keeps its name and its effect, from wgsld.toml and from an editor.

#include "tests/compatibility/effects.h"

#include <algorithm>

namespace wgsld::compatibility {
namespace {

/// The contents of configured/wgsld.toml.
const Json releasedSettings = R"({
  "exclude": ["generated"], "target": "wgpu", "codeLens": false,
  "advice.unused": false, "advice.unused-override": false, "advice.shadowing": false,
  "advice.failing-default": false,
  "inlayHints.types": false, "inlayHints.parameters": false, "inlayHints.values": false,
  "inlayHints.layout": false,
  "format.lineWidth": 40, "format.indentWidth": 8, "format.useTabs": true,
  "flags.FAST": true, "flags.LIGHTS": 4,
  "prelude.effects": ["common.wgsl"],
  "modules.particles": ["particles/types.wgsl", "particles/simulate.wgsl"]
})"_json;

const Json onlyPullsDiagnostics = R"({"textDocument": {"diagnostic": {}}})"_json;
const Json answersConfiguration =
    R"({"textDocument": {"diagnostic": {}}, "workspace": {"configuration": true}})"_json;

Keys keysOf(const Json &settings) {
  Keys keys;
  for (const auto &[key, value] : settings.items())
    keys.insert(key);
  return keys;
}

/// Editors send `a.b` as the member `b` of the object `a`.
Json nested(const Json &settings) {
  Json tables = Json::object();
  for (const auto &[key, value] : settings.items()) {
    std::string pointer = "/" + key;
    std::ranges::replace(pointer, '.', '/');
    tables[Json::json_pointer(pointer)] = value;
  }
  return tables;
}

struct Configured : Project {
  Configured() : Project("configured") {}
};

struct Unconfigured : Configured {
  Unconfigured() { std::filesystem::remove("wgsld.toml"); }
};

TEST_CASE_METHOD(Unconfigured, "the defaults stay") {
  Client client;
  client.initialize(onlyPullsDiagnostics);
  CHECK(keysInEffect(client) == Keys());
}

TEST_CASE_METHOD(Configured, "every key of the stored wgsld.toml takes effect in an editor") {
  Client client;
  client.initialize(onlyPullsDiagnostics);
  CHECK(keysInEffect(client) == keysOf(releasedSettings));
  CHECK(!client.hasReceived("window/showMessage"));
}

TEST_CASE_METHOD(Configured, "the stored wgsld.toml takes effect on the command line") {
  // One assertion fails only under the flag's value. Each other file is mended by a setting, but
  // the stored settings cannot switch off advice that is newer than they are.
  CHECK_THAT(diagnosticsOf({"."}), Holds(R"([{"code": "struct-padding", "severity": "info"},
                                             {"file": "./number.wesl", "severity": "error"}])"));
  CHECK(run({"check", "generated/output.wgsl"}).status == 1);
  CHECK(run({"format", "layout.wgsl"}).status == 0);
  CHECK_THAT(readFile("layout.wgsl"), Catch::Contains("\n\tlet nearly =") &&
                                          !Catch::Contains("nearly = max(10000000, 2000000)"));
}

TEST_CASE_METHOD(Unconfigured, "each key alone has its own effect and no other") {
  for (const auto &[key, value] : releasedSettings.items()) {
    writeFile("wgsld.toml", key + " = " + value.dump() + "\n");
    Client client;
    client.initialize(onlyPullsDiagnostics);
    CHECK(keysInEffect(client) == Keys{key});
  }
}

TEST_CASE_METHOD(Unconfigured, "every key takes effect from an editor's settings") {
  Json section = nested(releasedSettings);
  // VS Code keeps these in the same section.
  section.update(R"({"path": "", "trace": {"server": "messages"}})"_json);
  Client client;

  SECTION("as initializationOptions") { client.initialize(onlyPullsDiagnostics, section); }
  SECTION("as initializationOptions, under the section's name") {
    client.initialize(onlyPullsDiagnostics, {{"wgsld", section}});
  }
  SECTION("in a notification") {
    client.initialize(onlyPullsDiagnostics);
    client.notify("workspace/didChangeConfiguration", {{"settings", {{"wgsld", section}}}});
  }
  SECTION("in the answer to the server's request") {
    client.initialize(answersConfiguration);
    CHECK_THAT(client.await("workspace/configuration"),
               Holds(R"({"items": [{"section": "wgsld"}]})"));
    client.settings = section;
    client.notify("workspace/didChangeConfiguration", {{"settings", nullptr}});
    client.await("workspace/configuration");
  }
  CHECK(keysInEffect(client) == keysOf(releasedSettings));
  CHECK(!client.hasReceived("window/showMessage"));
}

TEST_CASE_METHOD(Unconfigured, "the section wins over the options, and wgsld.toml over both") {
  writeFile("wgsld.toml", "advice.unused = true\n");
  Client client;
  client.settings = R"({"advice": {"unused": false, "shadowing": true}})"_json;
  client.initialize(answersConfiguration,
                    R"({"advice": {"unused": false, "shadowing": false}, "codeLens": false})"_json);
  client.await("workspace/configuration");
  CHECK(keysInEffect(client) == Keys{"codeLens"});
}

TEST_CASE_METHOD(Configured, "only the nearest wgsld.toml is read") {
  writeFile("inner/wgsld.toml", "");
  writeFile("inner/wide.wgsl", readFile("wide.wgsl"));
  CHECK(run({"check", "wide.wgsl"}).status == 0);
  CHECK(run({"check", "inner/wide.wgsl"}).status == 1);
}

TEST_CASE_METHOD(Unconfigured, "Cargo.toml chooses the target, unless a setting does") {
  writeFile("Cargo.toml", "[package]\nname = \"app\"\n[dependencies]\nwgpu = \"30\"\n");
  CHECK(run({"check", "wide.wgsl"}).status == 0);
  writeFile("wgsld.toml", "target = \"browser\"\n");
  CHECK(run({"check", "wide.wgsl"}).status == 1);
}

TEST_CASE_METHOD(Unconfigured, "a wrong key is ignored, but stops format") {
  writeFile("wgsld.toml", "noSuchKey = 1\ntarget = \"wgpu\"\n");
  CHECK(run({"check", "wide.wgsl"}).status == 0);
  std::string before = readFile("layout.wgsl");
  CHECK(run({"format", "layout.wgsl"}).status == 2);
  CHECK(readFile("layout.wgsl") == before);
}

TEST_CASE("the VS Code extension keeps its settings and commands") {
  Json manifest = Json::parse(readFile(WGSLD_SOURCE_DIR "/editors/vscode/package.json"));
  CHECK_THAT(manifest.at("contributes"), Holds(R"({
    "commands": [{"command": "wgsld.restart"}, {"command": "wgsld.showLog"}, "..."],
    "configuration": {"properties": {
      "wgsld.path": {"default": ""},
      "wgsld.trace.server": {"default": "messages", "enum": ["messages", "verbose", "..."]},
      "wgsld.exclude": {"default": []},
      "wgsld.target": {"default": null, "enum": [null, "browser", "wgpu", "..."]},
      "wgsld.flags": {"default": {}},
      "wgsld.codeLens": {"default": true},
      "wgsld.advice.unused": {"default": true},
      "wgsld.advice.unused-override": {"default": true},
      "wgsld.advice.shadowing": {"default": true},
      "wgsld.advice.failing-default": {"default": true},
      "wgsld.inlayHints.types": {"default": true},
      "wgsld.inlayHints.parameters": {"default": true},
      "wgsld.inlayHints.values": {"default": true},
      "wgsld.inlayHints.layout": {"default": true},
      "wgsld.format.lineWidth": {"default": 100}
    }}
  })"));
}

} // namespace
} // namespace wgsld::compatibility
