// Finds the shaders and pipelines of a JavaScript, TypeScript or HTML file.

#pragma once

#include "analysis/compose/sources.h"
#include "analysis/host/pipelines.h"
#include "analysis/host/script.h"

namespace wgsld::host {

struct Findings {
  /// Those that reach `createShaderModule` come first.
  std::vector<std::unique_ptr<Shader>> shaders;
  std::vector<PipelineStage> stages;
  /// The file's own calls of `createShaderModule`, and whether all the text of each is known.
  std::vector<std::pair<SourceSpan, bool>> creations;
  /// Why something is left unchecked. Their spans are in the file itself.
  std::vector<Diagnostic> refusals;
};

/// A quick look, which spares most files from being parsed.
bool mayHoldShaders(llvm::StringRef text);

/// Says why a file that is not worth parsing goes unchecked.
Diagnostic refuseAsBundle(llvm::StringRef text);

Findings search(const SourceFile &host, Sources &sources);

} // namespace wgsld::host
