#include "analysis/rust/wgpu.h"

#include "analysis/pipeline/formats.h"
#include "analysis/pipeline/notation.h"

#include "llvm/ADT/StringSwitch.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

constexpr pipeline::Notation notation{pipeline::Api::Wgpu};

llvm::StringMap<StringRef> byVariant(llvm::ArrayRef<StringRef> words) {
  llvm::StringMap<StringRef> found;
  for (StringRef word : words)
    found[notation.word(word)] = word;
  return found;
}

} // namespace

GpuCall wgpuCallOf(Node call) {
  using enum GpuCall;
  return llvm::StringSwitch<GpuCall>(calledMethod(call).text())
      .Cases("create_shader_module", "create_shader_module_trusted", CreateModule)
      .Cases("create_buffer", "create_buffer_init", CreateBuffer)
      .Case("create_texture", CreateTexture)
      .Case("create_view", CreateView)
      .Case("create_sampler", CreateSampler)
      .Cases("as_entire_binding", "as_entire_buffer_binding", BindWholeBuffer)
      .Case("create_bind_group_layout", CreateGroupLayout)
      .Case("get_bind_group_layout", GetGroupLayout)
      .Case("create_pipeline_layout", CreatePipelineLayout)
      .Case("create_compute_pipeline", CreateComputePipeline)
      .Case("create_render_pipeline", CreateRenderPipeline)
      .Case("create_bind_group", CreateGroup)
      .Cases("begin_compute_pass", "begin_render_pass", BeginPass)
      .Case("write_buffer", WriteBuffer)
      .Cases("draw", "draw_indexed", "draw_indirect", "draw_indexed_indirect", Run)
      .Cases("dispatch_workgroups", "dispatch_workgroups_indirect", Run)
      .Default(None);
}

std::optional<uint32_t> bitsOfFlag(StringRef set, StringRef name) {
  uint32_t vertexAndFragment =
      pipeline::flagOf(ShaderStage::Vertex).bit | pipeline::flagOf(ShaderStage::Fragment).bit;
  if (set == "ShaderStages" && name == "VERTEX_FRAGMENT")
    return vertexAndFragment;
  for (const pipeline::FlagBit &flag : pipeline::flags::all)
    if (flag.name == name && notation.setOf(flag) == set)
      return flag.bit;
  return std::nullopt;
}

StringRef textureFormatOf(StringRef variant) {
  static const llvm::StringMap<StringRef> formats = byVariant(pipeline::textureFormatNames());
  return formats.lookup(variant);
}

StringRef vertexFormatOf(StringRef variant) {
  static const llvm::StringMap<StringRef> formats = byVariant(pipeline::vertexFormatNames());
  return formats.lookup(variant);
}

std::string wordOf(StringRef variant) {
  std::string word = llvm::convertToSnakeFromCamelCase(variant);
  std::ranges::replace(word, '_', '-');
  // `D2Array` is `2d-array`.
  if (word.size() > 1 && word[0] == 'd' && llvm::isDigit(word[1]))
    std::swap(word[0], word[1]);
  return word;
}

} // namespace wgsld::rust
