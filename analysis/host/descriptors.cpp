// Devices, resources, layouts and bind groups.

#include "analysis/host/descriptors.h"

#include "analysis/pipeline/binding_type.h"

namespace wgsld::host {
namespace {

using pipeline::BindingKind;
using pipeline::Count;
using pipeline::Field;

pipeline::BindingLayout readBindingLayout(BindingKind kind, const Dictionary &member) {
  pipeline::BindingLayout layout{kind};
  if (kind != BindingKind::ExternalTexture)
    layout.type = member.word(typeKeyOf(kind), typesOf(kind).front());
  if (kind == BindingKind::Buffer) {
    layout.hasDynamicOffset = member.toggle("hasDynamicOffset");
    layout.minBindingSize = member.count("minBindingSize", 0);
  }
  if (kind == BindingKind::Texture || kind == BindingKind::StorageTexture)
    layout.viewDimension = member.word("viewDimension", "2d");
  if (kind == BindingKind::Texture)
    layout.multisampled = member.toggle("multisampled");
  if (kind == BindingKind::StorageTexture)
    layout.format = member.word("format");
  return layout;
}

pipeline::LayoutEntry readLayoutEntry(const Dictionary &written) {
  using enum BindingKind;
  pipeline::LayoutEntry entry{written.count("binding"), written.count("visibility")};
  bool mayHaveMember = false;
  for (BindingKind kind : {Buffer, Sampler, Texture, StorageTexture, ExternalTexture}) {
    Field<pipeline::BindingLayout> member =
        written.inner(keyOf(kind)).as(std::bind_front(readBindingLayout, kind));
    mayHaveMember |= member.isUnknown();
    if (member && entry.layout)
      entry.surplus = member;
    else if (!entry.layout)
      entry.layout = std::move(member);
  }
  entry.layout.isLeftOut = !entry.layout && !mayHaveMember;
  return entry;
}

/// `size` is a list or a dictionary.
Count readLayers(FieldReader &reader, const Dictionary &texture) {
  Given size = texture["size"];
  const auto *list = size.value.as<List>();
  if (list == nullptr)
    return texture.inner("size").count("depthOrArrayLayers", 1);
  bool hasLayers = list->elements->size() > 2;
  return reader.count(Given{size.site, hasLayers ? (*list->elements)[2] : Value(), !hasLayers}, 1);
}

} // namespace

void DescriptorReader::visit(Closure call, bool mayNotBeMade) {
  if (mayNotBeMade) {
    visitStages(call);
    return;
  }
  reader_.firstUnknown.reset();
  Value object = GpuObject{call};
  bool isDescriptor = false;
  switch (gpuCallOf(call.node)) {
  case GpuCall::RequestDevice:
    objectOf<pipeline::Device>(object);
    break;
  case GpuCall::CreateModule:
    if (Value module = reader_.evaluator.evaluate(call); module.is<ShaderModule>())
      reader_.program().add(
          pipeline::ShaderModule{created(call), module.as<ShaderModule>()->shader});
    break;
  case GpuCall::CreateBuffer:
    objectOf<pipeline::Buffer>(object);
    break;
  case GpuCall::CreateTexture:
    objectOf<pipeline::Texture>(object);
    break;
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
    reader_.noteCall(methodNameOf(call.node).place());
}

pipeline::Created DescriptorReader::created(Closure call) {
  // What is unknown of the device matters only to a rule that asks for more than the defaults.
  llvm::SaveAndRestore unknown(reader_.firstUnknown);
  return {methodNameOf(call.node).place(), objectOf<pipeline::Device>(receiver(call)),
          isUnderDeviceTest(call.node)};
}

bool DescriptorReader::read(Closure call, pipeline::Device &device) {
  // WebUSB, WebHID and Web Bluetooth have a method of this name too.
  if (gpuCallOf(call.node) != GpuCall::RequestDevice ||
      receiverOf(call.node).text().starts_with("navigator."))
    return false;
  Dictionary descriptor = descriptorOf(call);
  device.place = methodNameOf(call.node).place();
  device.arguments = call.node["arguments"].place();
  device.features = reader_.list<std::string>(
      descriptor["requiredFeatures"], [&](const Given &each) { return reader_.word(each); });
  device.limits = descriptor.inner("requiredLimits").as([&](const Dictionary &limits) {
    std::map<std::string, Count, std::less<>> values;
    for (const Property &limit : *limits.object()->properties) {
      // The key must outlive the evaluator.
      Count value = limits.count(limit.key);
      value.key = limit.node["key"] ? limit.node["key"].text() : limit.node.text();
      values[limit.key] = value;
    }
    device.hasUnknownLimits = limits.object()->isOpen;
    return values;
  });
  return true;
}

bool DescriptorReader::read(Closure call, pipeline::Buffer &buffer) {
  if (gpuCallOf(call.node) != GpuCall::CreateBuffer)
    return false;
  Dictionary descriptor = descriptorOf(call);
  buffer = {created(call), descriptor.count("size"), descriptor.count("usage")};
  return descriptor.has({"size", "usage"});
}

bool DescriptorReader::read(Closure call, pipeline::Texture &texture) {
  if (gpuCallOf(call.node) != GpuCall::CreateTexture)
    return false;
  Dictionary descriptor = descriptorOf(call);
  texture = {created(call),
             descriptor.word("format"),
             descriptor.word("dimension", "2d"),
             descriptor.count("usage"),
             descriptor.count("sampleCount", 1),
             descriptor.count("mipLevelCount", 1),
             readLayers(reader_, descriptor)};
  return descriptor.has({"size", "format", "usage"});
}

bool DescriptorReader::read(Closure call, pipeline::BindGroupLayout &layout) {
  if (gpuCallOf(call.node) == GpuCall::GetGroupLayout) {
    Count group = reader_.count(reader_.argument(call, 0, "index"));
    layout.source = objectOf<pipeline::Pipeline>(receiver(call));
    layout.group = group.known.value_or(0);
    return layout.source && group;
  }
  if (gpuCallOf(call.node) != GpuCall::CreateGroupLayout)
    return false;
  Dictionary descriptor = descriptorOf(call);
  layout = {created(call), descriptor.list("entries", readLayoutEntry)};
  return descriptor.object() == nullptr || descriptor.has({"entries"});
}

bool DescriptorReader::read(Closure call, pipeline::PipelineLayout &layout) {
  if (gpuCallOf(call.node) != GpuCall::CreatePipelineLayout)
    return false;
  Dictionary descriptor = descriptorOf(call);
  auto readGroup = [&](const Given &each) { return fieldOf<pipeline::BindGroupLayout>(each); };
  layout = {created(call),
            reader_.list<Ref<pipeline::BindGroupLayout>>(descriptor["bindGroupLayouts"], readGroup),
            descriptor.count("immediateSize", 0)};
  return descriptor.has({"bindGroupLayouts"});
}

bool DescriptorReader::read(Closure call, pipeline::BindGroup &group) {
  if (gpuCallOf(call.node) != GpuCall::CreateGroup)
    return false;
  Dictionary descriptor = descriptorOf(call);
  auto readEntry = [&](const Dictionary &entry) {
    return pipeline::BindGroupEntry{entry.count("binding"), readResource(entry["resource"])};
  };
  group = {created(call), fieldOf<pipeline::BindGroupLayout>(descriptor["layout"]),
           descriptor.list("entries", readEntry)};
  return descriptor.object() == nullptr || descriptor.has({"layout", "entries"});
}

pipeline::TextureView DescriptorReader::readView(const Value &texture,
                                                 const Dictionary &descriptor) {
  return {fieldOf<pipeline::Texture>({descriptor["texture"].site, texture}).known.value_or(nullptr),
          descriptor.word("format"),
          descriptor.word("dimension"),
          descriptor.word("aspect", "all"),
          descriptor.count("usage", 0),
          descriptor.count("baseMipLevel", 0),
          descriptor.count("mipLevelCount"),
          descriptor.count("arrayLayerCount")};
}

Field<pipeline::Resource> DescriptorReader::readResource(const Given &given) {
  Dictionary defaults(reader_, {given.site, {}, /*isLeftOut=*/true});
  auto bindingOf = [&](const Given &buffer, const Dictionary &range) {
    return pipeline::BufferBinding{fieldOf<pipeline::Buffer>(buffer).known.value_or(nullptr),
                                   range.count("offset", 0), range.count("size")};
  };
  if (Dictionary binding(reader_, given); binding.has({"buffer"}))
    return {given.site, bindingOf(binding["buffer"], binding)};

  Closure call = given.value.is<GpuObject>() ? given.value.as<GpuObject>()->creation : Closure();
  switch (gpuCallOf(call.node)) {
  case GpuCall::CreateBuffer:
    return {given.site, bindingOf(given, defaults)};
  case GpuCall::CreateTexture:
    return {given.site, readView(given.value, defaults)};
  case GpuCall::CreateView:
    return {given.site, readView(receiver(call), descriptorOf(call))};
  case GpuCall::ImportExternalTexture:
    return {given.site, pipeline::ExternalTexture()};
  case GpuCall::CreateSampler: {
    Dictionary sampler = descriptorOf(call);
    return {given.site, pipeline::Sampler{created(call).place,
                                          sampler.word("compare"),
                                          {sampler.word("magFilter"), sampler.word("minFilter"),
                                           sampler.word("mipmapFilter")}}};
  }
  default:
    return reader_.without<pipeline::Resource>(given);
  }
}

void DescriptorReader::readWrite(Closure call) {
  if (!receiverOf(call.node).text().ends_with_insensitive("queue"))
    return;
  Ref<pipeline::Buffer> buffer =
      objectOf<pipeline::Buffer>(reader_.argument(call, 0, "buffer").value);
  if (!buffer)
    return;

  Given data = reader_.argument(call, 2, "data");
  Count skipped = reader_.count(reader_.argument(call, 3, "dataOffset"), 0);
  Count length = reader_.count(reader_.argument(call, 4, "size"));
  Count size{length.isLeftOut ? data.site : length};
  // Both of those count elements.
  if (const auto *bytes = data.value.as<Bytes>(); bytes != nullptr && length) {
    size.known = *length * bytes->elementSize;
  } else if (bytes != nullptr && bytes->size && length.isLeftOut && skipped) {
    Value rest = Number{*bytes->size - static_cast<double>(*skipped) * bytes->elementSize};
    size = reader_.count(Given{data.site, rest});
  }
  reader_.program().writes.push_back({methodNameOf(call.node).place(), buffer,
                                      reader_.count(reader_.argument(call, 1, "bufferOffset")),
                                      size});
}

} // namespace wgsld::host
