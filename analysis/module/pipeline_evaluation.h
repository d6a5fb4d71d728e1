// Checks what an entry point reaches a second time, with values bound to the overrides.

#pragma once

#include "analysis/module/pipeline_constants.h"
#include "analysis/module/reach.h"

namespace wgsld {

/// What needs a device with a limit above its default.
struct Excess {
  Diagnostic warning;
  llvm::StringRef limit;
  uint64_t needed = 0;
};

struct Evaluation {
  std::vector<Diagnostic> failures;
  /// Several may have one span.
  std::vector<Excess> excesses;
};

/// `used` is what `reachLive` gives for one entry point. An override without a value stays unknown,
/// and causes no error here.
Evaluation evaluatePipeline(const Analysis &analysis, const Reach &used,
                            const OverrideValues &given);

/// What a variable counts towards the limit on `workgroup` memory. 0 for anything else.
uint64_t workgroupBytes(const TypeStore &types, const Interface &variable);

} // namespace wgsld
