#include "analysis/pipeline/formats.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/StringMap.h"

namespace wgsld::pipeline {
namespace {

using enum Scalar;
using llvm::StringRef;

constexpr Support no;
constexpr Support yes{true};
constexpr Support tier1{true, "texture-formats-tier1"};
constexpr Support tier2{true, "texture-formats-tier2"};
constexpr Support bgraStorage{true, "bgra8unorm-storage"};
constexpr Support filter32{true, "float32-filterable"};
constexpr Support blend32{true, "float32-blendable"};
constexpr Support packed{true, "rg11b10ufloat-renderable"};

constexpr TextureFormat listedFormats[] = {
    // Name, scalar, components, cost, alignment; filter, render, blend, write, read, both; feature.
    {"r8unorm", Float, 1, 1, 1, yes, yes, yes, tier1, tier1, tier2},
    {"r8snorm", Float, 1, 1, 1, yes, tier1, tier1, tier1, tier1, no},
    {"r8uint", Uint, 1, 1, 1, no, yes, no, tier1, tier1, tier2},
    {"r8sint", Sint, 1, 1, 1, no, yes, no, tier1, tier1, tier2},
    {"rg8unorm", Float, 2, 2, 1, yes, yes, yes, tier1, tier1, no},
    {"rg8snorm", Float, 2, 2, 1, yes, tier1, tier1, tier1, tier1, no},
    {"rg8uint", Uint, 2, 2, 1, no, yes, no, tier1, tier1, no},
    {"rg8sint", Sint, 2, 2, 1, no, yes, no, tier1, tier1, no},
    {"rgba8unorm", Float, 4, 8, 1, yes, yes, yes, yes, yes, tier2},
    {"rgba8unorm-srgb", Float, 4, 8, 1, yes, yes, yes, no, no, no},
    {"rgba8snorm", Float, 4, 8, 1, yes, tier1, tier1, yes, yes, no},
    {"rgba8uint", Uint, 4, 4, 1, no, yes, no, yes, yes, tier2},
    {"rgba8sint", Sint, 4, 4, 1, no, yes, no, yes, yes, tier2},
    {"bgra8unorm", Float, 4, 8, 1, yes, yes, yes, bgraStorage, no, no},
    {"bgra8unorm-srgb", Float, 4, 8, 1, yes, yes, yes, no, no, no},
    {"r16unorm", Float, 1, 2, 2, no, yes, yes, yes, yes, no, tier1.feature},
    {"r16snorm", Float, 1, 2, 2, no, yes, yes, yes, yes, no, tier1.feature},
    {"r16uint", Uint, 1, 2, 2, no, yes, no, tier1, tier1, tier2},
    {"r16sint", Sint, 1, 2, 2, no, yes, no, tier1, tier1, tier2},
    {"r16float", Float, 1, 2, 2, yes, yes, yes, tier1, tier1, tier2},
    {"rg16unorm", Float, 2, 4, 2, no, yes, yes, yes, yes, no, tier1.feature},
    {"rg16snorm", Float, 2, 4, 2, no, yes, yes, yes, yes, no, tier1.feature},
    {"rg16uint", Uint, 2, 4, 2, no, yes, no, tier1, tier1, no},
    {"rg16sint", Sint, 2, 4, 2, no, yes, no, tier1, tier1, no},
    {"rg16float", Float, 2, 4, 2, yes, yes, yes, tier1, tier1, no},
    {"rgba16unorm", Float, 4, 8, 2, no, yes, yes, yes, yes, no, tier1.feature},
    {"rgba16snorm", Float, 4, 8, 2, no, yes, yes, yes, yes, no, tier1.feature},
    {"rgba16uint", Uint, 4, 8, 2, no, yes, no, yes, yes, tier2},
    {"rgba16sint", Sint, 4, 8, 2, no, yes, no, yes, yes, tier2},
    {"rgba16float", Float, 4, 8, 2, yes, yes, yes, yes, yes, tier2},
    {"r32uint", Uint, 1, 4, 4, no, yes, no, yes, yes, yes},
    {"r32sint", Sint, 1, 4, 4, no, yes, no, yes, yes, yes},
    {"r32float", Float, 1, 4, 4, filter32, yes, blend32, yes, yes, yes},
    {"rg32uint", Uint, 2, 8, 4, no, yes, no, yes, yes, no},
    {"rg32sint", Sint, 2, 8, 4, no, yes, no, yes, yes, no},
    {"rg32float", Float, 2, 8, 4, filter32, yes, blend32, yes, yes, no},
    {"rgba32uint", Uint, 4, 16, 4, no, yes, no, yes, yes, tier2},
    {"rgba32sint", Sint, 4, 16, 4, no, yes, no, yes, yes, tier2},
    {"rgba32float", Float, 4, 16, 4, filter32, yes, blend32, yes, yes, tier2},
    {"rgb10a2uint", Uint, 4, 8, 4, no, yes, no, tier1, tier1, no},
    {"rgb10a2unorm", Float, 4, 8, 4, yes, yes, yes, tier1, tier1, no},
    {"rg11b10ufloat", Float, 3, 8, 4, yes, packed, packed, tier1, tier1, no},
    {"rgb9e5ufloat", Float, 3, 0, 1, yes, no, no, no, no, no},
    {canvasFormat, Float, 4, 8, 1, yes, yes, yes, yes, yes, yes},
    {.name = "stencil8", .scalar = Uint, .hasStencil = true},
    {.name = "depth16unorm", .hasDepth = true},
    {.name = "depth24plus", .hasDepth = true},
    {.name = "depth32float", .hasDepth = true},
    {.name = "depth24plus-stencil8", .hasDepth = true, .hasStencil = true},
    {.name = "depth32float-stencil8",
     .feature = "depth32float-stencil8",
     .hasDepth = true,
     .hasStencil = true}};

llvm::StringMap<TextureFormat> makeTextureFormats() {
  llvm::StringMap<TextureFormat> formats;
  for (const TextureFormat &each : listedFormats)
    formats[each.name] = each;

  auto addCompressed = [&](const std::string &name, StringRef feature) {
    auto added = formats.try_emplace(name).first;
    added->second = {.name = added->first(), .filtering = yes, .feature = feature};
  };
  auto addWithSrgb = [&](const std::string &name, StringRef feature) {
    addCompressed(name, feature);
    addCompressed(name + "-srgb", feature);
  };
  for (int number : {1, 2, 3, 7})
    addWithSrgb(format("bc{0}-rgba-unorm", number), "texture-compression-bc");
  for (const char *name : {"bc4-r-unorm", "bc4-r-snorm", "bc5-rg-unorm", "bc5-rg-snorm",
                           "bc6h-rgb-ufloat", "bc6h-rgb-float"})
    addCompressed(name, "texture-compression-bc");
  for (const char *name : {"etc2-rgb8unorm", "etc2-rgb8a1unorm", "etc2-rgba8unorm"})
    addWithSrgb(name, "texture-compression-etc2");
  for (const char *name : {"eac-r11unorm", "eac-r11snorm", "eac-rg11unorm", "eac-rg11snorm"})
    addCompressed(name, "texture-compression-etc2");
  for (const char *block : {"4x4", "5x4", "5x5", "6x5", "6x6", "8x5", "8x6", "8x8", "10x5", "10x6",
                            "10x8", "10x10", "12x10", "12x12"})
    addWithSrgb(format("astc-{0}-unorm", block), "texture-compression-astc");
  return formats;
}

const llvm::StringMap<TextureFormat> &textureFormats() {
  static const llvm::StringMap<TextureFormat> formats = makeTextureFormats();
  return formats;
}

std::vector<VertexFormat> makeVertexFormats() {
  // Each also comes with two and four components, and those of 32 bits with three.
  const VertexFormat components[] = {
      {"float32", Float, 4}, {"uint32", Uint, 4},   {"sint32", Sint, 4}, {"float16", Float, 2},
      {"unorm16", Float, 2}, {"snorm16", Float, 2}, {"uint16", Uint, 2}, {"sint16", Sint, 2},
      {"unorm8", Float, 1},  {"snorm8", Float, 1},  {"uint8", Uint, 1},  {"sint8", Sint, 1}};
  std::vector<VertexFormat> formats;
  for (const VertexFormat &single : components) {
    formats.push_back(single);
    for (unsigned count = 2; count <= 4; ++count)
      if (count != 3 || single.bytes == 4)
        formats.push_back(
            {format("{0}x{1}", single.name, count), single.scalar, single.bytes * count});
  }
  for (const char *name : {"unorm10-10-10-2", "snorm10-10-10-2", "unorm8x4-bgra"})
    formats.push_back({name, Float, 4});
  return formats;
}

const std::vector<VertexFormat> &vertexFormats() {
  static const std::vector<VertexFormat> formats = makeVertexFormats();
  return formats;
}

} // namespace

StringRef nameOf(Scalar scalar) {
  constexpr StringRef names[] = {"f32", "i32", "u32"};
  return names[static_cast<size_t>(scalar)];
}

Support TextureFormat::storage(StringRef access) const {
  if (access == "write-only")
    return writing;
  return access == "read-only" ? reading : readingAndWriting;
}

const TextureFormat *findTextureFormat(StringRef name) {
  auto found = textureFormats().find(name);
  return found != textureFormats().end() ? &found->second : nullptr;
}

std::vector<StringRef> textureFormatNames() {
  std::vector<StringRef> names;
  for (StringRef name : textureFormats().keys())
    if (name != canvasFormat)
      names.push_back(name);
  llvm::sort(names);
  return names;
}

const VertexFormat *findVertexFormat(StringRef name) {
  auto found = std::ranges::find(vertexFormats(), name,
                                 [](const VertexFormat &each) { return StringRef(each.name); });
  return found != vertexFormats().end() ? &*found : nullptr;
}

std::vector<StringRef> vertexFormatNames() {
  std::vector<StringRef> names;
  for (const VertexFormat &each : vertexFormats())
    names.emplace_back(each.name);
  return names;
}

const VertexFormat &plainVertexFormat(Scalar scalar, unsigned components) {
  constexpr const char *singles[] = {"float32", "sint32", "uint32"};
  const char *single = singles[static_cast<size_t>(scalar)];
  return *findVertexFormat(components == 1 ? single : format("{0}x{1}", single, components));
}

} // namespace wgsld::pipeline
