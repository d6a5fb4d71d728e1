// Which packages a shader file is in and can import from, and whether it is meant for wgpu.

#pragma once

#include "analysis/imports/catalog.h"
#include "server/workspace/manifests.h"
#include "server/workspace/workspace.h"

namespace wgsld {

class Packages {
public:
  explicit Packages(Workspace &workspace) : workspace_(workspace) {}

  bool usesWgpu(llvm::StringRef path);
  bool isInWeslPackage(llvm::StringRef path);
  /// Of the project that a file is in. The first call searches the disk.
  std::shared_ptr<const imports::Catalog> catalogFor(llvm::StringRef path);

  /// Searches the projects again, and tells whether any module has come, gone or changed its name.
  bool refresh();
  /// Whether an edit has given a file another `#define_import_path`, or it is new.
  bool isOutdatedBy(const File &file) const;

private:
  struct Package {
    std::string name;
    std::string root;
  };

  template <typename Contents>
  struct Cached {
    std::optional<FileStamp> stamp;
    std::optional<Contents> contents;
  };

  /// Null if there is no such file.
  template <typename Contents, typename Parse>
  const Contents *load(llvm::StringMap<Cached<Contents>> &cache, const std::string &path,
                       Parse parse);
  const CargoManifest *cargoIn(llvm::StringRef folder);
  const WeslManifest *weslIn(llvm::StringRef folder);

  std::string projectOf(llvm::StringRef path);
  Package packageOf(llvm::StringRef path, llvm::StringRef project);
  void addDependencies(const Package &package, llvm::StringRef project, imports::Catalog &catalog,
                       std::vector<std::string> &paths);
  imports::Catalog search(llvm::StringRef project);

  Workspace &workspace_;
  // By path.
  llvm::StringMap<Cached<CargoManifest>> cargo_;
  llvm::StringMap<Cached<WeslManifest>> wesl_;
  llvm::StringMap<Cached<std::vector<std::string>>> lockedShaders_;
  llvm::StringMap<Cached<std::string>> importPaths_;
  /// By the project's folder.
  llvm::StringMap<std::shared_ptr<const imports::Catalog>> catalogs_;
};

} // namespace wgsld
