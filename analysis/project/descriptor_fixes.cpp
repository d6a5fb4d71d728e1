#include "analysis/project/descriptor_fixes.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/module/pipeline_entry_point.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using host::PipelineStage;
using llvm::StringRef;

SourceEdit addProperty(SourceSpan object, StringRef property) {
  uint32_t start = object.span.begin + 1;
  return {{object.file, {start, start}}, format(" {0},", property)};
}

bool isWithin(SourceSpan inner, SourceSpan outer) {
  return inner.file == outer.file && outer.span.contains(inner.span);
}

SourceEdit setConstants(const Project &project, const PipelineStage &stage, StringRef name) {
  std::string property = format("constants: {0}", name);
  if (!stage.constants)
    return addProperty(stage.literal, property);
  bool isShorthand = project.textOf(*stage.constants) == "constants" &&
                     !project.textOf({stage.literal.file, {0, stage.constants->span.begin}})
                          .rtrim()
                          .ends_with(":");
  return {*stage.constants, isShorthand ? property : name.str()};
}

} // namespace

std::optional<SourceEdit> respell(const host::Mention &mention, StringRef oldName,
                                  StringRef newName) {
  if (!mention.spelling)
    return std::nullopt;
  return SourceEdit{*mention.spelling,
                    mention.isShorthand ? format("{0}: {1}", newName, oldName) : newName.str()};
}

std::optional<SourceAction> mendKey(const Analysis &analysis, const OverrideKeys &keys,
                                    const host::Setting &setting) {
  const Declaration *meant = keys.meantBy(setting.constant.key);
  if (meant == nullptr)
    return std::nullopt;
  std::string key = pipelineKey(analysis, *meant);
  std::optional<SourceEdit> edit = respell(setting.mention, setting.constant.key, key);
  if (!edit)
    return std::nullopt;
  return SourceAction{
      format(meant->checked.role.overrideId ? "Use the `@id`, `{0}`" : "Change to `{0}`", key),
      {*edit}};
}

std::optional<SourceAction> mendEntryPoint(const Analysis &analysis, const PipelineStage &stage) {
  std::vector<const Declaration *> entries = entryPointsOf(analysis, stage.stage);
  if (entries.empty() || !stage.entryPoint)
    return std::nullopt;
  SpellingCorrector corrector(*stage.entryPoint);
  for (const Declaration *entry : entries)
    corrector.consider(analysis.spelling(entry->name));
  StringRef name =
      entries.size() == 1 ? analysis.spelling(entries.front()->name) : corrector.best();
  std::optional<SourceEdit> edit = respell(stage.entryPointMention, *stage.entryPoint, name);
  if (name.empty() || !edit)
    return std::nullopt;
  return SourceAction{format("Change to `{0}`", name), {*edit}};
}

std::optional<SourceAction> addKeys(const Analysis &analysis, const PipelineStage &stage,
                                    llvm::ArrayRef<const Declaration *> overrides) {
  if (stage.constants && !stage.dictionary)
    return std::nullopt;
  llvm::SmallVector<StringRef> names;
  llvm::SmallVector<std::string> properties;
  for (const Declaration *override : overrides) {
    names.push_back(analysis.spelling(override->name));
    // 1 suits every type, and is the least that sizes and divisors can be.
    properties.push_back(format("{0}: 1", pipelineKey(analysis, *override)));
  }
  std::string added = llvm::join(properties, ", ");
  return SourceAction{format("Add {0} to `constants`", quotedList(names, "and")),
                      {stage.dictionary
                           ? addProperty(*stage.dictionary, added)
                           : addProperty(stage.literal, format("constants: {{ {0} }", added))}};
}

std::optional<SourceAction> shareDictionary(const Project &project, const PipelineStage &vertex,
                                            const PipelineStage &fragment) {
  // Code can be moved only from within the statement, where the same names are in scope.
  auto isMovable = [&](const PipelineStage &stage) {
    return stage.statement && isWithin(stage.literal, *stage.statement) &&
           (!stage.constants || isWithin(*stage.constants, stage.literal));
  };
  if (!isMovable(vertex) || !isMovable(fragment))
    return std::nullopt;

  llvm::SmallVector<std::string> parts;
  for (const host::Setting &setting : fragment.settings) {
    if (llvm::any_of(vertex.settings,
                     [&](const auto &other) { return other.constant.key == setting.constant.key; }))
      continue;
    if (!isWithin(setting.mention.property, fragment.literal)) {
      parts = {format("...{0}", project.textOf(*fragment.constants))};
      break;
    }
    parts.push_back(project.textOf(setting.mention.property).str());
  }
  if (StringRef text = vertex.constants ? project.textOf(*vertex.constants) : ""; !text.empty())
    parts.push_back(vertex.constants == vertex.dictionary
                        ? text.drop_front().drop_back().ltrim().rtrim(" \t").str()
                        : format("...{0}", text));

  SourceSpan statement = *vertex.statement;
  StringRef whole = project.textOf({statement.file, {0, UINT32_MAX}});
  std::string name = "sharedConstants";
  while (whole.contains(name))
    name += '_';
  StringRef indent =
      whole.substr(lineAt(whole, statement.span.begin).begin).take_while([](char byte) {
        return byte == ' ' || byte == '\t';
      });
  statement.span.end = statement.span.begin;
  SourceAction action{"Share one dictionary between the stages",
                      {{statement, format("const {0} = {{ {1} };{2}{3}", name,
                                          llvm::join(parts, ", "), lineEnding(whole), indent)},
                       setConstants(project, vertex, name),
                       setConstants(project, fragment, name)}};
  std::ranges::stable_sort(action.edits, {},
                           [](const SourceEdit &edit) { return edit.place.span; });
  return action;
}

} // namespace wgsld
