#include "analysis/templates/shaders.h"

#include "analysis/imports/flag_cover.h"
#include "analysis/templates/engine_text.h"

#include "llvm/ADT/StringExtras.h"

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

/// The standard search jumps to each first byte, which is quickest for one that is rare.
size_t findSign(StringRef lines, StringRef sign, size_t from = 0) {
  return llvm::isAlpha(sign.front()) ? lines.find(sign, from)
                                     : std::string_view(lines).find(sign, from);
}

/// Every opened file is searched for each of these, so none is listed that another would find.
std::vector<std::string> listDialectSigns() {
  std::vector<std::string> all(std::begin(markupOpeners), std::end(markupOpeners));
  all.insert(all.end(), std::begin(imports::linkerSigns), std::end(imports::linkerSigns));
  for (const Engine &engine : allEngines())
    for (Engine::Keyword keyword : engine.keywords)
      all.push_back(keyword.word.str() + " ");
  std::vector<std::string> needed;
  for (StringRef sign : all)
    if (llvm::none_of(needed, [&](StringRef earlier) { return sign.contains(earlier); }))
      needed.push_back(sign.str());
  return needed;
}

bool holdsOutsideLineComments(StringRef lines, StringRef sign) {
  for (size_t at = findSign(lines, sign); at != StringRef::npos;
       at = findSign(lines, sign, lines.find_first_of("\r\n", at))) {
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
  static const std::vector<std::string> signs = listDialectSigns();
  return llvm::any_of(signs, std::bind_front(holdsOutsideLineComments, lines)) ||
         findSign(lines, includeComment) != StringRef::npos;
}

bool isTemplate(StringRef text, const imports::Setup &setup) {
  llvm::StringSet<> macros;
  for (const std::string &name : llvm::make_first_range(setup.macros))
    macros.insert(name);
  return findMarkupSigns(text).hasTemplate || engineFor(text, setup.engines) != nullptr ||
         (!macros.empty() && !imports::findWords(text, macros).empty());
}

} // namespace wgsld::templates
