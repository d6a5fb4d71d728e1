#pragma once

#include "server/workspace/file.h"

#include "llvm/Support/Chrono.h"
#include "llvm/Support/ErrorOr.h"
#include "llvm/Support/FileSystem/UniqueID.h"

namespace wgsld {

/// As `File::path` is spelled.
std::string absolutePath(llvm::StringRef path);

/// `-` is standard input. Reading stops at the limit on a document's size, so even an endless
/// stream gets a verdict.
llvm::ErrorOr<FileRef> readFile(llvm::StringRef path, protocol::PositionEncoding encoding);

/// As if it were the contents of `path`.
llvm::ErrorOr<FileRef> readStandardInputAs(llvm::StringRef path,
                                           protocol::PositionEncoding encoding);

/// Gives a file new contents, so that it is whole whenever the program may stop. It keeps its
/// permissions, and the symbolic links that lead to it.
std::error_code replaceFile(llvm::StringRef path, llvm::StringRef contents);

/// Tells whether a file has changed, without reading it.
class FileStamp {
public:
  /// None unless the path leads to a regular file. Reading a pipe could block for good.
  static std::optional<FileStamp> of(llvm::StringRef path);

  /// False if in doubt.
  bool showsNoChangeSince(const FileStamp &earlier) const;

private:
  llvm::sys::fs::UniqueID id_{};
  llvm::sys::TimePoint<> modified_;
  uint64_t size_ = 0;
  /// File times are coarse, so a file that is very new may change and keep its time.
  bool isSettled_ = false;
};

} // namespace wgsld
