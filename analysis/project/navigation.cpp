#include "analysis/base/decimal.h"
#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/files/paths.h"
#include "analysis/ide/definition.h"
#include "analysis/imports/path_target.h"
#include "analysis/project/descriptor_slots.h"
#include "analysis/project/descriptor_words.h"
#include "analysis/project/flag_words.h"
#include "analysis/project/neighbours.h"
#include "analysis/project/queries.h"

namespace wgsld {
namespace {

std::optional<imports::PathTarget> pathTargetAt(Project &project, SourceOffset at) {
  Sources sources = project.sources();
  for (imports::LinkedShader *link : project.linksAt(at)) {
    imports::Resolver resolver(sources, project.layout().setupOf(at.file), link->assignment());
    if (auto target = imports::pathTargetAt(resolver, link->root(), at.offset))
      return target;
  }
  // An include leads to its file as an import does to its module.
  if (project.linkOf(at.file) == nullptr)
    for (const Shader *shader : project.shadersOf(at.file))
      for (const Inclusion &inclusion : shader->origin().inclusions)
        if (inclusion.name.touches(at))
          return imports::PathTarget{inclusion.name.span, {inclusion.files.front()}};
  return std::nullopt;
}

void addPipelineValues(Project &project, SourceSpan declared, Hover &hover) {
  constexpr size_t mostShown = 8;
  std::vector<std::string> values;
  for (const DescriptorWord &word : descriptorWords(project, declared.file)) {
    if (word.setting == nullptr || values.size() > mostShown || word.declaration() != declared)
      continue;
    SourceSpan property = word.mention->property;
    std::optional<double> number = word.setting->constant.value;
    std::string value = format(
        "{0} (`{1}:{2}`)", number ? format("`{0}`", shortestDecimal(*number)) : "a run-time value",
        fileNameOf(project.files().pathOf(property.file)),
        lineNumber(project.textOf(property.file), property.span.begin));
    if (!llvm::is_contained(values, value))
      values.push_back(std::move(value));
  }
  if (!values.empty())
    hover.facts.push_back(format("Pipelines give it {0}{1}.",
                                 llvm::join(llvm::ArrayRef(values).take_front(mostShown), ", "),
                                 values.size() > mostShown ? " and more" : ""));
}

/// Of the first that has one.
std::optional<InFile<Hover>> hoverIn(Project &project, llvm::ArrayRef<ViewOffset> offsets) {
  for (ViewOffset each : offsets) {
    std::optional<Hover> found = hover(each.module(), each.offset);
    if (!found)
      continue;
    if (std::optional<Span> declared = definition(each.module(), each.offset))
      addPipelineValues(project, each.shader->map().toSource(*declared), *found);
    return fromView(*each.shader, std::move(*found));
  }
  return std::nullopt;
}

std::optional<Hover> shownOn(Span word, std::optional<InFile<Hover>> found) {
  if (!found)
    return std::nullopt;
  found->result.span = word;
  return std::move(found->result);
}

std::optional<SourceSpan> follow(Project &project, SourceOffset at,
                                 std::optional<Span> (*find)(const Module &, uint32_t)) {
  for (ViewOffset each : project.viewOffsets(at))
    if (std::optional<Span> found = find(each.module(), each.offset))
      return each.shader->map().toSource(*found);
  return std::nullopt;
}

/// Only the first use of an unknown name in each declaration has a diagnostic.
std::optional<SourceSpan> definitionInNeighbour(Project &project, SourceOffset at) {
  std::vector<SourceDiagnostic> found = diagnostics(project, at.file);
  std::vector<NeighbourMatch> matches = matchNeighbour(project, at.file, found);
  if (matches.empty())
    return std::nullopt;
  std::vector<Reference> uses = highlights(project, at);
  for (auto [index, declaration] : matches)
    if (!uses.empty() && found[index].place == uses.front().place)
      return declaration;
  return std::nullopt;
}

} // namespace

bool isOurs(Project &project, SourceOffset at) {
  return project.linkOf(at.file) != nullptr || descriptorWordAt(project, at) ||
         !project.viewOffsets(at).empty();
}

std::optional<Hover> hover(Project &project, SourceOffset at) {
  if (std::optional<Hover> flag = hoverOverFlag(project, at))
    return flag;
  if (std::optional<imports::PathTarget> path = pathTargetAt(project, at)) {
    if (!path->target.span.empty())
      return shownOn(path->word, hoverIn(project, project.viewOffsets(path->target.start())));
    llvm::StringRef module = fileNameOf(project.files().pathOf(path->target.file));
    return Hover{.span = path->word, .facts = {format("A module; see `{0}`.", module)}};
  }
  if (std::optional<DescriptorWord> word = descriptorWordAt(project, at))
    return shownOn(*word->at(at),
                   hoverIn(project, ViewOffset{word->stage->shader, word->target()->begin}));
  if (std::optional<SlotTarget> slot = slotTargetAt(project, at))
    return shownOn(slot->number, hoverIn(project, slot->name));

  std::optional<InFile<Hover>> found = hoverIn(project, project.viewOffsets(at));
  // A word may begin in another piece.
  bool isHere = found && SourceSpan{found->file, found->result.span}.touches(at);
  Span word = isHere ? found->result.span : Span{at.offset, at.offset};
  return shownOn(word, std::move(found));
}

std::optional<SourceSpan> definition(Project &project, SourceOffset at) {
  if (std::optional<imports::PathTarget> path = pathTargetAt(project, at))
    return path->target;
  if (std::optional<DescriptorWord> word = descriptorWordAt(project, at))
    return word->declaration();
  if (std::optional<SlotTarget> slot = slotTargetAt(project, at))
    if (std::optional<Span> name = definition(slot->name.module(), slot->name.offset))
      return slot->name.shader->map().toSource(*name);
  if (std::optional<SourceSpan> declared = follow(project, at, definition))
    return declared;
  return definitionInNeighbour(project, at);
}

std::optional<SourceSpan> typeDefinition(Project &project, SourceOffset at) {
  return follow(project, at, typeDefinition);
}

} // namespace wgsld
