#include "analysis/base/limits.h"
#include "protocol/uri.h"
#include "server/workspace/folder_walk.h"
#include "server/workspace/workspace.h"
#include "tests/server/fixtures.h"

#include <catch2/catch.hpp>

namespace wgsld {
namespace {

using namespace std::string_literals;
using Catch::Contains;
using protocol::Position;
using protocol::Range;
using testing::TemporaryFolder;

constexpr auto utf16 = protocol::PositionEncoding::Utf16;

std::vector<Diagnostic> diagnosticsOf(Document &document) {
  REQUIRE(document.update());
  return document.diagnostics();
}

Diagnostic onlyDiagnosticOf(Document &document) {
  std::vector<Diagnostic> diagnostics = diagnosticsOf(document);
  REQUIRE(diagnostics.size() == 1);
  return diagnostics.front();
}

TEST_CASE("each edit applies to the result of the last") {
  Document document("// 😀 one\r\n// two", utf16);
  document.edit(Range{{0, 6}, {0, 9}}, "1\n// 1.5");
  document.edit(Range{{2, 6}, {2, 3}}, "2");
  document.edit(Range{{9, 9}, {99, 0}}, "\n");
  CHECK(document.text().str() == "// 😀 1\n// 1.5\r\n// 2\n");

  document.edit(std::nullopt, "\n\n");
  CHECK(document.text().str() == "\n\n");
  CHECK(document.positionOf(2) == Position{2, 0});
}

TEST_CASE("a document is refused only while it is too large") {
  Document document(testing::overrideSizedArray, utf16);
  document.edit(Range{{2, 0}, {2, 0}}, std::string(Module::maxTextSize, ' '));
  Diagnostic refusal = onlyDiagnosticOf(document);
  CHECK(refusal.kind == DiagnosticKind::LimitExceeded);
  CHECK_THAT(refusal.message, Contains("limit of 32 MiB"));
  CHECK(document.checkPipeline({}) == std::vector{refusal});

  document.edit(Range{{2, 0}, {3, 0}}, "");
  CHECK(document.text() == testing::overrideSizedArray);
  CHECK(describe(onlyDiagnosticOf(document).kind).code == "override-array-size");
}

TEST_CASE("a document is refused only while it has too many declarations") {
  std::string surplus;
  for (unsigned count = 0; count < limits::declarations; ++count)
    surplus += "fn f(){}";
  Document document(testing::overrideSizedArray, utf16);
  document.update();
  document.edit(Range{{2, 0}, {2, 0}}, surplus);
  CHECK_THAT(onlyDiagnosticOf(document).message, Contains("limit of 500,000 declarations"));
  document.edit(Range{{2, 0}, {3, 0}}, std::string(limits::declarations, ';'));
  CHECK(describe(onlyDiagnosticOf(document).kind).code == "override-array-size");
}

TEST_CASE("a byte-order mark is one warning, and the rest is checked") {
  Document document = Document::fromBytes("\xEF\xBB\xBF" + testing::overrideSizedArray, utf16);
  std::vector<Diagnostic> diagnostics = diagnosticsOf(document);
  REQUIRE(diagnostics.size() == 2);
  CHECK(diagnostics[0].kind == DiagnosticKind::ByteOrderMark);
  CHECK(diagnostics[0].severity == Severity::Warning);
  CHECK(document.positionOf(diagnostics[1].notes.at(0).span.begin) == Position{0, 9});
}

TEST_CASE("another encoding is one error that asks for UTF-8") {
  auto [bytes, finding, position] = GENERATE(table<std::string, std::string, Position>({
      {"\xFF\xFEn\0o\0"s, "is UTF-16", {0, 0}},
      {"\xFE\xFF\0n\0o"s, "is UTF-16", {0, 0}},
      {"n\0o\0"s, "null byte", {0, 1}},
      {"nonsense\n// caf\xE9 \xE9", "0xE9", {1, 6}},
  }));
  Document document = Document::fromBytes(bytes, utf16);
  Diagnostic error = onlyDiagnosticOf(document);
  CHECK(error.kind == DiagnosticKind::InvalidEncoding);
  CHECK_THAT(error.message, Contains(finding) && Contains("must be UTF-8"));
  CHECK(document.positionOf(error.span.begin) == position);
}

TEST_CASE_METHOD(TemporaryFolder, "a huge file is refused") {
  std::string file = write("huge.wgsl", "");
  std::filesystem::resize_file(file, 300'000'000);
  llvm::ErrorOr<FileRef> read = readFile(file, utf16);
  REQUIRE(read);
  CHECK(onlyDiagnosticOf((*read)->document).kind == DiagnosticKind::LimitExceeded);
}

/// The path of what cannot be read ends in `!`.
std::vector<std::string> findShaders(const std::string &folder) {
  std::vector<std::string> paths;
  for (const auto &[path, error] :
       FolderWalk(folder, {Language::Wgsl}, [](llvm::StringRef) { return false; }).finish())
    paths.push_back(error ? path + "!" : path);
  return paths;
}

TEST_CASE_METHOD(TemporaryFolder,
                 "a walk finds shaders in order and skips what is not the user's") {
  for (const char *name : {"z.wgsl", "a/ó b.wgsl", "folder.wgsl/c.wgsl", "a/notes.txt",
                           ".git/x.wgsl", "a/node_modules/x.wgsl", "target/x.wgsl", ".hidden.wgsl"})
    write(name, "");
  CHECK(findShaders(root()) ==
        std::vector{path("a/ó b.wgsl"), path("folder.wgsl/c.wgsl"), path("z.wgsl")});
  CHECK(findShaders(path("target")) == std::vector{path("target/x.wgsl")});
}

TEST_CASE_METHOD(TemporaryFolder, "a walk follows links and survives loops") {
  write("project/a.wgsl", "");
  write("library/b.wgsl", "");
  std::filesystem::create_symlink("../library", path("project/linked"));
  std::filesystem::create_symlink("../project", path("library/back"));
  std::filesystem::create_symlink("self", path("project/self"));
  std::filesystem::create_symlink("nowhere", path("project/dangling.wgsl"));

  CHECK(findShaders(path("project")) == std::vector{path("project/a.wgsl"),
                                                    path("project/dangling.wgsl!"),
                                                    path("project/linked/b.wgsl")});
}

TEST_CASE_METHOD(TemporaryFolder, "an open document hides its file") {
  std::string uri = "file://" + write("a b.wgsl", "// disk");
  std::string escaped = "file://" + path("a%20b.wgsl");
  Workspace workspace(utf16, protocol::uriOfPath);
  workspace.open(escaped, "wgsl", "// editor");
  CHECK(workspace.find(uri)->document.text() == "// editor");
  CHECK(workspace.findOpen(uri)->name == escaped);

  workspace.close(uri);
  CHECK(workspace.find(escaped)->document.text() == "// disk");
  CHECK(!workspace.find("file://" + root()));
  CHECK(!workspace.find("untitled:a"));
}

} // namespace
} // namespace wgsld
