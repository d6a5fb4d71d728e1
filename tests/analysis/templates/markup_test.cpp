// What counts as markup, and what its expansion leaves.

#include "analysis/base/guard.h"
#include "analysis/templates/condition_parser.h"
#include "analysis/templates/shaders.h"
#include "tests/analysis/imports/fixture.h"

namespace wgsld::templates {
namespace {

using llvm::StringRef;

/// The arguments of the markup must be the marked spans, and all of one kind.
void checkMarkup(Markup::Kind kind, StringRef marked, ScanMode mode = ScanMode::Template) {
  MarkedText text(marked);
  INFO(marked.str());
  std::vector<Span> arguments;
  for (const Markup &markup : scanMarkup(text.text, mode)) {
    CHECK(markup.kind == kind);
    arguments.push_back(markup.argument);
  }
  CHECK(mark(text.text, arguments) == marked.str());
  // The quick tests, which spare most files a scan, must not miss it.
  if (mode == ScanMode::Template && !arguments.empty()) {
    MarkupSigns signs = findMarkupSigns(text.text);
    CHECK((signs.hasTemplate || signs.hasDirective));
    CHECK(mayHaveDialect(text.text));
  }
}

TEST_CASE("includes and conditions are known in each notation") {
  for (const char *marked : {R"(#include "«a.wgsl»")", "  # include <«a»>", "#import «a»;",
                             "//!include «a.wgsl» «b.wgsl»", "{% include '«a.wgsl»' %}"})
    checkMarkup(Markup::Kind::Include, marked);
  for (const char *marked :
       {"#if «A > 1» // why", "{%- if «a» -%}", "{$ if «a» $}", "$$ if «a»", "{{#if «a»}}"})
    checkMarkup(Markup::Kind::If, marked);
  for (const char *marked : {"#elif «A»", "#else if «A»", "{% elif «a» %}", "{{else if «a»}}"})
    checkMarkup(Markup::Kind::ElseIf, marked);
}

TEST_CASE("a placeholder that could be a slip counts only in a lenient scan") {
  for (const char *marked : {"${«a.b»}", "#{«A»}", "`«a»`", "{{ «a + 1» }}", "{{{«a»}}}"})
    checkMarkup(Markup::Kind::Placeholder, marked);
  for (const char *marked : {"{«a»}", "{«0»}", "{«LIGHT_{i}»}", "%«a»%", "%(«a»)s", "<<«a»>>",
                             "$«a».x", "«__A__»u", "\n«BODY»\n", "@binding(«auto»)"}) {
    checkMarkup(Markup::Kind::Placeholder, marked, ScanMode::Lenient);
    CHECK(scanMarkup(MarkedText(marked).text, ScanMode::Template).empty());
  }
}

TEST_CASE("WGSL and its comments hold no markup") {
  for (const char *text :
       {"fn f() {{ let a = 1; }}", "fn f() {{}}", "// #include \"a\"\n/* ${a} */",
        "const a = b % c % d << 1;", "let a = 1; #if A"})
    CHECK(scanMarkup(text, ScanMode::Lenient).empty());
  CHECK_FALSE(mayHaveDialect("fn f() {} // see #1 and `a::b`"));
}

TEST_CASE("conditions of C and of Jinja come to the same steps") {
  auto read = [](StringRef text) { return imports::describe(parseCondition(text)); };
  CHECK(read("defined(A) && !defined B") == "(A && !B)");
  CHECK(read("a is defined and b is not defined") == "(a && !b)");
  CHECK(read("A || B && N >= 2") == "(A!=0 || (B!=0 && N>=2))");
  CHECK(read("not (a or b)") == "!(a!=0 || b!=0)");
  CHECK(read("0") == "!true");
  CHECK(read("N + 1 > M") == "N + 1 > M");
}

/// Of `main.wgsl`, which is the first file. A guard mark is shown as its tests in square brackets.
std::string expanded(const std::string &marked, StringRef flags = "") {
  testing::MarkedSources files("--- main.wgsl\n" + marked);
  imports::Setup setup;
  setup.flags = testing::flagsFrom(flags);
  const SourceFile &main = files.file("main.wgsl");
  TextView written;
  written.appendVerbatim(main.text(), {main.id(), 0});
  ShaderText result = Expander{files.sources, setup}.expand(written);

  std::string text;
  for (auto [index, part] :
       llvm::enumerate(llvm::SmallVector<StringRef>(llvm::split(result.view.text(), guardByte))))
    text += index % 2 == 0 ? part.str() : " [" + Guard(part).describe() + "] ";
  for (const SourceDiagnostic &problem : result.problems)
    if (problem.isError())
      text += " error: " + problem.message;
  return testing::readable(text);
}

TEST_CASE("macros are replaced by whole words, and not within themselves") {
  CHECK(expanded("#define N 4\nN NN N_1") == "4 NN N_1");
  CHECK(expanded("#define A B + A\n#define B 1\nA") == "1 + A");
  CHECK(expanded("#define N 4\nN\n#undef N\nN") == "4 N");
  CHECK(expanded("#define F(x) x\nF(1)") == "?(1)");
  CHECK(expanded("${N} ${M}", "N=4") == "4 ?");
}

TEST_CASE("a branch is taken, left out, or kept behind a guard") {
  std::string text =
      "#ifdef A\nconst a = 1;\n#elif N > 1\nconst b = 1;\n#else\nconst c = 1;\n#endif";
  CHECK(expanded(text, "A") == "const a = 1;");
  CHECK(expanded(text, "A=false N=2") == "const b = 1;");
  CHECK(expanded(text, "A=false N=1") == "const c = 1;");
  CHECK_THAT(expanded(text, "N=2"), Catch::StartsWith("[`A`] const a = 1;") &&
                                        Catch::Contains("[not `A`] const b = 1;") &&
                                        !Catch::Contains("const c"));
  CHECK(expanded("#if 0\n#if 1\na\n#else\nb\n#endif\n#endif\nc") == "c");
  CHECK(expanded("#define A\n#ifdef A\na\n#endif") == "a");
  CHECK(expanded("#if 1\na") == "a error: this condition is never closed");
  CHECK(expanded("#endif") == "? error: no condition is open here");
}

TEST_CASE("declarations are pasted once, and statements each time") {
  std::string include = "\n#include \"a.wgsl\"\n";
  CHECK(expanded(include + include + "--- a.wgsl\na") == "a");
  CHECK(expanded("{" + include + include + "}\n--- a.wgsl\na") == "{ a a }");
  CHECK(expanded(include + "--- a.wgsl\na\n#include \"b.wgsl\"\n--- b.wgsl\nb" + include) == "a b");
  CHECK(expanded("{" + include + include + "}\n--- a.wgsl\n#ifndef A\n#define A\na\n#endif") ==
        "{ a }");
  CHECK(expanded(include) == "? error: cannot find the file `a.wgsl`");
  CHECK(expanded("#include \"main.wgsl\"") ==
        "? error: this file is `main.wgsl`, and there is no other of that name");
}

} // namespace
} // namespace wgsld::templates
