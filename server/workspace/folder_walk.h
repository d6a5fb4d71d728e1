#pragma once

#include "server/workspace/language.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FileSystem/UniqueID.h"

#include <deque>
#include <functional>
#include <string>
#include <system_error>

namespace wgsld {

/// Finds the files of some languages under a folder, one at a time, so that other work can come
/// in between. It follows symbolic links but enters each folder once, and skips hidden names,
/// `node_modules` and `target`.
class FolderWalk {
public:
  using Filter = std::function<bool(llvm::StringRef path)>;

  struct Entry {
    std::string path;
    /// If it is set, the path may also be a folder's.
    std::error_code error;
  };

  /// The folder itself is never skipped or excluded.
  FolderWalk(std::string folder, Languages languages, Filter isExcluded);

  /// Whether a walk of a folder would come to a path, exclusions aside.
  static bool reaches(llvm::StringRef folder, llvm::StringRef path);

  bool isDone() const { return pending_.empty(); }
  /// Looks at one more path.
  std::optional<Entry> step();
  /// All that is left, sorted.
  std::vector<Entry> finish();

private:
  bool isWanted(llvm::StringRef path) const;
  std::error_code enter(llvm::StringRef folder);

  Languages languages_;
  Filter isExcluded_;
  /// Breadth first, so that a folder with several names is known by the shallowest.
  std::deque<std::string> pending_;
  llvm::DenseSet<llvm::sys::fs::UniqueID> entered_;
};

} // namespace wgsld
