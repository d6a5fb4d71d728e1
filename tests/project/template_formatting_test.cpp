#include "analysis/imports/formatting.h"
#include "tests/project/fixture.h"

namespace wgsld::testing {
namespace {

std::string withFormattedTemplates(const std::string &script) {
  ProjectFixture fixture("--- Cargo.toml\n--- main.js\n" + script);
  FileId file = fixture.file("main.js");
  return applyEdits(fixture.project.textOf(file), formatTemplates(fixture.project, file, {}));
}

/// `before` and `after` stand in a template that is given as `code`.
void checkTemplate(const std::string &before, const std::string &after) {
  auto script = [](const std::string &shader) {
    return "const  n = 4, part = 'fn g() {}';\ndevice.createShaderModule({ code: `" + shader +
           "` });\n";
  };
  CHECK(withFormattedTemplates(script(before)) == script(after));
  CHECK(withFormattedTemplates(script(after)) == script(after));
}

TEST_CASE("a template is laid out from the indentation of its first line") {
  checkTemplate("\n    fn f(a:i32){let b=a;\n\nreturn;}\n  ",
                "\n    fn f(a: i32) {\n      let b = a;\n\n      return;\n    }\n  ");
  checkTemplate("\r\n  const a=1;const b=2;\r\n", "\r\n  const a = 1;\r\n  const b = 2;\r\n");
  checkTemplate("const a=1;const b=2;", "const a=1;const b=2;");
}

TEST_CASE("what is put into a template stays as it is") {
  checkTemplate("\n  ${ part }\n  const a=vec${n}f( ${ n+1 } );\n",
                "\n  ${ part }\n  const a = vec${n}f(${ n+1 });\n");
  checkTemplate("\n  const a = ${n}\n    + 1;\n", "\n  const a = ${n}\n    + 1;\n");
  checkTemplate("\n  fn f() {\n    y${op}=a<${n}a;\n  }\n",
                "\n  fn f() {\n    y${op}= a <${n}a;\n  }\n");
}

TEST_CASE("what a script searches for keeps its spaces") {
  for (std::string use :
       {".replace('x*2.0', 'x')", ".split('x*2.0').join('x')", R"(.replace(/x\*2\.0/g, 'x'))"}) {
    auto script = [&](const std::string &shader) {
      return "const a = /* wgsl */ `\n" + shader + "\n`;\ndevice.createShaderModule({ code: a" +
             use + " });";
    };
    CHECK(withFormattedTemplates(script("const x=1.0;\nconst y=x*2.0;")) ==
          script("const x = 1.0;\nconst y = x*2.0;"));
  }
}

TEST_CASE("a template that holds no shader is left alone") {
  const std::string script = "const text = `\n  const a=1;\n`;\n";
  CHECK(withFormattedTemplates(script) == script);
}

TEST_CASE("lines that are joined in WESL leave no comma behind") {
  ProjectFixture fixture("--- main.wesl\nfn f(\n  a: i32,\n  b: i32,\n) {}\n");
  std::shared_ptr<const SourceFile> source = fixture.project.read(fixture.file("main.wesl"));
  CHECK(applyEdits(source->text(), imports::formatDialect(*source, imports::Dialect::Wesl, {})) ==
        "fn f(a: i32, b: i32) {}\n");
}

} // namespace
} // namespace wgsld::testing
