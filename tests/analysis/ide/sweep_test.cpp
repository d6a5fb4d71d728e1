// Asks every question at every token of real shaders, and of slips of them. The shaders are those
// under the folder $WGSLD_SHADERS, or else the examples.

#include "analysis/ide/advice.h"
#include "analysis/ide/call_hierarchy.h"
#include "analysis/ide/code_actions.h"
#include "analysis/ide/code_lens.h"
#include "analysis/ide/completion.h"
#include "analysis/ide/definition.h"
#include "analysis/ide/folding.h"
#include "analysis/ide/hover.h"
#include "analysis/ide/inlay_hints.h"
#include "analysis/ide/references.h"
#include "analysis/ide/rename.h"
#include "analysis/ide/selection.h"
#include "analysis/ide/semantic_tokens.h"
#include "analysis/ide/signature_help.h"
#include "analysis/ide/tokens.h"
#include "tests/analysis/ide/fixture.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

#include <filesystem>
#include <random>
#include <set>

namespace wgsld::testing {
namespace {

size_t errorsIn(const std::string &text) {
  Module module(text);
  module.update();
  return llvm::count_if(module.diagnostics(),
                        [](const Diagnostic &each) { return each.severity == Severity::Error; });
}

class Sweep {
public:
  explicit Sweep(const std::string &text) : module_(text), errors_(errorsIn(text)) {
    module_.update();
  }

  std::vector<Token> tokens() const { return tokensIn(module_.analysis(), whole()).tokens; }

  void run() {
    askOfWhole();
    for (const Token &token : tokens()) {
      INFO("at offset " << token.span.begin);
      askAt(token.span.begin);
      expectInText(complete(module_, token.span.end).replaced);
      signatureHelp(module_, token.span.end);
    }
  }

private:
  Span whole() const { return {0, static_cast<uint32_t>(module_.text().size())}; }

  void expectInText(Span span) const {
    if (span.begin > span.end || !whole().contains(span))
      FAIL("a span is not in the text");
  }

  void expectHarmless(llvm::ArrayRef<TextEdit> edits) const {
    std::string edited = applyEdits(module_.text(), edits);
    if (errors_ == 0 && errorsIn(edited) != 0)
      FAIL("an edit breaks the shader:\n" << edited);
  }

  void askOfWhole() const {
    std::vector<SemanticToken> names = semanticTokens(module_, whole());
    CHECK(std::ranges::is_sorted(names, {}, &SemanticToken::span));
    for (const InlayHint &hint : inlayHints(module_, whole()))
      expectInText({hint.offset, hint.offset});
    for (const CodeLens &lens : codeLenses(module_))
      expectInText(lens.span);
    for (Fold fold : folds(module_))
      expectInText(fold.span);
    for (const DeclaredSymbol &symbol : documentSymbols(module_))
      CHECK((!symbol.name.empty() && symbol.span.contains(symbol.nameSpan)));
    for (const CodeAction &fix : quickFixes(module_, module_.diagnostics(), whole()))
      CHECK(applyEdits(module_.text(), fix.edits) != module_.text());
    for (const CodeAction &fix : quickFixes(module_, advise(module_), whole()))
      expectHarmless(fix.edits);
  }

  void askAt(uint32_t offset) const {
    expectInText(hover(module_, offset).value_or(Hover()).span);
    expectInText(typeDefinition(module_, offset).value_or(Span()));
    expectInText(complete(module_, offset).replaced);
    incomingCalls(module_, offset);
    outgoingCalls(module_, offset);
    std::vector<Span> selections = selectionSpans(module_, offset);
    if (llvm::any_of(llvm::zip(selections, llvm::drop_begin(selections)),
                     [](auto pair) { return !std::get<1>(pair).contains(std::get<0>(pair)); }))
      FAIL("selections do not nest");

    std::vector<Reference> uses = references(module_, offset);
    std::optional<Span> declared = definition(module_, offset);
    if (declared && llvm::none_of(uses, [&](Reference use) { return use.span.touches(offset); }))
      FAIL("a name is not among its own references");
    if (!declared || declared->begin != offset)
      return;
    for (const char *name : {"renamed_", "i", "color"})
      if (auto edits = llvm::expectedToOptional(rename(module_, offset, name)))
        expectHarmless(*edits);
    for (const CodeAction &action : refactorings(module_, offset))
      expectHarmless(action.edits);
  }

  Module module_;
  size_t errors_;
};

/// A token is dropped, swapped for another, or is the last that has been typed.
std::string slip(const std::string &text, llvm::ArrayRef<Token> tokens, std::mt19937 &random) {
  Span at = tokens[random() % tokens.size()].span;
  Span other = tokens[random() % tokens.size()].span;
  const TextEdit slips[] = {
      {at, ""},
      {at, text.substr(other.begin, other.size())},
      {{at.end, static_cast<uint32_t>(std::min(text.find('\n', at.end), text.size()))}, ""},
      {{at.end, static_cast<uint32_t>(text.size())}, ""}};
  return applyEdits(text, slips[random() % std::size(slips)]);
}

TEST_CASE("every question has a sound answer beside a declaration that has lost its name") {
  std::string nameless =
      GENERATE("override", "override = N;", "@id(0) override: u32;", "const = N;", "alias = S;",
               "struct { a: S }", "@group(0) @binding(0) var<uniform>: S;", "fn (a: S) { _ = N; }",
               "@compute @workgroup_size(N) fn () { _ = u; }");
  Sweep(nameless + R"(
override N = 4u; const C = 2; struct S { a: f32 }
@group(0) @binding(0) var<uniform> u: S;
@compute @workgroup_size(N, C) fn main() { _ = u.a; })")
      .run();
}

TEST_CASE("every question has a sound answer at every token", "[sweep]") {
  const int slipsOfEach = std::stoi(llvm::sys::Process::GetEnv("WGSLD_SLIPS").value_or("8"));
  std::set<std::string> paths;
  for (const auto &entry : std::filesystem::recursive_directory_iterator(
           llvm::sys::Process::GetEnv("WGSLD_SHADERS").value_or(WGSLD_SOURCE_DIR "/examples")))
    if (entry.path().extension() == ".wgsl")
      paths.insert(entry.path().string());
  REQUIRE(!paths.empty());

  std::mt19937 random(1);
  for (const std::string &path : paths) {
    INFO(path);
    std::string text = llvm::MemoryBuffer::getFile(path).get()->getBuffer().str();
    Sweep sweep(text);
    sweep.run();
    std::vector<Token> tokens = sweep.tokens();
    for (int count = 0; count < slipsOfEach && !tokens.empty(); ++count) {
      std::string slipped = slip(text, tokens, random);
      INFO(slipped);
      Sweep(slipped).run();
    }
  }
}

} // namespace
} // namespace wgsld::testing
