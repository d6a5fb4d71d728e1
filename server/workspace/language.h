#pragma once

#include "llvm/ADT/StringRef.h"

namespace wgsld {

enum class Language : uint8_t { Wgsl, Settings };

/// None for a file that a search of a folder passes over.
std::optional<Language> languageOfPath(llvm::StringRef path);

/// For a file that the user has opened or named, which is WGSL unless it is something else.
Language chooseLanguage(llvm::StringRef path, llvm::StringRef languageId = "");

} // namespace wgsld
