#include "analysis/project/descriptor_words.h"

#include "analysis/base/wording.h"
#include "analysis/ide/presentation.h"
#include "analysis/module/pipeline_entry_point.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using host::PipelineStage;
using llvm::StringRef;

bool touches(SourceSpan place, StringRef path, uint32_t offset) {
  return place.file == path && place.span.touches(offset);
}

bool isInside(SourceSpan place, StringRef path, uint32_t offset) {
  return place.file == path && place.span.begin < offset && offset < place.span.end;
}

Completion offer(const Analysis &analysis, const Declaration &declaration, StringRef label,
                 NameKind kind) {
  Place place{&declaration, declaration.tree.root};
  return {label.str(), kind, showDeclaration(analysis, place), commentOf(analysis, place)};
}

std::vector<Completion> entryPointNames(const PipelineStage &stage) {
  const Analysis &analysis = stage.shader->analysis();
  std::vector<Completion> items;
  for (const Declaration *entry : entryPointsOf(analysis, stage.stage))
    items.push_back(offer(analysis, *entry, analysis.spelling(entry->name), NameKind::EntryPoint));
  return items;
}

/// Those that are not given yet, the ones without a default first.
std::vector<Completion> freeKeys(const PipelineStage &stage, StringRef path, uint32_t offset) {
  const Analysis &analysis = stage.shader->analysis();
  OverrideKeys keys(analysis);
  std::vector<Completion> items;
  for (bool isOptional : {false, true})
    for (StringRef key : keys.all())
      if (hasDefault(*keys.find(key)) == isOptional &&
          llvm::none_of(stage.settings, [&](const host::Setting &setting) {
            return setting.constant.key == key && !touches(setting.mention.word, path, offset);
          }))
        items.push_back(offer(analysis, *keys.find(key), key, NameKind::Override));
  return items;
}

bool isPlaceOfKey(const PipelineStage &stage, StringRef path, uint32_t offset, StringRef before) {
  before = before.rtrim("'\"").rtrim();
  bool followsComment =
      before.ends_with("*/") || before.substr(before.find_last_of("\r\n") + 1).contains("//");
  return stage.dictionary && isInside(*stage.dictionary, path, offset) &&
         (before.ends_with("{") || before.ends_with(",") || followsComment) &&
         llvm::none_of(stage.settings, [&](const host::Setting &setting) {
           return isInside(setting.mention.property, path, offset) &&
                  !touches(setting.mention.word, path, offset);
         });
}

} // namespace

std::optional<Span> DescriptorWord::target() const {
  const Analysis &analysis = stage->shader->analysis();
  const Declaration *meant = setting != nullptr
                                 ? OverrideKeys(analysis).find(text)
                                 : analysis.names().owner(analysis.stores().symbols.find(text));
  if (meant == nullptr || (setting == nullptr && meant->kind() != NodeKind::Function))
    return std::nullopt;
  return analysis.nameSpan(*meant);
}

std::optional<Span> DescriptorWord::at(StringRef path, uint32_t offset) const {
  if (mention->spelling && touches(*mention->spelling, path, offset))
    return mention->spelling->span;
  // A computed word is the host's own expression, which its own server explains.
  return isId() && touches(mention->word, path, offset) ? std::optional(mention->word.span)
                                                        : std::nullopt;
}

std::vector<DescriptorWord> descriptorWords(const Project &project, StringRef path) {
  std::vector<DescriptorWord> words;
  for (const PipelineStage *stage : project.stagesOf(path)) {
    if (stage->entryPoint)
      words.push_back({stage, &stage->entryPointMention, *stage->entryPoint});
    for (const host::Setting &setting : stage->settings)
      words.push_back({stage, &setting.mention, setting.constant.key, &setting});
  }
  return words;
}

std::optional<Completions> completeDescriptor(const Project &project, StringRef path,
                                              uint32_t offset) {
  StringRef before = project.textOf({path, {0, offset}});
  while (!before.empty() &&
         (llvm::isAlnum(before.back()) || before.back() == '_' || !llvm::isASCII(before.back())))
    before = before.drop_back();
  Span typed{static_cast<uint32_t>(before.size()), offset};
  for (const PipelineStage *stage : project.stagesOf(path)) {
    if (stage->entryPointMention.spelling &&
        touches(*stage->entryPointMention.spelling, path, offset))
      return Completions{typed, entryPointNames(*stage)};
    if (isPlaceOfKey(*stage, path, offset, before))
      return Completions{typed, freeKeys(*stage, path, offset)};
  }
  return std::nullopt;
}

} // namespace wgsld
