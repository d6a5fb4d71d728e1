// Finds the shaders and pipelines of a Rust file.

#pragma once

#include "analysis/host/search.h"

namespace wgsld::rust {

host::Findings search(const SourceFile &host, Sources &sources, const imports::Setup &setup);

} // namespace wgsld::rust
