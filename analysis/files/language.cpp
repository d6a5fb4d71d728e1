#include "analysis/files/language.h"

#include "analysis/files/paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace wgsld {

using llvm::StringRef;

std::optional<Language> languageOfPath(StringRef path) {
  StringRef name = fileNameOf(path);
  if (name == settingsFileName)
    return Language::Settings;
  constexpr StringRef manifests[] = {"Cargo.toml",    "Cargo.lock",    "wesl.toml",
                                     "package.json",  "tsconfig.json", "jsconfig.json",
                                     "pyproject.toml"};
  if (llvm::is_contained(manifests, name))
    return Language::Manifest;
  return llvm::StringSwitch<std::optional<Language>>(name.rsplit('.').second)
      .CasesLower("wgsl", "wesl", Language::Wgsl)
      .CasesLower("js", "mjs", "cjs", "jsx", Language::Script)
      .CasesLower("ts", "mts", "cts", "tsx", Language::Script)
      .CasesLower("html", "htm", "vue", "svelte", Language::Page)
      .CasesLower("cpp", "cc", "cxx", "mm", Language::Cpp)
      .CasesLower("h", "hpp", "hh", "inl", Language::Cpp)
      .CaseLower("py", Language::Python)
      .CaseLower("rs", Language::Rust)
      .Default(std::nullopt);
}

bool isScriptPath(StringRef path) {
  std::optional<Language> language = languageOfPath(path);
  return language && isScript(*language);
}

Language chooseLanguage(StringRef path, StringRef languageId) {
  if (languageId == "wgsl" && !isScriptPath(path))
    return Language::Wgsl;
  if (std::optional<Language> language = languageOfPath(path))
    return *language;
  if (languageId.starts_with("javascript") || languageId.starts_with("typescript"))
    return Language::Script;
  return llvm::StringSwitch<Language>(languageId)
      .Cases("html", "vue", "svelte", Language::Page)
      .Cases("c", "cpp", Language::Cpp)
      .Case("python", Language::Python)
      .Case("rust", Language::Rust)
      .Default(Language::Wgsl);
}

} // namespace wgsld
