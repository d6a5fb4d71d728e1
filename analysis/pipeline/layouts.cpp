#include "analysis/pipeline/layouts.h"

#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/flags.h"

namespace wgsld::pipeline {

const LayoutEntry *GroupLayout::at(uint64_t binding) const {
  auto found =
      llvm::find_if(entries, [&](const LayoutEntry &entry) { return entry.binding.is(binding); });
  return found != entries.end() ? &*found : nullptr;
}

Layouts::Layouts(const Program &program) {
  for (const Ref<Pipeline> &pipeline : program.all<Pipeline>())
    if (pipeline->layout.isNot(nullptr))
      for (auto [group, layout] : llvm::enumerate((*pipeline->layout)->groups.elements))
        if (layout)
          uses_[layout->get()].push_back({pipeline.get(), static_cast<uint32_t>(group)});
}

const GroupLayout &Layouts::of(const BindGroupLayout &layout) {
  if (layout.source)
    return of(*layout.source, layout.group);
  auto [known, isNew] = written_.try_emplace(&layout);
  GroupLayout &found = known->second;
  if (!isNew)
    return found;
  found.written = &layout;
  found.isComplete = layout.entries.isFullyKnown();
  for (const Field<LayoutEntry> &entry : layout.entries.knownElements()) {
    found.isComplete &= bool(entry->binding);
    if (entry->binding)
      found.entries.push_back(*entry);
  }
  return found;
}

const GroupLayout &Layouts::of(const Pipeline &pipeline, uint64_t group) {
  static const GroupLayout unknown;
  static const GroupLayout empty{.isComplete = true};
  if (!pipeline.layout)
    return unknown;
  if (pipeline.hasAutoLayout())
    return derivedFor(pipeline, group);
  const auto &groups = (*pipeline.layout)->groups;
  if (group >= groups.elements.size())
    return groups.isLengthKnown ? empty : unknown;
  if (const auto &element = groups.elements[group]; !element)
    return element.isLeftOut ? empty : unknown;
  return of(**groups.elements[group]);
}

const GroupLayout &Layouts::derivedFor(const Pipeline &pipeline, uint64_t group) {
  consult(pipeline);
  auto [known, isNew] = derived_.try_emplace({&pipeline, group});
  if (isNew)
    known->second = derive(pipeline, group);
  return known->second;
}

GroupLayout Layouts::derive(const Pipeline &pipeline, uint64_t group) {
  std::vector<const EntryInterface *> stages = interfacesOf(pipeline);
  GroupLayout derived{.isComplete =
                          pipeline.hasAllStages && stages.size() == pipeline.stages.size(),
                      .owner = &pipeline};
  std::map<uint32_t, LayoutEntry> entries;
  for (const EntryInterface *stage : stages) {
    derived.isComplete &= stage->hasAllResources;
    for (const ResourceVariable &variable : stage->resources) {
      if (variable.binding.group != group)
        continue;
      LayoutEntry fresh{known<uint64_t>(variable.binding.binding), known<uint64_t>(0),
                        known(variable.layout)};
      LayoutEntry &entry = entries.try_emplace(variable.binding.binding, fresh).first->second;
      *entry.visibility.known |= flagOf(stage->stage).bit;
      widen(*entry.layout.known, variable.layout);
    }
  }
  llvm::append_range(derived.entries, llvm::make_second_range(entries));
  return derived;
}

std::vector<const EntryInterface *> Layouts::interfacesOf(const Pipeline &pipeline) {
  consult(pipeline);
  std::vector<const EntryInterface *> found;
  for (const Stage &stage : pipeline.stages)
    if (const EntryInterface *interface = interfaces_.of(stage))
      found.push_back(interface);
  return found;
}

const EntryInterface *Layouts::interfaceOf(const Pipeline &pipeline, ShaderStage kind) {
  consult(pipeline);
  auto stage = std::ranges::find(pipeline.stages, kind, &Stage::kind);
  return stage != pipeline.stages.end() ? interfaces_.of(*stage) : nullptr;
}

void Layouts::consult(const Shader *shader) {
  // One question tends to follow another about the same pipeline, which has at most two shaders.
  if (!llvm::is_contained(llvm::ArrayRef(consulted_).take_back(2), shader))
    consulted_.push_back(shader);
}

void Layouts::consult(const Pipeline &pipeline) {
  for (const Stage &stage : pipeline.stages)
    consult(stage.shader);
}

std::vector<GroupUse> Layouts::usesOf(const BindGroupLayout &layout) const {
  if (layout.source)
    return {{layout.source.get(), static_cast<uint32_t>(layout.group)}};
  auto uses = uses_.find(&layout);
  return uses != uses_.end() ? uses->second : std::vector<GroupUse>();
}

std::vector<const ResourceVariable *> Layouts::variablesOf(const BindGroupLayout &layout) {
  std::vector<const ResourceVariable *> found;
  for (auto [pipeline, group] : usesOf(layout))
    for (const EntryInterface *stage : interfacesOf(*pipeline))
      for (const ResourceVariable &variable : stage->resources)
        if (variable.binding.group == group)
          found.push_back(&variable);
  return found;
}

const ResourceVariable *Layouts::variableAt(const BindGroupLayout &layout, uint64_t binding) {
  for (const ResourceVariable *variable : variablesOf(layout))
    if (variable->binding.binding == binding)
      return variable;
  return nullptr;
}

} // namespace wgsld::pipeline
