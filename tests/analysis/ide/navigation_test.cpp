#include "analysis/ide/call_hierarchy.h"
#include "analysis/ide/definition.h"
#include "analysis/ide/references.h"
#include "tests/analysis/ide/fixture.h"

namespace wgsld::testing {
namespace {

void checkJump(std::optional<Span> (*jump)(const Module &, uint32_t), llvm::StringRef marked) {
  Fixture fixture(marked);
  std::optional<Span> found = jump(fixture.module, fixture.cursor);
  fixture.checkSpans(found ? std::vector{*found} : std::vector<Span>());
}

TEST_CASE("definition finds every kind of name") {
  for (const char *marked : {
           "const a = ‸b; const «b» = 1;",
           "const a = 1; fn f(«a»: i32) { let b = ‸a; }",
           "const «a» = 1; fn f() { let a = ‸a; }",
           "fn f() { let a = 1; { let «a» = 2; _ = a‸; } }",
           "fn f() { loop { let «a» = true; continuing { break if ‸a; } } }",
           "struct S { «m»: i32 } alias A = S; fn f(p: ptr<function, A>) { p.‸m = 1; }",
           "struct S { «m»: i32 } struct T { m: S } fn f(t: array<T, 2>) { _ = t[0].m.‸m; }",
           "override «N» = 1; @compute @workgroup_size(‸N) fn f() {}",
           "alias A = array<f32, ‸N>; const «N» = 2;",
           "fn f() { _ = ‸min(); } fn «min»() -> i32 { return 1; }",
           "const «a» = 1; fn f() { if (max(‸a, \n fn g() {}",
           "fn f() { _ = ‸min(1, 2); }",
       })
    checkJump(definition, marked);
}

TEST_CASE("type definition looks through pointers and arrays") {
  for (const char *marked : {
           "struct «S» { m: i32 } fn f() { let ‸a = S(); }",
           "struct «S» { m: i32 } fn f(p: ptr<function, array<S, 2>>) { _ = ‸p; }",
           "alias «A» = f32; var<private> ‸a: A;",
           "const ‸a = 1;",
       })
    checkJump(typeDefinition, marked);
}

/// `roles` has a letter for each marked span: declaration, read or write.
void checkReferences(llvm::StringRef marked, const std::string &roles) {
  Fixture fixture(marked);
  std::vector<Span> spans;
  std::string letters;
  for (Reference reference : references(fixture.module, fixture.cursor)) {
    spans.push_back(reference.span);
    letters += "drw"[static_cast<int>(reference.role)];
  }
  fixture.checkSpans(spans);
  CHECK(letters == roles);
}

TEST_CASE("references tell reads from writes") {
  checkReferences(
      "fn f() { «a» = «a» + 1; «a»++; } var<private> «‸a»: i32; fn g(a: i32) { _ = a; }", "wrwd");
  checkReferences("fn f() { var «‸i» = 0; var a: array<i32, 2>; a[«i»] = 1; }", "dr");
  checkReferences(
      "var<workgroup> «‸a»: atomic<u32>; fn f() { atomicStore(&«a», atomicLoad(&«a»)); }", "dwr");
  checkReferences("struct S { «m»: i32 } struct T { m: i32 } fn g() -> S { return S(); } "
                  "fn f(t: T) { var s = g(); s.«‸m» = t.m + g().«m»; }",
                  "dwr");
  checkReferences("const a = «‸max»(1, 2); fn f(max: i32) {} const b = «max»(3, 4);", "rr");
}

void checkCalls(std::vector<Calls> (*find)(const Module &, uint32_t), llvm::StringRef marked,
                const Texts &functions) {
  Fixture fixture(marked);
  Texts names;
  std::vector<Span> sites;
  for (const Calls &calls : find(fixture.module, fixture.cursor)) {
    names.push_back(calls.function.name);
    llvm::append_range(sites, calls.sites);
  }
  CHECK(names == functions);
  fixture.checkSpans(sites);
}

TEST_CASE("calls are grouped by the function at their other end") {
  checkCalls(incomingCalls, "fn a() { «c»(); «c»(); } fn b() { a(); «‸c»(); } fn c() {}",
             {"a", "b"});
  checkCalls(outgoingCalls,
             "fn ‸a() { «b»(); _ = sin(1); «c»(); «b»(); } fn b() { c(); } fn c() {}", {"b", "c"});
  checkCalls(incomingCalls, "const ‸a = 1; fn f() { _ = a; }", {});
}

} // namespace
} // namespace wgsld::testing
