#include "tests/project/fixture.h"

namespace wgsld::testing {
namespace {

const std::string module = R"(const module = device.createShaderModule({ code: `
  override SIZE: u32; @id(3) override GAIN = 1.0; const FIXED = 1;
  @compute @workgroup_size(SIZE) fn main() {}
  @vertex fn vs() -> @builtin(position) vec4f { return vec4f(GAIN); }
  @fragment fn fs() -> @location(0) vec4f { return vec4f(GAIN); }` });
)";

std::string compute(const std::string &stage) {
  return module + "device.createComputePipelineAsync({ " + stage + " });";
}

std::string withConstants(const std::string &constants) {
  return compute("compute: { module, constants: " + constants + " }");
}

std::string render(const std::string &vertex, const std::string &fragment) {
  return module + "device.createRenderPipeline({ vertex: { module" + vertex + " }, " + fragment +
         " });";
}

TEST_CASE("the entry point must exist, and be of its stage") {
  checkProblems(compute("compute: { module, entryPoint: «'mian'» }"), "pipeline-entry-point");
  checkProblems(compute("compute: { module, entryPoint: «'vs'» }"), "pipeline-entry-point");
  checkProblems(compute("compute: { module, entryPoint: other }"));
  checkProblems(compute("compute: { ...other, module }"));
}

TEST_CASE("keys and values are checked where they are written") {
  checkProblems(withConstants("{ SIZE: 8, 3: true }"));
  checkProblems(withConstants("{ SIZE: 8, «GAIN»: other, «'FIXED'»: 1, «[4]»: 1 }"),
                "pipeline-key pipeline-key pipeline-key");
  checkProblems(withConstants("{ «SIZE: -1», «3: undefined» }"), "pipeline-value pipeline-value");
  checkProblems(withConstants("{ «SIZE: 1.5» }"), "pipeline-fraction");
  checkProblems(withConstants("{ SIZE: -1, ...{ SIZE: 1 } }"));
  checkProblems(withConstants("{ SIZE: -1, «SIZ»: 1, ...other }"), "pipeline-key");
  checkProblems("const shared = { «GIAN»: 1 };" +
                    render(", constants: shared", "fragment: { module, constants: shared }"),
                "pipeline-key");
}

TEST_CASE("what the values cause is reported on the stage, with a note in the shader") {
  checkProblems(compute("«compute»: { module }"), "pipeline-missing");
  checkProblems(compute("«compute»: { module, constants: { SIZE: 0 } }"), "pipeline-evaluation");
  checkProblems(compute("«compute»: { module, constants: { SIZE: 512 } }"), "pipeline-limit");
  checkProblems("adapter.requestDevice({ requiredLimits: { maxComputeWorkgroupSizeX: 512, "
                "maxComputeInvocationsPerWorkgroup: 512 } });" +
                withConstants("{ SIZE: 512 }"));
  ProjectFixture fixture(compute("compute: { module }"));
  CHECK(fixture.project.textOf(fixture.problems().at(0).notes.at(0).place) == "SIZE");
}

TEST_CASE("a helper's pipeline is checked with each caller's arguments") {
  const std::string helper =
      module + "function make(constants, isOn = true) { if (!isOn) return;\n"
               "device.createComputePipeline({ compute: { module, constants } }); }\n";
  checkProblems(helper + "make({ SIZE: 1 }); make({ «SIZ»: 1 }); make({ SIZ: 1 }, false);",
                "pipeline-key");
  checkProblems(helper + "[{ SIZE: 1 }, { «SIZE: -1» }].forEach((each) => make(each));",
                "pipeline-value");
}

TEST_CASE("stages should agree") {
  checkProblems(render(", constants: { 3: 2 }", "fragment: { module, constants: { «3: 3» } }"),
                "pipeline-stages");
  checkProblems(render(", constants: { 3: 2 }", "«fragment»: { module }"), "pipeline-stages");
  checkProblems(
      render(", constants: { 3: 1, SIZE: 1 }", "fragment: { module, constants: { SIZE: 2 } }"));
  checkProblems(render(", constants: { 3: 2 }", "fragment: { module, constants: other }"));
}

TEST_CASE("an unknown id may be any key") {
  checkProblems("const module = device.createShaderModule({ code: `@id(${other}) override N: u32;\n"
                "@compute @workgroup_size(N) fn main() {}` });\n"
                "device.createComputePipeline({ compute: { module, constants: { 5: 1 } } });");
}

TEST_CASE("each problem has its fix") {
  checkAction("Change to `SIZE`", withConstants("{ '‸SIEZ': 8 }"), "{ 'SIZE': 8 }");
  checkAction("Use the `@id`", withConstants("{ SIZE: 8, ‸GAIN }"), "{ SIZE: 8, 3: GAIN }");
  checkAction("Change to `vs`", render(", entryPoint: '‸main'", ""), "entryPoint: 'vs'");
  checkAction("Add `SIZE`", compute("‸compute: { module }"), "{ constants: { SIZE: 1 }, module }");
  checkAction("Add `SIZE`", compute("‸compute: { module, constants: { 3: 1 } }"),
              "{ SIZE: 1, 3: 1 }");
  checkAction(
      "Share",
      render(", constants: { 3: 2 }", "fragment: { module, constants: { SIZE: 1, ‸3: 3 } }"),
      "const sharedConstants = { SIZE: 1, 3: 2 };\ndevice.createRenderPipeline({ vertex: { module, "
      "constants: sharedConstants }, fragment: { module, constants: sharedConstants } });");
  checkAction("Share",
              "const constants = { 3: 2 };" + render(", constants", "‸fragment: { module }"),
              "constants: sharedConstants }, fragment: { constants: sharedConstants, module }");
}

TEST_CASE("keys and entry points are completed") {
  checkLabels(withConstants("{ ‸ }"), "SIZE 3 $");
  checkLabels(withConstants("{ 3: 1, S‸ }"), "SIZE $");
  checkLabels(withConstants("{ SIZE: f(1, ‸) }"), "$");
  checkLabels(render(", entryPoint: '‸'", ""), "vs $");
}

} // namespace
} // namespace wgsld::testing
