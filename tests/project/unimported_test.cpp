// Completion of what a file has yet to import, and the characters that open a list by themselves.

#include "tests/project/fixture.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::testing {
namespace {

const std::string unimported =
    "--- util.wesl\nfn rotate() {}\nstruct rotor { a: f32 }\n--- main.wesl\n";

/// The labels that begin with `start`, each with the import that it brings.
void checkOffered(const std::string &marked, llvm::StringRef trigger, llvm::StringRef start,
                  const std::string &expected) {
  ProjectFixture fixture(marked);
  Texts offered;
  for (const Completion &item : complete(fixture.project, fixture.cursor(), trigger).items)
    if (llvm::StringRef(item.label).starts_with(start))
      offered.push_back(item.label + (item.import ? "+" + item.import->text : ""));
  CHECK(llvm::join(offered, " ") == expected);
}

TEST_CASE("a name of another module is offered with its import, where it can stand") {
  checkOffered(unimported + "fn f() { rot‸ }", "", "rot", "rotate+import package::util::rotate;\n");
  checkOffered(unimported + "alias A = rot‸", "", "rot", "rotor+import package::util::rotor;\n");
  checkOffered(unimported + "import package::util::rotor;\nalias A = rot‸", "", "rot", "rotor");
  checkOffered(unimported + "fn f(v: vec2f) { _ = v.rot‸ }", "", "rot", "");
}

TEST_CASE("`import` is offered at module scope in WESL") {
  checkOffered(unimported + "im‸", "", "import", "import");
  checkOffered(unimported + "fn f() { im‸ }", "", "import", "");
  checkOffered(alone("im‸"), "", "import", "");
}

TEST_CASE("a colon, quote or slash opens only the lists that it begins") {
  checkOffered(unimported + "import package::util::‸", ":", "", "rotate rotor");
  checkOffered(unimported + "const a:‸", ":", "", "");
  checkOffered(unimported + "const a = 1 /‸", "/", "", "");
  const std::string folder = "--- Cargo.toml\n--- s/a.wgsl\n--- s/b.js\n--- main.wgsl\n";
  checkOffered(folder + "#include \"‸\"", "\"", "", "s");
  checkOffered(folder + "#include \"s/‸", "/", "", "a.wgsl");
  checkOffered("--- main.js\n" +
                   kernel("'@compute @workgroup_size(1) fn run() {}'", "entryPoint: '‸'"),
               "'", "", "run");
}

} // namespace
} // namespace wgsld::testing
