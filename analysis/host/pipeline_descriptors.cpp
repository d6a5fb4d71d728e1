// Compute and render pipelines.

#include "analysis/host/descriptors.h"
#include "analysis/host/stages.h"
#include "analysis/pipeline/flags.h"

namespace wgsld::host {
namespace {

pipeline::VertexAttribute readAttribute(const Dictionary &attribute) {
  return {attribute.word("format"), attribute.count("offset"), attribute.count("shaderLocation")};
}

pipeline::VertexBuffer readVertexBuffer(const Dictionary &buffer) {
  return {buffer.count("arrayStride"), buffer.word("stepMode", "vertex"),
          buffer.list("attributes", readAttribute)};
}

pipeline::BlendComponent readBlendComponent(const Dictionary &component) {
  return {component.word("operation", "add"), component.word("srcFactor", "one"),
          component.word("dstFactor", "zero")};
}

pipeline::Blend readBlend(const Dictionary &blend) {
  return {blend.inner("color").as(readBlendComponent), blend.inner("alpha").as(readBlendComponent)};
}

pipeline::ColorTarget readTarget(const Dictionary &target) {
  return {target.word("format"), target.count("writeMask", pipeline::flags::allColors.bit),
          target.inner("blend").as(readBlend)};
}

pipeline::StencilFace readStencilFace(const Dictionary &face) {
  return {face.word("compare", "always"), face.word("failOp", "keep"),
          face.word("depthFailOp", "keep"), face.word("passOp", "keep")};
}

pipeline::DepthStencil readDepthStencil(const Dictionary &state) {
  return {state.word("format"),
          state.toggle("depthWriteEnabled", std::nullopt),
          state.word("depthCompare"),
          {state.inner("stencilFront").as(readStencilFace),
           state.inner("stencilBack").as(readStencilFace)},
          {state.number("depthBias"), state.number("depthBiasSlopeScale"),
           state.number("depthBiasClamp")}};
}

pipeline::RenderState readRenderState(const Dictionary &descriptor) {
  Dictionary primitive = descriptor.inner("primitive");
  Dictionary multisample = descriptor.inner("multisample");
  auto readTargets = [](const Dictionary &fragment) {
    return fragment.list("targets", readTarget);
  };
  return {.buffers = descriptor.inner("vertex").list("buffers", readVertexBuffer),
          .targets = descriptor.inner("fragment").as(readTargets),
          .depthStencil = descriptor.inner("depthStencil").as(readDepthStencil),
          .topology = primitive.word("topology", "triangle-list"),
          .stripIndexFormat = primitive.word("stripIndexFormat"),
          .frontFace = primitive.word("frontFace", "ccw"),
          .cullMode = primitive.word("cullMode", "none"),
          .unclippedDepth = primitive.toggle("unclippedDepth"),
          .sampleCount = multisample.count("count", 1),
          .alphaToCoverage = multisample.toggle("alphaToCoverageEnabled")};
}

/// Whether writing it a second time does nothing more.
bool isPlainAccess(Node expression) {
  while (expression.is("member_expression"))
    expression = expression["object"];
  return expression.is("identifier", "this");
}

} // namespace

bool DescriptorReader::read(Closure call, pipeline::Pipeline &result) {
  bool isRender = gpuCallOf(call.node) == GpuCall::CreateRenderPipeline;
  if (!isRender && gpuCallOf(call.node) != GpuCall::CreateComputePipeline)
    return false;
  Dictionary descriptor = descriptorOf(call);
  result = {created(call)};
  Given layout = descriptor["layout"];
  result.layout = layout.value.string() == "auto" ? decltype(result.layout){layout.site, nullptr}
                                                  : fieldOf<pipeline::PipelineLayout>(layout);
  readStages(call, descriptor, result);

  // WebGPU needs both. Without them, this is some library's method, which may fill in the rest.
  if (isRender && descriptor.has({"layout"}) && descriptor.inner("vertex").has({"module"}))
    result.render = readRenderState(descriptor);
  if (Node device = receiverOf(call.node); isPlainAccess(device) && layout.site.expression &&
                                           call.node.place().contains(*layout.site.expression))
    result.deviceExpression = device.text();
  return true;
}

void DescriptorReader::visitStages(Closure call) {
  if (!llvm::is_contained({GpuCall::CreateComputePipeline, GpuCall::CreateRenderPipeline},
                          gpuCallOf(call.node)))
    return;
  pipeline::Pipeline stagesAlone{created(call)};
  readStages(call, descriptorOf(call), stagesAlone);
  reader_.program().add(std::move(stagesAlone));
}

void DescriptorReader::readStages(Closure call, const Dictionary &descriptor,
                                  pipeline::Pipeline &result) {
  bool isCompute = gpuCallOf(call.node) == GpuCall::CreateComputePipeline;
  for (ShaderStage kind : eachStage) {
    if ((kind == ShaderStage::Compute) != isCompute ||
        (kind == ShaderStage::Fragment && descriptor["fragment"].isLeftOut))
      continue;
    Dictionary state = descriptor.inner(nameOf(kind));
    std::optional<PipelineStage> stage;
    if (descriptor.object() != nullptr)
      stage = readStage(reader_.evaluator, call.node, *descriptor.object(), kind);
    if (!stage || !stage->isEntryPointKnown)
      reader_.without<bool>(Given{state[stage ? "entryPoint" : "module"].site});
    result.hasAllStages &= stage.has_value();
    if (stage)
      reader_.addStage(std::move(*stage), result);
  }
}

} // namespace wgsld::host
