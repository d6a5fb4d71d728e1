// Typing in a shader spares its host a new search, and gives what that search would.

#include "tests/project/fixture.h"

#include <random>

namespace wgsld::testing {
namespace {

const std::string kernelText = R"(
  override SIZE = 8u;
  struct Item { at: vec3f }
  @group(0) @binding(0) var<uniform> item: Item;
  @compute @workgroup_size(SIZE) fn main() {‸ _ = item.at; }
)";

const std::string creation = R"(
const device = await adapter.requestDevice();
const module = device.createShaderModule({ code });
const pipeline = device.createComputePipeline({
  layout: 'auto', compute: { module, entryPoint: 'main', constants: { SIZE: 4, OTHER: 1 } } });
const buffer = device.createBuffer({ size: 16, usage: GPUBufferUsage.UNIFORM });
device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: [{ binding: 0, resource: { buffer } }] });
device.createBindGroup({ layout: given, entries });
device.createShaderModule({ code: given });
device.createShaderModule({ code: `
  const wrong: u32 = ${SIZE}.5;` });
)";

const std::string inScript = "--- a.js\nconst code = `" + kernelText + "`;" + creation;
const std::string inPage = "--- a.html\n<script type=module>const code = /* wgsl */ `" +
                           kernelText + "`;" + creation + "</script>";
const std::string inImport = "--- a.js\nimport { code } from './b.js';" + creation +
                             "--- b.js\nexport const code = `" + kernelText + "`;";
const std::string inFile =
    "--- a.js\nimport code from './b.wgsl?raw';" + creation + "--- b.wgsl\n" + kernelText;
const std::string replaced =
    "--- a.js\nconst code = `" + kernelText + "`.replace('HERE', '1');" + creation;

void type(ProjectFixture &fixture, SourceOffset at, const std::string &text, uint32_t removed = 0) {
  fixture.edit(SourceEdit{{at.file, {at.offset, at.offset + removed}}, text});
}

FileId hostOf(ProjectFixture &fixture) {
  return fixture.file(fixture.project.read(fixture.file("a.js")) ? "a.js" : "a.html");
}

/// A new search makes new shaders.
bool isFollowed(const std::string &marked, const std::string &typed) {
  ProjectFixture fixture(marked);
  std::shared_ptr<Product> before = fixture.project.productOf({hostOf(fixture)});
  const Shader *shader = before->shaders.front().get();
  type(fixture, fixture.cursor(), typed);
  std::shared_ptr<Product> after = fixture.project.productOf({hostOf(fixture)});
  return !after->shaders.empty() && after->shaders.front().get() == shader;
}

/// What a user can see of the host, with the places that edits rely on.
std::vector<std::string> observe(ProjectFixture &fixture) {
  std::vector<std::string> seen;
  auto note = [&](SourceSpan place, const std::string &text) {
    seen.push_back(std::to_string(place.span.begin) + "-" + std::to_string(place.span.end) + text);
  };
  FileId host = hostOf(fixture);
  for (const auto &diagnostics : {fixture.problems(), fixture.workspace.diagnostics(host),
                                  descriptorCoverage(fixture.project, host)})
    for (const SourceDiagnostic &diagnostic : diagnostics) {
      note(diagnostic.place, diagnostic.message);
      for (const SourceNote &each : diagnostic.notes)
        note(each.place, each.message);
    }
  for (const SourceAction &action : codeActions(fixture.project, fixture.whole(host)))
    for (const SourceEdit &edit : action.edits)
      note(edit.place, edit.text);
  for (const char *word : {"SIZE: 4", "main'", "0, resource"})
    if (auto offset = fixture.project.textOf(host).find(word); offset != std::string::npos)
      for (Reference each :
           references(fixture.project, {host, static_cast<uint32_t>(offset)}).found)
        note(each.place, word);
  return seen;
}

TEST_CASE("typing in a shader needs no new search") {
  for (const std::string &project : {inScript, inPage, inImport, inFile})
    CHECK(isFollowed(project, "let a = 1;"));
}

TEST_CASE("what may change the host's meaning does") {
  for (const char *typed : {"`", "\\n", "${a}"})
    CHECK_FALSE(isFollowed(inScript, typed));
  CHECK_FALSE(isFollowed(inPage, "</script>"));
  CHECK_FALSE(isFollowed(replaced, "let a = HERE;"));
}

TEST_CASE("a host that is typed in shows what a new search would") {
  const std::vector<std::string> pieces = {"",
                                           "",
                                           " ",
                                           "\n",
                                           "let a = HERE;",
                                           "}",
                                           "/*",
                                           "$",
                                           "{",
                                           "é",
                                           "=>",
                                           "`",
                                           "} override OTHER = 1; fn f() {"};
  const std::string &project = GENERATE_REF(inScript, inPage, inImport, inFile, replaced);
  unsigned seed = GENERATE(range(0U, 3U));
  CAPTURE(seed);
  std::mt19937 random(seed);
  ProjectFixture fixture(project);
  const SourceOffset cursor = fixture.cursor();
  for (int round = 0; round < 4; ++round) {
    for (int key = 0; key < 3; ++key) {
      bool isAscii = fixture.project.textOf(cursor.file)[cursor.offset] > 0;
      type(fixture, cursor, pieces[random() % pieces.size()], isAscii ? random() % 2 : 0);
      fixture.problems();
    }
    std::vector<std::string> followed = observe(fixture);
    // Only a new search can follow a change outside the templates.
    FileId host = hostOf(fixture);
    type(fixture, {host, fixture.whole(host).span.end}, " ");
    REQUIRE(followed == observe(fixture));
  }
}

} // namespace
} // namespace wgsld::testing
