#include "analysis/pipeline/slots.h"

#include "analysis/pipeline/layouts.h"

namespace wgsld::pipeline {

const Declared *Slot::target() const {
  auto found = llvm::find_if(choices, [&](const Numbered &each) { return field.is(each.number); });
  return found != choices.end() ? &found->declared : nullptr;
}

std::vector<Slot> findSlots(const Program &program,
                            llvm::function_ref<bool(const Count &)> isWanted) {
  Layouts layouts(program);
  std::vector<Slot> slots;
  auto addBinding = [&](const Count &binding, const BindGroupLayout &layout) {
    if (!binding.expression || !isWanted(binding))
      return;
    Slot &slot = slots.emplace_back(Slot{binding});
    for (const ResourceVariable *variable : layouts.variablesOf(layout))
      slot.choices.push_back({variable->binding.binding, *variable});
  };
  auto addLocation = [&](const Count &location, const Pipeline &pipeline) {
    if (!location.expression || !isWanted(location))
      return;
    Slot &slot = slots.emplace_back(Slot{location});
    if (const EntryInterface *vertex = layouts.interfaceOf(pipeline, ShaderStage::Vertex))
      for (const Varying &input : vertex->inputs.varyings)
        slot.choices.push_back({input.location, input});
  };

  for (const Ref<BindGroupLayout> &layout : program.all<BindGroupLayout>())
    for (const Field<LayoutEntry> &entry : layout->entries.knownElements())
      addBinding(entry->binding, *layout);
  for (const Ref<BindGroup> &group : program.all<BindGroup>())
    for (const Field<BindGroupEntry> &entry : group->entries.knownElements())
      if (group->layout)
        addBinding(entry->binding, **group->layout);
  for (const Ref<Pipeline> &pipeline : program.all<Pipeline>())
    if (pipeline->render)
      for (const Field<VertexBuffer> &buffer : pipeline->render->buffers.knownElements())
        for (const Field<VertexAttribute> &attribute : buffer->attributes.knownElements())
          addLocation(attribute->shaderLocation, *pipeline);
  return slots;
}

} // namespace wgsld::pipeline
