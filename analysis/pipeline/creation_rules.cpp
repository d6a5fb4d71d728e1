// Whether modules, buffers and textures can be created.

#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {

void checkModule(Judge &judge, const ShaderModule &module) {
  Shader &shader = *module.shader;
  // A script that chooses whether to enable something has mostly asked the device first.
  if (shader.trust() != Trust::Exact || shader.isConditional())
    return;
  const Analysis &analysis = shader.analysis();
  for (const Declaration *directive : inTextOrder(analysis.directives())) {
    if (directive->kind() != NodeKind::Enable)
      continue;
    for (NodeId name : directive->tree.children(directive->tree.root)) {
      std::optional<Extension> extension =
          findTerm<Extension>(analysis.source(*directive).spelling(name));
      if (!extension)
        continue;
      std::string what = format("a shader with `enable {0}`", wgsld::nameOf(*extension));
      if (Problem *problem =
              judge.requireFeature(module, module.place, what, featureOf(*extension)))
        problem
            ->note({shader.map().toSource(analysis.span(*directive, name)), "it is enabled here"})
            .shader = &shader;
    }
  }
}

void checkBuffer(Judge &judge, const Buffer &buffer) {
  for (auto [mapping, copying] : {std::pair(flags::mapRead, flags::copyDestination),
                                  std::pair(flags::mapWrite, flags::copySource)})
    if (buffer.usage && (*buffer.usage & mapping.bit) != 0 &&
        (*buffer.usage & ~(mapping.bit | copying.bit)) != 0)
      judge
          .report(DiagnosticKind::PipelineDescriptor, buffer.usage.place,
                  "a buffer with `{0}` can have no other usage but `{1}`", mapping.name,
                  copying.name)
          .advise("map a second buffer, and copy between the two");
  if (buffer.size)
    judge.requireLimit(buffer, buffer.size.place, format("the buffer has {0} bytes", *buffer.size),
                       limit::bufferSize, *buffer.size);
}

void checkTexture(Judge &judge, const Texture &texture) {
  const TextureFormat *found = judge.checkFormat(texture.format, texture);
  judge.checkWord(texture.dimension, {"1d", "2d", "3d"});
  if (found == nullptr || !texture.usage)
    return;
  auto checkUsage = [&](const FlagBit &usage, Support support) {
    if (texture.usage.lacksBits(usage.bit))
      return;
    if (support.isPossible)
      judge.requireFeature(texture, texture.format.place,
                           format("`{0}` with `{1}`", found->name, usage.name), support.feature);
    else
      judge.report(DiagnosticKind::PipelineDescriptor, texture.format.place,
                   "a texture of the format `{0}` cannot have the usage `{1}`", found->name,
                   usage.name);
  };
  checkUsage(flags::storageBinding, found->writing);
  if (!found->isDepthOrStencil())
    checkUsage(flags::renderAttachment, found->rendering);
}

} // namespace wgsld::pipeline
