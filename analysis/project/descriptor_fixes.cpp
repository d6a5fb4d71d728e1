#include "analysis/project/descriptor_fixes.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/module/pipeline_entry_point.h"
#include "analysis/project/descriptor_edits.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using host::PipelineStage;
using llvm::StringRef;

SourceEdit addProperty(SourceSpan object, StringRef property) {
  uint32_t start = object.span.begin + 1;
  return {{object.file, {start, start}}, format(" {0},", property)};
}

SourceEdit setConstants(Project &project, const PipelineStage &stage, StringRef name) {
  std::string property = format("constants: {0}", name);
  if (!stage.constants)
    return addProperty(stage.literal, property);
  bool isShorthand = project.textOf(*stage.constants) == "constants" &&
                     !project.textOf({stage.literal.file, {0, stage.constants->span.begin}})
                          .rtrim()
                          .ends_with(":");
  return {*stage.constants, isShorthand ? property : name.str()};
}

std::optional<SourceAction> change(Project &project, std::string title, const DescriptorWord &word,
                                   StringRef newName) {
  std::optional<std::vector<SourceEdit>> edits = llvm::expectedToOptional(
      respell(project, Refusals(project, word.mention->word.file), word, newName));
  if (!edits)
    return std::nullopt;
  return SourceAction{std::move(title), std::move(*edits)};
}

} // namespace

std::optional<SourceAction> mendKey(Project &project, const PipelineStage &stage,
                                    const host::StageConstant &setting) {
  const Analysis &analysis = stage.shader->analysis();
  const Declaration *meant = OverrideKeys(analysis).meantBy(setting.constant.key);
  if (meant == nullptr)
    return std::nullopt;
  std::string key = pipelineKey(analysis, *meant);
  bool hasId = meant->checked.role.overrideId.has_value();
  std::string title = format(hasId ? "Use the `@id`, `{0}`" : "Change to `{0}`", key);
  // A shorthand that names no variable has both its key and its value misspelt.
  if (setting.mention.isUndeclared && !hasId)
    return SourceAction{title, {{setting.mention.word, key}}};
  return change(project, title, {&stage, &setting.mention, setting.constant.key, &setting}, key);
}

std::optional<SourceAction> mendEntryPoint(Project &project, const PipelineStage &stage) {
  const Analysis &analysis = stage.shader->analysis();
  std::vector<const Declaration *> entries = entryPointsOf(analysis, stage.stage);
  if (entries.empty() || !stage.entryPoint)
    return std::nullopt;
  SpellingCorrector corrector(*stage.entryPoint);
  for (const Declaration *entry : entries)
    corrector.consider(analysis.spelling(entry->name));
  StringRef name =
      entries.size() == 1 ? analysis.spelling(entries.front()->name) : corrector.best();
  if (name.empty())
    return std::nullopt;
  return change(project, format("Change to `{0}`", name),
                {&stage, &stage.entryPointMention, *stage.entryPoint}, name);
}

std::optional<SourceAction> addKeys(const PipelineStage &stage,
                                    llvm::ArrayRef<const Declaration *> overrides) {
  if (stage.constants && !stage.dictionary)
    return std::nullopt;
  const Analysis &analysis = stage.shader->analysis();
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

std::optional<SourceAction> shareDictionary(Project &project, const PipelineStage &vertex,
                                            const PipelineStage &fragment) {
  // Code can be moved only from within the statement, where the same names are in scope.
  auto isMovable = [&](const PipelineStage &stage) {
    return stage.statement && stage.statement->contains(stage.literal) &&
           (!stage.constants || stage.literal.contains(*stage.constants));
  };
  if (!isMovable(vertex) || !isMovable(fragment))
    return std::nullopt;

  llvm::SmallVector<std::string> parts;
  for (const host::StageConstant &setting : fragment.settings) {
    if (llvm::any_of(vertex.settings,
                     [&](const auto &other) { return other.constant.key == setting.constant.key; }))
      continue;
    if (!fragment.literal.contains(setting.mention.property)) {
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
  StringRef whole = project.textOf(statement.file);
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
