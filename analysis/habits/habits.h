// Explains the errors that come from writing WGSL as if it were GLSL, HLSL or an older WGSL.

#pragma once

#include "analysis/habits/passage.h"

namespace wgsld::habits {

/// Whether a habit can cause a diagnostic of this kind.
bool mayExplain(DiagnosticKind kind);

/// Gives a diagnostic in the passage WGSL's way as its help and fix. Returns whether it knows one.
bool explain(const Passage &passage, Diagnostic &diagnostic);

} // namespace wgsld::habits
