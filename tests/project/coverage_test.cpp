// What is left unchecked is said.

#include "tests/project/fixture.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::testing {
namespace {

/// The hints must be at the marked spans. `levels` has a word for each shader of the first file.
void checkCoverage(const std::string &file, const std::string &marked, const std::string &levels,
                   const std::string &reason = "") {
  ProjectFixture fixture("--- " + file + "\n" + marked);
  std::vector<const char *> found;
  for (const Coverage &shader : coverage(fixture.project, fixture.file(file)))
    found.push_back(std::array{"full", "part", "none"}[static_cast<size_t>(shader.level)]);
  CHECK(llvm::join(Texts(found.begin(), found.end()), " ") == levels);

  std::vector<SourceSpan> places;
  for (const SourceDiagnostic &hint : coverageHints(fixture.project, fixture.file(file))) {
    places.push_back(hint.place);
    CHECK_THAT(hint.message + hint.help, Catch::Contains(reason));
  }
  fixture.checkPlaces(places);
}

TEST_CASE("a shader with nothing unknown is checked fully") {
  checkCoverage("a.wgsl", "#include \"b.wgsl\"\n#if 0\n#endif\n--- b.wgsl\n", "full");
  checkCoverage("a.ts", "device.createShaderModule({ code: x ? 'const a = 1;' : 'const b = 1;' });",
                "full full");
  checkCoverage("a.ts",
                "export const make = (code) => device.createShaderModule({ code });\n--- "
                "b.ts\nimport { make } from './a'; make('const a = 1;'); // wgsl",
                "");
}

TEST_CASE("one hint names the cause, and the setting that would close it") {
  checkCoverage("a.wgsl", "«#ifdef A»\nconst a = 1;\n#endif\n#ifdef B\nconst b = 1;\n#endif",
                "part", "[flags]");
  checkCoverage("a.wgsl", "const a = «{{A}}» + {{B}};", "part", "[macros]");
  checkCoverage("a.wgsl", "#include <«chunk»>", "part", "includeFolders");
  checkCoverage("a.wgsl", "const a = «N»;\n--- wgsld.toml\noutsideNames = ['N']", "part",
                "declared outside");

  checkCoverage("a.ts", "device.createShaderModule({ code: `const a = «${n}»;` });", "part",
                "until the program runs");
  checkCoverage("a.ts", "const a = /* wgsl */ `«»const a = 1;`;", "part", "// wgsld module");
}

TEST_CASE("a shader that cannot be followed is said to be unchecked") {
  checkCoverage("a.ts", "«device.createShaderModule»({ code: load() });", "none", "not known");
  checkCoverage("a.ts", "device.createShaderModule({ code: `«»const a = 1;`.replace(/\\d/, f) });",
                "none", "rewrites");
  checkCoverage("a.rs", "#[test] fn t() { r#\"«»@compute fn f() {}\"#; }", "none", "test");
  checkCoverage("a.rs", "fn f(d: wgpu::Device) { d.«create_shader_module»(load()); }", "none",
                "not known");
  checkCoverage("a.ts", "// wgsl" + std::string(1 << 20, '\n'), "none");
}

} // namespace
} // namespace wgsld::testing
