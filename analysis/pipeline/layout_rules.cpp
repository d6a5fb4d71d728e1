// WebGPU § createBindGroupLayout and § createPipelineLayout.

#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/rules.h"
#include "analysis/pipeline/slot_count.h"

namespace wgsld::pipeline {
namespace {

void checkTextureLayout(Judge &judge, const BindingLayout &layout) {
  if (!layout.multisampled.is(true))
    return;
  if (layout.viewDimension.isNot("2d"))
    judge.report(DiagnosticKind::PipelineDescriptor, layout.viewDimension.place,
                 "a multisampled texture is `{0}`, not `{1}`", judge.say.word("2d"),
                 judge.say.word(excerpt(*layout.viewDimension)));
  if (layout.type.is("float"))
    judge
        .report(DiagnosticKind::PipelineDescriptor, layout.type.place,
                "a multisampled texture cannot be filtered, so its sample type cannot be `{0}`",
                judge.say.word("float"))
        .advise(format("use `{0}`", judge.say.property("sampleType", "unfilterable-float")))
        .offer(remedy::Set{layout.type, "unfilterable-float"});
}

/// wgpu has a feature that lets a vertex shader write.
void checkVertexVisibility(Judge &judge, const LayoutEntry &entry) {
  const BindingLayout &layout = *entry.layout;
  bool isWritable =
      layout.type.is("storage") || layout.type.is("write-only") || layout.type.is("read-write");
  if (isWritable && judge.isForBrowser() && entry.visibility &&
      !entry.visibility.lacksBits(flagOf(ShaderStage::Vertex).bit))
    judge
        .report(DiagnosticKind::PipelineDescriptor, entry.visibility.place,
                "a vertex shader cannot write, so a `{0}` binding cannot be visible to it",
                *layout.type)
        .advise(format("leave `VERTEX` out, or make it `{0}`",
                       layout.kind == BindingKind::Buffer ? "read-only-storage" : "read-only"));
}

void checkLayoutEntry(Judge &judge, const Created &owner, const LayoutEntry &entry) {
  constexpr uint64_t allStageBits = 0x7;
  judge.checkGiven(entry.binding);
  judge.checkGiven(entry.visibility);
  if (entry.binding)
    judge.requireLimit(owner, entry.binding.place, format("this is binding {0}", *entry.binding),
                       limit::bindings, *entry.binding + 1);
  if (entry.visibility && *entry.visibility > allStageBits)
    judge.report(DiagnosticKind::PipelineDescriptor, entry.visibility.place,
                 "`visibility` has bits that are no `GPUShaderStage`");
  if (entry.layout.isLeftOut || entry.surplus)
    judge.report(DiagnosticKind::PipelineDescriptor,
                 entry.surplus ? entry.surplus->place : entry.layout.place,
                 "an entry needs exactly one of `buffer`, `sampler`, `texture`, `storageTexture` "
                 "and `externalTexture`");
  if (!entry.layout || entry.layout->kind == BindingKind::ExternalTexture)
    return;

  const BindingLayout &layout = *entry.layout;
  if (!judge.checkWord(layout.type, typesOf(layout.kind)) && layout.type)
    return;
  judge.checkWord(layout.viewDimension, {"1d", "2d", "2d-array", "cube", "cube-array", "3d"});
  checkVertexVisibility(judge, entry);
  if (layout.kind == BindingKind::Texture)
    checkTextureLayout(judge, layout);
  if (layout.kind == BindingKind::StorageTexture)
    checkStorageTextureLayout(judge, owner, layout);
}

} // namespace

void checkStorageTextureLayout(Judge &judge, const Created &owner, const BindingLayout &layout) {
  if (layout.viewDimension.is("cube") || layout.viewDimension.is("cube-array"))
    judge
        .report(DiagnosticKind::PipelineDescriptor, layout.viewDimension.place,
                "a storage texture cannot be a cube")
        .advise(format("bind its faces as a `{0}`", judge.say.word("2d-array")));
  const TextureFormat *found = judge.checkFormat(layout.format, owner);
  if (found == nullptr || !layout.type || !judge.isForBrowser())
    return;
  std::string what =
      format("a `{0}` storage texture of the format `{1}`", *layout.type, found->name);
  if (Support support = found->storage(*layout.type); support.isPossible)
    judge.requireFeature(owner, layout.format.place, what, support.feature);
  else
    judge.report(DiagnosticKind::PipelineDescriptor, layout.format.place,
                 "WebGPU has no such thing as {0}", what);
}

void checkGroupLayout(Judge &judge, const BindGroupLayout &layout) {
  std::map<uint64_t, SourceSpan> bindings;
  SlotCount slots;
  for (const Field<LayoutEntry> &entry : layout.entries.knownElements()) {
    checkLayoutEntry(judge, layout, *entry);
    slots.add(*entry);
    if (!entry->binding)
      continue;
    if (auto [first, isNew] = bindings.emplace(*entry->binding, entry->binding.place); !isNew)
      judge
          .report(DiagnosticKind::PipelineDescriptor, entry->binding.place,
                  "the layout already has an entry for binding {0}", *entry->binding)
          .note({first->second, "that is here"});
  }
  slots.check(judge, layout, layout.entries.place);
}

void checkPipelineLayout(Judge &judge, const PipelineLayout &layout) {
  size_t count = layout.groups.elements.size();
  judge.requireLimit(layout, layout.groups.place, format("there are {0} groups", count),
                     limit::bindGroups, count);
  SlotCount slots;
  size_t filledGroups = 0;
  for (const auto &element : layout.groups.knownElements()) {
    const GroupLayout &group = judge.layouts.of(**element);
    if (group.owner != nullptr && !group.entries.empty() && judge.isForBrowser())
      judge
          .report(
              DiagnosticKind::PipelineLayout, layout.groups.place,
              "a layout that comes from `layout: 'auto'` cannot be part of another pipeline layout")
          .note({group.owner->layout.place, "it comes from here"})
          .advise("write that group's layout with `createBindGroupLayout`");
    filledGroups += !group.entries.empty();
    for (const LayoutEntry &entry : group.entries)
      slots.add(entry);
  }
  // The excess of one group alone is reported there.
  if (filledGroups > 1)
    slots.check(judge, layout, layout.groups.place);

  if (const Count &size = layout.immediateSize; size && *size % 4 != 0)
    judge
        .report(DiagnosticKind::PipelineDescriptor, size.place,
                "`{0}` must be a multiple of 4, but is {1}", size.key, *size)
        .offer(remedy::Set{size, llvm::alignTo(*size, 4)});
  else if (size)
    judge.requireLimit(layout, size.place, format("this is {0} bytes", *size), limit::immediateSize,
                       *size);
}

} // namespace wgsld::pipeline
