// `BindGroupLayoutEntry` and `BindingType`.

#include "analysis/rust/descriptors.h"

namespace wgsld::rust {
namespace {

using pipeline::BindingKind;
using pipeline::BindingLayout;
using pipeline::Word;

/// For a variant that stands for one of two words, as a field of its own says.
Word wordByToggle(Reading &reading, const Given &variant, llvm::StringRef key, const char *ifSet,
                  const char *otherwise) {
  Given given = reading.field(variant, key);
  pipeline::Switch isSet = reading.toggle(given);
  Word word{variant.site};
  if (given.value.argument)
    word.place = given.site.place;
  if (isSet)
    word.known = *isSet ? ifSet : otherwise;
  return word;
}

BindingLayout readBuffer(Reading &reading, const Given &variant) {
  Given type = reading.field(variant, "ty");
  return {.kind = BindingKind::Buffer,
          .type = type.name() == "Storage"
                      ? wordByToggle(reading, type, "read_only", "read-only-storage", "storage")
                      : reading.word(type, "BufferBindingType", "uniform"),
          .hasDynamicOffset = reading.toggle(reading.field(variant, "has_dynamic_offset")),
          .minBindingSize = reading.count(reading.field(variant, "min_binding_size"), 0)};
}

Word readViewDimension(Reading &reading, const Given &variant) {
  return reading.word(reading.field(variant, "view_dimension"), "TextureViewDimension", "2d");
}

BindingLayout readTexture(Reading &reading, const Given &variant) {
  Given type = reading.field(variant, "sample_type");
  return {.kind = BindingKind::Texture,
          .type = type.name() == "Float"
                      ? wordByToggle(reading, type, "filterable", "float", "unfilterable-float")
                      : reading.word(type, "TextureSampleType", "float"),
          .viewDimension = readViewDimension(reading, variant),
          .multisampled = reading.toggle(reading.field(variant, "multisampled"))};
}

BindingLayout readStorageTexture(Reading &reading, const Given &variant) {
  Given access = reading.field(variant, "access");
  return {.kind = BindingKind::StorageTexture,
          .type = access.name() == "Atomic" ? reading.without<std::string>(access)
                                            : reading.word(access, "StorageTextureAccess"),
          .viewDimension = readViewDimension(reading, variant),
          .format = reading.word(reading.field(variant, "format"), "TextureFormat")};
}

std::optional<BindingLayout> readBindingType(Reading &reading, const Given &type) {
  if (type.foreign() == nullptr || type.foreign()->owner != "BindingType")
    return std::nullopt;
  if (type.name() == "Buffer")
    return readBuffer(reading, type);
  if (type.name() == "Texture")
    return readTexture(reading, type);
  if (type.name() == "StorageTexture")
    return readStorageTexture(reading, type);
  if (type.name() == "Sampler")
    return BindingLayout{
        BindingKind::Sampler,
        reading.word(reading.argument(type.foreign()->written, 0, "ty"), "SamplerBindingType")};
  return std::nullopt;
}

} // namespace

pipeline::LayoutEntry readLayoutEntry(Reading &reading, const Given &entry) {
  Given type = reading.field(entry, "ty");
  // With a `count` it is an array of bindings, which WebGPU lacks.
  std::optional<BindingLayout> layout =
      reading.field(entry, "count").isLeftOut ? readBindingType(reading, type) : std::nullopt;
  return {reading.count(reading.field(entry, "binding")),
          reading.count(reading.field(entry, "visibility")),
          layout ? pipeline::Field<BindingLayout>{type.site, layout}
                 : reading.without<BindingLayout>(type)};
}

} // namespace wgsld::rust
