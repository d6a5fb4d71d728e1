#pragma once

#include "analysis/module/analysis.h"

namespace wgsld {

/// Gives a cached finding its positions in today's text, and follows its trail of notes.
Diagnostic resolveFinding(const Analysis &analysis, const Declaration &declaration,
                          const Finding &finding);

/// The name in scope that an unknown identifier most likely stands for. Empty if none is close.
llvm::StringRef nearestSpelling(const Analysis &analysis, const Declaration &declaration,
                                NodeId identifier);

} // namespace wgsld
