// What a browser rejects and wgpu does not. Found by running naga 30 on the conformance suite.

#pragma once

#include "analysis/base/diagnostic.h"
#include "analysis/check/environment.h"

namespace wgsld {

/// Makes advice of what only a browser would complain of.
void softenForWgpu(Diagnostic &diagnostic);

/// For the kinds that wgpu does not check at all.
void applyWgpuLeniency(const Directives &directives, std::vector<Diagnostic> &diagnostics);

} // namespace wgsld
