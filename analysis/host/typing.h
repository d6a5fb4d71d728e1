// Spares a host a new search while the user types in one of its shaders.
//
// A *passage* is a text of several lines that means nothing to the host's own syntax: a shader
// file, or a stretch of a template between its `${}` and escapes. If one passage is all that has
// changed, and the search decided nothing by it, a new search would find the same things. So only
// the shaders that show the passage are made again, and all places after it move.

#pragma once

#include "analysis/host/search.h"

namespace wgsld::host {

/// Brings earlier findings up to date, and has `sources` read what they stand on. If the changes
/// since are of another kind, it leaves both alone and gives false.
bool followTyping(Findings &found, Sources &sources, const imports::Setup &setup);

} // namespace wgsld::host
