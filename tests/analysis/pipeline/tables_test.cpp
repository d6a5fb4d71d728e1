// WebGPU's formats, features and limits, and how a message spells its words for each host.

#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/rules.h"

#include <catch2/catch.hpp>

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;

/// "yes", "no", or the feature that it takes.
std::string supportOf(StringRef name, Support TextureFormat::*capability) {
  Support support = findTextureFormat(name)->*capability;
  return !support.isPossible ? "no" : support.feature.empty() ? "yes" : support.feature.str();
}

TEST_CASE("a texture format can do a thing always, never, or with a feature") {
  CHECK(supportOf("rgba16float", &TextureFormat::filtering) == "yes");
  CHECK(supportOf("rgba32float", &TextureFormat::filtering) == "float32-filterable");
  CHECK(supportOf("rgba32float", &TextureFormat::blending) == "float32-blendable");
  CHECK(supportOf("rgba8uint", &TextureFormat::blending) == "no");
  CHECK(supportOf("rg11b10ufloat", &TextureFormat::rendering) == "rg11b10ufloat-renderable");
  CHECK(supportOf("bgra8unorm", &TextureFormat::writing) == "bgra8unorm-storage");
  CHECK(supportOf("rgba8unorm-srgb", &TextureFormat::writing) == "no");
  CHECK(supportOf("r32float", &TextureFormat::readingAndWriting) == "yes");
  CHECK(supportOf("rgba8unorm", &TextureFormat::readingAndWriting) == "texture-formats-tier2");
  CHECK(supportOf("bc7-rgba-unorm-srgb", &TextureFormat::rendering) == "no");
  CHECK(findTextureFormat("astc-10x5-unorm")->feature.str() == "texture-compression-astc");
  CHECK(findTextureFormat("rgb8unorm") == nullptr);
}

TEST_CASE("each texture format agrees with its name") {
  std::vector<StringRef> names = textureFormatNames();
  CHECK_FALSE(llvm::is_contained(names, canvasFormat));
  for (StringRef name : names) {
    INFO(name.str());
    const TextureFormat &found = *findTextureFormat(name);
    CHECK(found.hasDepth == name.contains("depth"));
    CHECK(found.hasStencil == name.contains("stencil"));
    if (found.isDepthOrStencil() || found.feature.starts_with("texture-compression"))
      continue;
    CHECK(nameOf(found.scalar).str() == (name.ends_with("uint")   ? "u32"
                                         : name.ends_with("sint") ? "i32"
                                                                  : "f32"));
    StringRef channels = name.take_front(name.rfind(name.contains("float") ? "float" : "norm"));
    CHECK(found.components ==
          llvm::count_if(StringRef("rgba"), [&](char each) { return channels.contains(each); }));
    CHECK((found.scalar == Scalar::Float || !found.filtering.isPossible));
    CHECK((found.rendering.isPossible || !found.blending.isPossible));
    CHECK((found.targetCost > 0) == found.rendering.isPossible);
  }
}

std::string vertexFormatOf(StringRef name) {
  const VertexFormat *found = findVertexFormat(name);
  return found != nullptr ? format("{0} bytes of {1}", found->bytes, nameOf(found->scalar))
                          : "none";
}

TEST_CASE("only the vertex formats of 32 bits come with three components") {
  CHECK(vertexFormatOf("float32x3") == "12 bytes of f32");
  CHECK(vertexFormatOf("float16x3") == "none");
  CHECK(vertexFormatOf("uint8x3") == "none");
  CHECK(vertexFormatOf("sint16x4") == "8 bytes of i32");
  CHECK(vertexFormatOf("uint8") == "1 bytes of u32");
  CHECK(vertexFormatOf("unorm10-10-10-2") == "4 bytes of f32");
  CHECK(plainVertexFormat(Scalar::Uint, 1).name == "uint32");
  CHECK(plainVertexFormat(Scalar::Sint, 3).name == "sint32x3");
}

/// One that is requested with just these.
Device deviceWith(llvm::ArrayRef<EnumField> features,
                  std::map<std::string, Count, std::less<>> limits = {}) {
  Device device{.limits = known(std::move(limits))};
  device.features.elements = features;
  device.features.isLengthKnown = true;
  return device;
}

TEST_CASE("a device has the features that it asks for, and those that they imply") {
  Device device = deviceWith(known<std::string>("texture-formats-tier2"));
  CHECK(mayMeet(device, {"texture-formats-tier1"}));
  CHECK(mayMeet(device, {"rg11b10ufloat-renderable"}));
  CHECK_FALSE(mayMeet(device, {"shader-f16"}));
  CHECK_FALSE(mayMeet(deviceWith(known<std::string>("subgroups")), {"subgroup-size-control"}));
  CHECK(mayMeet(deviceWith(EnumField()), {"shader-f16"}));
}

TEST_CASE("a device falls short of a limit only if its request is known to") {
  auto with = [](const char *name, Count value) { return deviceWith({}, {{name, value}}); };
  Need buffers{limit::storageBuffers.name, 10};
  CHECK(mayMeet(with("maxStorageBuffersPerShaderStage", known<uint64_t>(10)), buffers));
  CHECK(mayMeet(with("maxStorageBuffersInFragmentStage", known<uint64_t>(10)), buffers));
  CHECK(mayMeet(with("maxStorageBuffersPerShaderStage", Count()), buffers));
  CHECK_FALSE(mayMeet(with("maxStorageBuffersPerShaderStage", known<uint64_t>(9)), buffers));
  CHECK_FALSE(mayMeet(with("maxBindGroups", known<uint64_t>(10)), buffers));
  CHECK(mayMeet(Device(), buffers));

  Need alignment{limit::uniformOffsetAlignment.name, 64, /*isAlignment=*/true};
  CHECK(mayMeet(with("minUniformBufferOffsetAlignment", known<uint64_t>(32)), alignment));
  CHECK_FALSE(mayMeet(with("minUniformBufferOffsetAlignment", known<uint64_t>(128)), alignment));
}

TEST_CASE("passing a limit is an error for a known device, and a warning for any other") {
  auto verdictOn = [](uint64_t groups, const Created &owner) -> std::string {
    Program program;
    Judge judge(program);
    const Problem *problem = judge.requireLimit(owner, {}, "many", limit::bindGroups, groups);
    return problem == nullptr ? "fine" : problem->diagnostic.isError() ? "error" : "warning";
  };
  auto plain = std::make_shared<Device>(deviceWith({}));
  CHECK(verdictOn(4, {.device = plain}) == "fine");
  CHECK(verdictOn(5, {.device = plain}) == "error");
  CHECK(verdictOn(5, {}) == "warning");
  CHECK(verdictOn(5, {.device = plain, .isAfterAsking = true}) == "fine");
}

TEST_CASE("WebGPU's words are spelt as wgpu spells them") {
  Notation wgpu{Api::Wgpu};
  CHECK(wgpu.word("rgba8unorm-srgb") == "Rgba8UnormSrgb");
  CHECK(wgpu.word("depth24plus-stencil8") == "Depth24PlusStencil8");
  CHECK(wgpu.word("rg11b10ufloat") == "Rg11b10Ufloat");
  CHECK(wgpu.word("float32x3") == "Float32x3");
  CHECK(wgpu.word("unorm10-10-10-2") == "Unorm10_10_10_2");
  CHECK(wgpu.word("2d-array") == "D2Array");
  CHECK(wgpu.word("read-only-storage") == "Storage { read_only: true }");
  CHECK(wgpu.name("hasDynamicOffset") == "has_dynamic_offset");
  CHECK(wgpu.property("type", "uniform") == "ty: Uniform");
  CHECK(wgpu.flag(flags::copyDestination) == "BufferUsages::COPY_DST");
}

TEST_CASE("an entry of a layout is spelt for each host") {
  BindingLayout layout{BindingKind::Texture, known<std::string>("depth"),
                       known<std::string>("cube")};
  LayoutEntry entry{known<uint64_t>(2), known<uint64_t>(3), known(layout)};
  CHECK(Notation{Api::WebGpu}.entry(entry) ==
        "{ binding: 2, visibility: GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT, "
        "texture: { sampleType: 'depth', viewDimension: 'cube' } }");
  CHECK(Notation{Api::Wgpu}.entry(entry) ==
        "BindGroupLayoutEntry { binding: 2, visibility: ShaderStages::VERTEX | "
        "ShaderStages::FRAGMENT, "
        "ty: BindingType::Texture { sample_type: Depth, view_dimension: Cube, .. }, .. }");
  CHECK(Notation{Api::Wgpu}.layout({BindingKind::Sampler, known<std::string>("non-filtering")}) ==
        "BindingType::Sampler(NonFiltering)");
  CHECK(Notation().visibility(0) == "0");
}

} // namespace
} // namespace wgsld::pipeline
