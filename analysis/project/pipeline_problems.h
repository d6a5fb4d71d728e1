// The rules of the `constants` dictionary, applied to what is known of a host's pipelines.

#pragma once

#include "analysis/project/project.h"

namespace wgsld {

struct SourceAction {
  std::string title;
  std::vector<SourceEdit> edits;
  /// What a quick fix removes. A refactoring has none.
  std::optional<SourceDiagnostic> fixes;
  /// Not empty for a refactoring that cannot be made.
  std::string obstacle;
};

struct PipelineProblem {
  SourceDiagnostic diagnostic;
  std::optional<SourceAction> fix;
};

/// Those that are written in a file, each once.
std::vector<PipelineProblem> pipelineProblems(const Project &project, llvm::StringRef path);

} // namespace wgsld
