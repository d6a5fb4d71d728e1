// WebGPU § createBindGroup: whether a group has the entries of its layout.

#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {
namespace {

/// The variable that a pipeline's shaders declare at a binding, though no stage uses it.
std::optional<ResourceVariable> findUnused(const Pipeline &pipeline, Binding binding) {
  for (const Stage &stage : pipeline.stages)
    for (ResourceVariable &variable : resourcesOf(*stage.shader))
      if (variable.binding == binding)
        return std::move(variable);
  return std::nullopt;
}

void reportSurplus(Judge &judge, const BindGroup &group, const Field<BindGroupEntry> &entry,
                   const GroupLayout &layout) {
  uint64_t binding = *entry->binding;
  SourceSpan place = entry->binding.place;
  std::optional<ResourceVariable> unused;
  if (layout.owner != nullptr)
    unused = findUnused(*layout.owner, {static_cast<uint32_t>((*group.layout)->group),
                                        static_cast<uint32_t>(binding)});

  Problem *problem = nullptr;
  if (unused)
    problem =
        &judge
             .report(DiagnosticKind::BindGroup, place, &*unused,
                     "no stage of the pipeline uses `{0}`, so `{1}` leaves binding {2} out",
                     unused->name, judge.say.autoLayout(), binding)
             .advise(format(
                 "remove this entry, or keep the binding with `_ = {0}{1};` in the entry point",
                 unused->layout.kind == BindingKind::Buffer ? "&" : "", unused->name));
  else if (layout.owner != nullptr)
    problem = &judge.report(DiagnosticKind::BindGroup, place,
                            "the pipeline's shaders have nothing at `@group({0}) @binding({1})`",
                            (*group.layout)->group, binding);
  else
    problem = &judge.report(DiagnosticKind::BindGroup, place,
                            "the layout has no entry for binding {0}", binding);
  if (layout.written != nullptr)
    problem->note({layout.written->entries.place, "its entries are here"});
  // An entry that is unknown may be one that the script sets by its index.
  if (group.entries.literal && entry.expression && group.entries.isFullyKnown())
    problem->offer(remedy::RemoveElement{*group.entries.literal, *entry.expression});
}

} // namespace

void checkBindGroup(Judge &judge, const BindGroup &group) {
  static const GroupLayout unknown;
  const GroupLayout &layout = group.layout ? judge.layouts.of(**group.layout) : unknown;
  std::map<uint64_t, SourceSpan> given;
  bool areAllKnown = group.entries.isFullyKnown();
  for (const Field<BindGroupEntry> &entry : group.entries.knownElements()) {
    judge.checkGiven(entry->binding);
    areAllKnown &= bool(entry->binding);
    if (!entry->binding)
      continue;
    if (auto [first, isNew] = given.emplace(*entry->binding, entry->binding.place); !isNew) {
      judge
          .report(DiagnosticKind::BindGroup, entry->binding.place,
                  "the group already has an entry for binding {0}", *entry->binding)
          .note({first->second, "that is here"});
    } else if (const LayoutEntry *expected = layout.at(*entry->binding)) {
      if (expected->layout && entry->resource)
        checkResource(judge, group, *entry, expected->layout);
    } else if (layout.isComplete) {
      reportSurplus(judge, group, entry, layout);
    }
  }

  for (const LayoutEntry &expected : layout.entries) {
    if (!areAllKnown || given.contains(*expected.binding))
      continue;
    const ResourceVariable *variable = judge.layouts.variableAt(**group.layout, *expected.binding);
    Problem &problem =
        judge.report(DiagnosticKind::BindGroup, group.entries.place, variable,
                     "the group has no entry for binding {0}{1}", *expected.binding,
                     variable != nullptr ? format(", which is `{0}`", variable->name) : "");
    if (expected.layout)
      problem.advise(format("add one with {0}", describe(expected.layout->kind)));
    if (layout.written != nullptr)
      problem.note({expected.binding.place, "the layout asks for it here"});
  }
}

} // namespace wgsld::pipeline
