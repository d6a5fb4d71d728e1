// The attributes of a Bevy material are checked against its shader.

#include "tests/project/fixture.h"

namespace wgsld::testing {
namespace {

/// The shader declares `x` at binding 1, and its entry point has the body `use`.
std::string material(const std::string &structure, const std::string &variable,
                     const std::string &use = "_ = x;", const std::string &trait = "Material") {
  return "--- Cargo.toml\n[dependencies]\nbevy = '0.17'\n--- src/main.rs\n"
         "const PATH: &str = \"shaders/a.wgsl\";\n#[derive(Asset, AsBindGroup)]\n" +
         structure + "\nimpl " + trait +
         " for M { fn fragment_shader() -> ShaderRef { PATH.into() } }\n"
         "--- assets/shaders/a.wgsl\n@group(#{MATERIAL_BIND_GROUP}) @binding(1) " +
         variable + ";\n@fragment fn fragment() {\n" + use + "\n}";
}

TEST_CASE("a material must bind what its shader uses") {
  const std::string layers = "var x: texture_2d_array<f32>";
  checkProblems(material("struct M { #[texture(1, dimension = \"2d_array\")] a: A }", layers));
  checkProblems(material("struct M { #[«texture(1)»] #[sampler(2)] a: A }", layers),
                "pipeline-layout");
  checkProblems(material("struct «M» { #[texture(0)] a: A }", layers), "pipeline-layout");
  checkProblems(material("#[uniform(1, U)] struct M { a: A }", "var<uniform> x: f32"));
  checkProblems(material("struct M { #[«storage(1)»] a: A }", "var<storage> x: f32"),
                "pipeline-layout");
  checkProblems(material("struct M { #[«sampler(1, visibility(vertex))»] a: A }", "var x: sampler"),
                "pipeline-layout");
}

TEST_CASE("the number of the material's group depends on the version of Bevy") {
  auto numbered = [](const std::string &structure, const std::string &group) {
    std::string text = material(structure, "var x: sampler");
    const std::string constant = "#{MATERIAL_BIND_GROUP}";
    return text.replace(text.find(constant), constant.size(), group);
  };
  checkProblems(numbered("struct «M» {}", "3"), "pipeline-layout");
  checkProblems(numbered("struct M {}", "2"));
}

TEST_CASE("the help gives the attribute that would fit") {
  ProjectFixture fixture(material("struct M {}", "var x: texture_cube<u32>"));
  REQUIRE(fixture.problems().size() == 1);
  CHECK_THAT(fixture.problems()[0].help,
             Catch::Contains(R"(#[texture(1, dimension = "cube", sample_type = "u_int")])"));
}

TEST_CASE("a material need not bind what may be unused, or comes from its base") {
  const std::string variable = "var x: sampler";
  checkProblems(material("struct M {}", variable, ""));
  checkProblems(material("struct M {}", variable, "#ifdef A\n_ = x;\n#endif"));
  checkProblems(material("struct M {}", variable, "_ = x;", "MaterialExtension"));
  checkProblems(material("#[bindless] struct M {}", variable));
}

} // namespace
} // namespace wgsld::testing
