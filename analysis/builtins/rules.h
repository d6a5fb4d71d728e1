// The conditions that rows of the builtin table put on their arguments. Each is a `Rule`.

#pragma once

#include "analysis/builtins/builtin.h"

namespace wgsld::rules {

void nonZeroDivisor(const KnownArguments &call);
void shiftWithinWord(const KnownArguments &call);
void orderedBounds(const KnownArguments &call);
void distinctEdges(const KnownArguments &call);
void fieldWithinWord(const KnownArguments &call);
void exponentInRange(const KnownArguments &call);
void samplingInRange(const KnownArguments &call);
void laneInSubgroup(const KnownArguments &call);
void laneInQuad(const KnownArguments &call);
void viewWithinBuffer(const KnownArguments &call);

/// How many bytes a buffer needs for the view that `bufferView` or `bufferArrayView` makes.
uint64_t bytesViewed(const KnownArguments &call);

} // namespace wgsld::rules
