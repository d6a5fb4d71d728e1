// The strings of the hosts that are not parsed. Where such a string goes is unknown.

#pragma once

#include "analysis/compose/text_view.h"
#include "analysis/files/source_file.h"

namespace wgsld::host {

/// Those that look like WGSL, among the raw strings of C++, or all strings of Python. The
/// fields of a format string are holes.
std::vector<TextView> findWgslStrings(const SourceFile &host);

} // namespace wgsld::host
