// The parts of a `RenderPipelineDescriptor` that are not its stages' own.

#include "analysis/pipeline/flags.h"
#include "analysis/rust/descriptors.h"

namespace wgsld::rust {
namespace {

using pipeline::Field;

class RenderReader {
public:
  explicit RenderReader(FieldReader &reader) : reader_(reader) {}

  pipeline::RenderState read(const Given &descriptor) {
    Given primitive = field(descriptor, "primitive");
    Given multisample = field(descriptor, "multisample");
    auto readTargets = [&](const Given &fragment) {
      return reader_.list(field(fragment, "targets"),
                          [&](const Given &each) { return readTarget(each); });
    };
    return {.buffers = reader_.list(field(field(descriptor, "vertex"), "buffers"),
                                    [&](const Given &each) { return readVertexBuffer(each); }),
            .targets =
                reader_.structure(field(descriptor, "fragment"), "FragmentState", readTargets),
            .depthStencil = readDepthStencil(field(descriptor, "depth_stencil")),
            .topology =
                reader_.word(field(primitive, "topology"), "PrimitiveTopology", "triangle-list"),
            .stripIndexFormat = reader_.word(field(primitive, "strip_index_format"), "IndexFormat"),
            .sampleCount = reader_.count(field(multisample, "count"), 1),
            .alphaToCoverage = reader_.toggle(field(multisample, "alpha_to_coverage_enabled"))};
  }

private:
  Given field(const Given &holder, llvm::StringRef key) { return reader_.field(holder, key); }

  Field<pipeline::VertexBuffer> readVertexBuffer(const Given &given) {
    return reader_.structure(given, "VertexBufferLayout", [&](const Given &buffer) {
      return pipeline::VertexBuffer{
          .arrayStride = reader_.count(field(buffer, "array_stride")),
          .attributes = reader_.list(field(buffer, "attributes"),
                                     [&](const Given &each) { return readAttribute(each); })};
    });
  }

  Field<pipeline::VertexAttribute> readAttribute(const Given &given) {
    if (const auto *listed = given.value.as<Attribute>())
      return {given.site, readListedAttribute(*listed)};
    return reader_.structure(given, "VertexAttribute", [&](const Given &attribute) {
      return pipeline::VertexAttribute{reader_.word(field(attribute, "format"), "VertexFormat"),
                                       reader_.count(field(attribute, "offset")),
                                       reader_.count(field(attribute, "shader_location"))};
    });
  }

  pipeline::VertexAttribute readListedAttribute(const Attribute &attribute) {
    auto siteOf = [](Node token, llvm::StringRef key) {
      return pipeline::FieldSite{.place = token.place(), .expression = token.place(), .key = key};
    };
    Named variant{"VertexFormat", attribute.format.text(), {}, {attribute.format}};
    Value location = reader_.evaluator.evaluate({attribute.location});
    return {reader_.word({siteOf(attribute.format, "format"), variant}, "VertexFormat"),
            {{.place = attribute.format.place(), .key = "offset"}, attribute.offset},
            reader_.count(Given{siteOf(attribute.location, "shader_location"), location})};
  }

  Field<pipeline::ColorTarget> readTarget(const Given &given) {
    // `format.into()` gives a target that is written whole, and not blended.
    if (given.foreign() != nullptr && given.foreign()->owner == "TextureFormat") {
      Given leftOut{given.site, {}, /*isLeftOut=*/true};
      return {given.site,
              pipeline::ColorTarget{reader_.word(given, "TextureFormat"),
                                    reader_.count(leftOut, pipeline::flags::allColors.bit),
                                    reader_.without<pipeline::Blend>(leftOut)}};
    }
    return reader_.structure(given, "ColorTargetState", [&](const Given &target) {
      return pipeline::ColorTarget{
          reader_.word(field(target, "format"), "TextureFormat"),
          reader_.count(field(target, "write_mask"), pipeline::flags::allColors.bit),
          readBlend(field(target, "blend"))};
    });
  }

  /// Of the factors, wgpu asks little, so only that there is a blend matters.
  Field<pipeline::Blend> readBlend(const Given &given) {
    const Named *blend = given.foreign();
    bool isBlend =
        blend != nullptr && (blend->name == "BlendState" || blend->owner == "BlendState");
    return isBlend ? Field<pipeline::Blend>{given.site, pipeline::Blend()}
                   : reader_.without<pipeline::Blend>(given);
  }

  Field<pipeline::DepthStencil> readDepthStencil(const Given &given) {
    return reader_.structure(given, "DepthStencilState", [&](const Given &state) {
      // Before wgpu made these two optional, their defaults were values.
      auto optionAt = [&](llvm::StringRef key) {
        Given option = field(state, key);
        option.isLeftOut = option.isNone;
        return option;
      };
      return pipeline::DepthStencil{reader_.word(field(state, "format"), "TextureFormat"),
                                    reader_.toggle(optionAt("depth_write_enabled"), std::nullopt),
                                    reader_.word(optionAt("depth_compare"), "CompareFunction")};
    });
  }

  FieldReader &reader_;
};

} // namespace

pipeline::RenderState readRenderState(FieldReader &reader, const Given &descriptor) {
  return RenderReader(reader).read(descriptor);
}

} // namespace wgsld::rust
