// WebGPU § validating shader binding, and § Default pipeline layout.

#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/slot_count.h"

#include <set>

namespace wgsld::pipeline {
namespace {

/// Checks the variables that one stage uses against a layout that the host has written.
class StageBindings {
public:
  StageBindings(Judge &judge, const Pipeline &pipeline, const EntryInterface &stage)
      : judge_(judge), pipeline_(pipeline), stage_(stage) {}

  void check() {
    for (const ResourceVariable &variable : stage_.resources) {
      const GroupLayout &group = judge_.layouts.of(pipeline_, variable.binding.group);
      const LayoutEntry *entry = group.at(variable.binding.binding);
      // A default layout in an explicit one is reported there.
      if (group.owner != nullptr)
        continue;
      if (entry == nullptr && group.isComplete)
        reportMissing(variable, group);
      if (entry != nullptr)
        checkEntry(variable, *entry);
    }
    for (auto [texture, sampler] : stage_.sampled)
      checkFiltering(stage_.resources[texture], stage_.resources[sampler]);

    const Count &size = (*pipeline_.layout)->immediateSize;
    if (const auto &immediate = stage_.immediate; immediate && size && *size < immediate->second)
      judge_
          .report(DiagnosticKind::PipelineLayout, size.place, &immediate->first,
                  "`{0}` takes {1} bytes, but `{2}` is {3}", immediate->first.name,
                  immediate->second, size.key, *size)
          .offer(remedy::Set{size, llvm::alignTo(immediate->second, 4)});
  }

private:
  void reportMissing(const ResourceVariable &variable, const GroupLayout &group) {
    auto [index, binding] = variable.binding;
    if (group.written == nullptr) {
      judge_
          .report(DiagnosticKind::PipelineLayout, (*pipeline_.layout)->groups.place, &variable,
                  "`{0}` uses `{1}` in `@group({2})`, but the pipeline's layout has no such group",
                  stage_.function.name, variable.name, index)
          .advise(format("put that group's layout at index {0} of `{1}`", index,
                         judge_.say.name("bindGroupLayouts")));
      return;
    }
    LayoutEntry wanted = *judge_.layouts.derivedFor(pipeline_, index).at(binding);
    Problem &problem =
        judge_
            .report(DiagnosticKind::PipelineLayout, group.written->entries.place, &variable,
                    "the shader uses `{0}` at `@binding({1})`, but this layout of group {2} has no "
                    "entry for it",
                    variable.name, binding, index)
            .advise(format("add `{0}`", judge_.say.entry(wanted)));
    noteThePipeline(problem);
    if (const std::optional<SourceSpan> &list = group.written->entries.literal)
      problem.offer(remedy::AddLayoutEntry{*list, wanted});
  }

  void noteThePipeline(Problem &problem) const {
    problem.note({pipeline_.layout.place, "the pipeline takes the layout here"});
  }

  void checkEntry(const ResourceVariable &variable, const LayoutEntry &entry) {
    if (const FlagBit &stage = flagOf(stage_.stage); entry.visibility.lacksBits(stage.bit))
      noteThePipeline(judge_
                          .report(DiagnosticKind::PipelineLayout, entry.visibility.place, &variable,
                                  "`{0}` uses `{1}`, but the {2} stage cannot see it",
                                  stage_.function.name, variable.name, wgsld::nameOf(stage_.stage))
                          .advise(format("add `{0}`", judge_.say.flag(stage)))
                          .offer(remedy::AddFlag{entry.visibility, stage}));
    if (!entry.layout)
      return;

    const BindingLayout &given = *entry.layout;
    const BindingLayout &needed = variable.layout;
    if (given.kind != needed.kind) {
      reportMismatch(variable, entry.layout.place, describe(given.kind).str())
          .offer(remedy::SetBindingLayout{entry.layout, needed});
      return;
    }
    auto reportWord = [&](const EnumField &wrong, const EnumField &right) {
      reportMismatch(variable, wrong.place,
                     format("`{0}`{1}", judge_.say.property(wrong.key, excerpt(*wrong)),
                            wrong.isLeftOut ? " by default" : ""))
          .offer(remedy::Set{wrong, *right});
    };
    if (given.type && llvm::is_contained(typesOf(given.kind), *given.type) &&
        !serves(*given.type, *needed.type))
      reportWord(given.type, needed.type);
    if (needed.viewDimension && given.viewDimension.isNot(*needed.viewDimension))
      reportWord(given.viewDimension, needed.viewDimension);
    if (needed.format && given.format.isNot(*needed.format) && *given.format != canvasFormat)
      reportWord(given.format, needed.format);
    if (needed.multisampled && given.multisampled.isNot(*needed.multisampled))
      reportMismatch(variable, given.multisampled.place,
                     *given.multisampled ? "a multisampled texture"
                                         : "a texture that is not multisampled")
          .offer(remedy::Set{given.multisampled, *needed.multisampled});
    if (given.minBindingSize.isNot(0U) && needed.minBindingSize &&
        *given.minBindingSize < *needed.minBindingSize)
      judge_
          .report(DiagnosticKind::BufferSize, given.minBindingSize.place, &variable,
                  "`{0}` needs {1} bytes, but `{2}` is {3}", variable.name, *needed.minBindingSize,
                  given.minBindingSize.key, *given.minBindingSize)
          .advise(variable.explainSize())
          .offer(remedy::Set{given.minBindingSize, *needed.minBindingSize});
  }

  Problem &reportMismatch(const ResourceVariable &variable, SourceSpan place,
                          const std::string &given) {
    const BindingLayout &needed = variable.layout;
    std::string is = format("a `{0}`", variable.typeName);
    if (needed.kind == BindingKind::Buffer)
      is = needed.type.is("uniform")   ? "a `var<uniform>`"
           : needed.type.is("storage") ? "a `var<storage, read_write>`"
                                       : "a `var<storage, read>`";
    Problem &problem = judge_
                           .report(DiagnosticKind::PipelineLayout, place, &variable,
                                   "`{0}` is {1}, but its entry has {2}", variable.name, is, given)
                           .advise(format("it needs `{0}`", judge_.say.layout(needed)));
    noteThePipeline(problem);
    return problem;
  }

  void checkFiltering(const ResourceVariable &texture, const ResourceVariable &sampler) {
    auto typeOf = [&](const ResourceVariable &variable) -> const EnumField * {
      const GroupLayout &group = judge_.layouts.of(pipeline_, variable.binding.group);
      const LayoutEntry *entry =
          group.owner == nullptr ? group.at(variable.binding.binding) : nullptr;
      bool fits = entry != nullptr && entry->layout &&
                  entry->layout->kind == variable.layout.kind && entry->layout->type &&
                  serves(*entry->layout->type, *variable.layout.type);
      return fits ? &entry->layout->type : nullptr;
    };
    const EnumField *sampleType = typeOf(texture);
    const EnumField *samplerType = typeOf(sampler);
    if (sampleType != nullptr && samplerType != nullptr && samplerType->is("filtering") &&
        sampleType->isNot("float") && (judge_.isForBrowser() || sampleType->isNot("depth")))
      judge_
          .report(DiagnosticKind::PipelineLayout, samplerType->place, &sampler,
                  "`{0}` is `{1}`, but it samples `{2}`, which is `{3}` and cannot be filtered",
                  sampler.name, judge_.say.word("filtering"), texture.name,
                  judge_.say.word(**sampleType))
          .note({sampleType->place, "that sample type is set here"})
          .advise(format("give the sampler `{0}`", judge_.say.property("type", "non-filtering")))
          .offer(remedy::Set{*samplerType, "non-filtering"});
  }

  Judge &judge_;
  const Pipeline &pipeline_;
  const EntryInterface &stage_;
};

/// A default layout must itself be a valid one, and the stages must agree on it.
void checkAutoLayout(Judge &judge, const Pipeline &pipeline) {
  SourceSpan place = pipeline.layout.place;
  std::set<uint32_t> groups;
  for (const EntryInterface *stage : judge.layouts.interfacesOf(pipeline)) {
    for (const ResourceVariable &variable : stage->resources) {
      auto [group, binding] = variable.binding;
      groups.insert(group);
      const BindingLayout &needed = variable.layout;
      const BindingLayout &merged = *judge.layouts.of(pipeline, group).at(binding)->layout;
      size_t earlier = judge.problems.size();
      if (merged.kind != needed.kind || (needed.type && !serves(*merged.type, *needed.type)) ||
          merged.viewDimension.known != needed.viewDimension.known ||
          merged.format.known != needed.format.known ||
          merged.multisampled.known != needed.multisampled.known)
        judge.report(DiagnosticKind::PipelineLayout, place,
                     "the stages disagree on `@group({0}) @binding({1})`: one needs `{2}`, and the "
                     "other `{3}`",
                     group, binding, judge.say.layout(merged), judge.say.layout(needed));
      judge.requireLimit(pipeline, place, format("`{0}` is in group {1}", variable.name, group),
                         limit::bindGroups, group + uint64_t{1});
      judge.requireLimit(pipeline, place, format("`{0}` is binding {1}", variable.name, binding),
                         limit::bindings, binding + uint64_t{1});
      if (BindingLayout placed = needed; needed.kind == BindingKind::StorageTexture) {
        placed.format.place = place;
        checkStorageTextureLayout(judge, pipeline, placed);
      }
      for (Problem &problem : llvm::drop_begin(judge.problems, earlier))
        problem.note(variable.note()).shader = variable.shader;
    }
  }
  SlotCount slots;
  for (uint32_t group : groups)
    for (const LayoutEntry &entry : judge.layouts.of(pipeline, group).entries)
      slots.add(entry);
  slots.check(judge, pipeline, place);
}

} // namespace

void checkBindings(Judge &judge, const Pipeline &pipeline) {
  if (pipeline.hasAutoLayout())
    checkAutoLayout(judge, pipeline);
  else if (pipeline.layout)
    for (const EntryInterface *stage : judge.layouts.interfacesOf(pipeline))
      StageBindings(judge, pipeline, *stage).check();
}

} // namespace wgsld::pipeline
