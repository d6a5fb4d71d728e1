#include "server/workspace/workspace.h"

#include "analysis/project/queries.h"

#include "llvm/ADT/SetVector.h"

namespace wgsld {

using llvm::StringRef;

FileId Workspace::idForDocument(StringRef path) {
  if (path.empty())
    return files.addUnsaved();
  files.recheck(path);
  return files.idOf(path);
}

void Workspace::open(SourceFile contents, StringRef givenPath) {
  if (!givenPath.empty())
    places.give(contents.id(), givenPath.str());
  files.open(std::move(contents));
}

void Workspace::close(FileId file) {
  places.takeBack(file);
  files.close(file);
  // It may have been saved for the first time.
  if (StringRef path = files.pathOf(file); !path.empty())
    files.recheck(path);
}

bool Workspace::recheckAround(FileId file) {
  // A changed file may lead to others, which may have changed too.
  constexpr int mostRounds = 4;
  for (int round = 0; round < mostRounds; ++round) {
    Computation reads;
    reads.track([&] {
      project.shadersOf(file);
      settings.settingsFor(file);
    });
    if (!reads.recheckInputs())
      return round > 0;
  }
  return true;
}

void Workspace::trim() {
  // Enough for the shaders of a large engine, so that they are parsed once.
  constexpr size_t bytesKept = 4 << 20;
  project.trim();
  positions.trim();
  files.release(bytesKept);
}

std::vector<SourceDiagnostic> Workspace::diagnostics(FileId file) {
  std::shared_ptr<const SourceFile> source = files.read(file);
  if (source && source->language() == Language::Settings)
    return settingsProblems_(folderOf(places.homeOf(file)).str());
  return wgsld::diagnostics(project, file);
}

bool Workspace::silences(FileId file, DiagnosticKind advice) {
  return settings.settingsFor(file).silencedAdvice.contains(advice);
}

Join Workspace::findJoin(FileId file) {
  return settings.joinAt(places.homeOf(file), settings.nearestTo(file));
}

void Workspace::finishSearch(FileId file) {
  users.usersOf(file);
  users.search([] { return false; });
}

std::vector<FileId> Workspace::hostsAround(FileId host) {
  finishSearch(host);
  return users.hostsAround(host);
}

std::vector<FileId> Workspace::shaderHostsAround(FileId file) {
  // A document that was never saved may be in no folder.
  if (!places.rootOf(file).folder)
    return {};
  finishSearch(file);
  return users.shaderHostsAround(file);
}

std::vector<FileId> Workspace::shaderFilesAround(FileId file) {
  if (languageOfPath(files.pathOf(file)) != Language::Wgsl)
    return {};
  llvm::SetVector<FileId> found;
  auto add = [&](const imports::Catalog &catalog) {
    found.insert(catalog.files().begin(), catalog.files().end());
  };
  // A plain file that lies loose, perhaps among thousands of folders, has its importers beside it.
  if (Root root = places.rootOf(file); root.isLoose && !setupOf(file).catalog) {
    for (const FoundFile &each : folders.filesUnder(files.pathOf(root.folder), Search::WantedAtTop))
      if (each.file && each.language == Language::Wgsl)
        found.insert(each.file);
  } else {
    add(*packages.catalogAround(packages.originOf(file)));
  }
  for (const std::string &folder : places.shownFolders())
    add(*packages.catalogAround(folder));
  return {found.begin(), found.end()};
}

bool Workspace::isExcluded(FileId file, FileId user) {
  auto nearest = settings.nearestTo(user);
  if (!nearest.file)
    return false;
  StringRef base = files.pathOf(files.idOf(nearest.folder));
  for (StringRef path = pathWithin(base, files.pathOf(file)).value_or(""); !path.empty();
       path = folderOf(path))
    if (settings.parsed(nearest.file).layer.excludes(path))
      return true;
  return false;
}

bool Workspace::isDependency(FileId file, FileId user) {
  StringRef path = files.pathOf(file);
  if (path.empty())
    return false;
  auto shown = places.inShownFolder(path);
  // Whoever shows a package's own folder is working on that package.
  bool isShownPackage = shown && cargo.isFetched(joinPath(shown->first, "Cargo.toml"));
  StringRef within = shown ? shown->second : path;
  if (("/" + within).str().find("/node_modules/") != std::string::npos ||
      (cargo.isFetched(path) && !isShownPackage))
    return true;
  // Who else uses another project's file cannot be seen from here.
  Root root = places.rootOf(file);
  return !root.isLoose && root != places.rootOf(user) &&
         !llvm::is_contained(places.shownRoots(), root);
}

} // namespace wgsld
