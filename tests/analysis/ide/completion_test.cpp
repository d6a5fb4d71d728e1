// What is offered while typing: completions and signature help.

#include "analysis/ide/completion.h"
#include "analysis/ide/keywords.h"
#include "analysis/ide/signature_help.h"
#include "tests/analysis/ide/fixture.h"

#include "llvm/ADT/StringExtras.h"

#include <regex>

namespace wgsld::testing {
namespace {

/// Each word of `expected` is a label that must be offered. With `-` before it, it must not be,
/// and with `^` it must be the first. No words mean that nothing is offered.
void checkCompletion(llvm::StringRef marked, llvm::StringRef expected) {
  Fixture fixture(marked);
  Texts labels;
  for (const Completion &item : complete(fixture.module, fixture.cursor).items)
    labels.push_back(item.label);
  if (expected.empty()) {
    CHECK(labels == Texts());
    return;
  }
  labels.resize(std::max<size_t>(labels.size(), 1));
  for (llvm::StringRef word : llvm::split(expected, ' ')) {
    INFO(word.str());
    if (word.consume_front("^"))
      CHECK(labels.front() == word.str());
    else if (word.consume_front("-"))
      CHECK(!llvm::is_contained(labels, word));
    else
      CHECK(llvm::is_contained(labels, word));
  }
}

const std::string stages = "const C = 1; override O = 2; var<private> v: i32; struct S { m: i32 }\n"
                           "fn g() -> i32 { return 1; } @compute @workgroup_size(1) fn main() {}\n";

TEST_CASE("each snippet is valid where it is offered") {
  const std::regex placeholder(R"(\$\{\d:([^}]*)\})");
  for (const Keyword &keyword : allKeywords()) {
    std::string text = keyword.snippet.str();
    std::smatch first;
    if (std::regex_search(text, first, std::regex(R"(\$\{1:([^}]*)\})")))
      text = std::regex_replace(text, std::regex(R"(\$1)"), first[1].str());
    text =
        std::regex_replace(std::regex_replace(text, placeholder, "$1"), std::regex(R"(\$\d)"), "");
    if (keyword.site == SiteKind::Statement)
      text = "fn f(count: u32, value: i32, done: bool) {" + text + "}";
    INFO(text);
    CHECK(Fixture(text).module.diagnostics().empty());
  }
}

TEST_CASE("an expression gets the names in scope") {
  checkCompletion(stages +
                      "fn f(p: i32) { let a = 1; { let gone = 2; } let b = ‸; let later = 3; }",
                  "p a C O v g S sin vec3f true -gone -b -later -f -main -workgroupBarrier -let");
  checkCompletion("fn f() { for (var i = 0; ‸", "i");
  checkCompletion("fn f() { for (var i = 0; i < 4; i++) {} let a = ‸ }", "sin -i");
  checkCompletion("fn f(p: i32) { if p > 0 { let inner = 1; let a = max(1, ‸\nfn g() {}",
                  "p inner");
  checkCompletion("fn f(buffer: i32, other: i32) { let a = buffer < ‸ }", "other");
}

TEST_CASE("only what is known early enough is offered") {
  for (const char *place :
       {"const X = ‸", "const_assert ‸", "var<private> a: array<f32, ‸", "@group(‸",
        "fn f(p: i32) { const x = 1 + ‸ }", "fn f(p: i32) { switch p { case ‸",
        "fn f(p: i32) { var a: array<f32, ‸>; }",
        "fn f(t: texture_2d<f32>, s: sampler, p: vec2f) { _ = textureSample(t, s, p, ‸"})
    checkCompletion(stages + place, "C max -O -v -g -p -dpdx");
  for (const char *place : {"override X = ‸", "var<private> x = ‸", "@compute @workgroup_size(‸",
                            "var<workgroup> a: array<f32, ‸"})
    checkCompletion(stages + place, "C O max -v -g -dpdx");
}

TEST_CASE("a type gets only types") {
  for (const char *place : {"var<private> a: ‸", "struct T { a: ‸", "fn f(a: ‸", "fn f() -> ‸",
                            "alias A = ‸", "fn f() { let a: array<‸", "fn f(p: ptr<function, ‸"})
    checkCompletion(stages + place, "S f32 vec3 array -C -v -g -sin");
}

TEST_CASE("a statement gets keywords, and what can be called or assigned") {
  checkCompletion(stages + "fn f() { var a = 1; let b = 2; ‸ }",
                  "let return for a v g workgroupBarrier textureStore -b -C -sin -struct");
  checkCompletion("fn f() { var a = 1\n ‸ }", "let");
  checkCompletion("fn f() { switch 1 { ‸ } }", "case default -let");
  checkCompletion(stages + "‸", "fn struct const override enable -let -C");
  checkCompletion("‸", "fn");
}

TEST_CASE("a dot gets members and swizzles") {
  const std::string light = "struct Light { color: vec3f, power: f32 } ";
  checkCompletion(light + "fn f(l: Light) { let a = l.‸ }", "^color power -x -l");
  checkCompletion(light + "fn f(l: ptr<function, Light>) { l.po‸ }", "^power -color");
  checkCompletion(light + "fn f(l: array<Light, 2>) { _ = max(l[0].color.‸", "x z rgb xy -w");
  checkCompletion(light + "fn f(l: Light) { if (l.‸ \n let b = 1; }", "color");
  checkCompletion("fn f(v: vec2f) { _ = v.yx‸; }", "^yx yxy -yxz");
  checkCompletion("fn f() { _ = frexp(1.5).‸ }", "fract exp");
}

TEST_CASE("attributes and their words fit the place") {
  checkCompletion("@‸", "compute group id -location");
  checkCompletion("struct S { @‸", "location align -compute");
  checkCompletion("@vertex fn f(@builtin(‸", "vertex_index -position -frag_depth");
  checkCompletion("@fragment fn f(@builtin(‸", "position front_facing -frag_depth -vertex_index");
  checkCompletion("@fragment fn f() -> @builtin(‸", "frag_depth -position");
  checkCompletion("struct S { @builtin(‸", "position frag_depth vertex_index");
  checkCompletion("struct S { @interpolate(flat, ‸", "either -flat");
}

TEST_CASE("directives and templates get their own words") {
  checkCompletion("enable ‸", "f16 subgroups -pointer_composite_access");
  checkCompletion("requires ‸", "pointer_composite_access -f16");
  checkCompletion("diagnostic(off, ‸", "derivative_uniformity -off");
  checkCompletion("var<‸", "uniform workgroup -function");
  checkCompletion("var<storage, ‸", "read_write -write");
  checkCompletion("var t: texture_storage_2d<‸", "rgba8unorm -f32");
}

TEST_CASE("nothing is offered where no name can stand, or a new one does") {
  for (const char *place : {"// a‸", "/* a‸", "const a = 1.‸", "const ‸", "fn f(‸", "fn ‸",
                            "fn f() { let a‸ }", "struct S { ‸ }", "const a = 1 ‸"})
    checkCompletion(place, "");
}

TEST_CASE("the expected type comes first, and then what is nearest") {
  const std::string locals = "fn g(b: bool) {} fn f(u: u32, x: f32, b: bool, v: vec3f) -> f32 { ";
  checkCompletion(locals + "return ‸ }", "^x");
  checkCompletion(locals + "g(‸ }", "^b");
  checkCompletion(locals + "if ‸ }", "^b");
  checkCompletion(locals + "let a: u32 = ‸ }", "^u");
  checkCompletion(locals + "_ = v[‸ }", "^u");
  checkCompletion("const size = 1; fn f(sign2: i32) { let a = si‸ }", "^sign2 size sin");
}

TEST_CASE("an item has its type, its comment and a snippet for a call") {
  Fixture fixture("// Halves.\nfn half(x: f32) -> f32 { return x / 2; } fn f() { _ = «hal»‸ }");
  Completions found = complete(fixture.module, fixture.cursor);
  fixture.checkSpans(found.replaced);
  CHECK(found.items.at(0).detail == "fn(x: f32) -> f32");
  CHECK(found.items.at(0).documentation == "Halves.");
  CHECK(found.items.at(0).snippet == "half($1)");
}

TEST_CASE("only a builtin function has a signature and a snippet for a call") {
  auto first = [](llvm::StringRef marked) {
    Fixture fixture(marked);
    return complete(fixture.module, fixture.cursor).items.at(0);
  };
  CHECK(first("fn f() { workgroupBarr‸ }").snippet == "workgroupBarrier()");
  CHECK(first("fn f() { _ = smoothste‸ }").snippet == "smoothstep($1)");
  CHECK(first("alias A = sampler_compar‸;").snippet.empty());
}

/// `expected` is the active form with the active parameter marked, or empty for no help.
void checkSignature(llvm::StringRef marked, const std::string &expected) {
  Fixture fixture(marked);
  std::string shown;
  if (std::optional<SignatureHelp> help = signatureHelp(fixture.module, fixture.cursor)) {
    const CallForm &form = help->forms.at(help->activeForm);
    shown = mark(form.label, form.parameters.at(help->activeParameter));
  }
  CHECK(shown == expected);
}

TEST_CASE("signature help follows the innermost call") {
  const std::string callees =
      "struct S { a: u32, b: f32 } fn g(a: u32, b: f32) -> f32 {} fn f() { ";
  checkSignature(callees + "g(‸", "g(«a: u32», b: f32) -> f32");
  checkSignature(callees + "g(max(1, 2), ‸); }", "g(a: u32, «b: f32») -> f32");
  checkSignature(callees + "g(1, f32(‸", "g(a: u32, «b: f32») -> f32");
  checkSignature(callees + "g(1, S(1, ‸", "S(a: u32, «b: f32»)");
  checkSignature(callees + "g(1, 2)‸; }", "");
  checkSignature("fn g(‸", "");
}

TEST_CASE("signature help picks the form that fits so far") {
  checkSignature("fn f(v: vec3f) { _ = vec4f(v, ‸", "vec4f(xyz: vec3<f32>, «w: f32»)");
  checkSignature(
      "fn f(t: texture_cube<f32>, s: sampler) { _ = textureSample(t, s, ‸",
      "textureSample(t: texture_cube<f32>, s: sampler, «coords: vec3<f32>») -> vec4<f32>");
}

} // namespace
} // namespace wgsld::testing
