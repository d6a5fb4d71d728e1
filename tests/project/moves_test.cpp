// What becomes of imports and includes when a shader file is moved.

#include "tests/project/fixture.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::testing {
namespace {

/// `moves` is such as "a.wesl>b.wesl c.wesl>d.wesl". The files must then hold `expected`.
void checkMove(llvm::StringRef moves, const std::string &marked, const std::string &expected) {
  ProjectFixture fixture(marked);
  std::vector<FileMove> parsed;
  for (llvm::StringRef move : llvm::split(moves, ' '))
    parsed.push_back({fixture.file(move.split('>').first), "/app/" + move.split('>').second.str()});
  fixture.edit(followMoves(fixture.project, parsed));
  CHECK_THAT(fixture.text(), Catch::Contains(expected));
}

const std::string movedModules =
    "--- a/b.wesl\nfn x() {}\n--- a/c.wesl\nfn y() {}\n--- main.wesl\n";

TEST_CASE("an import follows its module") {
  checkMove("a/b.wesl>z/q.wesl", movedModules + "import package::a::b::x as w;\n",
            "import package::z::q::x as w;\n");
  checkMove("a/b.wesl>a/q.wesl", movedModules + "import package::a::b;\nfn f() { b::x(); }",
            "import package::a::q as b;\nfn f() { b::x(); }");
  checkMove("a/b.wesl>z/b.wesl", movedModules + "import package::a::{b::x, c::y};",
            "import package::{z::b::x, a::c::y};");
  checkMove("a/b.wesl>z/b.wesl a/c.wesl>z/c.wesl",
            movedModules + "@if(A) import package::a::{b::x, c};",
            "@if(A) import package::z::{b::x, c};");
  checkMove("a/b.wesl>z/b.wesl a/c.wesl>z/c.wesl",
            movedModules + "import package::a::{\n  b::x, // why\n  c::y,\n};",
            "import package::z::{\n  b::x, // why\n  c::y,\n};");
  checkMove("a/b.wesl>z/b.wesl", movedModules + "import package::a::{ c::y };",
            "import package::a::{ c::y };");
}

TEST_CASE("an import keeps its comments, and is never given a name that it cannot hold") {
  checkMove("a/b.wesl>z/b.wesl", movedModules + "import package::a::{\n  b::x, // why\n  c::y,\n};",
            "// why\nimport package::{z::b::x, a::c::y};");
  checkMove("a/b.wesl>z/b.wesl", movedModules + "import /* import it */ package::a::b::x;",
            "import /* import it */ package::z::b::x;");
  for (std::string folder : {"2d", "loop", "package", "a-b"})
    checkMove("a/b.wesl>" + folder + "/b.wesl", movedModules + "import package::a::b::x;",
              "import package::a::b::x;");
}

TEST_CASE("an import of a folder follows it") {
  checkMove("a/b.wesl>z/b.wesl a/c.wesl>z/c.wesl",
            movedModules + "import package::a;\nfn f() { a::b::x(); }",
            "import package::z as a;\nfn f() { a::b::x(); }");
}

TEST_CASE("a path in code follows its module") {
  checkMove("a/b.wesl>z.wesl", movedModules + "fn f() { package::a::b::x(); package::a::c::y(); }",
            "package::z::x(); package::a::c::y();");
  checkMove("a/b.wesl>z.wesl",
            movedModules + "import package::a;\nfn f() { a::b::x(); a::c::y(); }",
            "package::z::x(); a::c::y();");
}

TEST_CASE("a moved file's own relative paths go on leading to the same modules") {
  const std::string files = "--- a/b.wesl\nfn x() {}\n--- a/c.wesl\nimport super::b::x;\n";
  checkMove("a/c.wesl>z/c.wesl", files, "import package::a::b::x;");
  checkMove("a/b.wesl>a/d.wesl", files, "import super::d::x;");
  checkMove("a/b.wesl>z/b.wesl a/c.wesl>z/c.wesl", files, "import super::b::x;");
}

TEST_CASE("a quoted path follows its file") {
  const std::string piece = "--- Cargo.toml\n--- s/piece.wgsl\nconst a = 1;\n";
  checkMove("s/piece.wgsl>t/p.wgsl", piece + "--- s/main.wgsl\n#include \"piece.wgsl\"\n",
            "#include \"../t/p.wgsl\"");
  checkMove("s/main.wgsl>main.wgsl", piece + "--- s/main.wgsl\n#include \"piece.wgsl\"\n",
            "#include \"s/piece.wgsl\"");
  checkMove("s/piece.wgsl>p.wgsl",
            piece + "--- main.js\nimport code from "
                    "'./s/piece.wgsl?raw';\ndevice.createShaderModule({ code });",
            "'./p.wgsl?raw'");
  checkMove("assets/s/a.wgsl>assets/t/a.wgsl",
            "--- assets/s/a.wgsl\nfn x() {}\n--- assets/s/main.wgsl\n#import \"s/a.wgsl\"::x\n",
            "#import \"t/a.wgsl\"::x");
}

TEST_CASE("a host that is moved keeps its way to its shaders") {
  const std::string files = "--- package.json\n{}\n--- a/s.wgsl\nconst a = 1;\n"
                            "--- a/main.js\nimport code from './s.wgsl';\n";
  checkMove("a/s.wgsl>b/s.wgsl a/main.js>b/main.js", files, "'./s.wgsl'");
  checkMove("a/main.js>b/main.js", files, "'../a/s.wgsl'");
}

TEST_CASE("a string that only looks like a path stays as it is") {
  const std::string script = "--- package.json\n{}\n--- s.wgsl\nconst a = 1;\n--- main.js\n"
                             "device.createShaderModule({ code: await fetch('s.wgsl'), "
                             "label: 's.wgsl' }); load('s.wgsl'); name.endsWith('s.wgsl');";
  checkMove("s.wgsl>t.wgsl", script,
            "fetch('t.wgsl'), label: 's.wgsl' }); load('s.wgsl'); name.endsWith('s.wgsl');");
  const std::string crate =
      "--- Cargo.toml\n[dependencies]\nwgpu = '27'\n--- src/s.wgsl\nconst a = 1;\n"
      "--- src/main.rs\nfn f() { wgpu::include_wgsl!(\"s.wgsl\"); g(\"s.wgsl\"); }";
  checkMove("src/s.wgsl>src/t.wgsl", crate, R"(include_wgsl!("t.wgsl"); g("s.wgsl");)");
}

} // namespace
} // namespace wgsld::testing
