#include "analysis/ide/keywords.h"

namespace wgsld {

llvm::ArrayRef<Keyword> allKeywords() {
  using enum SiteKind;
  static constexpr Keyword all[] = {
      {ModuleScope, "fn"},
      {ModuleScope, "struct"},
      {ModuleScope, "var"},
      {ModuleScope, "const", "", "A value that is known when the module is compiled."},
      {ModuleScope, "override", "", "A scalar that a pipeline's `constants` may set."},
      {ModuleScope, "alias"},
      {ModuleScope, "const_assert"},
      {ModuleScope, "enable"},
      {ModuleScope, "requires"},
      {ModuleScope, "diagnostic"},
      {ModuleScope, "function", "fn ${1:name}($2) {\n\t$0\n}", "A function."},
      {ModuleScope, "structure", "struct ${1:Name} {\n\t${2:member}: ${3:f32},$0\n}", "A struct."},
      {ModuleScope, "override constant", "override ${1:NAME}: ${2:u32} = ${3:1};",
       "A constant that the pipeline may set."},
      {ModuleScope, "texture and sampler",
       "@group(${1:0}) @binding(${2:0}) var ${3:image}: texture_2d<f32>;\n"
       "@group($1) @binding(${4:1}) var ${5:imageSampler}: sampler;",
       "The two bindings that sampling needs."},
      {ModuleScope, "compute shader",
       "@compute @workgroup_size(${1:64})\n"
       "fn ${2:main}(@builtin(global_invocation_id) id: vec3u) {\n\t$0\n}",
       "A compute entry point."},
      {ModuleScope, "vertex shader",
       "@vertex\nfn ${1:vertexMain}(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f "
       "{\n\t${0:return vec4f();}\n}",
       "A vertex entry point."},
      {ModuleScope, "fragment shader",
       "@fragment\nfn ${1:fragmentMain}($2) -> @location(0) vec4f {\n\t${0:return vec4f();}\n}",
       "A fragment entry point."},
      {ModuleScope, "uniform buffer",
       "@group(${1:0}) @binding(${2:0}) var<uniform> ${3:name}: ${4:vec4f};",
       "A binding for a few values that all invocations read."},
      {ModuleScope, "storage buffer",
       "@group(${1:0}) @binding(${2:0}) var<storage, read_write> ${3:name}: array<${4:f32}>;",
       "A binding for data that the shader may write."},

      {Statement, "let"},
      {Statement, "var"},
      {Statement, "const"},
      {Statement, "return"},
      {Statement, "if"},
      {Statement, "else"},
      {Statement, "for"},
      {Statement, "while"},
      {Statement, "loop"},
      {Statement, "switch"},
      {Statement, "break"},
      {Statement, "continue"},
      {Statement, "continuing"},
      {Statement, "discard"},
      {Statement, "const_assert"},
      {Statement, "for loop", "for (var ${1:i} = 0u; $1 < ${2:count}; $1++) {\n\t$0\n}",
       "A loop that counts up from zero."},
      {Statement, "loop until", "loop {\n\t$0\n\tcontinuing {\n\t\tbreak if ${1:done};\n\t}\n}",
       "A loop that tests at its end."},
      {Statement, "switch cases",
       "switch ${1:value} {\n\tcase ${2:0} {\n\t\t$0\n\t}\n\tdefault {}\n}",
       "A switch with its required default."},

      {SwitchCase, "case"},
      {SwitchCase, "default"},
      {Expression, "true"},
      {Expression, "false"},
  };
  return all;
}

} // namespace wgsld
