#include "server/workspace/workspace_project.h"

#include "analysis/compose/paths.h"
#include "analysis/project/features.h"
#include "server/workspace/diagnose.h"
#include "server/workspace/project_queries.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace wgsld {
namespace {

using llvm::StringRef;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds briefWait(500);

bool isHost(const File &file) { return hostLanguages.contains(file.document.language()); }

bool isHostPath(StringRef path) {
  std::optional<Language> language = languageOfPath(path);
  return language && hostLanguages.contains(*language);
}

StringRef refusalIn(const File &file) {
  const std::optional<Diagnostic> &problem = file.document.fileProblem();
  return problem && problem->kind != DiagnosticKind::ByteOrderMark ? StringRef(problem->message)
                                                                   : "";
}

bool isProjectRoot(StringRef folder) {
  return llvm::any_of(
      std::array{"wgsld.toml", "package.json", "Cargo.toml", ".git"},
      [&](const char *name) { return llvm::sys::fs::exists(joinPath(folder, name)); });
}

} // namespace

std::optional<std::string> WorkspaceProject::read(StringRef path) {
  FileRef file = unsaved_.lookup(path).lock();
  if (!file) {
    stamps_[path] = FileStamp::of(path);
    file = workspace_.fileAt(path);
  }
  if (!file || !refusalIn(*file).empty())
    return std::nullopt;
  return file->document.text().str();
}

std::string WorkspaceProject::refusalOf(StringRef path) {
  FileRef file = workspace_.fileAt(path);
  return file ? refusalIn(*file).str() : "";
}

std::string WorkspaceProject::pathOf(const FileRef &file) {
  if (!isHost(*file) || isHostPath(file->path))
    return file->path;
  // The extension chooses the grammar.
  std::string path = "/unsaved/" + llvm::toHex(file->name);
  path += file->document.language() == Language::Page ? ".html" : ".tsx";
  unsaved_[path] = file;
  return path;
}

Target WorkspaceProject::targetOf(StringRef path) {
  if (std::optional<Target> chosen = settings_.settingsFor(path).target)
    return *chosen;
  return packages_.usesWgpu(path) ? Target::Wgpu : Target::Browser;
}

imports::Dialect WorkspaceProject::dialectOf(const File &file) {
  return imports::dialectOf(file.path, file.document.text(), targetOf(file.path),
                            packages_.isInWeslPackage(file.path));
}

imports::Setup WorkspaceProject::setupOf(StringRef path) {
  FileRef file = workspace_.fileAt(path);
  imports::Setup setup{targetOf(path),
                       file && !isHost(*file) ? dialectOf(*file) : imports::Dialect::Wgsl,
                       settings_.settingsFor(path).flags};
  if (setup.dialect != imports::Dialect::Wgsl)
    setup.catalog = packages_.catalogFor(path);
  if (file && !file->isOpen)
    stamps_[path] = FileStamp::of(path);
  return setup;
}

void WorkspaceProject::refreshPackages() {
  Clock::time_point start = Clock::now();
  arePackagesStale_ = false;
  if (packages_.refresh())
    project_.invalidateSetups();
  // So such searches take a small share of the time, however large the project is.
  nextRetry_ = Clock::now() + 20 * (Clock::now() - start);
}

bool WorkspaceProject::hasUnresolvedImport(StringRef path) {
  imports::LinkedShader *link = project_.linkOf(path);
  return link && llvm::any_of(link->dialectDiagnostics(), [](const Diagnostic &each) {
           return each.kind == DiagnosticKind::UnresolvedImport;
         });
}

void WorkspaceProject::add(StringRef path) {
  if (isHostPath(path) || path.ends_with_insensitive(".wgsl"))
    project_.add(path);
}

void WorkspaceProject::changed(const FileRef &file) {
  std::string path = pathOf(file);
  project_.invalidate(path);
  if (isHost(*file))
    project_.add(path);
  else if (languageOfPath(path) == Language::Wgsl)
    arePackagesStale_ |= packages_.isOutdatedBy(*file);
}

void WorkspaceProject::changedOnDisk(StringRef path) {
  project_.invalidate(path);
  bool isSearched =
      llvm::any_of(roots_.keys(), [&](StringRef root) { return FolderWalk::reaches(root, path); });
  if (isSearched && !settings_.excludes(path))
    add(path);
  arePackagesStale_ |= !isHostPath(path);
  if (languageOfPath(path) == Language::Manifest)
    project_.invalidateSetups();
}

void WorkspaceProject::noticeChange(StringRef path) {
  auto known = stamps_.find(path);
  if (known == stamps_.end() || workspace_.findOpenAt(path))
    return;
  std::optional<FileStamp> now = FileStamp::of(path);
  if (now && known->second ? !now->showsNoChangeSince(*known->second) : now || known->second)
    project_.invalidate(path);
}

void WorkspaceProject::startWalk(const std::string &folder, bool isDeep) {
  walks_.emplace_back(folder, hostLanguages | Languages{Language::Wgsl},
                      [this, isDeep](StringRef path) {
                        return (!isDeep && !languageOfPath(path)) || settings_.excludes(path);
                      });
}

void WorkspaceProject::searchAgain() {
  arePackagesStale_ = true;
  if (!isSearching())
    for (const auto &root : roots_)
      startWalk(root.first().str(), root.second);
}

/// Searches the workspace folder or project that a file is in, or else just the file's own folder.
void WorkspaceProject::searchAround(StringRef path) {
  StringRef own = folderOf(path);
  if (own.empty() || !coveredFolders_.insert(own).second)
    return;
  StringRef root;
  for (StringRef folder = own; !folder.empty(); folder = folderOf(folder)) {
    if (roots_.lookup(folder))
      return;
    bool isShown =
        llvm::any_of(workspace_.folders, [&](StringRef each) { return each.rtrim('/') == folder; });
    if (isShown || (root.empty() && isProjectRoot(folder)))
      root = folder;
  }
  roots_[root.empty() ? own : root] = !root.empty();
  startWalk((root.empty() ? own : root).str(), !root.empty());
  endOfBriefWait_ = Clock::now() + briefWait;
}

bool WorkspaceProject::search(llvm::function_ref<bool()> interrupted) {
  while (!walks_.empty()) {
    if (interrupted())
      return false;
    if (std::optional<FolderWalk::Entry> found = walks_.back().step(); found && !found->error) {
      noticeChange(found->path);
      add(found->path);
      project_.update();
    }
    if (walks_.back().isDone())
      walks_.pop_back();
  }
  return true;
}

void WorkspaceProject::prepare(const FileRef &file, StringRef path, Patience patience) {
  add(path);
  if (arePackagesStale_)
    refreshPackages();
  if (std::exchange(settingsRevision_, settings_.revision()) != settings_.revision())
    project_.invalidateSetups();
  if (path == file->path)
    searchAround(path);
  if (patience != Patience::None)
    search([&] { return patience == Patience::Brief && Clock::now() > endOfBriefWait_; });
  noticeChange(path);
  for (StringRef related : project_.relatedFiles(path))
    noticeChange(related);
  // Not every client reports new files.
  if (Clock::now() > nextRetry_ && hasUnresolvedImport(path))
    refreshPackages();
  project_.update();
}

bool WorkspaceProject::isInvolved(const FileRef &file) {
  std::string path = pathOf(file);
  return !project_.shadersOf(path).empty() || !project_.stagesOf(path).empty();
}

std::vector<FileDiagnostic> WorkspaceProject::diagnose(const FileRef &file, Patience patience) {
  Settings settings = settings_.settingsFor(file->path);
  std::vector<FileDiagnostic> found = diagnoseAlone(file, settings);
  std::string path = pathOf(file);
  if (path.empty() || (!isHost(*file) && !file->document.module()))
    return found;
  bool needsOthers =
      isHost(*file) ? host::mayHoldShaders(file->document.text())
                    : llvm::any_of(found, isError) && dialectOf(*file) == imports::Dialect::Wgsl;
  prepare(file, path, needsOthers ? patience : Patience::None);
  if (!isHost(*file) && !project_.isFragment(path)) {
    neighbours_.explain(file, found);
    return found;
  }

  found.clear();
  if (file->document.fileProblem())
    found.push_back(placeDiagnostic(*file->document.fileProblem(), file));
  Placer placer(workspace_, file, path);
  for (const SourceDiagnostic &diagnostic : diagnostics(project_, path))
    if (!settings.silencedAdvice.contains(diagnostic.diagnostic.kind))
      found.push_back(placer.place(diagnostic));
  return found;
}

std::unique_ptr<Queries> WorkspaceProject::queries(const FileRef &file, Patience patience) {
  std::string path = pathOf(file);
  if (!path.empty() && (isHost(*file) || file->document.module())) {
    prepare(file, path, patience);
    if (isInvolved(file))
      return makeProjectQueries(project_, Placer(workspace_, file, path));
  }
  return file->document.module() ? neighbours_.extend(file) : nullptr;
}

} // namespace wgsld
