#include "analysis/project/descriptor_words.h"

#include "analysis/base/wording.h"
#include "analysis/compose/from_view.h"
#include "analysis/ide/presentation.h"
#include "analysis/module/pipeline_entry_point.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using host::PipelineStage;
using llvm::StringRef;

bool isInside(SourceSpan place, SourceOffset at) {
  return place.file == at.file && place.span.begin < at.offset && at.offset < place.span.end;
}

Completion offer(const Analysis &analysis, const Declaration &declaration, StringRef label,
                 NameKind kind) {
  NodeRef place{&declaration, declaration.tree.root};
  return {label.str(), kind, fromView(showDeclaration(analysis, place)),
          commentOf(analysis, place)};
}

std::vector<Completion> entryPointNames(const PipelineStage &stage) {
  const Analysis &analysis = stage.shader->analysis();
  std::vector<Completion> items;
  for (const Declaration *entry : entryPointsOf(analysis, stage.stage))
    items.push_back(offer(analysis, *entry, analysis.spelling(entry->name), NameKind::EntryPoint));
  return items;
}

/// Those that are not given yet, the ones without a default first.
std::vector<Completion> freeKeys(const PipelineStage &stage, SourceOffset at) {
  const Analysis &analysis = stage.shader->analysis();
  OverrideKeys keys(analysis);
  std::vector<Completion> items;
  for (bool isOptional : {false, true})
    for (StringRef key : keys.all())
      if (hasDefault(*keys.find(key)) == isOptional &&
          llvm::none_of(stage.settings, [&](const host::StageConstant &setting) {
            return setting.constant.key == key && !setting.mention.word.touches(at);
          }))
        items.push_back(offer(analysis, *keys.find(key), key, NameKind::Override));
  return items;
}

bool isInKey(const PipelineStage &stage, SourceOffset at) {
  return llvm::any_of(stage.settings, [&](const host::StageConstant &setting) {
    return setting.mention.spelling && setting.mention.spelling->touches(at);
  });
}

/// Within an object of JavaScript's, where a key needs no quotes.
bool isPlaceOfKey(const PipelineStage &stage, SourceOffset at, StringRef before) {
  before = before.rtrim("'\"").rtrim();
  bool followsComment =
      before.ends_with("*/") || before.substr(before.find_last_of("\r\n") + 1).contains("//");
  return stage.dictionary && isInside(*stage.dictionary, at) &&
         (before.ends_with("{") || before.ends_with(",") || followsComment) &&
         llvm::none_of(stage.settings, [&](const host::StageConstant &setting) {
           return isInside(setting.mention.property, at) && !setting.mention.word.touches(at);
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

std::optional<SourceSpan> DescriptorWord::declaration() const {
  std::optional<Span> name = target();
  return name ? std::optional(stage->shader->map().toSource(*name)) : std::nullopt;
}

std::optional<Span> DescriptorWord::at(SourceOffset cursor) const {
  if (mention->spelling && mention->spelling->touches(cursor))
    return mention->spelling->span;
  // A computed word is the host's own expression, which its own server explains.
  return isId() && mention->word.touches(cursor) ? std::optional(mention->word.span) : std::nullopt;
}

std::vector<DescriptorWord> descriptorWords(const PipelineStage &stage) {
  std::vector<DescriptorWord> words;
  if (stage.entryPoint)
    words.push_back({&stage, &stage.entryPointMention, *stage.entryPoint});
  for (const host::StageConstant &setting : stage.settings)
    words.push_back({&stage, &setting.mention, setting.constant.key, &setting});
  return words;
}

std::vector<DescriptorWord> descriptorWords(Project &project, FileId file) {
  std::vector<DescriptorWord> words;
  for (const PipelineStage *stage : project.stagesOf(file))
    llvm::append_range(words, descriptorWords(*stage));
  return words;
}

std::optional<DescriptorWord> descriptorWordAt(Project &project, SourceOffset at) {
  if (!isHost(project.read(at.file)->language()))
    return std::nullopt;
  for (const DescriptorWord &word : descriptorWords(project, at.file))
    if (word.at(at) && word.target())
      return word;
  return std::nullopt;
}

std::optional<Completions> completeDescriptor(Project &project, SourceOffset at) {
  if (!isHost(project.read(at.file)->language()))
    return std::nullopt;
  StringRef before = project.textOf(at.file).take_front(at.offset);
  while (!before.empty() &&
         (llvm::isAlnum(before.back()) || before.back() == '_' || !llvm::isASCII(before.back())))
    before = before.drop_back();
  Span typed{static_cast<uint32_t>(before.size()), at.offset};
  for (const PipelineStage *stage : project.stagesOf(at.file)) {
    if (stage->entryPointMention.spelling && stage->entryPointMention.spelling->touches(at))
      return Completions{typed, entryPointNames(*stage)};
    if (isScript(project.read(at.file)->language()) ? isPlaceOfKey(*stage, at, before)
                                                    : isInKey(*stage, at))
      return Completions{typed, freeKeys(*stage, at)};
  }
  return std::nullopt;
}

} // namespace wgsld
