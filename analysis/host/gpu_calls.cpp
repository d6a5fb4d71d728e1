#include "analysis/host/gpu_calls.h"

#include "llvm/ADT/StringSwitch.h"

namespace wgsld::host {

llvm::StringRef methodOf(Node call) {
  return call.is("call_expression") ? methodNameOf(call).text() : "";
}

GpuCall gpuCallOf(Node call) {
  using enum GpuCall;
  return llvm::StringSwitch<GpuCall>(methodOf(call))
      .Case("requestDevice", RequestDevice)
      .Case("createShaderModule", CreateModule)
      .Case("createBuffer", CreateBuffer)
      .Case("createTexture", CreateTexture)
      .Case("createView", CreateView)
      .Case("createSampler", CreateSampler)
      .Case("importExternalTexture", ImportExternalTexture)
      .Case("createBindGroupLayout", CreateGroupLayout)
      .Case("getBindGroupLayout", GetGroupLayout)
      .Case("createPipelineLayout", CreatePipelineLayout)
      .Cases("createComputePipeline", "createComputePipelineAsync", CreateComputePipeline)
      .Cases("createRenderPipeline", "createRenderPipelineAsync", CreateRenderPipeline)
      .Case("createBindGroup", CreateGroup)
      .Cases("beginComputePass", "beginRenderPass", "createRenderBundleEncoder", BeginPass)
      .Case("writeBuffer", WriteBuffer)
      .Cases("draw", "drawIndexed", "drawIndirect", "drawIndexedIndirect", Run)
      .Cases("dispatchWorkgroups", "dispatchWorkgroupsIndirect", Run)
      .Default(None);
}

} // namespace wgsld::host
