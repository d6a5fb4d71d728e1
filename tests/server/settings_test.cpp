#include "server/settings/glob.h"
#include "tests/server/conversation.h"
#include "tests/server/run_command.h"

namespace wgsld::testing {
namespace {

using Catch::Contains;

const std::string unusedConst = "const spare = 1;\n@compute @workgroup_size(1) fn main() {}\n";

TEST_CASE_METHOD(TemporaryFolder, "a wrong setting is reported with its line") {
  auto [text, complaint] = GENERATE(table<std::string, std::string>({
      {"\r\n[format]\r\nlinewidht = 80", ":3:1: warning[invalid-setting]: unknown setting "
                                         "`format.linewidht`; did you mean `format.lineWidth`?"},
      {"[format]\rcodeLens = true",
       ":2:1: warning[invalid-setting]: unknown setting `format.codeLens`; did you mean "
       "`codeLens`, outside any table?"},
      {"[advice]\nunused = 0",
       ":2:10: warning[invalid-setting]: `advice.unused` must be `true` or `false`"},
      {"format.indentWidth = 0", "must be a whole number from 1 to 16"},
      {"\xEF\xBB\xBF"
       "exclude = 'a'",
       ":1:11: warning[invalid-setting]: `exclude` must be a list"},
      {"\n[format", ":2:8: error[invalid-setting]: these settings are ignored"},
      {"# caf\xE9", "must be UTF-8"},
      {std::string(40'000, '['), "limit of 32 KiB"},
  }));
  write("wgsld.toml", text);
  write("deep/a.wgsl", "const  a=1;");
  CHECK_THAT(runCommand({"check", path("deep")}).out, Contains(complaint));
  CHECK(runCommand({"format", path("deep")}).status == 2);
  CHECK(read("deep/a.wgsl") == "const  a=1;");
}

TEST_CASE_METHOD(TemporaryFolder, "the nearest settings file alone holds") {
  write("wgsld.toml", "exclude = ['*.part.wgsl']\nadvice.unused = false\nformat.useTabs = true");
  write("inner/wgsld.toml", "");
  write("a.part.wgsl", "broken");
  write("a.wgsl", unusedConst + "fn f() {\nreturn; }");
  std::string inner = write("inner/a.wgsl", unusedConst);
  CHECK(runCommand({"check", root()}).out == runCommand({"check", inner}).out);
  CHECK_THAT(runCommand({"check", inner}).out, Contains("hint[unused]"));
  runCommand({"format", root()});
  CHECK_THAT(read("a.wgsl"), Contains("\n\treturn;"));
}

TEST_CASE("patterns match as in .gitignore") {
  auto [pattern, path, matches] = GENERATE(table<const char *, const char *, bool>({
      {"dist", "web/dist", true},
      {"dist", "distant", false},
      {"/dist", "web/dist", false},
      {"src/*.wgsl", "src/a.wgsl", true},
      {"src/*.wgsl", "src/deep/a.wgsl", false},
      {"src/**/*.wgsl", "src/a.wgsl", true},
      {"src/**/*.wgsl", "src/very/deep/a.wgsl", true},
  }));
  INFO(pattern << " on " << path);
  CHECK(llvm::cantFail(Glob::parse(pattern)).matches(path) == matches);
}

Json configure(const Json &section) {
  return notification("workspace/didChangeConfiguration", {{"settings", {{"wgsld", section}}}});
}

TEST_CASE_METHOD(TemporaryFolder, "settings apply at once, and the file's win over the editor's") {
  Conversation conversation(plainClient,
                            {{"initializationOptions", {{"advice", {{"unused", false}}}}}});
  auto publishedCount = [&] { return conversation.pause().at(0)["params"]["diagnostics"].size(); };
  conversation.send(didOpen("file://" + path("a.wgsl"), unusedConst));
  CHECK(publishedCount() == 0);
  conversation.send(configure({{"advice", {{"unused", true}}}}));
  CHECK(publishedCount() == 1);
  write("wgsld.toml", "advice.unused = false");
  conversation.send(notification("workspace/didChangeWatchedFiles", {{"changes", Json::array()}}));
  CHECK(publishedCount() == 0);
}

TEST_CASE("each kind of hint, and the lens, has a switch") {
  Conversation conversation(modernClient);
  conversation.send(didOpen(uri, unusedConst + "const two = spare + 1;"));
  conversation.send(configure({{"codeLens", false}, {"inlayHints", {{"types", false}}}}));
  Json hints =
      conversation.result("textDocument/inlayHint", inDocument(uri, {{"range", range(2, 0, 99)}}));
  REQUIRE(hints.size() == 1);
  CHECK(hints[0]["label"] == "= 2");
  CHECK(conversation.result("textDocument/codeLens", inDocument(uri)).empty());
}

TEST_CASE("a wrong setting from the editor is shown once") {
  Conversation conversation(modernClient);
  conversation.send(configure({{"codelens", false}}));
  conversation.send(configure({{"codelens", false}}));
  Json messages = conversation.pause();
  REQUIRE(messages.size() == 1);
  CHECK_THAT(messages[0]["params"]["message"], Contains("did you mean `codeLens`?"));
}

} // namespace
} // namespace wgsld::testing
