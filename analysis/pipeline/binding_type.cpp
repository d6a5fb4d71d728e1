#include "analysis/pipeline/binding_type.h"

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;

struct KindWords {
  StringRef key;
  StringRef typeKey;
  StringRef description;
};

const KindWords &wordsOf(BindingKind kind) {
  static constexpr KindWords all[] = {{"buffer", "type", "a buffer"},
                                      {"sampler", "type", "a sampler"},
                                      {"texture", "sampleType", "a sampled texture"},
                                      {"storageTexture", "access", "a storage texture"},
                                      {"externalTexture", "", "an external texture"}};
  return all[static_cast<size_t>(kind)];
}

EnumField word(StringRef text) { return known(text.str()); }

StringRef viewDimensionOf(TextureKind kind) {
  using enum TextureKind;
  switch (kind) {
  case Sampled1d:
  case Storage1d:
    return "1d";
  case Sampled2dArray:
  case Storage2dArray:
  case Depth2dArray:
    return "2d-array";
  case Sampled3d:
  case Storage3d:
    return "3d";
  case SampledCube:
  case DepthCube:
    return "cube";
  case SampledCubeArray:
  case DepthCubeArray:
    return "cube-array";
  default:
    return "2d";
  }
}

std::optional<StringRef> sampleTypeOf(const Type &texture) {
  if (!hasSampledType(texture.texture))
    return "depth";
  if (texture.element == f32Type)
    return "unfilterable-float";
  if (texture.element == i32Type)
    return "sint";
  return texture.element == u32Type ? std::optional("uint") : std::nullopt;
}

std::optional<BindingLayout> layoutForTexture(const Type &texture) {
  if (texture.texture == TextureKind::External)
    return BindingLayout{BindingKind::ExternalTexture};
  EnumField dimension = word(viewDimensionOf(texture.texture));
  if (isStorage(texture.texture)) {
    constexpr StringRef accesses[] = {"read-only", "write-only", "read-write"};
    return BindingLayout{BindingKind::StorageTexture,
                         word(accesses[static_cast<size_t>(texture.access)]), dimension,
                         word(formatName(texture.format))};
  }
  std::optional<StringRef> sampleType = sampleTypeOf(texture);
  if (!sampleType)
    return std::nullopt;
  bool isMultisampled = texture.texture == TextureKind::Multisampled2d ||
                        texture.texture == TextureKind::DepthMultisampled2d;
  return BindingLayout{.kind = BindingKind::Texture,
                       .type = word(*sampleType),
                       .viewDimension = dimension,
                       .multisampled = known(isMultisampled)};
}

BindingLayout layoutForBuffer(const Type &reference, const Type &stored) {
  BindingLayout layout{.kind = BindingKind::Buffer, .hasDynamicOffset = known(false)};
  if (reference.space == AddressSpace::Uniform)
    layout.type = word("uniform");
  else
    layout.type = word(reference.access == Access::Read ? "read-only-storage" : "storage");
  if (!stored.traits.intersects({Trait::Error, Trait::Conditional, Trait::Opaque}) &&
      stored.extent != Extent::Unknown)
    layout.minBindingSize = known(stored.size);
  return layout;
}

} // namespace

StringRef keyOf(BindingKind kind) { return wordsOf(kind).key; }
StringRef typeKeyOf(BindingKind kind) { return wordsOf(kind).typeKey; }
StringRef describe(BindingKind kind) { return wordsOf(kind).description; }

llvm::ArrayRef<StringRef> typesOf(BindingKind kind) {
  static const std::vector<StringRef> types[] = {
      {"uniform", "storage", "read-only-storage"},
      {"filtering", "non-filtering", "comparison"},
      {"float", "unfilterable-float", "depth", "sint", "uint"},
      {"write-only", "read-only", "read-write"},
      {}};
  return types[static_cast<size_t>(kind)];
}

std::optional<BindingLayout> layoutFor(const TypeStore &types, TypeId id) {
  const Type &reference = types[id];
  if (!reference.is(TypeKind::Reference))
    return std::nullopt;
  const Type &stored = types[reference.element];
  if (reference.space == AddressSpace::Uniform || reference.space == AddressSpace::Storage)
    return layoutForBuffer(reference, stored);
  if (stored.is(TypeKind::Sampler) || stored.is(TypeKind::ComparisonSampler))
    return BindingLayout{BindingKind::Sampler,
                         word(stored.is(TypeKind::Sampler) ? "filtering" : "comparison")};
  return stored.is(TypeKind::Texture) ? layoutForTexture(stored) : std::nullopt;
}

bool serves(StringRef given, StringRef needed) {
  auto bothEndWith = [&](StringRef word) {
    return given.ends_with(word) && needed.ends_with(word);
  };
  return given == needed || bothEndWith("float") || bothEndWith("filtering") ||
         (given == "read-write" && needed == "write-only");
}

void widen(BindingLayout &layout, const BindingLayout &added) {
  constexpr std::pair<StringRef, StringRef> widenings[] = {{"unfilterable-float", "float"},
                                                           {"filtering", "non-filtering"},
                                                           {"write-only", "read-write"}};
  if (layout.kind != added.kind)
    return;
  if (added.minBindingSize.known > layout.minBindingSize.known)
    layout.minBindingSize = added.minBindingSize;
  for (auto [narrow, wide] : widenings)
    if (layout.type.is(narrow) && added.type.is(wide))
      layout.type = added.type;
}

} // namespace wgsld::pipeline
