#pragma once

#include "analysis/files/file_system.h"

#include "llvm/Support/FileSystem.h"

namespace wgsld {

class NativeFileSystem final : public FileSystem {
public:
  FileStatus status(llvm::StringRef path) override;
  llvm::ErrorOr<std::string> realPath(llvm::StringRef path) override;
  llvm::ErrorOr<std::string> read(llvm::StringRef path, size_t limit) override;
  llvm::ErrorOr<std::vector<FolderEntry>> list(llvm::StringRef folder) override;
};

FileKind kindOf(llvm::sys::fs::file_type type);

/// Reads until the end, or until it has more than `limit` bytes.
llvm::ErrorOr<std::string> readFrom(llvm::sys::fs::file_t handle, size_t limit);

} // namespace wgsld
