// From the names of modules to the one text that is checked.

#include "analysis/compose/from_view.h"
#include "analysis/imports/link.h"
#include "tests/analysis/imports/fixture.h"

namespace wgsld::imports {
namespace {

using llvm::StringRef;
using testing::Strings;

/// All the files are of one package, `app`. The root is `main.wesl`, or for naga_oil `main.wgsl`.
struct Package : testing::MarkedSources {
  explicit Package(StringRef marked) : MarkedSources(marked) {
    for (const auto &[path, text] : files)
      catalog->add(table.find(path), path, "app", "/app", definedImportPath(text.text));
  }

  Strings namesOf(llvm::ArrayRef<FileId> ids) const {
    Strings names;
    for (FileId id : ids)
      names.push_back(table.pathOf(id).substr(StringRef("/app/").size()).str());
    return names;
  }
  bool isWesl() const { return files.contains("/app/main.wesl"); }
  const SourceFile &root() { return file(isWesl() ? "main.wesl" : "main.wgsl"); }

  Link linkUnder(StringRef flags) {
    Setup setup;
    setup.flags = testing::flagsFrom(flags);
    setup.dialect = isWesl() ? Dialect::Wesl : Dialect::NagaOil;
    setup.catalog = catalog;
    Resolver resolver(sources, setup, {setup.flags});
    return link(resolver, *resolver.load(root().id()));
  }

  std::shared_ptr<Catalog> catalog = std::make_shared<Catalog>();
};

TEST_CASE("a WESL module is named by its path, and a naga_oil module by its directive") {
  Package package("--- lib.wesl\n"
                  "\n--- light/point.wesl\n"
                  "\n--- light/spot.wgsl\n#define_import_path lamps::spot"
                  "\n--- other.wgsl\n#define_import_path lamps::spot");
  const Catalog &catalog = *package.catalog;
  auto filesOf = [&](Dialect dialect, StringRef module) {
    return package.namesOf(catalog.filesOf(dialect, module));
  };
  auto childrenOf = [&](Dialect dialect, StringRef module) {
    return llvm::join(catalog.children(dialect, module), " ");
  };
  CHECK(filesOf(Dialect::Wesl, "app::light::point") == Strings{"light/point.wesl"});
  CHECK(filesOf(Dialect::Wesl, "app") == Strings{"lib.wesl"});
  CHECK(filesOf(Dialect::Wesl, "app::light").empty());
  CHECK(filesOf(Dialect::Wesl, "lamps::spot").empty());
  CHECK(filesOf(Dialect::NagaOil, "lamps::spot") == Strings{"light/spot.wgsl", "other.wgsl"});

  FileId spot = package.file("light/spot.wgsl").id();
  CHECK(catalog.moduleOf(Dialect::Wesl, spot).str() == "app::light::spot");
  CHECK(catalog.moduleOf(Dialect::NagaOil, spot).str() == "lamps::spot");
  CHECK(package.namesOf(catalog.firstFileWithin(Dialect::Wesl, "app::light")) ==
        Strings{"light/point.wesl"});
  CHECK(childrenOf(Dialect::Wesl, "") == "app");
  CHECK(childrenOf(Dialect::Wesl, "app") == "lib light other");
  CHECK(childrenOf(Dialect::NagaOil, "lamps") == "spot");
}

TEST_CASE("an alias holds within one package") {
  Catalog catalog;
  catalog.addAlias("app", "noise", "fast_noise");
  CHECK(catalog.packageMeant("app", "noise").str() == "fast_noise");
  CHECK(catalog.packageMeant("other", "noise").str() == "noise");
}

TEST_CASE("a dependency is unread until one of its files is there") {
  Package package("--- a.wgsl\n#define_import_path noise::perlin");
  Catalog &catalog = *package.catalog;
  for (const char *name : {"noise", "sky", "bevy"})
    catalog.addUnreadPackage(name);
  CHECK_FALSE(catalog.isUnread(Dialect::NagaOil, "noise"));
  CHECK_FALSE(catalog.isUnread(Dialect::NagaOil, "sea"));
  CHECK(catalog.isUnread(Dialect::NagaOil, "sky"));
  CHECK(catalog.isUnread(Dialect::NagaOil, "bevy_sprite"));
  catalog.add(package.file("a.wgsl").id(), "/app/a.wgsl", "app", "/app", "bevy_pbr::mesh");
  CHECK_FALSE(catalog.isUnread(Dialect::NagaOil, "bevy_sprite"));
}

/// A name that has a link mark is followed by `'`. The function that ends the root is a `|`.
std::string viewOf(StringRef marked, StringRef flags = "") {
  Package package(marked);
  Link linked = package.linkUnder(flags);
  CHECK(linked.problems.empty());
  std::string text;
  for (const Segment &segment : linked.view.segments()) {
    std::string part = linked.view.text().slice(segment.view.begin, segment.view.end).str();
    if (segment.kind == Segment::Kind::Renamed && fromView(part) != part)
      part = fromView(part) + "'";
    text += !segment.isVerbatim() && part.starts_with("\nfn ") ? " | " : part;
  }
  return testing::readable(text);
}

TEST_CASE("a link holds the root, and then only what that reaches") {
  CHECK(viewOf("--- main.wesl\nimport package::a::f; const x = f;"
               "\n--- a.wesl\nconst unused = 1; const g = 2; const f = g;") ==
        "const x = f; | const f = g'; const g' = 2;");
  CHECK(viewOf("--- main.wgsl\n#import lib::f\nconst x = f;"
               "\n--- a.wgsl\n#define_import_path lib\nconst f = 1; const unused = 2;") ==
        "const x = f; | const f = 1;");
  CHECK(viewOf("--- main.wesl\nimport package::a::f; const x = f;"
               "\n--- a.wesl\nenable f16; const f = 1h;") ==
        "enable f16; const x = f; | const f = 1h;");
}

TEST_CASE("a linked item takes the root's name for it, or else gets a mark") {
  CHECK(
      viewOf("--- main.wesl\nimport package::a::f as g; const x = g;\n--- a.wesl\nconst f = 1;") ==
      "const x = g; | const g = 1;");
  CHECK(viewOf("--- main.wesl\nconst f = package::a::f;\n--- a.wesl\nconst f = 1;") ==
        "const f = f'; | const f' = 1;");
  // The imported module must still see the predeclared `min`.
  CHECK(viewOf("--- main.wesl\nimport package::a::f; const min = f;\n--- a.wesl\nconst f = min(1, "
               "2);") == "const min' = f; | const f = min(1, 2);");
  CHECK(viewOf("--- main.wesl\nimport package::a::f; fn g(f: i32) { _ = package::a::f; }"
               "\n--- a.wesl\nconst f = 1;") == "fn g(f: i32) { _ = f'; } | const f' = 1;");
}

TEST_CASE("the flags choose the code of a link, and fill in its placeholders") {
  StringRef marked = "--- main.wgsl\n#ifdef A\nconst x = #{N};\n#else\nconst x = 0;\n#endif";
  CHECK(viewOf(marked) == "const x = 0; |");
  CHECK(viewOf(marked, "A") == "const x = ?; |");
  CHECK(viewOf(marked, "A N=4") == "const x = 4; |");
}

/// `root` marks the one problem that it has.
std::string problemIn(const std::string &root) {
  Package package("--- main.wesl\n" + root +
                  "\n--- light.wesl\nconst colour = 1; private const own = 2; @if(A) const lit = 3;"
                  "\n--- fog.wesl\nconst colour = 2;");
  std::vector<Diagnostic> problems = package.linkUnder("A=false").problems;
  INFO(root);
  REQUIRE(problems.size() == 1);
  CHECK(mark(package.root().text(), problems[0].span) == root);
  return (problems[0].severity == Severity::Info ? "info: " : "") + problems[0].message +
         (problems[0].fix ? "; " + problems[0].help : "");
}

TEST_CASE("a path that leads nowhere is blamed on its first wrong word") {
  CHECK(problemIn("const x = package::light::«color»;") ==
        "that module does not declare `color`; did you mean `colour`?");
  CHECK(problemIn("const x = package::«lihgt»::colour;") ==
        "cannot find the module `lihgt`; did you mean `light`?");
  CHECK(problemIn("const x = «nowhere»::a; const y = nowhere::b;") ==
        "cannot find the module `nowhere`");
  CHECK(problemIn("const x = package::light::«own»;") == "`own` is private to its module");
  CHECK(problemIn("import package::light::«nothing»;") ==
        "info: that module does not declare `nothing`");
  CHECK(problemIn("import package::light::colour; import package::fog::«colour»;") ==
        "`colour` is already imported from another module");
  CHECK(problemIn("const x = package::light::«lit»;") ==
        "with these flags, that module does not declare `lit`");
}

} // namespace
} // namespace wgsld::imports
