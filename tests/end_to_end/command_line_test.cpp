#include "tests/end_to_end/process.h"
#include "tests/server/fixtures.h"

#include <catch2/catch.hpp>

namespace wgsld::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;

/// Runs a shell command in a folder of its own, where `wgsld` is the program under test.
struct Shell : TemporaryFolder {
  Process::Outcome run(const std::string &command) const {
    Process shell(
        {"sh", "-c", R"(cd "$1" && wgsld() { "$0" "$@"; } && )" + command, WGSLD_PROGRAM, root()});
    shell.closeInput();
    return shell.finish();
  }
};

TEST_CASE_METHOD(Shell, "check shows an error with its source, its cause and help") {
  write("reduce.wgsl", overrideSizedArray);
  Process::Outcome outcome = run("wgsld check reduce.wgsl");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, StartsWith("reduce.wgsl:2:32: error[override-array-size]: `TILE` ") &&
                              Contains("\n"
                                       "  2 | var<private> table: array<f32, TILE * 2>;\n"
                                       "    |                                ^^^^\n"
                                       "reduce.wgsl:1:10: note: `TILE` ") &&
                              Contains("\nhelp: "));
}

TEST_CASE_METHOD(Shell, "check passes a folder of good shaders, whatever their line endings") {
  write("ó b/mixed.wgsl", "// one\rconst a = 1;\r\n\tconst b = a;");
  write("empty.wgsl", "");
  Process::Outcome outcome = run("wgsld check .");
  CHECK(outcome.status == 0);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Catch::StartsWith("Checked 2 files: 0 errors.\n"));
}

TEST_CASE_METHOD(TemporaryFolder, "`--watch` checks again when a file changes or appears") {
  write("a.wgsl", "const a = first;");
  Process watcher({WGSLD_PROGRAM, "check", "--watch", root()});
  auto awaitOutput = [&](const std::string &expected) {
    std::string out;
    for (std::array<char, 256> buffer; out.find(expected) == std::string::npos;) {
      size_t size = watcher.read(buffer);
      REQUIRE(size > 0);
      out.append(buffer.data(), size);
    }
  };
  awaitOutput("`first` is not declared");
  write("a.wgsl", "const a = the_second;");
  awaitOutput("`the_second` is not declared");
  write("new/b.wgsl", "const b = third;");
  awaitOutput("`third` is not declared");
}

TEST_CASE_METHOD(Shell, "a host and its settings are read however they were saved") {
  std::string start = GENERATE("", "\xEF\xBB\xBF");
  std::string end = GENERATE("\n", "\r\n", "\r");
  std::string name = GENERATE("main.js", "INDEX.HTM");
  write("ó b/wgsld.toml", start + "[advice]" + end + "\tunused = false");
  write("ó b/" + name, start + (name == "main.js" ? "// é" : "<script>") + end +
                           "device.createShaderModule({ code: `// 名" + end +
                           "\t@fragment fn f() { let a = b; }` });" +
                           (name == "main.js" ? "" : "</script>"));
  Process::Outcome outcome = run("wgsld check --format github .");
  CHECK_THAT(outcome.out,
             Contains("line=3,") && Contains("`b` is not declared") && !Contains("never used"));
  CHECK_THAT(outcome.err, Catch::StartsWith("Checked 1 file: 1 error.\n"));
}

TEST_CASE_METHOD(Shell, "a host or its settings in another encoding get one message") {
  write("main.js", "device.createShaderModule({ code: 'const a = 1;' });");
  write(GENERATE("main.js", "wgsld.toml"),
        GENERATE(std::string("# wgsl caf\xE9"), std::string("\xFF\xFEw\0g\0s\0l\0", 10)));
  std::string out = run("wgsld check --format github .").out;
  CHECK(llvm::StringRef(out).count('\n') == 1);
  CHECK_THAT(out, Contains("must be UTF-8"));
}

TEST_CASE_METHOD(Shell, "check reads standard input") {
  write("a", overrideSizedArray);
  Process::Outcome outcome = run("cat a | wgsld check --format json -");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, Contains(R"({"file":"<stdin>","line":2,"column":32,)"));
  CHECK(outcome.err.empty());
}

TEST_CASE_METHOD(Shell, "endless input is refused") {
  CHECK_THAT(run("yes | wgsld check -").out, Contains("limit of 32 MiB"));
}

TEST_CASE_METHOD(Shell, "a missing path is named") {
  Process::Outcome outcome = run("wgsld check missing.wgsl");
  CHECK(outcome.status == 2);
  CHECK(outcome.err == "wgsld: cannot read `missing.wgsl`: No such file or directory\n");
}

TEST_CASE_METHOD(Shell, "output that cannot be written is a failure") {
  Process::Outcome outcome = run("wgsld --help >&-");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains("cannot write the output"));
}

TEST_CASE_METHOD(Shell, "the server reads from a file as well as from a pipe") {
  write("input", "Content-Length: 1\r\n\r\n{");
  CHECK_THAT(run("wgsld < input").out, Contains("-32700"));
}

} // namespace
} // namespace wgsld::testing
