// What we need of `Cargo.toml`, `Cargo.lock` and `wesl.toml`. One that does not parse says nothing.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace wgsld {

struct CargoManifest {
  explicit CargoManifest(llvm::StringRef text);

  /// As Rust code spells it. Empty for a mere workspace.
  std::string crateName;
  bool usesWgpu = false;
};

/// A crate from a registry or from git that may have shaders.
struct LockedCrate {
  std::string name;
  std::string version;
  /// Empty for a registry's.
  std::string commit;
};

std::vector<LockedCrate> shaderCratesIn(llvm::StringRef lockText);

struct WeslManifest {
  explicit WeslManifest(llvm::StringRef text);

  std::string root = "shaders";
  struct Dependency {
    std::string name;
    /// One of these is empty.
    std::string package;
    std::string path;
  };
  std::vector<Dependency> dependencies;
};

} // namespace wgsld
