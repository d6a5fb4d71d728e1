// Lists every place in a description, in the order of `description.h`. Those that only Rust has are
// left out, since typing in Rust is not followed.

#include "analysis/pipeline/shifting.h"

namespace wgsld::pipeline {
namespace {

class Shifter {
public:
  explicit Shifter(const Shift &shift) : shift_(shift) {}

  template <typename... Parts>
  void each(Parts &...parts) const {
    (visit(parts), ...);
  }

private:
  // Containers

  void visit(SourceSpan &place) const { shift_(place); }
  void visit(FieldSite &site) const { each(site.place, site.expression, site.holder); }
  template <typename Value>
  void visit(Field<Value> &field) const {
    each(static_cast<FieldSite &>(field), field.known);
  }
  template <typename Element>
  void visit(List<Element> &list) const {
    each(static_cast<FieldSite &>(list), list.elements, list.literal);
  }
  template <typename Value>
  void visit(std::optional<Value> &value) const {
    if (value)
      visit(*value);
  }
  template <typename Key, typename Value>
  void visit(std::pair<const Key, Value> &entry) const {
    visit(entry.second);
  }
  void visit(std::ranges::range auto &elements) const {
    for (auto &element : elements)
      visit(element);
  }

  // These hold no place. An object that is referred to is visited where the program lists it.

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  void visit(Number & /*number*/) const {}
  void visit(std::string & /*word*/) const {}
  template <typename Object>
  void visit(Ref<Object> & /*object*/) const {}
  void visit(ExternalTexture & /*texture*/) const {}

  // Resources

  void visit(Device &device) const {
    each(device.place, device.arguments, device.features, device.limits);
  }
  void visit(ShaderModule &module) const { each(module.place); }
  void visit(Buffer &buffer) const { each(buffer.place, buffer.size, buffer.usage); }
  void visit(Texture &texture) const {
    each(texture.place, texture.format, texture.dimension, texture.usage, texture.sampleCount,
         texture.mipLevelCount, texture.layers);
  }
  void visit(TextureView &view) const {
    each(view.format, view.dimension, view.aspect, view.usage, view.baseMipLevel,
         view.mipLevelCount, view.arrayLayerCount);
  }
  void visit(Sampler &sampler) const { each(sampler.place, sampler.compare, sampler.filters); }
  void visit(BufferBinding &binding) const { each(binding.offset, binding.size); }
  void visit(Resource &resource) const {
    std::visit([this](auto &bound) { visit(bound); }, resource);
  }

  // Layouts

  void visit(BindingLayout &layout) const {
    each(layout.type, layout.viewDimension, layout.format, layout.multisampled,
         layout.hasDynamicOffset, layout.minBindingSize);
  }
  void visit(LayoutEntry &entry) const {
    each(entry.binding, entry.visibility, entry.layout, entry.surplus);
  }
  void visit(BindGroupLayout &layout) const { each(layout.place, layout.entries); }
  void visit(PipelineLayout &layout) const {
    each(layout.place, layout.groups, layout.immediateSize);
  }
  void visit(BindGroupEntry &entry) const { each(entry.binding, entry.resource); }
  void visit(BindGroup &group) const { each(group.place, group.layout, group.entries); }

  // Pipelines

  void visit(Constant &constant) const { each(constant.keyPlace, constant.place); }
  void visit(Stage &stage) const { each(stage.place, stage.entryPoint, stage.constants); }
  void visit(VertexAttribute &attribute) const {
    each(attribute.format, attribute.offset, attribute.shaderLocation);
  }
  void visit(VertexBuffer &buffer) const {
    each(buffer.arrayStride, buffer.stepMode, buffer.attributes);
  }
  void visit(BlendComponent &part) const { each(part.operation, part.srcFactor, part.dstFactor); }
  void visit(Blend &blend) const { each(blend.color, blend.alpha); }
  void visit(ColorTarget &target) const { each(target.format, target.writeMask, target.blend); }
  void visit(StencilFace &face) const {
    each(face.compare, face.failOp, face.depthFailOp, face.passOp);
  }
  void visit(DepthStencil &state) const {
    each(state.format, state.depthWriteEnabled, state.depthCompare, state.faces, state.biases);
  }
  void visit(RenderState &state) const {
    each(state.buffers, state.targets, state.depthStencil, state.topology, state.stripIndexFormat,
         state.frontFace, state.cullMode, state.unclippedDepth, state.sampleCount,
         state.alphaToCoverage);
  }
  void visit(Pipeline &pipeline) const {
    each(pipeline.place, pipeline.layout, pipeline.stages, pipeline.render);
  }

  // Commands

  void visit(Run &run) const { each(run.place, run.groups); }
  void visit(BufferWrite &write) const { each(write.place, write.offset, write.size); }

  const Shift &shift_;
};

} // namespace

void shiftPlaces(FieldSite &site, const Shift &shift) { Shifter(shift).each(site); }

void shiftPlaces(Program &program, const Shift &shift) {
  Shifter shifter(shift);
  auto shiftAll = [&]<typename Object>(const Program::All<Object> &objects) {
    // The program owns its objects. They are constant only for those that refer to them.
    for (const Ref<Object> &object : objects)
      shifter.each(const_cast<Object &>(*object));
  };
  std::apply([&](const auto &...objects) { (shiftAll(objects), ...); }, program.objects);
  shifter.each(program.runs, program.writes);
}

} // namespace wgsld::pipeline
