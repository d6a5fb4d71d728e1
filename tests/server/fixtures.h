#pragma once

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

#include <catch2/catch.hpp>

#include <filesystem>
#include <fstream>
#include <string>

namespace wgsld::testing {

/// Has one error, at 2:32, with a note at 1:10 and help. Replacing `override` by `const` mends it.
inline const std::string overrideSizedArray = "override TILE = 8;\n"
                                              "var<private> table: array<f32, TILE * 2>;\n";

/// A valid module, whose pipeline needs a `SIZE` of at least 1.
inline const std::string overrideSizedKernel = "override SIZE: u32;\n"
                                               "@compute @workgroup_size(SIZE) fn main() {}\n";

class TemporaryFolder {
public:
  TemporaryFolder() { REQUIRE(!llvm::sys::fs::createUniqueDirectory("wgsld-test", root_)); }
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder() { std::filesystem::remove_all(root()); }

  std::string root() const { return root_.str().str(); }
  std::string path(const std::string &name) const { return root() + "/" + name; }

  /// Returns the file's path.
  std::string write(const std::string &name, const std::string &bytes) const {
    std::filesystem::path file = path(name);
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file.string();
  }

  std::string read(const std::string &name) const {
    std::ifstream file(path(name), std::ios::binary);
    return {std::istreambuf_iterator(file), {}};
  }

private:
  llvm::SmallString<64> root_;
};

} // namespace wgsld::testing
