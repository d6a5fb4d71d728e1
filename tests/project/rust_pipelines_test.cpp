// wgpu's descriptors are checked by the rules of pipelines, and Rust's structs against the
// shader's.

#include "tests/project/wgpu.h"

namespace wgsld::testing::wgpu {
namespace {

using namespace std::string_literals;

const std::string sized = shader("override N: u32; @compute @workgroup_size(N) fn main() {}");
const std::string light =
    kernelUsing("var<uniform> x: Light", "struct Light { at: vec3f, color: vec3f }");

void checkMessage(const std::string &marked, const std::string &expected) {
  std::vector<SourceDiagnostic> problems = ProjectFixture(marked).problems();
  REQUIRE(problems.size() == 1);
  CHECK_THAT(problems[0].message + "\n" + problems[0].help, Catch::Contains(expected));
}

TEST_CASE("entry points and constants are read in each shape that wgpu gave them") {
  const std::string plain = shader("@compute @workgroup_size(1) fn main() {}");
  checkProblems(program(plain + compute("entry_point: «Some(\"other\")»")), "pipeline-entry-point");
  checkProblems(program(plain + compute("entry_point: «\"other\"»")), "pipeline-entry-point");
  checkProblems(program(plain + compute("entry_point: given.name")));
  checkProblems(program(sized + compute(constants("[(\"N\", 1.0), («\"M\"», 2.0)]"))),
                "pipeline-key");
  checkProblems(program(sized + compute(constants("HashMap::from([«(\"N\".into(), -1.0)»])"))),
                "pipeline-value");
  checkProblems(program(sized +
                        "let mut all = HashMap::new(); all.insert(\"N\".to_string(), 1.0);" +
                        compute(constants("all"))));
  checkProblems(program(sized + compute(constants("given.constants"))));
  checkMessage(
      program(sized + compute("entry_point: None, compilation_options: Default::default()")),
      "needs a value");
}

TEST_CASE("an unknown key is an error only for a wgpu that rejects it") {
  auto [version, severity] =
      GENERATE(std::pair("28", Severity::Warning), std::pair("29", Severity::Error));
  ProjectFixture fixture(program(sized + compute(constants("[(\"N\", 1.0), (\"M\", 2.0)]"))) +
                         "--- Cargo.toml\n[dependencies]\nwgpu = '" + version + "'");
  REQUIRE(fixture.problems().size() == 1);
  CHECK(fixture.problems()[0].severity == severity);
}

TEST_CASE("a layout is checked against the shader, in wgpu's words") {
  const std::string storage =
      entry("Buffer { «ty: BufferBindingType::Storage { read_only: true }» }");
  checkProblems(program(uniform + computeWith("&[" + storage + "]")), "pipeline-layout");
  checkMessage(
      program(uniform + computeWith("&[" + storage + "]")),
      "has `ty: Storage { read_only: true }`\nit needs `BindingType::Buffer { ty: Uniform, .. }`");
  checkMessage(
      program(uniform +
              computeWith("&[" + entry("Buffer {}", "visibility: ShaderStages::VERTEX_FRAGMENT") +
                          "]")),
      "add `ShaderStages::COMPUTE`");
  checkProblems(program(uniform + computeWith("&[given.entry]")));
}

TEST_CASE("a wrong value that is passed to a helper is marked at the caller") {
  checkProblems(program(uniform + computeWith("&[seen_by(«ShaderStages::FRAGMENT»)]"),
                        "fn seen_by(visibility: ShaderStages) -> BindGroupLayoutEntry {" +
                            entry("Buffer {}", "visibility") + "}"),
                "pipeline-layout");
}

TEST_CASE("a helper's call is judged only for the callers that reach it") {
  auto helper = [](const std::string &start, const std::string &binding) {
    return "fn make_pipeline(device: &Device, layout: &BindGroupLayout, more: bool) {" + start +
           " device.create_bind_group(&BindGroupDescriptor { layout, entries: &[BindGroupEntry { " +
           binding + " }] }); }";
  };
  const std::string empty = "let l = device.create_bind_group_layout(&Default::default());";
  checkProblems(program(empty + "make_pipeline(device, &l, true);",
                        helper("if !more { return; }", "«binding: 0»")),
                "bind-group");
  for (const char *more : {"false", "given.more"})
    checkProblems(program(empty + "make_pipeline(device, &l, " + more + ");",
                          helper("if !more { return; }", "binding: 0")));
}

TEST_CASE("code that a constant or a failed check rules out is not judged") {
  const std::string wrong = shader("const a = 1;") + compute();
  checkProblems(program("const SAMPLES: u32 = 1; if SAMPLES > 1 {" + wrong + "}"));
  for (const std::string &guard : {"if all.is_empty() { return Err(e); }"s, "all.first()?;"s})
    checkProblems(program(shader("const a = 1;") + "make_pipeline(device, module, &[]);",
                          "fn make_pipeline(device: &Device, module: M, all: &[u8]) {" + guard +
                              compute() + "}"));
}

TEST_CASE("a number that may have changed is unknown") {
  auto sizedAfter = [](const std::string &statements, const std::string &items = "") {
    return program(statements + uniform + compute() +
                       "let buffer = device.create_buffer(&BufferDescriptor { size });" + bound,
                   items);
  };
  checkMessage(sizedAfter("let mut size = 4;"), "needs 16 bytes");
  for (const char *statements :
       {"let mut size = 4; (size, other) = given.pair;", "let mut size = 4; size += given.more;",
        "let mut some = Some(4); if let Some(ref mut n) = some { *n = 16; } let size = "
        "some.unwrap();",
        "let size = &mut 4; grow(size);", "let size = 'a: { if given.large { break 'a 16; } 4 };",
        "let size = 7 / 2;", "let size = cast_slice(&[[0u8; 4]]).len();"})
    checkProblems(sizedAfter(statements));

  const std::string kept = "struct Given { size: u64 } fn new() { Given { size: 4 }; }";
  checkMessage(sizedAfter("let size = given.size;", kept), "needs 16 bytes");
  for (const std::string &items :
       {kept + "mod child;", "#[derive(Deserialize)]" + kept,
        kept + "fn grow(it: &mut Given) { let Given { size } = it; *size += 16; }"})
    checkProblems(sizedAfter("let size = given.size;", items));
}

TEST_CASE("a list that may have changed is unknown") {
  const std::string fitting = entry("Buffer {}");
  for (const std::string &change :
       {"entries.push(" + fitting + ");", "if given.more { entries.push(" + fitting + "); }",
        std::string("fill(&mut entries);"), std::string("entries.extend(given.more);")})
    checkProblems(
        program(uniform + "let mut entries = vec![];" + change + computeWith("&entries")));
  checkMessage(program(uniform + "let entries = vec![];" + computeWith("&entries")),
               "has no entry");
}

TEST_CASE("a layout that a struct keeps is followed into its methods") {
  auto kept = [](const std::string &binding, const std::string &more) {
    return program(
        "",
        "struct S { layout: BindGroupLayout } impl S { fn new(d: &Device) -> Self { Self { layout: "
        "d.create_bind_group_layout(&Default::default()) } } fn bind(&self, d: &Device) { "
        "d.create_bind_group(&BindGroupDescriptor { layout: &self.layout, entries: "
        "&[BindGroupEntry { " +
            binding + " }] }); }" + more + "}");
  };
  checkProblems(kept("«binding: 0»", ""), "bind-group");
  checkProblems(kept("binding: 0", "fn set(&mut self, l: BindGroupLayout) { self.layout = l; }"));
}

TEST_CASE("a kept module is followed through a wrapper and a pattern") {
  for (const char *access :
       {"let module = &self.0.module;", "let Inner { module, .. } = self.get();"})
    checkProblems(program(shader("const a = 1;") + "Inner { module };",
                          "struct Inner { module: ShaderModule } struct Cache(Arc<Inner>); impl "
                          "Cache { fn f(&self) {" +
                              (access + compute("entry_point: «Some(\"a\")»")) + "} }"),
                  "pipeline-entry-point");
}

TEST_CASE("vertex buffers and targets are checked from Rust") {
  checkProblems(program(triangle + render(attributes("0 => Float32x4, 1 => Uint32"))));
  checkProblems(program(triangle + render(attributes("0 => Float32x4, 1 => «Float32»"))),
                "pipeline-vertex");
  checkProblems(program(triangle + render(attributes("0 => Float32x4, 1 => «Uint32x2»"))),
                "pipeline-descriptor");
  checkProblems(program(triangle + render(attributes("0 => Float64x2, 1 => Uint32"))));
  checkMessage(
      program(triangle + render("buffers: given.buffers", "TextureFormat::Rgba8Uint.into()")),
      "the format `Rgba8Uint` needs a `vec4<u32>`");
  checkProblems(program("mod vertex;" + triangle + render("buffers: &[vertex::Vertex::desc()]")) +
                    "--- src/vertex.rs\n#[repr(C)] pub struct Vertex { at: glam::Vec4, id: u32 } "
                    "impl Vertex { pub fn desc() -> L {"
                    " wgpu::VertexBufferLayout { array_stride: std::mem::size_of::<Self>() as u64, "
                    "attributes: &["
                    "wgpu::VertexAttribute { «format: wgpu::VertexFormat::Sint32x4», offset: 0, "
                    "shader_location: 0 },"
                    "wgpu::VertexAttribute { format: wgpu::VertexFormat::Uint32x4, offset: "
                    "offset_of!(Vertex, id) as u64, shader_location: 1 }] } } }",
                "pipeline-vertex");
}

TEST_CASE("what wgpu allows beyond WebGPU is no error") {
  checkProblems(program(
      shader(
          "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); } @fragment fn fs() {}") +
      render("buffers: &[]")));
  checkProblems(
      program(computeWith("&[" +
                          entry("Buffer { ty: BufferBindingType::Storage { read_only: false } }",
                                "visibility: ShaderStages::VERTEX") +
                          "]")));
}

TEST_CASE("a pass in Rust must have its groups, unless it was handed to other code") {
  const std::string start =
      uniform + compute() +
      "let mut pass = encoder.begin_compute_pass(&d); pass.set_pipeline(&pipeline);";
  checkProblems(program(start + "pass.«dispatch_workgroups»(1, 1, 1);"), "pass-state");
  checkProblems(program(start + "pass.bind_all(); pass.dispatch_workgroups(1, 1, 1);"));
  checkProblems(program(start + "bind_all(&mut pass); pass.dispatch_workgroups(1, 1, 1);"));
}

TEST_CASE("a repr(C) struct is compared with the shader's, member by member") {
  auto given = [](const std::string &fields, const std::string &attribute = "#[repr(C)]") {
    return program("let light: Light = given.light;" + light + compute() +
                       boundBuffer("contents: bytemuck::bytes_of(&light)"),
                   "use glam::Vec3;" + attribute + "struct Light {" + fields + "}");
  };
  checkProblems(given("at: Vec3, _pad: u32, color: [f32; 3], _end: u32"));
  checkProblems(given("at: glam::Vec3A, color: glam::Vec3A"));
  checkProblems(given("at: Vec3, «color»: Vec3, _pad: [u32; 2]"), "struct-layout");
  checkProblems(given("position: Vec3, «tint»: Vec3, _pad: [u32; 2]"), "struct-layout");
  checkMessage(given("at: Vec3, color: Vec3, _pad: [u32; 2]"), "    12     12  color\n");
  checkProblems(given("at: Vec3, color: Vec3, _pad: [u32; 2]", ""));
  checkProblems(given("at: Other, color: Vec3"));
}

TEST_CASE("a struct is known however its values are made") {
  for (const char *statements :
       {"let all = [Light::default(); 2];",
        "let one: Light = Default::default(); let all = [one, one];",
        "let all = vec![Light::zeroed(); given.count];",
        "let all = given.all.collect::<Vec<Light>>();",
        "let all = (0..9).map(|at| Light { at }).collect();",
        "let mut all = Vec::new(); for at in given.all { all.push(Light { at }); }"})
    checkProblems(
        program(statements + light + compute() + boundBuffer("contents: cast_slice(&all)"),
                "#[repr(C)] struct Light { at: [f32; 3], «color»: [f32; 3] }"),
        "struct-layout");
}

TEST_CASE("the columns of a matrix must be padded too, and a paddle is no padding") {
  auto given = [](const std::string &members, const std::string &fields) {
    return program("let s: S = given.s;" +
                       kernelUsing("var<uniform> x: S", "struct S {" + members + "}") + compute() +
                       boundBuffer("contents: bytes_of(&s)"),
                   "#[repr(C)] struct S {" + fields + ", _rest: [u32; 16] }");
  };
  checkProblems(given("turn: mat3x3f", "«turn»: glam::Mat3"), "struct-layout");
  checkProblems(given("turn: mat3x3f", "turn: [[f32; 4]; 3]"));
  checkProblems(given("time: f32, paddle: vec2f", "time: f32, «paddle»: [f32; 2]"),
                "struct-layout");
}

TEST_CASE("the elements of an array must be as far apart as the shader's") {
  checkProblems(program("let all: Vec<Dot> = given.all;" +
                            kernelUsing("var<storage> x: array<Dot>", "struct Dot { at: vec3f }") +
                            compute() + boundBuffer("contents: given.bytes") +
                            "queue.write_buffer(&buffer, 0, cast_slice(&all));",
                        "#[repr(C)] struct «Dot» { at: [f32; 3] }"),
                "struct-layout");
}

} // namespace
} // namespace wgsld::testing::wgpu
