#pragma once

#include "server/settings/settings.h"

namespace wgsld {

constexpr llvm::StringLiteral settingsFileName = "wgsld.toml";

struct SettingsFile {
  SettingsLayer layer;
  /// In the order of the text. A wrong key is a warning, and bad syntax an error.
  std::vector<Diagnostic> problems;
};

/// `text` is valid UTF-8.
SettingsFile parseSettingsFile(llvm::StringRef text);

} // namespace wgsld
