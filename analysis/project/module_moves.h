// Rewrites WESL's paths for the modules that get other names when their files are moved.

#pragma once

#include "analysis/files/file_table.h"
#include "analysis/imports/catalog.h"

namespace wgsld {

class ModuleMoves {
public:
  ModuleMoves(FileTable &files, const llvm::DenseMap<FileId, llvm::StringRef> &newPaths)
      : files_(files), newPaths_(newPaths) {}

  /// Adds the edits of one file's imports, and of the paths in its code.
  void follow(const SourceFile &user, const imports::Catalog &catalog,
              std::vector<SourceEdit> &edits);

  /// New names by old ones, each with its package.
  using NewNames = llvm::StringMap<std::string>;

private:
  NewNames newNamesIn(const imports::Catalog &catalog) const;

  FileTable &files_;
  const llvm::DenseMap<FileId, llvm::StringRef> &newPaths_;
  std::map<const imports::Catalog *, NewNames> newNames_;
};

} // namespace wgsld
