// What is learnt of a host without parsing it.

#include "analysis/host/foreign_strings.h"
#include "analysis/host/glance.h"
#include "tests/analysis/imports/fixture.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;
using testing::fileWith;
using testing::Strings;

Glance glanceAtScript(StringRef text, StringRef path = "/app/src/main.ts") {
  return glanceAt(fileWith(text, path));
}

TEST_CASE("a glance finds the scripts that a host may import") {
  auto scriptsOf = [](StringRef text) { return glanceAtScript(text).scripts; };
  CHECK(scriptsOf("import { a } from './a.js'; export * from \"../b\";") ==
        Strings{"/app/b", "/app/src/a"});
  CHECK(scriptsOf("const a = require('./a'), b = import(/* lazy */ './b');") ==
        Strings{"/app/src/a", "/app/src/b"});
  CHECK(scriptsOf("import a from '@/gpu/a'; import b from '#b'; import c from 'c';") ==
        Strings{"a", "b", "c"});
  CHECK(scriptsOf("import(`./demos/${name}.js`)") == Strings{"demos/*"});
  CHECK(scriptsOf("import('./demos/' + name)") == Strings{"demos/*"});
  CHECK(scriptsOf("new Worker('./work.js')") == Strings{"/app/src/work"});
  CHECK(scriptsOf("import './setup.js'; const logo = './logo.png';").empty());
}

TEST_CASE("a script goes by each name that an import of it can come to") {
  CHECK(importNames("/app/gpu/a.ts") == Strings{"/app/gpu/a", "a", "gpu/*"});
  CHECK(importNames("/app/gpu/index.js") ==
        Strings{"/app/gpu/index", "index", "gpu/*", "/app/gpu", "gpu"});
  CHECK(importNames("/app/src/render/pass.rs") == importNames("/app/src/main.rs"));
  CHECK(importNames("/app/src/main.rs") != importNames("/other/src/main.rs"));
  CHECK(glanceAtScript("include_wgsl!(\"a.wgsl\")", "/app/src/a/b.rs").scripts ==
        importNames("/app/src/main.rs"));
}

TEST_CASE("a glance finds how the names of a host's shader files end") {
  auto endingsOf = [](StringRef text) { return glanceAtScript(text).shaderEndings; };
  CHECK(endingsOf("import a from './shaders/Blur.wgsl?raw';") == Strings{"blur.wgsl"});
  CHECK(endingsOf("fetch(`./${name}_pass.wgsl`); fetch('a.wesl');") ==
        Strings{"_pass.wgsl", "a.wesl"});
  CHECK(endingsOf("fetch(name + '.wgsl')") == Strings{".wgsl"});
  CHECK(endingsOf("const code = shaders.wgsl;").empty());
  CHECK(glanceAtScript("#include \"lib/Noise.wgsl\"", "/app/a.wgsl").hasShaderText);
}

TEST_CASE("a glance tells marked text and calls of WebGPU from mere words") {
  for (const char *text : {"wgsl`a`", "/* wgsl */ `a`", "// WGSL\n`a`", "load('a.wgsl')"})
    CHECK(glanceAtScript(text + std::string("; // wgsl is here")).hasShaderText);
  for (const char *text : {"towgsl`a`", "// about wgsl", "const wgsl = 1;"})
    CHECK_FALSE(glanceAtScript(text).hasShaderText);
  for (const char *text :
       {"d.createShaderModule(a)", "d.createRenderPipelineAsync(a)", "d.create_bind_group(a)"})
    CHECK(glanceAtScript(text).callsWebGpu);
  CHECK_FALSE(glanceAtScript("createShaderModules(a)").callsWebGpu);
  CHECK_FALSE(glanceAtScript("const a = 1;").mayHoldShaders);
}

TEST_CASE("a page's scripts are followed only if it may hold shaders, and a bundle's never") {
  std::string page = "<script src=main.js></script><script SRC='lib/gpu.js'></script>";
  CHECK(glanceAtScript(page, "/app/index.html").scripts.empty());
  CHECK(glanceAtScript(page + "<script type=wgsl></script>", "/app/index.html").scripts ==
        Strings{"gpu", "main"});
  CHECK(glanceAtScript("import a from './a.wgsl';" + std::string(200'000, ';')) == Glance());
}

TEST_CASE("a string looks like WGSL only if it begins and declares as WGSL does") {
  for (const char *text : {"@compute fn f() {}", "// a\nfn f() -> vec4f { return a; }",
                           "var<private> a: f32;", "#include <a>\n@group(0) var b: sampler;"})
    CHECK(looksLikeWgsl(text));
  for (const char *text : {"@vertex fn ", "fn f() { let mut a: vec3f; }", "void main() { vec4 a; }",
                           "Write var<private> a: f32; here", R"(@group(\s*) {)"})
    CHECK_FALSE(looksLikeWgsl(text));
  CHECK(trustOfUnmarkedStrings("/app/test/shader.py") == Trust::Chunk);
  CHECK(trustOfUnmarkedStrings("/app/shader.test.ts") == Trust::None);
}

Strings stringsIn(StringRef path, StringRef text) {
  Strings found;
  for (const TextView &view : findWgslStrings(fileWith(text, path)))
    found.push_back(testing::readable(view.text()));
  return found;
}

TEST_CASE("the fields of a format string in Python or C++ are holes") {
  CHECK(stringsIn("/a.py", "s = '''var<private> a: f32;''' # 'var<private> b: f32;'") ==
        Strings{"var<private> a: f32;"});
  CHECK(stringsIn("/a.py", "s = f'@compute fn {name}() {{}}'") == Strings{"@compute fn ?() {}"});
  CHECK(stringsIn("/a.py", "s = 'var<private> a = %d %% 2;' % n") ==
        Strings{"var<private> a = ? % 2;"});
  CHECK(stringsIn("/a.cpp", "auto s = R\"x(var<private> a = %du %scale;)x\";") ==
        Strings{"var<private> a = ?u %scale;"});
  CHECK(stringsIn("/a.cpp", "// R\"(var<private> a: f32;)\"").empty());
}

} // namespace
} // namespace wgsld::host
