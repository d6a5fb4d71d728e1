// The entry points of wgpu's mesh and ray pipelines.

#include "analysis/check/attributes.h"

namespace wgsld {

void checkWgpuStage(Checker &checker, const Attributes &attributes,
                    const std::optional<IoValue> &output) {
  if (attributes.io.isFaulty || !attributes.stage)
    return;
  ShaderStage stage = *attributes.stage;
  auto report = [&](const char *fault) {
    checker.report(DiagnosticKind::EntryPoint, checker.nameOrWhole(checker.tree.root),
                   "this `@{0}` function {1}", nameOf(stage), fault);
  };

  bool hasPayload = bool(attributes.node(AttributeKind::Payload));
  bool handlesRay = rayStages.contains(stage) && stage != ShaderStage::RayGeneration;
  if (stage == ShaderStage::Task && !hasPayload)
    report("needs `@payload`");
  else if (stage == ShaderStage::Task && !output)
    report("must return `@builtin(mesh_task_size)`");
  else if (stage == ShaderStage::Mesh && output)
    report("cannot return a value");
  else if (hasPayload && stage != ShaderStage::Task && stage != ShaderStage::Mesh)
    report("cannot have `@payload`");
  else if (handlesRay && !attributes.node(AttributeKind::IncomingPayload))
    report("needs `@incoming_payload`");
}

} // namespace wgsld
