#include "server/workspace/packages.h"

#include "analysis/base/wording.h"
#include "analysis/compose/paths.h"
#include "server/workspace/folder_walk.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

#include <set>

namespace wgsld {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

bool isWithin(StringRef path, StringRef folder) {
  return path.consume_front(folder) && path.starts_with("/");
}

std::vector<std::string> entriesOf(const std::string &folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    paths.push_back(entry->path());
  return paths;
}

void addShadersUnder(const std::string &folder, std::vector<std::string> &paths) {
  for (FolderWalk::Entry &entry :
       FolderWalk(folder, {Language::Wgsl}, [](StringRef) { return false; }).finish())
    if (!entry.error)
      paths.push_back(std::move(entry.path));
}

/// Cargo unpacks a registry's crate in `registry/src/*/NAME-VERSION`, and checks a repository out
/// in `git/checkouts/*/COMMIT`.
std::vector<std::string> shadersOfLockedCrates(StringRef lockText) {
  constexpr size_t shortCommit = 7;
  llvm::SmallString<256> home;
  llvm::sys::path::home_directory(home);
  std::string cargo =
      absolutePath(llvm::sys::Process::GetEnv("CARGO_HOME").value_or(joinPath(home, ".cargo")));
  std::vector<std::string> registries = entriesOf(joinPath(cargo, "registry/src"));
  std::vector<std::string> checkouts = entriesOf(joinPath(cargo, "git/checkouts"));
  std::set<std::string> folders;
  for (const LockedCrate &crate : shaderCratesIn(lockText))
    for (const std::string &place : crate.commit.empty() ? registries : checkouts)
      folders.insert(joinPath(place, crate.commit.empty()
                                         ? format("{0}-{1}", crate.name, crate.version)
                                         : crate.commit.substr(0, shortCommit)));
  std::vector<std::string> paths;
  for (const std::string &folder : folders)
    addShadersUnder(folder, paths);
  return paths;
}

} // namespace

template <typename Contents, typename Parse>
const Contents *Packages::load(llvm::StringMap<Cached<Contents>> &cache, const std::string &path,
                               Parse parse) {
  std::optional<FileStamp> stamp = FileStamp::of(path);
  bool isOpen = workspace_.findOpenAt(path) != nullptr;
  if (!stamp && !isOpen)
    return nullptr;
  Cached<Contents> &known = cache[path];
  if (isOpen || !known.stamp || !stamp->showsNoChangeSince(*known.stamp)) {
    FileRef file = workspace_.fileAt(path);
    known = {isOpen ? std::nullopt : stamp, Contents(parse(file ? file->document.text() : ""))};
  }
  return &*known.contents;
}

const CargoManifest *Packages::cargoIn(StringRef folder) {
  return load(cargo_, joinPath(folder, "Cargo.toml"), std::identity());
}
const WeslManifest *Packages::weslIn(StringRef folder) {
  return load(wesl_, joinPath(folder, "wesl.toml"), std::identity());
}

bool Packages::usesWgpu(StringRef path) {
  for (StringRef folder = folderOf(path); !folder.empty(); folder = folderOf(folder))
    if (const CargoManifest *manifest = cargoIn(folder); manifest && manifest->usesWgpu)
      return true;
  return false;
}

bool Packages::isInWeslPackage(StringRef path) {
  for (StringRef folder = folderOf(path); !folder.empty(); folder = folderOf(folder))
    if (const WeslManifest *manifest = weslIn(folder))
      return isWithin(path, joinPath(folder, manifest->root));
  return false;
}

/// The outermost folder that is a package or is shown in the editor, within any repository.
std::string Packages::projectOf(StringRef path) {
  // A file of a dependency belongs to the project that depends on it.
  for (const auto &[project, catalog] : catalogs_)
    if (!catalog->moduleOf(imports::Dialect::Wesl, path).empty())
      return project.str();
  StringRef project = folderOf(path);
  for (StringRef folder = project; !folder.empty(); folder = folderOf(folder)) {
    auto holds = [&](const char *name) { return fs::exists(joinPath(folder, name)); };
    if (llvm::any_of(std::array{"Cargo.toml", "wesl.toml", "package.json", "wgsld.toml"}, holds) ||
        llvm::any_of(workspace_.folders,
                     [&](StringRef shown) { return shown.rtrim('/') == folder; }))
      project = folder;
    if (holds(".git"))
      break;
  }
  return project.str();
}

Packages::Package Packages::packageOf(StringRef path, StringRef project) {
  for (StringRef folder = folderOf(path); !folder.empty(); folder = folderOf(folder)) {
    const CargoManifest *crate = cargoIn(folder);
    const WeslManifest *manifest = weslIn(folder);
    if (!crate && !manifest && folder != project && !fs::exists(joinPath(folder, "package.json")))
      continue;
    // Bevy embeds a crate's shaders from `src`, and loads an app's from `assets`.
    for (const std::string &name : manifest ? std::vector{manifest->root}
                                            : std::vector<std::string>{"src", "assets", "shaders"})
      if (std::string root = joinPath(folder, name); isWithin(path, root))
        return {crate && !crate->crateName.empty() && (manifest || name == "src") ? crate->crateName
                                                                                  : root,
                root};
    return {folder.str(), folder.str()};
  }
  return {folderOf(path).str(), folderOf(path).str()};
}

imports::Catalog Packages::search(StringRef project) {
  std::vector<std::string> paths;
  addShadersUnder(project.str(), paths);
  for (const FileRef &file : workspace_.openFiles())
    if (languageOfPath(file->path) == Language::Wgsl && isWithin(file->path, project))
      paths.push_back(file->path);
  if (const auto *locked =
          load(lockedShaders_, joinPath(project, "Cargo.lock"), shadersOfLockedCrates))
    llvm::append_range(paths, *locked);

  imports::Catalog catalog;
  llvm::StringMap<Package> byFolder;
  std::set<std::string> seenRoots;
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds the files of path dependencies.
  for (size_t next = 0; next < paths.size(); ++next) {
    std::string path = paths[next];
    auto [known, isNew] = byFolder.try_emplace(folderOf(path));
    if (isNew)
      known->second = packageOf(path, project);
    const auto &[name, root] = known->second;
    const std::string *defined = StringRef(path).ends_with_insensitive(".wgsl")
                                     ? load(importPaths_, path, imports::definedImportPath)
                                     : nullptr;
    catalog.add(path, name, root, defined ? *defined : "");
    if (seenRoots.insert(root).second)
      addDependencies(known->second, project, catalog, paths);
  }
  return catalog;
}

void Packages::addDependencies(const Package &package, StringRef project, imports::Catalog &catalog,
                               std::vector<std::string> &paths) {
  StringRef folder = package.root;
  while (!folder.empty() && !weslIn(folder))
    folder = folderOf(folder);
  if (folder.empty())
    return;
  for (const auto &[alias, other, relative] : std::vector(weslIn(folder)->dependencies)) {
    std::string place = joinPath(folder, relative);
    const WeslManifest *manifest = relative.empty() ? nullptr : weslIn(place);
    if (!manifest) {
      catalog.addAlias(package.name, alias, other);
      continue;
    }
    std::string root = joinPath(place, manifest->root);
    catalog.addAlias(package.name, alias, packageOf(joinPath(root, "any.wesl"), project).name);
    if (!isWithin(root, project))
      addShadersUnder(root, paths);
  }
}

std::shared_ptr<const imports::Catalog> Packages::catalogFor(StringRef path) {
  std::string project = projectOf(path);
  if (!catalogs_.contains(project))
    catalogs_[project] = std::make_shared<imports::Catalog>(search(project));
  return catalogs_[project];
}

bool Packages::refresh() {
  bool hasChanged = false;
  for (auto &entry : catalogs_) {
    if (imports::Catalog found = search(entry.first()); found != *entry.second) {
      entry.second = std::make_shared<imports::Catalog>(std::move(found));
      hasChanged = true;
    }
  }
  return hasChanged;
}

bool Packages::isOutdatedBy(const File &file) const {
  return llvm::any_of(catalogs_, [&](const auto &entry) {
    const imports::Catalog &catalog = *entry.second;
    return isWithin(file.path, entry.first()) &&
           (catalog.moduleOf(imports::Dialect::Wesl, file.path).empty() ||
            catalog.moduleOf(imports::Dialect::NagaOil, file.path) !=
                imports::definedImportPath(file.document.text()));
  });
}

} // namespace wgsld
