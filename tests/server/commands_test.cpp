#include "analysis/base/diagnostic_kind.h"
#include "server/commands/run.h"
#include "tests/server/fixtures.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <catch2/catch.hpp>

namespace wgsld {
namespace {

using Catch::Contains;
using Catch::StartsWith;
using testing::TemporaryFolder;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

Outcome runCommand(llvm::ArrayRef<llvm::StringRef> words) {
  Outcome outcome;
  llvm::raw_string_ostream out(outcome.out);
  llvm::raw_string_ostream err(outcome.err);
  outcome.status = static_cast<int>(run(words, {out, err}));
  return outcome;
}

TEST_CASE("help and the version go to standard output") {
  CHECK_THAT(runCommand({"--help"}).out, Contains("wgsld check"));
  CHECK(runCommand({"check", "-h"}).out == runCommand({"--help"}).out);
  CHECK_THAT(runCommand({"--version"}).out, Catch::Matches("wgsld [0-9.]+\n"));
}

TEST_CASE("misuse is named, with status 2") {
  auto [line, complaint] = GENERATE(table<std::string, std::string>({
      {"chekc a", "unknown command `chekc`; did you mean `check`?"},
      {"--tcp", "unknown option `--tcp`"},
      {"--stdio a", "unexpected argument `a`"},
      {"check", "needs a file"},
      {"check --fast a", "unknown option `--fast`"},
      {"check a --format", "`--format` needs a value"},
      {"check a --entry --constant N=1", "`--entry` needs a value"},
      {"check --format=xml a", "must be `text` or `json`, not `xml`"},
      {"check --entry a --entry b a", "more than once"},
      {"check --entry main a b", "a single file"},
      {"check --constant N a", "KEY=VALUE"},
      {"check --constant N=4u a", "not `4u`"},
      {"check -- --help", "cannot read `--help`"},
      {"explain a b", "one code"},
  }));
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(line, words);
  Outcome outcome = runCommand(words);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, StartsWith("wgsld: ") && Contains(complaint));
}

TEST_CASE_METHOD(TemporaryFolder, "warnings alone pass the check") {
  Outcome outcome = runCommand({"check", write("a.wgsl", "\xEF\xBB\xBF")});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Contains("warning[byte-order-mark]"));
  CHECK(outcome.err == "Checked 1 file: 0 errors, 1 warning.\n");
}

TEST_CASE_METHOD(TemporaryFolder, "a file is checked once however often it is named") {
  std::string bad = write("deep/bad.wgsl", testing::overrideSizedArray);
  write("good.wgsl", testing::overrideSizedKernel);
  Outcome outcome = runCommand({"check", root(), bad});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, StartsWith(bad + ":2:32: error[override-array-size]: "));
  CHECK(outcome.err == "Checked 2 files: 1 error.\n");
}

TEST_CASE_METHOD(TemporaryFolder, "a missing path is named, and the others are checked") {
  std::string bad = write("bad.wgsl", testing::overrideSizedArray);
  Outcome outcome = runCommand({"check", "--format", "json", path("missing.wgsl"), bad});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.out, StartsWith("[\n") && Contains(R"("line":2,"column":32,)"));
  CHECK_THAT(outcome.err, StartsWith("wgsld: cannot read `" + path("missing.wgsl") + "`: "));
}

TEST_CASE_METHOD(TemporaryFolder, "a folder without shaders does not pass") {
  Outcome outcome = runCommand({"check", root()});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("no .wgsl files"));
}

TEST_CASE_METHOD(TemporaryFolder, "colour is off away from a terminal, unless it is asked for") {
  std::string bad = write("bad.wgsl", testing::overrideSizedArray);
  CHECK_THAT(runCommand({"check", bad}).out, !Contains("\x1B"));
  CHECK_THAT(runCommand({"check", "--color=always", bad}).out, Contains("\x1B"));
}

TEST_CASE_METHOD(TemporaryFolder, "a pipeline is checked with the given constants") {
  std::string file = write("kernel.wgsl", testing::overrideSizedKernel);
  CHECK(runCommand({"check", file, "--entry", "main", "--constant", "SIZE=6.4e1"}).status == 0);
  CHECK(runCommand({"check", file, "--constant=SIZE=0", "--constant", "SIZE=true"}).status == 0);
  CHECK(runCommand({"check", file, "--entry", "main"}).status == 1);
  CHECK(runCommand({"check", file, "--entry", "other", "--constant", "SIZE=1"}).status == 1);
  CHECK_THAT(runCommand({"check", file, "--constant", "SIZE=-1"}).out, Contains("`SIZE`"));
}

TEST_CASE_METHOD(TemporaryFolder, "a module's errors stand in for its pipeline's") {
  std::string bad = write("bad.wgsl", testing::overrideSizedArray);
  CHECK(runCommand({"check", bad, "--entry", "main"}).out == runCommand({"check", bad}).out);
}

TEST_CASE("every listed code is explained") {
  std::string list = runCommand({"explain"}).out;
  CHECK(llvm::StringRef(list).count('\n') == allDiagnosticKinds().size());
  for (llvm::StringRef code : llvm::split(llvm::StringRef(list).trim(), '\n'))
    CHECK_THAT(runCommand({"explain", code}).out, StartsWith(code.str() + "\n\n"));
  CHECK_THAT(runCommand({"explain", "override-array-size"}).out,
             Contains("\nWrong:\n\n    ") && Contains("\nFixed:\n\n    "));
}

TEST_CASE("an unknown code gets the nearest spelling") {
  Outcome outcome = runCommand({"explain", "overide-array-size"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("did you mean `override-array-size`?"));
  CHECK_THAT(runCommand({"explain", "42"}).err, Contains("lists all codes"));
}

TEST_CASE("docs/diagnostics.md is current") {
  INFO("regenerate it: ./dev run explain --markdown > docs/diagnostics.md");
  auto committed = llvm::MemoryBuffer::getFile(WGSLD_SOURCE_DIR "/docs/diagnostics.md");
  REQUIRE(committed);
  bool isCurrent = (*committed)->getBuffer() == runCommand({"explain", "--markdown"}).out;
  CHECK(isCurrent);
}

} // namespace
} // namespace wgsld
