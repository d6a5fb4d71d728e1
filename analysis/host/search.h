// Finds the shaders and pipelines of a host.

#pragma once

#include "analysis/files/sources.h"
#include "analysis/host/pipelines.h"
#include "analysis/host/script.h"
#include "analysis/host/shader_maker.h"
#include "analysis/pipeline/description.h"

namespace wgsld::host {

/// A call that creates a pipeline, a bind group or its layout.
struct DescriptorCall {
  SourceSpan place;
  /// None if all is known of it for some caller.
  std::optional<pipeline::FieldSite> firstUnknown;
};

/// A place that is added here must be moved in `typing.cpp` too.
struct Findings {
  /// What they were found from.
  struct Basis {
    Sources sources;
    imports::Setup setup;
    TextRecord texts;
    /// Where the passage is that has been typed in since.
    std::optional<SourceSpan> typedPassage;
  };

  /// Those that reach `createShaderModule` come first.
  std::vector<std::unique_ptr<Shader>> shaders;
  pipeline::Program program;
  /// By `pipeline::Stage::id`.
  std::vector<PipelineStage> stages;
  /// In any file, sorted by their places.
  std::vector<DescriptorCall> descriptors;

  /// Why something is left unchecked. Their spans are in the file itself.
  std::vector<Diagnostic> refusals;
  /// The callees of the `createShaderModule` calls in the file itself whose text is unknown there.
  std::vector<SourceSpan> unfollowedCalls;
  /// Those, in any file, whose text is known for some caller. Sorted.
  std::vector<SourceSpan> followedCalls;
  /// Imports of shader files that do not exist. Their spans are in the file itself.
  std::vector<Diagnostic> missingFiles;

  /// None if they cannot be brought up to date without a new search.
  std::optional<Basis> basis;
};

/// For any host but Rust.
Findings search(const SourceFile &host, Sources &sources, const imports::Setup &setup);

} // namespace wgsld::host
