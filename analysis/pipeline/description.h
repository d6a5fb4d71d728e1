// What a host asks of WebGPU, as far as that is known. It is in the terms of the specification, and
// knows no host language. An object that is not known is a null pointer.
//
// A field that is added here must be added to `shifting.cpp` too.

#pragma once

#include "analysis/compose/shader.h"
#include "analysis/module/pipeline.h"
#include "analysis/pipeline/field.h"
#include "analysis/pipeline/host_struct.h"

#include <map>
#include <variant>

namespace wgsld::pipeline {

template <typename Object>
using Ref = std::shared_ptr<const Object>;

/// wgpu follows WebGPU, but spells it otherwise and allows more.
enum class Api : uint8_t { WebGpu, Wgpu };

struct Device {
  SourceSpan place;
  /// The arguments of the request, with their parentheses.
  SourceSpan arguments;
  List<std::string> features;
  /// By name.
  Field<std::map<std::string, Count, std::less<>>> limits;
  bool hasUnknownLimits = false;
};

/// Anything that a device creates.
struct Created {
  /// The name of the method in the call. It tells objects apart, though a call that runs twice
  /// makes two of them.
  SourceSpan place;
  Ref<Device> device;
  /// The host creates it only after asking what the device can do.
  bool isAfterAsking = false;
};

struct ShaderModule : Created {
  Shader *shader = nullptr;
};

// Resources

struct Buffer : Created {
  Count size;
  Count usage;
  /// The type of what it is created with, or of each element of that. Null if it is not known.
  std::shared_ptr<const HostType> contents;
};

struct Texture : Created {
  EnumField format;
  EnumField dimension;
  Count usage;
  Count sampleCount;
  Count mipLevelCount;
  Count layers;
};

struct TextureView {
  Ref<Texture> texture;
  EnumField format;
  EnumField dimension;
  EnumField aspect;
  Count usage;
  Count baseMipLevel;
  Count mipLevelCount;
  Count arrayLayerCount;
};

struct Sampler {
  SourceSpan place;
  EnumField compare;
  /// Of magnification, minification and mipmaps.
  std::array<EnumField, 3> filters;
};

struct BufferBinding {
  Ref<Buffer> buffer;
  Count offset;
  Count size;
};

struct ExternalTexture {};

using Resource = std::variant<BufferBinding, TextureView, Sampler, ExternalTexture>;

// Layouts

enum class BindingKind : uint8_t { Buffer, Sampler, Texture, StorageTexture, ExternalTexture };

/// The member of a layout's entry that says what is bound. A kind leaves the others' fields
/// unknown.
struct BindingLayout {
  BindingKind kind{};
  /// The `type` of a buffer or sampler, the `sampleType` of a texture, or a storage texture's
  /// `access`.
  EnumField type;
  EnumField viewDimension;
  EnumField format;
  Switch multisampled;
  Switch hasDynamicOffset;
  Count minBindingSize;
};

struct LayoutEntry {
  Count binding;
  Count visibility;
  /// Left out if the entry has no such member.
  Field<BindingLayout> layout;
  /// A second one, which is a mistake.
  std::optional<FieldSite> surplus;
};

struct Pipeline;

struct BindGroupLayout : Created {
  List<LayoutEntry> entries;
  /// If it is not null, this is that pipeline's layout of `group`, and has no entries of its own.
  Ref<Pipeline> source;
  uint64_t group = 0;
};

struct PipelineLayout : Created {
  List<Ref<BindGroupLayout>> groups;
  Count immediateSize;
};

struct BindGroupEntry {
  Count binding;
  Field<Resource> resource;
};

struct BindGroup : Created {
  Field<Ref<BindGroupLayout>> layout;
  List<BindGroupEntry> entries;
};

// Pipelines

struct Constant : PipelineConstant {
  SourceSpan keyPlace;
  SourceSpan place;
};

/// `vertex`, `fragment` or `compute`, with a module that is known.
struct Stage {
  ShaderStage kind{};
  Shader *shader = nullptr;
  SourceSpan place;
  EnumField entryPoint;
  /// Their keys are distinct.
  std::vector<Constant> constants;
  bool mayHaveMoreConstants = false;
  /// Of a fragment stage: its module is the vertex stage's.
  bool sharesModule = false;
  /// The host's own number for it.
  size_t id = 0;
};

struct VertexAttribute {
  EnumField format;
  Count offset;
  Count shaderLocation;
};

struct VertexBuffer {
  Count arrayStride;
  EnumField stepMode;
  List<VertexAttribute> attributes;
};

struct BlendComponent {
  EnumField operation;
  EnumField srcFactor;
  EnumField dstFactor;
};

struct Blend {
  Field<BlendComponent> color;
  Field<BlendComponent> alpha;
};

struct ColorTarget {
  EnumField format;
  Count writeMask;
  Field<Blend> blend;
};

struct StencilFace {
  EnumField compare;
  EnumField failOp;
  EnumField depthFailOp;
  EnumField passOp;
};

struct DepthStencil {
  EnumField format;
  Switch depthWriteEnabled;
  EnumField depthCompare;
  /// Front and back.
  std::array<Field<StencilFace>, 2> faces;
  /// The constant, the slope's scale and the clamp.
  std::array<Field<double>, 3> biases;
};

struct RenderState {
  List<VertexBuffer> buffers;
  /// Left out if there is no fragment stage.
  Field<List<ColorTarget>> targets;
  Field<DepthStencil> depthStencil;
  EnumField topology;
  EnumField stripIndexFormat;
  EnumField frontFace;
  EnumField cullMode;
  Switch unclippedDepth;
  Count sampleCount;
  Switch alphaToCoverage;
};

struct Pipeline : Created {
  /// A known null pointer is `'auto'`.
  Field<Ref<PipelineLayout>> layout;
  std::vector<Stage> stages;
  /// Otherwise the module of some stage is not known.
  bool hasAllStages = true;
  std::optional<RenderState> render;
  /// The host's expression for the device, if it can be repeated.
  std::string deviceExpression;

  bool hasAutoLayout() const { return layout.is(nullptr); }
};

/// A struct of Bevy's that derives `AsBindGroup`, with one of the shaders that it names. The engine
/// makes the pipeline.
struct Material {
  std::string name;
  SourceSpan place;
  FileId shader;
  ShaderStage stage{};
  /// What its shaders may write in place of `MATERIAL_BIND_GROUP`.
  uint32_t group = 0;
  /// Each is an attribute.
  std::vector<Field<LayoutEntry>> entries;
  /// Otherwise the group has more, as that of an extension does.
  bool isComplete = true;
};

// Commands

/// A draw or a dispatch, with what is set on its pass by then.
struct Run {
  SourceSpan place;
  Ref<Pipeline> pipeline;
  /// By index. One that is left out has been unset.
  std::map<uint64_t, Field<Ref<BindGroup>>> groups;
  /// Otherwise no other group is set.
  bool mayHaveMoreGroups = false;
};

struct BufferWrite {
  SourceSpan place;
  Ref<Buffer> buffer;
  Count offset;
  /// In bytes.
  Count size;
  /// As a buffer's.
  std::shared_ptr<const HostType> contents;
};

/// Which objects of a program have passed their rules, so that an edit of one shader has only those
/// checked again that depend on it. They are numbered in the order of checking.
struct Clearances {
  using Shaders = llvm::SmallVector<const Shader *, 2>;

  void withdraw(const Shader *changed) {
    for (std::optional<Shaders> &consulted : byObject)
      if (consulted && llvm::is_contained(*consulted, changed))
        consulted.reset();
  }

  /// The shaders that its rules consulted. None if it has not passed.
  std::vector<std::optional<Shaders>> byObject;
};

/// All that a host is seen to do. A call in a helper is here once for each of its callers.
struct Program {
  template <typename Object>
  using All = std::vector<Ref<Object>>;

  template <typename Object>
  const All<Object> &all() const {
    return std::get<All<Object>>(objects);
  }

  template <typename Object>
  const Ref<Object> &add(Object object) {
    return std::get<All<Object>>(objects).emplace_back(std::make_shared<Object>(std::move(object)));
  }

  Api api = Api::WebGpu;
  std::tuple<All<Device>, All<ShaderModule>, All<Buffer>, All<Texture>, All<BindGroupLayout>,
             All<PipelineLayout>, All<Pipeline>, All<BindGroup>>
      objects;
  std::vector<Run> runs;
  std::vector<BufferWrite> writes;
  std::vector<Material> materials;
  mutable Clearances clearances;
};

} // namespace wgsld::pipeline
