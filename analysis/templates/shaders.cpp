#include "analysis/templates/shaders.h"

#include "analysis/imports/flag_cover.h"
#include "analysis/templates/engine_text.h"

namespace wgsld::templates {
namespace {

using llvm::StringRef;

/// It says that a text is a whole module, wherever it goes.
constexpr llvm::StringLiteral wholeModuleComment = "// wgsld module";

bool hasEntryPoint(StringRef text) {
  return text.contains("@vertex") || text.contains("@fragment") || text.contains("@compute");
}

Trust trustIn(StringRef expanded, Trust given, const Engine *engine) {
  if (expanded.contains(wholeModuleComment))
    return Trust::Exact;
  bool isChunk = engine != nullptr && (engine->extendsEveryShader || !hasEntryPoint(expanded));
  return isChunk && given == Trust::Exact ? Trust::Chunk : given;
}

bool holdsOutsideLineComments(StringRef lines, StringRef sign) {
  for (size_t at = lines.find(sign); at != StringRef::npos;
       at = lines.find(sign, lines.find_first_of("\r\n", at))) {
    StringRef before = lines.slice(lines.find_last_of("\r\n", at) + 1, at);
    if (!before.contains("//") || before.contains("*/"))
      return true;
  }
  return false;
}

void addEngine(const Engine &engine, ShaderText &text) {
  EngineText rewritten = applyEngine(text.view, engine);
  text.view = std::move(rewritten.own);
  text.appendix = std::move(rewritten.added);
  text.conventions.bindsAutomatically |= engine.bindsAutomatically;
  for (StringRef pattern : engine.outsideNames)
    text.conventions.outsideNames.push_back(pattern.str());
}

} // namespace

std::vector<std::unique_ptr<Shader>> makeShaders(const WrittenShader &written, Sources &sources,
                                                 const imports::Setup &setup) {
  Expander expander{sources, setup, ScanMode::Plain, nullptr, written.areUnsetFlagsFalse};
  if (!written.isPassedAsIs) {
    expander.engine = engineFor(written.view.text(), setup.engines);
    bool isWhole = written.trust == Trust::Exact && expander.engine == nullptr;
    expander.mode = isWhole ? ScanMode::Template : ScanMode::Lenient;
  }

  bool needsLinker = !written.isPassedAsIs && (imports::looksLikeWesl(written.view.text()) ||
                                               imports::looksLikeNagaOil(written.view.text()));
  std::vector<Choices> alternatives = alternativesOf(written.view, sources);
  // With several conditions, each alternative still leaves the others open.
  bool areAlternativesWhole = alternatives.size() == 2;
  alternatives.insert(alternatives.begin(), Choices());

  std::vector<std::unique_ptr<Shader>> shaders;
  for (const Choices &choices : alternatives) {
    ShaderText text = expander.expand(written.view, choices);
    text.conventions = setup.conventions;
    text.trust =
        needsLinker ? Trust::None : trustIn(text.view.text(), written.trust, expander.engine);
    text.isPassedAsIs = written.isPassedAsIs;
    text.isRedundant = choices.empty() == areAlternativesWhole;
    text.receiver = written.receiver;
    if (expander.engine != nullptr)
      addEngine(*expander.engine, text);
    shaders.push_back(std::make_unique<Shader>(std::move(text)));
  }
  return shaders;
}

bool mayHaveDialect(StringRef lines) {
  auto holds = [&](StringRef sign) { return holdsOutsideLineComments(lines, sign); };
  auto holdsKeyword = [&](const Engine &engine) {
    return llvm::any_of(engine.keywords,
                        [&](Engine::Keyword keyword) { return holds(keyword.word.str() + " "); });
  };
  return llvm::any_of(markupOpeners, holds) || llvm::any_of(imports::linkerSigns, holds) ||
         lines.contains(includeComment) || llvm::any_of(allEngines(), holdsKeyword);
}

bool isTemplate(StringRef text, const imports::Setup &setup) {
  llvm::StringSet<> macros;
  for (const std::string &name : llvm::make_first_range(setup.macros))
    macros.insert(name);
  return findMarkupSigns(text).hasTemplate || engineFor(text, setup.engines) != nullptr ||
         (!macros.empty() && !imports::findWords(text, macros).empty());
}

} // namespace wgsld::templates
