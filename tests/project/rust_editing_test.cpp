// Fixes, navigation and renames in Rust.

#include "tests/project/wgpu.h"

namespace wgsld::testing::wgpu {
namespace {

void checkNoAction(const std::string &marked) { CHECK(ProjectFixture(marked).actions().empty()); }

void checkRefused(const std::string &marked) {
  ProjectFixture fixture(marked);
  CHECK_THAT(llvm::toString(rename(fixture.project, fixture.cursor(), "renamed").takeError()),
             Catch::Contains("`lib.rs`") || Catch::Contains("line"));
}

TEST_CASE("a fix in Rust replaces a variant or adds a flag") {
  checkAction(
      "Set `ty`",
      program(uniform +
              computeWith(
                  "&[" +
                  entry("Buffer { ‸ty: wgpu::BufferBindingType::Storage { read_only: true } }") +
                  "]")),
      "ty: wgpu::BufferBindingType::Uniform }");
  checkAction(
      "Add `ShaderStages",
      program(
          uniform +
          computeWith("&[" + entry("Buffer {}", "‸visibility: wgpu::ShaderStages::VERTEX") + "]")),
      "wgpu::ShaderStages::VERTEX | wgpu::ShaderStages::COMPUTE,");
  checkAction("Set `format`",
              program(triangle + render(attributes("0 => Float32x4, 1 => ‸Float32"))),
              "1 => Uint32]");
  checkAction("Change to", program(uniform + compute("entry_point: Some(\"‸mian\")")),
              "Some(\"main\")");
}

TEST_CASE("a constant or a computed size is left to the user") {
  checkNoAction(program(kernelUsing("var<storage> x: f32") + computeWith("&[storage(‸false)]"),
                        "fn storage(read_only: bool) -> E {" +
                            entry("Buffer { ty: BufferBindingType::Storage { read_only } }") +
                            "}"));
  checkNoAction(program("const STAGES: ShaderStages = ShaderStages::VERTEX;" + uniform +
                        computeWith("&[" + entry("Buffer {}", "‸visibility: STAGES") + "]")));
  checkNoAction(program("let small: [f32; 2] = given.small;" + uniform + compute() +
                        boundBuffer("‸contents: bytes_of(&small)")));
}

TEST_CASE("padding goes into the struct, and into each expression that makes one") {
  auto lights = [](const std::string &more, const std::string &usage = "BufferUsages::UNIFORM") {
    return program(
        "let light = Light { at: A, color: B };" +
            kernelUsing("var<storage> x: array<Light>",
                        "struct Light { at: vec3f, color: vec3f }") +
            compute() + boundBuffer("contents: cast_slice(&[light; 2])", usage),
        "#[repr(C)]\nstruct Light {\n  pub at: [f32; 3],\n  ‸color: [f32; 3], // Linear.\n}\n" +
            more);
  };
  checkAction("Pad", lights(""),
              "  pub at: [f32; 3],\n  pub _pad0: [u32; 1],\n  color: [f32; 3],\n  _pad1: [u32; 1], "
              "// Linear.\n}");
  checkAction("Pad", lights(""), "Light { at: A, color: B, _pad0: [0; 1], _pad1: [0; 1] }");
  checkAction("Pad",
              lights("mod b;\n--- src/b.rs\nuse crate::Light; impl Light { fn f() { Self { at, "
                     "color }; Self { at, ..x }; } }"),
              "Self { at, color, _pad0: [0; 1], _pad1: [0; 1] }; Self { at, ..x };");
  for (const char *use : {"fn f(Light { at, color }: Light) {}", "other! { Light { at, color } }",
                          "impl Light { fn f() { other![Self { at, color }] } }",
                          "type Lamp = Light;", "fn f() { Light { at, color } = other; }",
                          "const L: L = VertexBufferLayout { array_stride: size_of::<Light>() };"})
    checkNoAction(lights(use));
  checkNoAction(lights("", "BufferUsages::VERTEX"));
}

TEST_CASE("keys, entry points and bindings in Rust lead into the shader") {
  const std::string file = "let module = device.create_shader_module(include_wgsl!(\"a.wgsl\"));";
  checkOccurrences(
      program(file + compute(constants("[(\"«N»\", 1.0)]"))) +
      "--- src/a.wgsl\noverride «‸N»: u32; @compute @workgroup_size(«N») fn main() {}");
  checkOccurrences(program(file + compute("label: Some(\"main\"), entry_point: Some(ENTRY)"),
                           "mod names; use names::ENTRY;") +
                   "--- src/names.rs\npub const ENTRY: &str = \"«main»\";\n--- "
                   "src/a.wgsl\n@compute @workgroup_size(1) fn «‸main»() {}");
  checkDefinition(program(kernelUsing("var<uniform> «x»: f32") +
                          computeWith("&[BindGroupLayoutEntry { binding: ‸0 }]")));
  const std::string two =
      shader("override A = 1; override B: u32; @compute @workgroup_size(B) fn main() {}");
  checkLabels(program(two + compute(constants("[(\"‸\", 1.0)]"))), "B A $");
  checkLabels(program(two + compute("entry_point: Some(\"‸\")")), "main $");
  checkLabels(program(two + compute(constants("[(\"B\", 1.0), ‸]"))), "$");
}

TEST_CASE("a rename stops at a Rust string that has another use, or is not followed") {
  const std::string code = shader("@compute @workgroup_size(1) fn ‸main() {}");
  checkRefused(program("let name = \"main\"; println!(\"{}\", name);" + code +
                       compute("entry_point: Some(name)")));
  checkRefused(program(code + compute("entry_point: given.name")));
  checkRefused(program("const NAME: &str = \"main\"; format!(\"{NAME}.bin\");" + code +
                       compute("entry_point: Some(NAME)")));
  checkRefused(program(code + "make_pipeline(device, module); make_pipeline(device, given.module);",
                       "fn make_pipeline(device: &Device, module: M) {" +
                           compute("entry_point: Some(\"main\")") + "}"));
}

TEST_CASE("no fix writes a brace into the template of format!") {
  checkNoAction(program(moduleOf("format!(\"fn f() {{ if true ‸return; }}\")")));
}

} // namespace
} // namespace wgsld::testing::wgpu
