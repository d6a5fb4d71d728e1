// An edit causes work only where it can make a difference.

#include "tests/analysis/language/expectations.h"

#include "analysis/module/analysis.h"

namespace wgsld::testing {
namespace {

constexpr llvm::StringLiteral sample = R"(// A comment.
const SIZE = 2 + 2;
const LAST = SIZE - 1;
struct Cell { value: f32 }
var<private> cells: array<Cell, SIZE>;
fn leaf(x: f32) -> f32 { return x + 1; }
fn middle(x: f32) -> f32 { return leaf(min(x, 2)); }
fn apart() -> i32 { return LAST; }
@fragment fn main() { cells[0].value = middle(3); }
)";

void replace(Module &module, llvm::StringRef old, llvm::StringRef replacement) {
  size_t at = module.text().find(old);
  REQUIRE(at != llvm::StringRef::npos);
  module.edit(Span{0, static_cast<uint32_t>(old.size())}.shiftedBy(at), replacement);
}

/// What it takes to catch up with some edits of the sample.
std::string workFor(llvm::function_ref<void(Module &)> edit, llvm::StringRef ending = "") {
  Module module((sample + ending).str());
  module.update();
  WorkCounts before = module.analysis().work();
  edit(module);
  module.update();
  CHECK(module.diagnostics() == diagnose(module.text().str()));
  WorkCounts after = module.analysis().work();
  return format("{0}, {1}{2}{3}", countOf(after.checks - before.checks, "check"),
                countOf(after.flows - before.flows, "flow"),
                after.sorts > before.sorts ? ", order" : "",
                after.moduleRules > before.moduleRules ? ", module rules" : "");
}

std::string workFor(llvm::StringRef old, llvm::StringRef replacement, llvm::StringRef ending = "") {
  return workFor([&](Module &module) { replace(module, old, replacement); }, ending);
}

TEST_CASE("an edit that keeps an interface rechecks one declaration") {
  CHECK(workFor("x + 1", "x * 2 + 1") == "1 check, 1 flow");
  CHECK(workFor("A comment", "Another comment") == "1 check, 0 flows");
  CHECK(workFor("2 + 2", "8 / 2") == "1 check, 0 flows");
  CHECK(workFor("value: f32", "value: f32,") == "1 check, 0 flows");
  CHECK(workFor("x + 1", "x + true") == "1 check, 1 flow");
}

TEST_CASE("a new interface spreads as far as it changes others") {
  CHECK(workFor("SIZE - 1", "SIZE - 2") == "2 checks, 1 flow, module rules");
  CHECK(workFor("2 + 2", "5") == "5 checks, 2 flows, module rules");
  CHECK(workFor("fn apart() -> i32", "fn apart() -> u32") == "1 check, 1 flow, module rules");
}

TEST_CASE("a new summary makes callers follow their flow again, without a check") {
  CHECK(workFor("x + 1", "dpdx(x)", "fn slope() { _ = dpdy(1.0); }") ==
        "1 check, 3 flows, module rules");
}

TEST_CASE("uniformity is followed from the first collective builtin on") {
  CHECK(workFor("x + 1", "1") == "1 check, 1 flow");
  CHECK(workFor("x + 1", "1", "fn wait() { workgroupBarrier(); }") == "1 check, 3 flows");
  CHECK(workFor("x + 1", "dpdx(x)") == "1 check, 4 flows, module rules");

  Module module(R"(fn same(x: f32) -> f32 { return x; }
@fragment fn main(@location(0) x: f32) { if same(x) > 0 { _ = abs(x); } })");
  module.update();
  replace(module, "abs", "dpdx");
  module.update();
  REQUIRE(module.diagnostics().size() == 1);
  CHECK(module.diagnostics().front().kind == DiagnosticKind::Uniformity);
}

TEST_CASE("a new declaration rechecks those who look for its name") {
  CHECK(workFor("fn apart", "const fresh = 1;\nfn apart") == "1 check, 0 flows, module rules");
  CHECK(workFor("fn apart", "fn min(a: f32, b: f32) -> f32 { return a; }\nfn apart") ==
        "2 checks, 2 flows, module rules");
}

TEST_CASE("a directive rechecks everything, but only if it has an effect") {
  CHECK(workFor("// A", "enable f16;// A") == "10 checks, 4 flows");
  CHECK(workFor("// A", "requires linear_indexing;// A") == "1 check, 0 flows");
}

TEST_CASE("an unclosed brace harms only its own function") {
  CHECK(workFor("return LAST; }", "return LAST;") == "1 check, 1 flow");
}

TEST_CASE("edits that nothing reads are merged") {
  CHECK(workFor([](Module &module) {
          replace(module, "const SIZE", "const SIZ");
          replace(module, "x + 1", "x + 2");
          replace(module, "const SIZ", "const SIZE");
        }) == "1 check, 1 flow");
}

TEST_CASE("sending the whole text costs no more than the edit") {
  CHECK(workFor(sample, sample) == "0 checks, 0 flows");
  CHECK(workFor(sample, fill("// A new$", sample.substr(4))) == "1 check, 0 flows");
}

TEST_CASE("a cancelled update goes on where it stopped") {
  Module module(sample.str());
  int asked = 0;
  int interruptions = 0;
  while (!module.update([&] { return ++asked % 2 == 0; }))
    ++interruptions;
  // The text after the last declaration counts as one more.
  CHECK(module.analysis().work().checks == 9);
  CHECK(interruptions == 8);
  CHECK(module.diagnostics().empty());
}

} // namespace
} // namespace wgsld::testing
