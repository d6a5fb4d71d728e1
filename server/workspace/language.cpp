#include "server/workspace/language.h"

#include "server/settings/settings_file.h"

#include "llvm/Support/Path.h"

namespace wgsld {

std::optional<Language> languageOfPath(llvm::StringRef path) {
  if (path.ends_with(".wgsl"))
    return Language::Wgsl;
  return std::nullopt;
}

Language chooseLanguage(llvm::StringRef path, llvm::StringRef languageId) {
  if (languageId != "wgsl" && llvm::sys::path::filename(path) == settingsFileName)
    return Language::Settings;
  return Language::Wgsl;
}

} // namespace wgsld
