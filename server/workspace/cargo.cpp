#include "server/workspace/cargo.h"

#include "analysis/base/target.h"
#include "analysis/base/wording.h"

namespace wgsld {

using llvm::StringRef;

bool Cargo::findWgpu(StringRef folder) {
  for (StringRef above = folder; !above.empty(); above = folderOf(above))
    if (const CargoManifest *manifest = manifests.in(above); manifest && manifest->namesWgpu)
      return true;
  // A web app within a Rust project is for the browser, whatever the crates around it draw with.
  StringRef crate = manifests.nearestFolder(folder);
  return !crate.empty() && places_.nearestWith(folder, "package.json").size() <= crate.size() &&
         reachesWgpu(crate);
}

NagaChoice Cargo::findNaga(StringRef folder) {
  NagaChoice choice{newestNaga};
  for (StringRef above = folder; !above.empty(); above = folderOf(above)) {
    if (const CargoManifest *manifest = manifests.in(above); manifest && manifest->nagaVersion) {
      choice = {*manifest->nagaVersion, manifest->isNagaFromBevy};
      break;
    }
  }
  // A lock file may hold several versions. Then the manifest says which one is this crate's.
  if (const CargoLock *lock = locks.in(locks.nearestFolder(folder));
      lock && !lock->nagaVersions.empty())
    choice = {lock->nagaVersions.contains(choice.version) ? choice.version
                                                          : *lock->nagaVersions.rbegin()};
  choice.version = std::clamp(choice.version, oldestNaga, newestNaga);
  return choice;
}

bool Cargo::usesNagaOil(StringRef folder) {
  for (StringRef above = folder; !above.empty(); above = folderOf(above))
    if (const CargoManifest *manifest = manifests.in(above); manifest && manifest->namesNagaOil)
      return true;
  return false;
}

bool Cargo::reachesWgpu(StringRef crateFolder) {
  const CargoManifest *own = manifests.in(crateFolder);
  if (const CargoLock *lock = locks.in(locks.nearestFolder(crateFolder)); lock && own)
    if (own->crateName.empty() ? !lock->wgpuUsers.empty()
                               : lock->wgpuUsers.contains(own->crateName))
      return true;

  std::set<FileId> seen;
  for (std::vector<std::string> pending{crateFolder.str()}; !pending.empty();) {
    std::string folder = std::move(pending.back());
    pending.pop_back();
    const CargoManifest *manifest = manifests.in(folder);
    if (manifest == nullptr || !seen.insert(manifests.fileIn(folder)).second)
      continue;
    if (manifest->namesWgpu || manifest->impliesWgpu)
      return true;
    llvm::append_range(pending, pathDependenciesOf(folder));
  }
  return false;
}

std::vector<std::string> Cargo::pathDependenciesOf(StringRef folder) {
  std::vector<std::string> folders;
  const CargoManifest *manifest = manifests.in(folder);
  if (manifest == nullptr)
    return folders;
  auto add = [&](StringRef base, StringRef path) {
    // Members may be given by a pattern, which only ever names folders within the workspace.
    if (!path.contains('*'))
      folders.push_back(resolvePath(base, path));
  };
  for (const std::string &path : manifest->paths)
    add(folder, path);

  for (StringRef above = folderOf(folder); !manifest->inherited.empty() && !above.empty();
       above = folderOf(above))
    if (const CargoManifest *workspace = manifests.in(above))
      for (const std::string &name : manifest->inherited)
        if (auto given = workspace->workspacePaths.find(name);
            given != workspace->workspacePaths.end())
          add(above, given->second);
  return folders;
}

std::vector<std::string> Cargo::foldersIn(StringRef withinCargoHome) {
  std::vector<std::string> folders;
  if (places_.userFolders().cargoHome.empty())
    return folders;
  std::string parent = joinPath(places_.userFolders().cargoHome, withinCargoHome);
  for (const FolderEntry &entry : files_.list(files_.idOf(parent)))
    folders.push_back(joinPath(parent, entry.name));
  return folders;
}

/// Cargo unpacks a registry's crate in `registry/src/*/NAME-VERSION`, and checks a repository out
/// in `git/checkouts/*/COMMIT`.
std::vector<std::string> Cargo::fetchedCratesOf(FileId lock) {
  constexpr size_t shortCommit = 7;
  const CargoLock *parsed = locks.of(lock);
  if (parsed == nullptr)
    return {};
  std::vector<std::string> registries = foldersIn("registry/src");
  std::vector<std::string> checkouts = foldersIn("git/checkouts");

  std::set<std::string> folders;
  for (const auto &[name, version, commit] : parsed->shaderCrates)
    for (const std::string &place : commit.empty() ? registries : checkouts)
      folders.insert(joinPath(place, commit.empty() ? format("{0}-{1}", name, version)
                                                    : commit.substr(0, shortCommit)));
  return {folders.begin(), folders.end()};
}

bool Cargo::isFetched(StringRef path) {
  if (const std::string &home = places_.userFolders().cargoHome; !home.empty())
    for (const char *store : {"registry", "git"})
      if (isWithin(files_.pathOf(files_.idOf(joinPath(home, store))), path))
        return true;
  StringRef crate = manifests.nearestFolder(folderOf(path));
  return !crate.empty() && files_.find(joinPath(crate, ".cargo-checksum.json"));
}

} // namespace wgsld
