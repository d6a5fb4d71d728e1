// The parts of a `RenderPipelineDescriptor` that are not its stages' own.

#include "analysis/pipeline/flags.h"
#include "analysis/rust/descriptors.h"

namespace wgsld::rust {
namespace {

using pipeline::Field;

class RenderReader {
public:
  explicit RenderReader(Reading &reading) : reading_(reading) {}

  pipeline::RenderState read(const Given &descriptor) {
    Given primitive = field(descriptor, "primitive");
    Given multisample = field(descriptor, "multisample");
    auto readTargets = [&](const Given &fragment) {
      return reading_.list(field(fragment, "targets"),
                           [&](const Given &each) { return readTarget(each); });
    };
    return {
        .buffers = reading_.list(field(field(descriptor, "vertex"), "buffers"),
                                 [&](const Given &each) { return readVertexBuffer(each); }),
        .targets = reading_.structure(field(descriptor, "fragment"), "FragmentState", readTargets),
        .depthStencil = readDepthStencil(field(descriptor, "depth_stencil")),
        .topology =
            reading_.word(field(primitive, "topology"), "PrimitiveTopology", "triangle-list"),
        .stripIndexFormat = reading_.word(field(primitive, "strip_index_format"), "IndexFormat"),
        .sampleCount = reading_.count(field(multisample, "count"), 1),
        .alphaToCoverage = reading_.toggle(field(multisample, "alpha_to_coverage_enabled"))};
  }

private:
  Given field(const Given &holder, llvm::StringRef key) { return reading_.field(holder, key); }

  Field<pipeline::VertexBuffer> readVertexBuffer(const Given &given) {
    return reading_.structure(given, "VertexBufferLayout", [&](const Given &buffer) {
      return pipeline::VertexBuffer{
          .arrayStride = reading_.count(field(buffer, "array_stride")),
          .attributes = reading_.list(field(buffer, "attributes"),
                                      [&](const Given &each) { return readAttribute(each); })};
    });
  }

  Field<pipeline::VertexAttribute> readAttribute(const Given &given) {
    if (const auto *listed = given.value.as<Attribute>())
      return {given.site, readListedAttribute(*listed)};
    return reading_.structure(given, "VertexAttribute", [&](const Given &attribute) {
      return pipeline::VertexAttribute{reading_.word(field(attribute, "format"), "VertexFormat"),
                                       reading_.count(field(attribute, "offset")),
                                       reading_.count(field(attribute, "shader_location"))};
    });
  }

  pipeline::VertexAttribute readListedAttribute(const Attribute &attribute) {
    auto siteOf = [](Node token, llvm::StringRef key) {
      return pipeline::Site{.place = token.place(), .expression = token.place(), .key = key};
    };
    Named variant{"VertexFormat", attribute.format.text(), {}, {attribute.format}};
    Value location = reading_.evaluator.evaluate({attribute.location});
    return {reading_.word({siteOf(attribute.format, "format"), variant}, "VertexFormat"),
            {{.place = attribute.format.place(), .key = "offset"}, attribute.offset},
            reading_.count(Given{siteOf(attribute.location, "shader_location"), location})};
  }

  Field<pipeline::ColorTarget> readTarget(const Given &given) {
    // `format.into()` gives a target that is written whole, and not blended.
    if (given.foreign() != nullptr && given.foreign()->owner == "TextureFormat") {
      Given leftOut{given.site, {}, /*isLeftOut=*/true};
      return {given.site,
              pipeline::ColorTarget{reading_.word(given, "TextureFormat"),
                                    reading_.count(leftOut, pipeline::flags::allColors.bit),
                                    reading_.without<pipeline::Blend>(leftOut)}};
    }
    return reading_.structure(given, "ColorTargetState", [&](const Given &target) {
      return pipeline::ColorTarget{
          reading_.word(field(target, "format"), "TextureFormat"),
          reading_.count(field(target, "write_mask"), pipeline::flags::allColors.bit),
          readBlend(field(target, "blend"))};
    });
  }

  /// Of the factors, wgpu asks little, so only that there is a blend matters.
  Field<pipeline::Blend> readBlend(const Given &given) {
    const Named *blend = given.foreign();
    bool isBlend =
        blend != nullptr && (blend->name == "BlendState" || blend->owner == "BlendState");
    return isBlend ? Field<pipeline::Blend>{given.site, pipeline::Blend()}
                   : reading_.without<pipeline::Blend>(given);
  }

  Field<pipeline::DepthStencil> readDepthStencil(const Given &given) {
    return reading_.structure(given, "DepthStencilState", [&](const Given &state) {
      // Before wgpu made these two optional, their defaults were values.
      auto optionAt = [&](llvm::StringRef key) {
        Given option = field(state, key);
        option.isLeftOut = option.isNone;
        return option;
      };
      return pipeline::DepthStencil{reading_.word(field(state, "format"), "TextureFormat"),
                                    reading_.toggle(optionAt("depth_write_enabled"), std::nullopt),
                                    reading_.word(optionAt("depth_compare"), "CompareFunction")};
    });
  }

  Reading &reading_;
};

} // namespace

pipeline::RenderState readRenderState(Reading &reading, const Given &descriptor) {
  return RenderReader(reading).read(descriptor);
}

} // namespace wgsld::rust
