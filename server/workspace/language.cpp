#include "server/workspace/language.h"

#include "analysis/host/script.h"
#include "server/settings/settings_file.h"

#include "llvm/Support/Path.h"

namespace wgsld {

std::optional<Language> languageOfPath(llvm::StringRef path) {
  if (path.ends_with_insensitive(".wgsl") || path.ends_with_insensitive(".wesl"))
    return Language::Wgsl;
  if (path.ends_with_insensitive(".rs"))
    return Language::Rust;
  if (llvm::is_contained({"Cargo.toml", "Cargo.lock", "wesl.toml"},
                         llvm::sys::path::filename(path)))
    return Language::Manifest;
  if (host::Script::isScriptPath(path))
    return llvm::sys::path::extension(path).starts_with_insensitive(".htm") ? Language::Page
                                                                            : Language::Script;
  return std::nullopt;
}

Language chooseLanguage(llvm::StringRef path, llvm::StringRef languageId) {
  if (languageId == "wgsl" && !host::Script::isScriptPath(path))
    return Language::Wgsl;
  if (llvm::sys::path::filename(path) == settingsFileName)
    return Language::Settings;
  bool isScript = languageId.starts_with("javascript") || languageId.starts_with("typescript");
  return languageOfPath(path).value_or(isScript               ? Language::Script
                                       : languageId == "html" ? Language::Page
                                                              : Language::Wgsl);
}

} // namespace wgsld
