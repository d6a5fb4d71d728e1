#pragma once

#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {

/// WebGPU § exceeds the binding slot limits.
class SlotCount {
public:
  void add(const LayoutEntry &entry) {
    if (!entry.layout)
      return;
    const BindingLayout &layout = *entry.layout;
    bool isUniform = layout.type.is("uniform");
    if (layout.hasDynamicOffset.is(true) && layout.type)
      ++(isUniform ? dynamicUniform_ : dynamicStorage_);
    for (ShaderStage stage : eachStage)
      if (entry.visibility && !entry.visibility.lacksBits(flagOf(stage).bit))
        add(layout, stages_[static_cast<size_t>(stage)]);
  }

  void check(Judge &judge, const Created &owner, SourceSpan place) const {
    auto require = [&](const std::string &things, const Limit &limit, uint64_t count) {
      if (count > limit.byDefault)
        judge.requireLimit(owner, place, format("there are {0} {1}", count, things), limit, count);
    };
    require("dynamic uniform buffers", limit::dynamicUniformBuffers, dynamicUniform_);
    require("dynamic storage buffers", limit::dynamicStorageBuffers, dynamicStorage_);
    auto most = [&](uint64_t InStage::*count) {
      return std::ranges::max(stages_, {}, count).*count;
    };
    require("uniform buffers in one stage", limit::uniformBuffers, most(&InStage::uniformBuffers));
    require("storage buffers in one stage", limit::storageBuffers, most(&InStage::storageBuffers));
    require("samplers in one stage", limit::samplers, most(&InStage::samplers));
    require("sampled textures in one stage", limit::sampledTextures, most(&InStage::textures));
    require("storage textures in one stage", limit::storageTextures,
            most(&InStage::storageTextures));
  }

private:
  struct InStage {
    uint64_t uniformBuffers = 0;
    uint64_t storageBuffers = 0;
    uint64_t samplers = 0;
    uint64_t textures = 0;
    uint64_t storageTextures = 0;
  };

  static void add(const BindingLayout &layout, InStage &stage) {
    switch (layout.kind) {
    case BindingKind::Buffer:
      stage.uniformBuffers += layout.type.is("uniform");
      stage.storageBuffers += layout.type.isNot("uniform");
      return;
    case BindingKind::Sampler:
      ++stage.samplers;
      return;
    case BindingKind::Texture:
      ++stage.textures;
      return;
    case BindingKind::StorageTexture:
      ++stage.storageTextures;
      return;
    case BindingKind::ExternalTexture:
      stage.textures += 4;
      ++stage.samplers;
      ++stage.uniformBuffers;
      return;
    }
  }

  uint64_t dynamicUniform_ = 0;
  uint64_t dynamicStorage_ = 0;
  std::array<InStage, 3> stages_;
};

} // namespace wgsld::pipeline
