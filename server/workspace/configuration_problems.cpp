#include "analysis/base/wording.h"
#include "server/workspace/workspace.h"

namespace wgsld {
namespace {

using llvm::StringRef;

/// The nearest spelling of the first name in a path that does not exist. May be empty.
std::string suggestPath(FileTable &files, StringRef base, StringRef relative) {
  std::string path = joinPath(base, relative);
  StringRef missing = path;
  while (files.kindAt(folderOf(missing)) == FileKind::Missing && !folderOf(missing).empty())
    missing = folderOf(missing);
  SpellingCorrector corrector(fileNameOf(missing));
  for (const FolderEntry &entry : files.list(files.idOf(folderOf(missing))))
    corrector.consider(entry.name);
  return corrector.best().empty()
             ? ""
             : format("did you mean `{0}` for `{1}`?", corrector.best(), fileNameOf(missing));
}

SourceDiagnostic reportPath(SourceSpan place, std::string message, std::string suggestion) {
  return {.kind = DiagnosticKind::InvalidSetting,
          .severity = Severity::Warning,
          .place = place,
          .message = std::move(message),
          .help =
              suggestion.empty() ? "paths are relative to `wgsld.toml`" : std::move(suggestion)};
}

bool matchesAShader(StringRef pattern, StringRef folder, llvm::ArrayRef<FoundFile> found) {
  Glob glob = llvm::cantFail(Glob::parse(pattern));
  return llvm::any_of(found, [&](const FoundFile &each) {
    return each.file && each.language == Language::Wgsl &&
           glob.covers(*pathWithin(folder, each.path));
  });
}

} // namespace

std::vector<SourceDiagnostic> Workspace::findSettingsProblems(StringRef folder) {
  FileId file = settings.nearestTo(folder).file;
  const SettingsFile &parsed = settings.parsed(file);
  std::vector<SourceDiagnostic> problems;
  problems.reserve(parsed.problems.size());
  for (const Diagnostic &problem : parsed.problems)
    problems.push_back(SourceDiagnostic::in(file, problem));

  // A pattern of `exclude` may well name what only a build makes, so those are not checked.
  for (const auto &[path, span] : parsed.joinedPaths)
    if (!files.find(joinPath(folder, path)))
      problems.push_back(reportPath({file, span}, format("there is no file `{0}`", excerpt(path)),
                                    suggestPath(files, folder, path)));
  for (const auto &[path, span] : parsed.includeFolders)
    if (files.kindAt(resolvePath(folder, path)) != FileKind::Folder)
      problems.push_back(reportPath({file, span}, format("there is no folder `{0}`", excerpt(path)),
                                    suggestPath(files, folder, path)));
  for (const auto &[pattern, span] : parsed.preludePatterns)
    if (!matchesAShader(pattern, folder, folders.filesUnder(folder, Search::Everything)))
      problems.push_back(reportPath({file, span},
                                    format("`{0}` matches no shader file", excerpt(pattern)),
                                    files.kindAt(joinPath(folder, pattern)) == FileKind::Missing
                                        ? suggestPath(files, folder, pattern)
                                        : ""));
  std::ranges::stable_sort(problems, {}, &SourceDiagnostic::place);
  return problems;
}

std::vector<SourceDiagnostic> Workspace::findManifestProblems(StringRef folder) {
  std::vector<SourceDiagnostic> problems;
  auto check = [&](auto &store, StringRef place) {
    if (const Manifest *manifest = store.in(place); manifest && manifest->problem)
      problems.push_back(SourceDiagnostic::in(store.fileIn(place), *manifest->problem));
  };
  for (StringRef above = folder; !above.empty(); above = folderOf(above))
    check(cargo.manifests, above);
  check(cargo.locks, cargo.locks.nearestFolder(folder));
  check(weslManifests, weslManifests.nearestFolder(folder));
  return problems;
}

std::vector<SourceDiagnostic> Workspace::configurationProblems(FileId file) {
  std::vector<SourceDiagnostic> problems = settingsProblems_(settings.nearestTo(file).folder);
  if (languageOfPath(files.pathOf(file)) == Language::Wgsl)
    llvm::append_range(problems, manifestProblems_(folderOf(places.homeOf(file)).str()));
  return problems;
}

} // namespace wgsld
