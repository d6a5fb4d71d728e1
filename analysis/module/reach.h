// Walks over static uses (WGSL § Statically Accessed). Nothing transitive is ever cached.

#pragma once

#include "analysis/module/analysis.h"

#include "llvm/ADT/MapVector.h"

namespace wgsld {

/// The declarations that a walk has reached, nearest first, each with the one it came from. A
/// starting point comes from null.
using Reach = llvm::MapVector<const Declaration *, const Declaration *>;

/// What the starting points use, directly or not. With `within`, nothing outside that is visited.
Reach reachUsed(const Analysis &analysis, llvm::ArrayRef<const Declaration *> starts,
                const Reach *within = nullptr);

/// Likewise, but not through dead code.
Reach reachLive(const Analysis &analysis, llvm::ArrayRef<const Declaration *> starts,
                const Reach *within = nullptr);

/// What uses the starting points, directly or not.
Reach reachUsers(const Analysis &analysis, llvm::ArrayRef<const Declaration *> starts);

/// From a starting point to a declaration that has been reached.
std::vector<const Declaration *> pathTo(const Reach &reach, const Declaration &end);

/// A note on each step of a path of uses. Of a long path, only the first steps have one.
std::vector<Note> describePath(const Analysis &analysis, llvm::ArrayRef<const Declaration *> path);

/// In the order of the text.
std::vector<const Declaration *> entryPoints(const Analysis &analysis);
std::vector<const Declaration *> entryPointsUsing(const Analysis &analysis,
                                                  const Declaration &used);

} // namespace wgsld
