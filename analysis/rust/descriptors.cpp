// Resources, layouts and bind groups.

#include "analysis/rust/descriptors.h"

namespace wgsld::rust {

using pipeline::Count;
using pipeline::Field;

void DescriptorReader::visit(Term call, bool mayNotBeMade) {
  if (mayNotBeMade) {
    if (pipeline::Pipeline stagesAlone{created(call)}; readStages(call, stagesAlone))
      reader_.program().add(std::move(stagesAlone));
    return;
  }
  reader_.firstUnknown.reset();
  Value object = GpuObject{call};
  bool isDescriptor = false;
  switch (wgpuCallOf(call.node)) {
  case GpuCall::CreateGroupLayout:
    isDescriptor = bool(objectOf<pipeline::BindGroupLayout>(object));
    break;
  case GpuCall::CreatePipelineLayout:
    objectOf<pipeline::PipelineLayout>(object);
    break;
  case GpuCall::CreateComputePipeline:
  case GpuCall::CreateRenderPipeline:
    isDescriptor = bool(objectOf<pipeline::Pipeline>(object));
    break;
  case GpuCall::CreateGroup:
    isDescriptor = bool(objectOf<pipeline::BindGroup>(object));
    break;
  case GpuCall::WriteBuffer:
    readWrite(call);
    break;
  case GpuCall::Run:
    readRun(call);
    break;
  default:
    break;
  }
  if (isDescriptor)
    reader_.noteCall(calledMethod(call.node).place());
}

std::optional<Given> DescriptorReader::descriptorOf(Term call, GpuCall kind, llvm::StringRef type) {
  if (wgpuCallOf(call.node) != kind || operandsOf(call.node).size() != 1)
    return std::nullopt;
  Given descriptor = reader_.argument(call, 0, "desc");
  bool hasDefault = llvm::is_contained({GpuCall::CreateView, GpuCall::CreateSampler,
                                        GpuCall::CreateGroupLayout, GpuCall::CreatePipelineLayout},
                                       kind);
  if (descriptor.name() != type && !(descriptor.isLeftOut && hasDefault))
    return std::nullopt;
  descriptor.site.place = calledMethod(call.node).place();
  return descriptor;
}

/// wgpu has features and limits of its own, so what a device can do is left to the program.
pipeline::Created DescriptorReader::created(Term call) {
  return {.place = calledMethod(call.node).place(), .isAfterAsking = true};
}

bool DescriptorReader::read(Term call, pipeline::Buffer &buffer) {
  if (auto descriptor = descriptorOf(call, GpuCall::CreateBuffer, "BufferDescriptor")) {
    buffer = {created(call), reader_.count(reader_.field(*descriptor, "size")),
              reader_.count(reader_.field(*descriptor, "usage"))};
    return true;
  }
  auto descriptor = descriptorOf(call, GpuCall::CreateBuffer, "BufferInitDescriptor");
  if (!descriptor)
    return false;
  Given contents = reader_.field(*descriptor, "contents");
  std::optional<uint64_t> size = reader_.evaluator.sizeOf(contents.value);
  // No number is written for a fix to change.
  contents.site.expression.reset();
  constexpr uint64_t copyAlignment = 4;
  buffer = {created(call),
            size ? Count{contents.site, llvm::alignTo(*size, copyAlignment)}
                 : reader_.without<uint64_t>(contents),
            reader_.count(reader_.field(*descriptor, "usage")),
            reader_.evaluator.layoutOf(contents.value)};
  return true;
}

bool DescriptorReader::read(Term call, pipeline::Texture &texture) {
  auto descriptor = descriptorOf(call, GpuCall::CreateTexture, "TextureDescriptor");
  if (!descriptor)
    return false;
  auto field = [&](llvm::StringRef key) { return reader_.field(*descriptor, key); };
  texture = {created(call),
             reader_.word(field("format"), "TextureFormat"),
             reader_.word(field("dimension"), "TextureDimension"),
             reader_.count(field("usage")),
             reader_.count(field("sample_count")),
             reader_.count(field("mip_level_count")),
             reader_.count(reader_.field(field("size"), "depth_or_array_layers"), 1)};
  return true;
}

bool DescriptorReader::read(Term call, pipeline::BindGroupLayout &layout) {
  if (wgpuCallOf(call.node) == GpuCall::GetGroupLayout) {
    Count group = reader_.count(reader_.argument(call, 0, "index"));
    layout.source = objectOf<pipeline::Pipeline>(reader_.evaluator.receiverIn(call));
    layout.group = group.known.value_or(0);
    return layout.source && group;
  }
  auto descriptor = descriptorOf(call, GpuCall::CreateGroupLayout, "BindGroupLayoutDescriptor");
  if (!descriptor)
    return false;
  auto readEntry = [&](const Given &each) {
    return reader_.structure(each, "BindGroupLayoutEntry",
                             std::bind_front(readLayoutEntry, std::ref(reader_)));
  };
  layout = {created(call), reader_.list(reader_.field(*descriptor, "entries"), readEntry)};
  return true;
}

bool DescriptorReader::read(Term call, pipeline::PipelineLayout &layout) {
  auto descriptor = descriptorOf(call, GpuCall::CreatePipelineLayout, "PipelineLayoutDescriptor");
  if (!descriptor)
    return false;
  auto readGroup = [&](const Given &each) { return fieldOf<pipeline::BindGroupLayout>(each); };
  layout = {created(call),
            reader_.list(reader_.field(*descriptor, "bind_group_layouts"), readGroup)};
  // Before it had this field, wgpu had ranges of push constants.
  if (Given size = reader_.field(*descriptor, "immediate_size"); size.site.expression)
    layout.immediateSize = reader_.count(size);
  return true;
}

bool DescriptorReader::read(Term call, pipeline::BindGroup &group) {
  auto descriptor = descriptorOf(call, GpuCall::CreateGroup, "BindGroupDescriptor");
  if (!descriptor)
    return false;
  auto readEntry = [&](const Given &each) {
    return reader_.structure(each, "BindGroupEntry", [&](const Given &entry) {
      return pipeline::BindGroupEntry{reader_.count(reader_.field(entry, "binding")),
                                      readResource(reader_.field(entry, "resource"))};
    });
  };
  group = {created(call), fieldOf<pipeline::BindGroupLayout>(reader_.field(*descriptor, "layout")),
           reader_.list(reader_.field(*descriptor, "entries"), readEntry)};
  return true;
}

Field<pipeline::Resource> DescriptorReader::readResource(const Given &given) {
  if (const auto *object = given.value.as<GpuObject>();
      object != nullptr && wgpuCallOf(object->creation.node) == GpuCall::BindWholeBuffer)
    return {given.site, readBufferBinding(given)};
  const Named *variant = given.foreign();
  if (variant == nullptr || variant->owner != "BindingResource")
    return reader_.without<pipeline::Resource>(given);
  Given bound = reader_.argument(variant->written, 0, given.site.key);
  if (variant->name == "Buffer")
    return {given.site, readBufferBinding(bound)};
  if (variant->name == "TextureView")
    return {given.site, readView(bound)};
  if (variant->name == "Sampler")
    return {given.site, readSampler(bound)};
  return reader_.without<pipeline::Resource>(given);
}

pipeline::BufferBinding DescriptorReader::readBufferBinding(const Given &given) {
  const auto *whole = given.value.as<GpuObject>();
  Given range = whole != nullptr ? Given{given.site, {}, /*isLeftOut=*/true} : given;
  Given buffer = whole != nullptr ? Given{given.site, reader_.evaluator.receiverIn(whole->creation)}
                                  : reader_.field(given, "buffer");
  return {fieldOf<pipeline::Buffer>(buffer).known.value_or(nullptr),
          reader_.count(reader_.field(range, "offset"), 0),
          reader_.count(reader_.field(range, "size"))};
}

pipeline::TextureView DescriptorReader::readView(const Given &given) {
  Term call = given.value.is<GpuObject>() ? given.value.as<GpuObject>()->creation : Term();
  auto descriptor = descriptorOf(call, GpuCall::CreateView, "TextureViewDescriptor");
  if (!descriptor) {
    reader_.without<bool>(given);
    return {};
  }
  auto field = [&](llvm::StringRef key) { return reader_.field(*descriptor, key); };
  Given texture{given.site, reader_.evaluator.receiverIn(call)};
  return {fieldOf<pipeline::Texture>(texture).known.value_or(nullptr),
          reader_.word(field("format"), "TextureFormat"),
          reader_.word(field("dimension"), "TextureViewDimension"),
          reader_.word(field("aspect"), "TextureAspect", "all"),
          reader_.count(field("usage"), 0),
          reader_.count(field("base_mip_level"), 0),
          reader_.count(field("mip_level_count")),
          reader_.count(field("array_layer_count"))};
}

pipeline::Sampler DescriptorReader::readSampler(const Given &given) {
  Term call = given.value.is<GpuObject>() ? given.value.as<GpuObject>()->creation : Term();
  auto descriptor = descriptorOf(call, GpuCall::CreateSampler, "SamplerDescriptor");
  if (!descriptor) {
    reader_.without<bool>(given);
    return {};
  }
  auto readFilter = [&](llvm::StringRef key) {
    Given filter = reader_.field(*descriptor, key);
    bool isOfMipmaps = filter.foreign() != nullptr && filter.foreign()->owner == "MipmapFilterMode";
    return reader_.word(filter, isOfMipmaps ? "MipmapFilterMode" : "FilterMode");
  };
  return {created(call).place,
          reader_.word(reader_.field(*descriptor, "compare"), "CompareFunction"),
          {readFilter("mag_filter"), readFilter("min_filter"), readFilter("mipmap_filter")}};
}

void DescriptorReader::readWrite(Term call) {
  Ref<pipeline::Buffer> buffer =
      objectOf<pipeline::Buffer>(reader_.argument(call, 0, "buffer").value);
  if (!buffer || operandsOf(call.node).size() != 3)
    return;
  Given data = reader_.argument(call, 2, "data");
  reader_.program().writes.push_back({calledMethod(call.node).place(),
                                      buffer,
                                      reader_.count(reader_.argument(call, 1, "offset")),
                                      {data.site, reader_.evaluator.sizeOf(data.value)},
                                      reader_.evaluator.layoutOf(data.value)});
}

} // namespace wgsld::rust
