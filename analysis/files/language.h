#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace wgsld {

constexpr llvm::StringLiteral settingsFileName = "wgsld.toml";
constexpr llvm::StringLiteral ignoreFileName = ".gitignore";

enum class Language : uint8_t {
  /// With its dialects.
  Wgsl,
  /// JavaScript or TypeScript.
  Script,
  /// HTML, Vue or Svelte.
  Page,
  Rust,
  Cpp,
  Python,
  /// Of Cargo, WESL, npm, TypeScript or Python.
  Manifest,
  Settings,
};

/// A host may hold shaders, or join them.
constexpr bool isHost(Language language) {
  return language >= Language::Script && language <= Language::Python;
}

/// The hosts that are parsed and evaluated. Of the others, only the strings are read.
constexpr bool isEvaluated(Language language) {
  return language == Language::Script || language == Language::Page || language == Language::Rust;
}

/// Those that hold JavaScript.
constexpr bool isScript(Language language) {
  return language == Language::Script || language == Language::Page;
}

/// None for a file that a search of a folder passes over.
std::optional<Language> languageOfPath(llvm::StringRef path);

/// Whether a path is that of a script or a page.
bool isScriptPath(llvm::StringRef path);

/// For a file that the user has opened or named, which is WGSL unless it is something else.
Language chooseLanguage(llvm::StringRef path, llvm::StringRef languageId = "");

} // namespace wgsld
