// `BindGroupLayoutEntry` and `BindingType`.

#include "analysis/rust/descriptors.h"

namespace wgsld::rust {
namespace {

using pipeline::BindingKind;
using pipeline::BindingLayout;
using pipeline::EnumField;

/// For a variant that stands for one of two words, as a field of its own says.
EnumField wordByToggle(FieldReader &reader, const Given &variant, llvm::StringRef key,
                       const char *ifSet, const char *otherwise) {
  Given given = reader.field(variant, key);
  pipeline::Switch isSet = reader.toggle(given);
  EnumField word{variant.site};
  if (given.value.argument)
    word.place = given.site.place;
  if (isSet)
    word.known = *isSet ? ifSet : otherwise;
  return word;
}

BindingLayout readBuffer(FieldReader &reader, const Given &variant) {
  Given type = reader.field(variant, "ty");
  return {.kind = BindingKind::Buffer,
          .type = type.name() == "Storage"
                      ? wordByToggle(reader, type, "read_only", "read-only-storage", "storage")
                      : reader.word(type, "BufferBindingType", "uniform"),
          .hasDynamicOffset = reader.toggle(reader.field(variant, "has_dynamic_offset")),
          .minBindingSize = reader.count(reader.field(variant, "min_binding_size"), 0)};
}

EnumField readViewDimension(FieldReader &reader, const Given &variant) {
  return reader.word(reader.field(variant, "view_dimension"), "TextureViewDimension", "2d");
}

BindingLayout readTexture(FieldReader &reader, const Given &variant) {
  Given type = reader.field(variant, "sample_type");
  return {.kind = BindingKind::Texture,
          .type = type.name() == "Float"
                      ? wordByToggle(reader, type, "filterable", "float", "unfilterable-float")
                      : reader.word(type, "TextureSampleType", "float"),
          .viewDimension = readViewDimension(reader, variant),
          .multisampled = reader.toggle(reader.field(variant, "multisampled"))};
}

BindingLayout readStorageTexture(FieldReader &reader, const Given &variant) {
  Given access = reader.field(variant, "access");
  return {.kind = BindingKind::StorageTexture,
          .type = access.name() == "Atomic" ? reader.without<std::string>(access)
                                            : reader.word(access, "StorageTextureAccess"),
          .viewDimension = readViewDimension(reader, variant),
          .format = reader.word(reader.field(variant, "format"), "TextureFormat")};
}

std::optional<BindingLayout> readBindingType(FieldReader &reader, const Given &type) {
  if (type.foreign() == nullptr || type.foreign()->owner != "BindingType")
    return std::nullopt;
  if (type.name() == "Buffer")
    return readBuffer(reader, type);
  if (type.name() == "Texture")
    return readTexture(reader, type);
  if (type.name() == "StorageTexture")
    return readStorageTexture(reader, type);
  if (type.name() == "Sampler")
    return BindingLayout{
        BindingKind::Sampler,
        reader.word(reader.argument(type.foreign()->written, 0, "ty"), "SamplerBindingType")};
  return std::nullopt;
}

} // namespace

pipeline::LayoutEntry readLayoutEntry(FieldReader &reader, const Given &entry) {
  Given type = reader.field(entry, "ty");
  // With a `count` it is an array of bindings, which WebGPU lacks.
  std::optional<BindingLayout> layout =
      reader.field(entry, "count").isLeftOut ? readBindingType(reader, type) : std::nullopt;
  return {reader.count(reader.field(entry, "binding")),
          reader.count(reader.field(entry, "visibility")),
          layout ? pipeline::Field<BindingLayout>{type.site, layout}
                 : reader.without<BindingLayout>(type)};
}

} // namespace wgsld::rust
