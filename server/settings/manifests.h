// What we need of the manifests of Cargo, WESL, npm and Python.

#pragma once

#include "analysis/files/source_file.h"
#include "server/settings/glob.h"

#include <set>

namespace wgsld {

struct Manifest {
  /// Why it cannot be read. It then says nothing else.
  std::optional<Diagnostic> problem;
};

struct CargoManifest : Manifest {
  explicit CargoManifest(const SourceFile &file);

  /// As Rust code spells it. Empty for a mere workspace.
  std::string crateName;
  /// It is wgpu, naga or Bevy, or depends on one of those.
  bool namesWgpu = false;
  /// It is naga_oil or Bevy, or depends on one of those.
  bool namesNagaOil = false;
  /// It depends on a crate that is known to draw with wgpu, or asks one to.
  bool impliesWgpu = false;
  /// The major version of naga that it asks for, perhaps through wgpu or Bevy.
  std::optional<unsigned> nagaVersion;
  bool isNagaFromBevy = false;

  /// Those that Cargo fetches, as Rust code spells them.
  std::vector<std::string> dependencies;
  /// The folders of other crates, relative to this one: dependencies, patches and members.
  std::vector<std::string> paths;
  /// The dependencies that it takes from its workspace.
  std::vector<std::string> inherited;
  /// The folders of those that it gives as a workspace, by name.
  std::map<std::string, std::string> workspacePaths;
};

struct CargoLock : Manifest {
  /// From a registry or from git.
  struct Crate {
    std::string name;
    std::string version;
    /// Empty for a registry's.
    std::string commit;
  };

  explicit CargoLock(const SourceFile &file);

  /// Those that may have shaders.
  std::vector<Crate> shaderCrates;
  /// Those that depend on wgpu or naga, directly or not, as Rust code spells them.
  std::set<std::string> wgpuUsers;
  /// The major versions of wgpu in it, or without wgpu those of naga.
  std::set<unsigned> nagaVersions;
};

struct WeslManifest : Manifest {
  struct Dependency {
    std::string name;
    /// One of these is empty.
    std::string package;
    std::string path;
  };

  explicit WeslManifest(const SourceFile &file);

  /// For a path relative to the manifest.
  bool excludes(llvm::StringRef path) const;
  bool includes(llvm::StringRef path) const;

  std::string root = "shaders";
  std::vector<Dependency> dependencies;
  /// Empty for all.
  std::vector<Glob> included;
  std::vector<Glob> excluded;
};

/// A `package.json` or a `pyproject.toml`. Their own tools report what is wrong with them.
struct PackageManifest {
  explicit PackageManifest(const SourceFile &file);

  std::string name;
  std::vector<std::string> dependencies;
};

} // namespace wgsld
