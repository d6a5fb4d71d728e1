#include "server/workspace/diagnose.h"

#include "server/workspace/settings_store.h"

namespace wgsld {

std::vector<FileDiagnostic> diagnoseAlone(const FileRef &file, const Settings &settings) {
  Document &document = file->document;
  std::vector<FileDiagnostic> found;
  for (const Diagnostic &diagnostic : document.language() == Language::Settings
                                          ? readSettings(*file).problems
                                          : document.diagnostics())
    found.push_back(placeDiagnostic(diagnostic, file));
  for (const Diagnostic &advice : document.advice())
    if (!settings.silencedAdvice.contains(advice.kind))
      found.push_back(placeDiagnostic(advice, file));
  std::ranges::stable_sort(found, {}, [](const auto &each) { return each.place.span.begin; });
  return found;
}

} // namespace wgsld
