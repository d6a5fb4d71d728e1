// WebGPU § createBindGroup: whether a resource fits its entry in the layout.

#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;

/// WebGPU § resolving GPUTextureViewDescriptor defaults.
std::optional<std::string> dimensionOf(const TextureView &view) {
  if (!view.dimension.isLeftOut)
    return view.dimension.known;
  if (!view.texture)
    return std::nullopt;
  const Texture &texture = *view.texture;
  if (!texture.dimension.is("2d") || texture.layers.is(1U))
    return texture.dimension.known;
  return texture.layers && view.arrayLayerCount.isLeftOut ? std::optional("2d-array")
                                                          : std::nullopt;
}

std::optional<uint64_t> mipLevelsOf(const TextureView &view) {
  if (!view.mipLevelCount.isLeftOut)
    return view.mipLevelCount.known;
  if (!view.texture || !view.texture->mipLevelCount || !view.baseMipLevel ||
      *view.baseMipLevel > *view.texture->mipLevelCount)
    return std::nullopt;
  return *view.texture->mipLevelCount - *view.baseMipLevel;
}

/// Null if it is not known.
const TextureFormat *formatOf(const TextureView &view) {
  const EnumField &name =
      view.format.isLeftOut && view.texture ? view.texture->format : view.format;
  return name ? findTextureFormat(*name) : nullptr;
}

/// A view without a usage of its own has its texture's. Null if that is not known.
const Count *usageOf(const TextureView &view) {
  if (!view.usage.is(0U))
    return &view.usage;
  return view.texture ? &view.texture->usage : nullptr;
}

/// The values of `sampleType` that a view of a format can be bound with. What wgpu can filter
/// depends on the adapter.
std::vector<StringRef> sampleTypesOf(const TextureView &view, const TextureFormat &format,
                                     bool isForBrowser) {
  if (format.hasDepth && !view.aspect.is("stencil-only"))
    return {"depth", "unfilterable-float"};
  if (format.hasStencil || format.scalar != Scalar::Float)
    return {format.scalar == Scalar::Sint ? "sint" : "uint"};
  if (format.filtering.isPossible || !isForBrowser)
    return {"float", "unfilterable-float"};
  return {"unfilterable-float"};
}

/// Checks one resource against its entry in the layout.
class ResourceCheck {
public:
  ResourceCheck(Judge &judge, const BindGroup &group, const BindGroupEntry &entry,
                const Field<BindingLayout> &layout)
      : judge_(judge), group_(group), entry_(entry), layoutPlace_(layout.place), layout_(*layout),
        isDerived_(judge.layouts.of(**group.layout).owner != nullptr),
        variable_(judge.layouts.variableAt(**group.layout, *entry.binding)),
        name_(nameOfBinding(variable_, *entry.binding)) {}

  void operator()(const BufferBinding &binding) {
    if (!expect(BindingKind::Buffer, "a buffer"))
      return;
    if (binding.buffer && layout_.type)
      checkUsage(binding.buffer->usage,
                 layout_.type.is("uniform") ? flags::uniform : flags::storage, "buffer");
    if (checkRange(binding))
      checkSize(binding);
    checkOffset(binding.offset);
    if (variable_ != nullptr)
      checkContents(judge_, binding, *variable_);
  }

  void operator()(const Sampler &sampler) {
    if (!expect(BindingKind::Sampler, "a sampler") || !layout_.type)
      return;
    bool filters =
        llvm::any_of(sampler.filters, [](const EnumField &filter) { return filter.is("linear"); });
    auto reportSampler = [&](const char *pattern) -> Problem & {
      return report(entry_.resource.place, pattern, name_)
          .note({sampler.place, "the sampler is created here"});
    };
    if (layout_.type.is("comparison") && sampler.compare.isLeftOut)
      reportSampler("{0} takes a comparison sampler, but this one has no `compare`");
    else if (layout_.type.isNot("comparison") && sampler.compare)
      reportSampler("{0} takes an ordinary sampler, but this one has `compare`")
          .advise("a comparison sampler is a `sampler_comparison` in the shader, and `comparison` "
                  "in the layout");
    else if (layout_.type.is("non-filtering") && filters && (judge_.isForBrowser() || !isDerived_))
      report(entry_.resource.place, "{0} takes a `{1}` sampler, but this one has a `{2}` filter",
             name_, word("non-filtering"), word("linear"))
          .note({sampler.place, "the sampler is created here"});
  }

  void operator()(const ExternalTexture & /*texture*/) {
    expect(BindingKind::ExternalTexture, "an external texture");
  }

  void operator()(const TextureView &view) {
    // A view can also be bound as an external texture.
    bool isStorage = layout_.kind == BindingKind::StorageTexture;
    bool isExternal = layout_.kind == BindingKind::ExternalTexture;
    if (!isStorage && !isExternal && !expect(BindingKind::Texture, "a texture"))
      return;
    if (const Count *usage = usageOf(view))
      checkUsage(*usage, isStorage ? flags::storageBinding : flags::textureBinding, "texture");
    checkDimension(view, isExternal ? "2d" : layout_.viewDimension.known);
    checkSampleCount(view);
    if (isStorage || isExternal)
      checkOneMipLevel(view);
    if (const TextureFormat *found = formatOf(view))
      checkFormat(view, *found);
  }

private:
  std::string word(StringRef given) const { return judge_.say.word(given); }

  template <typename... Arguments>
  Problem &report(SourceSpan place, const char *pattern, const Arguments &...arguments) {
    Problem &problem =
        judge_.report(DiagnosticKind::BindingResource, place, variable_, pattern, arguments...);
    return isDerived_ ? problem : problem.note({layoutPlace_, "the layout asks for that here"});
  }

  template <typename... Arguments>
  Problem &reportView(const TextureView &view, const char *pattern, const Arguments &...arguments) {
    Problem &problem = report(entry_.resource.place, pattern, arguments...);
    return view.texture ? problem.note({view.texture->place, "the texture is created here"})
                        : problem;
  }

  bool expect(BindingKind kind, StringRef given) {
    if (layout_.kind != kind)
      report(entry_.resource.place, "{0} takes {1}, but this is {2}", name_, describe(layout_.kind),
             given);
    return layout_.kind == kind;
  }

  void checkUsage(const Count &usage, const FlagBit &needed, StringRef noun) {
    if (usage.lacksBits(needed.bit))
      report(usage.place, "this {0} is bound to {1}, so it needs the usage `{2}`", noun, name_,
             needed.name)
          .note({entry_.resource.place, "it is bound here"})
          .advise(format("add `{0}`", judge_.say.flag(needed)))
          .offer(remedy::AddFlag{usage, needed});
  }

  /// Whether the range is within the buffer, as far as is known.
  bool checkRange(const BufferBinding &binding) {
    if (!binding.buffer || !binding.buffer->size || !binding.offset)
      return true;
    const Count &whole = binding.buffer->size;
    uint64_t end = *binding.offset + binding.size.known.value_or(0);
    if (end <= *whole)
      return true;
    judge_
        .report(DiagnosticKind::BufferSize,
                binding.size ? binding.size.place : binding.offset.place, variable_,
                "the range that is bound to {0} reaches byte {1}, but the buffer has only {2}",
                name_, end, *whole)
        .note({whole.place, "its size is set here"});
    return false;
  }

  void checkSize(const BufferBinding &binding) {
    std::optional<uint64_t> size = sizeOf(binding);
    if (!size)
      return;
    const Count &field = binding.size.isLeftOut ? binding.buffer->size : binding.size;
    uint64_t needed = std::max<uint64_t>(layout_.minBindingSize.known.value_or(0), 1);
    if (*size < needed) {
      reportTooSmall(judge_, binding, needed, variable_, *entry_.binding)
          .note({entry_.resource.place, "it is bound here"});
    } else if (layout_.type.isNot("uniform") && *size % 4 != 0) {
      judge_
          .report(DiagnosticKind::BufferSize, field.place, variable_,
                  "{0} is a storage buffer, so its size must be a multiple of 4, but is {1}", name_,
                  *size)
          .offer(remedy::Set{field, *field + 4 - *size % 4});
    } else if (layout_.type) {
      judge_.requireLimit(
          group_, entry_.resource.place, format("{0} bytes are bound to {1}", *size, name_),
          layout_.type.is("uniform") ? limit::uniformBindingSize : limit::storageBindingSize,
          *size);
    }
  }

  void checkOffset(const Count &offset) {
    constexpr uint64_t finestAlignment = 32;
    if (!offset.isNot(0U) || !layout_.type)
      return;
    uint64_t alignment = uint64_t{1} << llvm::countr_zero(*offset);
    const Limit &limit =
        layout_.type.is("uniform") ? limit::uniformOffsetAlignment : limit::storageOffsetAlignment;
    if (alignment < finestAlignment)
      report(offset.place, "the offset of {0} must be a multiple of {1}, but is {2}", name_,
             limit.byDefault, *offset);
    else
      judge_.requireLimit(group_, offset.place,
                          format("the offset {0} is a multiple of only {1}", *offset, alignment),
                          limit, alignment);
  }

  void checkDimension(const TextureView &view, const std::optional<std::string> &expected) {
    std::optional<std::string> dimension = dimensionOf(view);
    if (dimension && expected && dimension != expected)
      reportView(view, "{0} takes a `{1}` view, but this one is `{2}`", name_, word(*expected),
                 word(excerpt(*dimension)))
          .advise(format("create the view with `{0}`, from a texture that allows it",
                         judge_.say.property("dimension", *expected)));
  }

  void checkSampleCount(const TextureView &view) {
    // Only a sampled texture can be multisampled.
    std::optional<bool> wantsSamples =
        layout_.kind == BindingKind::Texture ? layout_.multisampled.known : false;
    if (!view.texture || !view.texture->sampleCount || !wantsSamples)
      return;
    uint64_t samples = *view.texture->sampleCount;
    if (*wantsSamples != (samples > 1))
      reportView(view,
                 *wantsSamples ? "{0} takes a multisampled texture, but this one has {1}"
                               : "{0} takes a texture with one sample, but this one has {1}",
                 name_, countOf(samples, "sample"));
  }

  void checkOneMipLevel(const TextureView &view) {
    if (std::optional<uint64_t> levels = mipLevelsOf(view); levels > 1U)
      reportView(view, "{0} takes a view of one mip level, but this one has {1}", name_, *levels)
          .advise(format("create the view with `{0}: 1`", judge_.say.name("mipLevelCount")));
  }

  void checkFormat(const TextureView &view, const TextureFormat &found) {
    bool isOfCanvas = found.name == canvasFormat || layout_.format.is(canvasFormat);
    if (layout_.kind == BindingKind::Texture) {
      checkSampleType(view, found);
    } else if (layout_.kind == BindingKind::ExternalTexture) {
      if (!isOfCanvas &&
          !llvm::is_contained({"rgba8unorm", "bgra8unorm", "rgba16float"}, found.name))
        reportView(view, "{0} is an external texture, which cannot have the format `{1}`", name_,
                   found.name);
    } else if (!isOfCanvas && layout_.format.isNot(found.name)) {
      Problem &problem = reportView(view, "{0} takes the format `{1}`, but this texture has `{2}`",
                                    name_, word(excerpt(*layout_.format)), word(found.name));
      if (view.format.isLeftOut)
        problem.offer(remedy::Set{view.texture->format, *layout_.format});
    }
  }

  void checkSampleType(const TextureView &view, const TextureFormat &found) {
    bool hasBothAspects = found.hasDepth && found.hasStencil;
    if (hasBothAspects && view.aspect.is("all"))
      reportView(
          view,
          "a shader sees only one aspect of a texture, but this view has both depth and stencil")
          .advise(format("create the view with `{0}` or `{1}`",
                         judge_.say.property("aspect", "depth-only"),
                         judge_.say.property("aspect", "stencil-only")));
    if (!layout_.type || (hasBothAspects && !view.aspect.isNot("all")))
      return;

    std::vector<StringRef> types = sampleTypesOf(view, found, judge_.isForBrowser());
    std::vector<std::string> allowed;
    allowed.reserve(types.size());
    for (StringRef type : types)
      allowed.push_back(word(type));
    Problem *problem = nullptr;
    if (!llvm::is_contained(types, *layout_.type))
      problem =
          &reportView(view, "{0} has the sample type `{1}`, but the format `{2}` allows only {3}",
                      name_, word(excerpt(*layout_.type)), word(found.name),
                      quotedList(std::vector<StringRef>(allowed.begin(), allowed.end())));
    else if (layout_.type.is("float"))
      problem = judge_.requireFeature(
          group_, entry_.resource.place,
          format("filtering a texture of the format `{0}`, as {1} may be,", found.name, name_),
          found.filtering.feature);
    if (problem != nullptr && isDerived_ && layout_.type.is("float") &&
        problem->diagnostic.help.empty())
      problem->advise(format("`{0}` makes a texture that meets a sampler `{1}`; read it with "
                             "`textureLoad`, or write the layout",
                             judge_.say.autoLayout(), word("float")));
  }

  Judge &judge_;
  const BindGroup &group_;
  const BindGroupEntry &entry_;
  SourceSpan layoutPlace_;
  const BindingLayout &layout_;
  bool isDerived_;
  /// Null if no shader is known.
  const ResourceVariable *variable_;
  std::string name_;
};

} // namespace

std::optional<uint64_t> sizeOf(const BufferBinding &binding) {
  if (!binding.size.isLeftOut)
    return binding.size.known;
  if (!binding.buffer || !binding.buffer->size || !binding.offset ||
      *binding.offset > *binding.buffer->size)
    return std::nullopt;
  return *binding.buffer->size - *binding.offset;
}

Problem &reportTooSmall(Judge &judge, const BufferBinding &binding, uint64_t needed,
                        const ResourceVariable *variable, uint64_t number) {
  uint64_t size = *sizeOf(binding);
  const Count &field = binding.size.isLeftOut ? binding.buffer->size : binding.size;
  bool isExplained = variable != nullptr && variable->layout.minBindingSize.known >= needed;
  needed = isExplained ? *variable->layout.minBindingSize : needed;
  return judge
      .report(DiagnosticKind::BufferSize, field.place, variable,
              "{0} needs {1}, but {2} {3} bound to it", nameOfBinding(variable, number),
              needed == 1 ? "some bytes" : countOf(needed, "byte"),
              size == 0 ? "none" : format("only {0}", size), size == 1 ? "is" : "are")
      .advise(isExplained ? variable->explainSize() : "")
      .offer(remedy::Set{field, *field + llvm::alignTo(needed, 4) - size});
}

void checkResource(Judge &judge, const BindGroup &group, const BindGroupEntry &entry,
                   const Field<BindingLayout> &layout) {
  std::visit(ResourceCheck(judge, group, entry, layout), *entry.resource);
}

} // namespace wgsld::pipeline
