#include "analysis/host/typing.h"

#include "analysis/host/glance.h"
#include "analysis/pipeline/shifting.h"

#include "llvm/ADT/MapVector.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

/// All that has changed since the search.
struct Retyping {
  /// Where the passage was then.
  SourceSpan passage;
  /// What it holds now.
  StringRef text;
};

using Successors = llvm::SmallMapVector<Shader *, std::unique_ptr<Shader>, 4>;

/// A text of one line may be a name or a path, and a blank one makes no shader.
bool isPassage(StringRef text) { return text.contains('\n') && !text.trim().empty(); }

/// Whether a text in a template would end it, or its `<script>`, or would be more than plain text.
bool breaksOut(StringRef text, Language language) {
  return holdsAny(text, {"`", "\\", "${", {"\0", 1}}) ||
         (language == Language::Page && holdsAny(text, {"</", "<!"}));
}

std::optional<Span> passageAround(const SourceFile &file, Span edited) {
  if (file.language() == Language::Wgsl)
    return file.whole();
  if (!isScript(file.language()) || !Script::isWorthParsing(file.text()))
    return std::nullopt;
  // Recovery from a syntax error depends on the sizes of the things around it.
  const auto &script = file.parsed<Script>();
  Node text = script.hasSyntaxErrors() ? Node() : script.root().innermost(edited);
  bool isInTemplate = text.is("string_fragment") && text.parent().is("template_string");
  return isInTemplate ? std::optional(text.span()) : std::nullopt;
}

std::optional<Retyping> compare(const SourceFile &before, const SourceFile &after) {
  if (before.refusal() || after.refusal() || before.language() != after.language())
    return std::nullopt;
  Span edited = UnchangedEnds::between(before.text(), after.text()).middleOf(before.text().size());
  std::optional<Span> passage = passageAround(before, edited);
  if (!passage)
    return std::nullopt;
  size_t following = before.text().size() - passage->end;
  StringRef text = after.text().drop_back(following).drop_front(passage->begin);
  if (!isPassage(before.text().slice(passage->begin, passage->end)) || !isPassage(text))
    return std::nullopt;
  bool isStillTemplate = !breaksOut(text, after.language()) && Script::isWorthParsing(after.text());
  if (after.language() != Language::Wgsl && !isStillTemplate)
    return std::nullopt;
  return Retyping{{before.id(), *passage}, text};
}

std::optional<Retyping> findRetyping(const Sources &then, Sources &now) {
  std::optional<Retyping> found;
  for (const std::shared_ptr<const SourceFile> &before : then.files()) {
    const SourceFile *after = before ? now.hold(before->id()) : nullptr;
    if (after == nullptr)
      return std::nullopt;
    if (after == before.get())
      continue;
    if (found)
      return std::nullopt;
    found = compare(*before, *after);
    if (!found)
      return std::nullopt;
  }
  return found;
}

bool shows(const TextView &view, SourceSpan passage) {
  return llvm::any_of(view.segments(),
                      [&](const Segment &segment) { return segment.source.meets(passage); });
}

bool getsSameAnswer(const TextRecord::Look &look, const Retyping &retyping) {
  if (!shows(*look.view, retyping.passage))
    return true;
  std::optional<TextView> view = look.view->afterEdit(retyping.passage, retyping.text);
  return view && look.question != nullptr &&
         look.question(view->text()) == look.question(look.view->text());
}

/// A route is made of nodes, which know only the text that was searched.
bool hasRouteThrough(const PipelineStage &stage, FileId file) {
  auto goesThrough = [&](const Mention &mention) {
    return llvm::any_of(mention.route, [&](Node step) { return step.script().file() == file; });
  };
  return goesThrough(stage.entryPointMention) ||
         llvm::any_of(stage.settings,
                      [&](const StageConstant &each) { return goesThrough(each.mention); });
}

/// False unless the new shaders stand for the old ones, one for one.
bool remake(const TextRecord::Making &making, const Retyping &retyping, Sources &sources,
            const imports::Setup &setup, Successors &successors) {
  if (llvm::is_contained(making.pasted, retyping.passage.file))
    return false;
  if (!shows(*making.view, retyping.passage))
    return true;
  std::optional<TextView> view = making.view->afterEdit(retyping.passage, retyping.text);
  if (!view)
    return false;
  Sources pasted = sources.anew();
  auto made = templates::makeShaders(making.describe(*view), pasted, setup);
  sources.repeat(pasted);
  if (made.size() != making.shaders.size() || !llvm::equal(pasted.fileIds(), making.pasted))
    return false;
  for (auto [former, shader] : llvm::zip(making.shaders, made)) {
    std::unique_ptr<Shader> &successor = successors[former];
    if (!successor)
      successor = std::move(shader);
    else if (!successor->isSameAs(*shader))
      return false;
  }
  return true;
}

void shiftPlaces(Mention &mention, const Shift &shift) {
  shift(mention.property);
  shift(mention.word);
  shift(mention.spelling);
  shift(mention.read);
}

void shiftPlaces(PipelineStage &stage, const Shift &shift) {
  for (SourceSpan *place : {&stage.creation, &stage.place, &stage.literal})
    shift(*place);
  for (std::optional<SourceSpan> *place : {&stage.statement, &stage.constants, &stage.dictionary})
    shift(*place);
  shiftPlaces(stage.entryPointMention, shift);
  for (StageConstant &setting : stage.settings)
    shiftPlaces(setting.mention, shift);
}

void shiftPlaces(Findings &found, const Shift &shift) {
  for (const std::unique_ptr<Shader> &shader : found.shaders)
    shader->shift(shift);
  pipeline::shiftPlaces(found.program, shift);
  for (PipelineStage &stage : found.stages)
    shiftPlaces(stage, shift);
  for (DescriptorCall &call : found.descriptors) {
    shift(call.place);
    if (call.firstUnknown)
      pipeline::shiftPlaces(*call.firstUnknown, shift);
  }
  for (SourceSpan &call : llvm::concat<SourceSpan>(found.unfollowedCalls, found.followedCalls))
    shift(call);
}

} // namespace

bool followTyping(Findings &found, Sources &sources, const imports::Setup &setup) {
  if (!found.basis || found.basis->setup != setup)
    return false;
  Findings::Basis &basis = *found.basis;
  Sources current = sources.anew();
  std::optional<Retyping> retyping =
      current.repeat(basis.sources) ? findRetyping(basis.sources, current) : std::nullopt;
  if (!retyping)
    return false;

  SourceSpan passage = retyping->passage;
  SourceSpan latest = basis.typedPassage.value_or(passage);
  bool isSamePassage = latest.file == passage.file && latest.span.begin == passage.span.begin;
  auto isUnaffected = [&](const TextRecord::Look &look) { return getsSameAnswer(look, *retyping); };
  auto hasRoute = [&](const PipelineStage &stage) { return hasRouteThrough(stage, passage.file); };
  if (!isSamePassage || !llvm::all_of(basis.texts.looks, isUnaffected) ||
      llvm::any_of(found.stages, hasRoute))
    return false;

  Successors successors;
  for (const TextRecord::Making &making : basis.texts.makings)
    if (!remake(making, *retyping, current, setup, successors))
      return false;

  Shift shift(latest, retyping->text.size());
  shiftPlaces(found, shift);
  shift(latest);
  basis.typedPassage = latest;
  for (auto &[shader, successor] : successors) {
    shader->become(std::move(*successor));
    found.program.clearances.withdraw(shader);
  }
  sources = std::move(current);
  return true;
}

} // namespace wgsld::host
