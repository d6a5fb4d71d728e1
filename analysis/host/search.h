// Finds the shaders and pipelines of a host.

#pragma once

#include "analysis/files/sources.h"
#include "analysis/host/pipelines.h"
#include "analysis/host/script.h"
#include "analysis/imports/dialect.h"
#include "analysis/pipeline/description.h"

#include <set>

namespace wgsld::host {

struct Findings {
  /// Those that reach `createShaderModule` come first.
  std::vector<std::unique_ptr<Shader>> shaders;
  pipeline::Program program;
  /// By `pipeline::Stage::id`.
  std::vector<PipelineStage> stages;
  /// The calls that create a pipeline, a bind group or its layout, in any file. Each has the first
  /// thing that is unknown of it, unless all is known for some caller.
  std::map<SourceSpan, std::optional<pipeline::Site>> descriptors;

  /// Why something is left unchecked. Their spans are in the file itself.
  std::vector<Diagnostic> refusals;
  /// The callees of the `createShaderModule` calls in the file itself whose text is unknown there.
  std::vector<SourceSpan> unfollowedCalls;
  /// Those, in any file, whose text is known for some caller.
  std::set<SourceSpan> followedCalls;
  /// Imports of shader files that do not exist. Their spans are in the file itself.
  std::vector<Diagnostic> missingFiles;
};

Findings search(const SourceFile &host, Sources &sources, const imports::Setup &setup);

} // namespace wgsld::host
