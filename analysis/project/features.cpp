#include "analysis/project/features.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/ide/definition.h"
#include "analysis/project/descriptor_words.h"
#include "analysis/project/import_completion.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <map>
#include <set>

namespace wgsld {
namespace {

using llvm::StringRef;

/// The declaration that a word of a descriptor names, and the span of that word.
std::optional<std::pair<ShaderSpot, Span>> namedByDescriptor(Spot spot) {
  for (const DescriptorWord &word : descriptorWords(spot.project, spot.path))
    if (std::optional<Span> span = word.at(spot.path, spot.offset))
      if (std::optional<Span> target = word.target())
        return std::pair(ShaderSpot{word.stage->shader, target->begin}, *span);
  return std::nullopt;
}

void addPipelineValues(const Project &project, SourceSpan declared, Hover &hover) {
  constexpr size_t mostShown = 8;
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> values;
  for (const DescriptorWord &word : descriptorWords(project, declared.file)) {
    std::optional<Span> target = word.setting != nullptr ? word.target() : std::nullopt;
    if (!target || word.stage->shader->view().toSource(*target) != declared)
      continue;
    SourceSpan property = word.mention->property;
    std::optional<double> value = word.setting->constant.value;
    values.insert(format(
        "{0} (`{1}:{2}`)", value ? format("`{0}`", shortestDecimal(*value)) : "a run-time value",
        llvm::sys::path::filename(property.file),
        lineNumber(project.textOf({property.file, {0, property.span.end}}), property.span.begin)));
  }
  if (!values.empty())
    hover.facts.push_back(format("Pipelines give it {0}{1}.",
                                 llvm::join(values.getArrayRef().take_front(mostShown), ", "),
                                 values.size() > mostShown ? " and more" : ""));
}

std::optional<Hover> hoverIn(const Project &project, ShaderSpot spot) {
  std::optional<Hover> found = hover(spot.module(), spot.offset);
  if (std::optional<Span> declared = found ? definition(spot.module(), spot.offset) : std::nullopt)
    addPipelineValues(project, spot.shader->view().toSource(*declared), *found);
  if (found) {
    removeLinkMarks(found->declaration);
    llvm::for_each(found->facts, removeLinkMarks);
  }
  return found;
}

std::optional<Hover> hoverInShaders(Spot spot) {
  for (ShaderSpot each : shaderSpots(spot)) {
    if (std::optional<Hover> found = hoverIn(spot.project, each)) {
      SourceSpan word = each.shader->view().toSource(found->span);
      found->span = word.file == spot.path && word.span.touches(spot.offset)
                        ? word.span
                        : Span{spot.offset, spot.offset};
      return found;
    }
  }
  return std::nullopt;
}

SignatureHelp withoutLinkMarks(SignatureHelp help) {
  for (CallForm &form : help.forms) {
    auto shortened = [&](uint32_t offset) {
      std::string before = form.label.substr(0, offset);
      removeLinkMarks(before);
      return static_cast<uint32_t>(before.size());
    };
    for (Span &parameter : form.parameters)
      parameter = {shortened(parameter.begin), shortened(parameter.end)};
    removeLinkMarks(form.label);
  }
  return help;
}

std::optional<SourceSpan> follow(Spot spot, std::optional<Span> (*find)(const Module &, uint32_t)) {
  for (ShaderSpot each : shaderSpots(spot))
    if (std::optional<Span> found = find(each.module(), each.offset))
      return each.shader->view().toSource(*found);
  return std::nullopt;
}

} // namespace

std::vector<ShaderSpot> shaderSpots(Spot spot) {
  std::vector<ShaderSpot> spots;
  std::vector<imports::LinkedShader *> links = spot.project.linksAt(spot.path, spot.offset);
  for (Shader *shader : links.empty() ? spot.project.shadersOf(spot.path)
                                      : std::vector<Shader *>(links.begin(), links.end()))
    if (std::optional<uint32_t> offset = shader->view().fromSource(spot.path, spot.offset))
      spots.push_back({shader, *offset});
  return spots;
}

std::optional<std::pair<Span, SourceSpan>> pathTarget(Spot spot) {
  for (imports::LinkedShader *link : spot.project.linksAt(spot.path, spot.offset))
    if (auto target = link->pathTargetAt(spot.offset))
      return target;
  return std::nullopt;
}

bool isOurs(Spot spot) {
  return spot.project.linkOf(spot.path) != nullptr || namedByDescriptor(spot) ||
         !shaderSpots(spot).empty();
}

std::optional<Hover> hover(Spot spot) {
  if (auto target = pathTarget(spot)) {
    auto [word, place] = *target;
    Hover module{.facts = {format("A module; see `{0}`.", llvm::sys::path::filename(place.file))}};
    Spot declared{spot.project, place.file, place.span.begin};
    std::optional<Hover> found = place.span.empty() ? module : hoverInShaders(declared);
    if (found)
      found->span = word;
    return found;
  }
  if (auto named = namedByDescriptor(spot)) {
    std::optional<Hover> found = hoverIn(spot.project, named->first);
    if (found)
      found->span = named->second;
    return found;
  }
  return hoverInShaders(spot);
}

std::optional<SourceSpan> definition(Spot spot) {
  if (auto target = pathTarget(spot))
    return target->second;
  if (auto named = namedByDescriptor(spot))
    return named->first.shader->view().toSource(
        *definition(named->first.module(), named->first.offset));
  return follow(spot, definition);
}

std::optional<SourceSpan> typeDefinition(Spot spot) { return follow(spot, typeDefinition); }

Completions complete(Spot spot) {
  if (std::optional<Completions> words = completeDescriptor(spot.project, spot.path, spot.offset))
    return *words;
  if (std::vector<imports::LinkedShader *> links = spot.project.linksAt(spot.path, spot.offset);
      !links.empty())
    if (std::optional<Completions> words = completePath(*links.front(), spot.offset))
      return *words;
  for (ShaderSpot each : shaderSpots(spot)) {
    Completions found = complete(each.module(), each.offset);
    std::optional<SourceSpan> typed = each.shader->view().toVerbatimSource(found.replaced);
    if (!typed)
      continue;
    found.replaced = {spot.offset - found.replaced.size(), spot.offset};
    std::erase_if(found.items, [](const Completion &item) {
      return isStandIn(item.label) || StringRef(item.label).contains(linkMark);
    });
    for (Completion &item : found.items)
      removeLinkMarks(item.detail);
    return found;
  }
  return {.replaced = {spot.offset, spot.offset}};
}

std::optional<SignatureHelp> signatureHelp(Spot spot) {
  for (ShaderSpot each : shaderSpots(spot))
    if (std::optional<SignatureHelp> found = signatureHelp(each.module(), each.offset))
      return withoutLinkMarks(std::move(*found));
  return std::nullopt;
}

std::vector<SemanticToken> semanticTokens(Project &project, StringRef path, Span within) {
  std::map<uint32_t, SemanticToken> tokens;
  for (Shader *shader : project.shadersOf(path)) {
    std::optional<Span> shown = shader->view().fromSource({path, within});
    for (SemanticToken token :
         shown ? semanticTokens(shader->module(), *shown) : std::vector<SemanticToken>()) {
      std::optional<SourceSpan> word = shader->view().toVerbatimSource(token.span);
      if (!word || word->file != path)
        continue;
      token.span = word->span;
      tokens.try_emplace(token.span.begin, token);
    }
  }
  auto inOrder = llvm::make_second_range(tokens);
  return {inOrder.begin(), inOrder.end()};
}

std::vector<InlayHint> inlayHints(Project &project, StringRef path, Span within) {
  std::map<std::pair<uint32_t, InlayHint::Kind>, InlayHint> hints;
  for (Shader *shader : project.shadersOf(path)) {
    std::optional<Span> shown = shader->view().fromSource({path, within});
    for (InlayHint &hint :
         shown ? inlayHints(shader->module(), *shown) : std::vector<InlayHint>()) {
      std::optional<SourceSpan> place = shader->view().toVerbatimSource({hint.offset, hint.offset});
      if (!place || place->file != path)
        continue;
      hint.offset = place->span.begin;
      removeLinkMarks(hint.label);
      // Shaders that share a piece may disagree, and then neither is right.
      InlayHint &kept = hints.try_emplace({hint.offset, hint.kind}, hint).first->second;
      if (kept.label != hint.label)
        kept.label.clear();
    }
  }
  std::vector<InlayHint> agreed;
  llvm::copy_if(llvm::make_second_range(hints), std::back_inserter(agreed),
                [](const InlayHint &hint) { return !hint.label.empty(); });
  return agreed;
}

std::vector<CodeLens> codeLenses(Project &project, StringRef path) {
  std::map<Span, CodeLens> lenses;
  for (Shader *shader : project.shadersOf(path)) {
    for (CodeLens &lens : codeLenses(shader->module())) {
      SourceSpan place = shader->view().toSource(lens.span);
      removeLinkMarks(lens.title);
      if (place.file == path)
        lenses.try_emplace(place.span, CodeLens{place.span, std::move(lens.title)});
    }
  }
  auto inOrder = llvm::make_second_range(lenses);
  return {inOrder.begin(), inOrder.end()};
}

} // namespace wgsld
