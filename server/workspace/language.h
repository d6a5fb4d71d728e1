#pragma once

#include "analysis/base/enum_set.h"

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace wgsld {

enum class Language : uint8_t {
  /// With its dialects.
  Wgsl,
  Script,
  Page,
  Rust,
  /// `Cargo.toml` or `wesl.toml`.
  Manifest,
  Settings,
};

using Languages = EnumSet<Language>;
/// Those that may hold shaders, or join them.
constexpr Languages hostLanguages = {Language::Script, Language::Page, Language::Rust};

/// None for a file that a search of a folder passes over.
std::optional<Language> languageOfPath(llvm::StringRef path);

/// For a file that the user has opened or named, which is WGSL unless it is something else.
Language chooseLanguage(llvm::StringRef path, llvm::StringRef languageId = "");

} // namespace wgsld
