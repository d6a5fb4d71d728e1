// What Cargo would make of a folder: its crate, its lock file, and where its dependencies lie.

#pragma once

#include "server/workspace/manifest_store.h"
#include "server/workspace/places.h"

namespace wgsld {

struct NagaChoice {
  friend bool operator==(NagaChoice, NagaChoice) = default;

  /// The one in the table of differences that is nearest to the real one.
  unsigned version = 0;
  /// Only the version of Bevy says so.
  bool isImplied = false;
};

class Cargo {
public:
  Cargo(FileTable &files, Places &places)
      : manifests(files, "Cargo.toml"), locks(files, "Cargo.lock"), files_(files), places_(places) {
  }

  /// Whether the shaders in a folder are meant for wgpu.
  bool usesWgpu(llvm::StringRef folder) { return usesWgpu_(folder.str()); }

  bool usesNagaOil(llvm::StringRef folder);
  /// The naga that compiles them.
  NagaChoice nagaFor(llvm::StringRef folder) { return naga_(folder.str()); }
  /// The crates that the manifest in a folder leads to by their paths.
  std::vector<std::string> pathDependenciesOf(llvm::StringRef folder);
  /// Where the crates of a lock file that may have shaders are, or will be once they are fetched.
  std::vector<std::string> fetchedCratesOf(FileId lock);
  /// Whether Cargo has fetched or vendored a file.
  bool isFetched(llvm::StringRef path);

  ManifestStore<CargoManifest> manifests;
  ManifestStore<CargoLock> locks;

private:
  bool findWgpu(llvm::StringRef folder);
  NagaChoice findNaga(llvm::StringRef folder);
  bool reachesWgpu(llvm::StringRef crateFolder);
  std::vector<std::string> foldersIn(llvm::StringRef withinCargoHome);

  FileTable &files_;
  Places &places_;
  Memo<std::string, bool> usesWgpu_{[this](const std::string &folder) { return findWgpu(folder); }};
  Memo<std::string, NagaChoice> naga_{
      [this](const std::string &folder) { return findNaga(folder); }};
};

} // namespace wgsld
