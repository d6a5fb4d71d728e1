// Finds what a browser accepts and naga rejects, in a declaration that has been checked. Each rule
// is a row of base/differences.def. Nothing here runs for the browser target.

#pragma once

#include "analysis/flow/flow.h"

namespace wgsld::naga {

/// Adds to the findings of `checked`.
void checkDeclaration(Source source, Stores &stores, const Environment &environment,
                      Checked &checked);
/// Adds to the findings of a function's `flow`.
void checkFlow(Source source, Stores &stores, const Environment &environment,
               const Checked &checked, Flow &flow);

/// For the kinds of problem that naga does not look for at all.
void excuseUncheckedKind(Diagnostic &diagnostic, const Conventions &conventions);

} // namespace wgsld::naga
