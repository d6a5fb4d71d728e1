// Whether a pipeline can be created from an entry point and a `constants` dictionary.

#pragma once

#include "analysis/module/module.h"

namespace wgsld {

struct PipelineConstant {
  std::string key;
  double value = 0;
};

struct PipelineRequest {
  std::optional<std::string> entryPoint;
  /// Among equal keys the last wins.
  std::vector<PipelineConstant> constants;
};

/// An error means that creation fails, and a warning that it is legal but probably wrong. The
/// module's own diagnostics are not repeated.
std::vector<Diagnostic> checkPipeline(Module &module, const PipelineRequest &request);

} // namespace wgsld
