// Compute and render pipelines, with the entry points and constants of their stages.

#include "analysis/rust/descriptors.h"

namespace wgsld::rust {
namespace {

using host::Mention;
using host::PipelineStage;

/// `frame` is that of the call which creates the pipeline.
Mention mentionOf(const Given &name, SourceSpan property, const Frame *frame) {
  const Text &text = *name.value.as<Text>();
  Mention mention{.property = property,
                  .word = name.site.expression.value_or(property),
                  .spelling = text.spelling(),
                  .route = text.route};
  // A name that is passed to a helper does not concern the helper's other callers.
  while (frame != nullptr && !frame->function.place().contains(name.site.place))
    frame = frame->call.frame;
  for (; frame != nullptr && frame->call.node; frame = frame->call.frame)
    mention.callers.push_back(frame->call.node["function"]);
  return mention;
}

void readEntryPoint(const Given &name, const Frame *frame, PipelineStage &stage) {
  host::Value text = name.value.shared();
  stage.isEntryPointKnown = name.isLeftOut || text.string();
  if (!text.string())
    return;
  stage.entryPoint = text.string()->str();
  stage.entryPointMention = mentionOf(name, name.site.place, frame);
}

/// They are pairs of a key and a number. Before wgpu 25 those were in a `HashMap`.
void readConstants(const Given &constants, const Frame *frame, PipelineStage &stage) {
  const auto *pairs = constants.value.as<List>();
  stage.constants = constants.site.expression;
  stage.mayHaveMoreSettings = pairs == nullptr && !constants.isLeftOut;
  if (pairs == nullptr)
    return;
  if (pairs->literal)
    stage.dictionary = pairs->literal.place();
  for (size_t index = 0; index < pairs->elements->size(); ++index) {
    Given pair = FieldReader::element(constants, index);
    bool isPair = pair.value.is<List>() && pair.value.as<List>()->elements->size() == 2;
    Given key = isPair ? FieldReader::element(pair, 0) : Given();
    host::Value text = key.value.shared();
    if (!text.string()) {
      stage.mayHaveMoreSettings = true;
      continue;
    }
    Given value = FieldReader::element(pair, 1);
    const auto *number = value.value.as<Number>();
    std::erase_if(stage.settings, [&](const host::StageConstant &earlier) {
      return earlier.constant.key == *text.string();
    });
    Node written = pair.value.as<List>()->literal;
    stage.settings.push_back(
        {{text.string()->str(), number != nullptr ? std::optional(number->value) : std::nullopt},
         mentionOf(key, written ? written.place() : pair.site.place, frame)});
  }
}

/// None unless its module is known.
std::optional<PipelineStage> readStage(FieldReader &reader, const Given &state, ShaderStage kind,
                                       const Frame *frame) {
  Given module = reader.field(state, "module");
  const auto *known = module.value.as<host::ShaderModule>();
  if (known == nullptr) {
    reader.without<bool>(module);
    return std::nullopt;
  }
  PipelineStage stage{.stage = kind,
                      .shader = known->shader,
                      .creation = known->creation.place(),
                      .place = state.site.place,
                      .literal = state.foreign()->written.node.place()};
  Given name = reader.field(state, "entry_point");
  readEntryPoint(name, frame, stage);
  if (!stage.isEntryPointKnown)
    reader.without<bool>(name);
  readConstants(reader.field(reader.field(state, "compilation_options"), "constants"), frame,
                stage);
  return stage;
}

} // namespace

/// Gives the descriptor. None if the call creates no pipeline of wgpu's.
std::optional<Given> DescriptorReader::readStages(Term call, pipeline::Pipeline &result) {
  auto add = [&](const Given &state, ShaderStage kind) {
    std::optional<PipelineStage> stage = readStage(reader_, state, kind, call.frame);
    result.hasAllStages &= stage.has_value();
    if (stage)
      reader_.addStage(std::move(*stage), result);
  };
  if (auto compute =
          descriptorOf(call, GpuCall::CreateComputePipeline, "ComputePipelineDescriptor")) {
    add(*compute, ShaderStage::Compute);
    return compute;
  }
  auto render = descriptorOf(call, GpuCall::CreateRenderPipeline, "RenderPipelineDescriptor");
  if (!render)
    return std::nullopt;
  add(reader_.field(*render, "vertex"), ShaderStage::Vertex);
  if (Given fragment = reader_.field(*render, "fragment"); !fragment.isLeftOut)
    add(fragment, ShaderStage::Fragment);
  return render;
}

bool DescriptorReader::read(Term call, pipeline::Pipeline &result) {
  result = {created(call)};
  std::optional<Given> descriptor = readStages(call, result);
  if (!descriptor)
    return false;
  Given layout = reader_.field(*descriptor, "layout");
  result.layout = layout.isLeftOut ? decltype(result.layout){layout.site, nullptr}
                                   : fieldOf<pipeline::PipelineLayout>(layout);
  if (wgpuCallOf(call.node) == GpuCall::CreateRenderPipeline)
    result.render = readRenderState(reader_, *descriptor);
  return true;
}

} // namespace wgsld::rust
