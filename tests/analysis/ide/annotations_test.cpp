// What an editor draws over the text: inlay hints, code lenses and semantic tokens.

#include "analysis/base/wording.h"
#include "analysis/ide/code_lens.h"
#include "analysis/ide/inlay_hints.h"
#include "analysis/ide/semantic_tokens.h"
#include "tests/analysis/ide/fixture.h"

namespace wgsld::testing {
namespace {

/// The marked spans are the hints of one kind, and the rest is the text.
void checkHints(InlayHint::Kind kind, const std::string &expected) {
  MarkedText shown(expected);
  std::vector<TextEdit> removals;
  for (Span span : shown.spans)
    removals.push_back({span, ""});
  Fixture fixture(applyEdits(shown.text, removals));
  std::vector<TextEdit> hints;
  for (const InlayHint &hint : inlayHints(fixture.module, fixture.whole()))
    if (hint.kind == kind)
      hints.push_back({{hint.offset, hint.offset}, format("«{0}»", hint.label)});
  CHECK(applyEdits(fixture.text, hints) == expected);
}

TEST_CASE("hints show what the text does not") {
  using enum InlayHint::Kind;
  checkHints(Type, "fn f() { let a«: f32» = 1.5; var b: u32 = 1; let c = vec2f(); let d = bad; }");
  checkHints(Value, "const a = -2; const b = a * 3«= -6»; override c = 1 << 4«= 16»;");
  checkHints(Parameter,
             "fn g(size: u32, at: u32) {} fn f(size: u32) { g(size, «at:»max(1u, 2)); }");
  checkHints(Layout, "struct S { a: f32«offset 0, then 4 of padding», b: vec2f«offset 8» } "
                     "struct In { @location(0) a: f32 }");
}

void checkLens(llvm::StringRef marked, const std::string &title) {
  Fixture fixture(marked);
  std::vector<CodeLens> lenses = codeLenses(fixture.module);
  REQUIRE(lenses.size() == 1);
  fixture.checkSpans(lenses[0].span);
  CHECK(lenses[0].title == title);
}

TEST_CASE("a lens says what an entry point needs") {
  checkLens("fn g() {} «@fragment fn f»() {}", "no bindings");
  checkLens("@group(1) @binding(2) var<uniform> a: f32; @group(0) @binding(0) var<uniform> b: f32; "
            "var<workgroup> w: array<f32, 8>; @id(5) override N: u32; override M = 1; "
            "«@compute @workgroup_size(N) fn f»() { w[M] = a; }",
            "binds a (1:2) · 32 bytes of workgroup memory · requires N (id 5)");
}

/// The marked spans are the tokens of one kind.
void checkTokens(NameKind kind, llvm::StringRef marked) {
  Fixture fixture(marked);
  std::vector<Span> spans;
  for (const SemanticToken &token : semanticTokens(fixture.module, fixture.whole()))
    if (token.kind == kind)
      spans.push_back(token.span);
  fixture.checkSpans(spans);
}

TEST_CASE("tokens tell the kinds of value apart") {
  using enum NameKind;
  checkTokens(Const, "const «a» = 1; override b = «a»; fn f() { const «c» = 1; let a = «c»; }");
  checkTokens(Override, "const a = 1; override «b» = a; fn f() { _ = «b» + ");
  checkTokens(Let, "fn f(p: i32) { let «a» = p; var b = «a»; }");
  checkTokens(Variable, "var<private> «a»: i32; var s: sampler; fn f() { var «b» = «a»; }");
  checkTokens(
      Resource,
      "var<private> a: i32; var «s»: sampler; @group(0) @binding(0) var<uniform> «u»: f32;");
  checkTokens(BuiltinFunction, "fn min() {} fn f() { min(); _ = «max»(f32(), 1); }");
}

TEST_CASE("a token says whether it declares, writes or can only be read") {
  Fixture fixture("@group(0) @binding(0) var<uniform> u: f32; fn f() { var a: f32; «a = u»; }");
  std::vector<SemanticToken> tokens = semanticTokens(fixture.module, fixture.spans[0]);
  REQUIRE(tokens.size() == 2);
  CHECK((tokens[0].isWritten && !tokens[0].isReadOnly && !tokens[0].isDeclaration));
  CHECK((!tokens[1].isWritten && tokens[1].isReadOnly));
}

} // namespace
} // namespace wgsld::testing
