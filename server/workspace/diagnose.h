#pragma once

#include "server/settings/settings.h"
#include "server/workspace/file.h"

namespace wgsld {

/// All that there is to say of a file by itself, in the order of its text. Its document must be up
/// to date.
std::vector<FileDiagnostic> diagnoseAlone(const FileRef &file, const Settings &settings);

} // namespace wgsld
