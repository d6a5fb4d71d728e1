// `binding: 1` and `shaderLocation: 0`, as numbers that name declarations in a shader.

#pragma once

#include "analysis/ide/completion.h"
#include "analysis/project/project.h"

namespace wgsld {

struct SlotTarget {
  /// Of the number, in the host.
  Span number;
  /// The name that it leads to.
  ViewOffset name;
};

std::optional<SlotTarget> slotTargetAt(Project &project, SourceOffset at);

/// The fields that lead to a declaration's name.
std::vector<SourceSpan> slotsLeadingTo(Project &project, SourceSpan declared);

/// None unless the offset is where such a number goes.
std::optional<Completions> completeSlot(Project &project, SourceOffset at);

} // namespace wgsld
