// All that wgsld asks of a disk. Paths are as `paths.h` has them.

#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorOr.h"

#include <chrono>
#include <string>
#include <vector>

namespace wgsld {

enum class FileKind : uint8_t {
  Missing,
  File,
  Folder,
  /// A pipe or device, which could block its reader for good.
  Other,
};

/// Tells whether a file or folder has changed, without reading it.
struct FileStatus {
  /// False if in doubt.
  bool showsNoChangeSince(const FileStatus &earlier) const {
    return earlier.isSettled && kind == earlier.kind && identity == earlier.identity &&
           modified == earlier.modified && size == earlier.size;
  }

  FileKind kind = FileKind::Missing;
  /// The same for all the hard links to one file.
  std::pair<uint64_t, uint64_t> identity;
  int64_t modified = 0;
  uint64_t size = 0;
  /// Otherwise the file may change and keep its time.
  bool isSettled = true;
};

/// Whether a file that was last changed at this time is settled. File times are coarse.
inline bool isLongPast(std::chrono::sys_time<std::chrono::nanoseconds> modified) {
  constexpr std::chrono::seconds coarsestTime(2);
  return std::chrono::abs(std::chrono::system_clock::now() - modified) > coarsestTime;
}

struct FolderEntry {
  friend auto operator<=>(const FolderEntry &, const FolderEntry &) = default;

  std::string name;
  /// None is given for a symbolic link.
  FileKind kind = FileKind::Missing;
  bool isLink = false;
};

/// The folders that the environment names. Each is empty if there is none.
struct UserFolders {
  std::string home;
  /// Where Cargo unpacks the crates that it fetches.
  std::string cargoHome;
};

/// Each call follows symbolic links.
class FileSystem {
public:
  virtual ~FileSystem() = default;

  virtual FileStatus status(llvm::StringRef path) = 0;
  virtual llvm::ErrorOr<std::string> realPath(llvm::StringRef path) = 0;
  /// It may stop once it has more than `limit` bytes.
  virtual llvm::ErrorOr<std::string> read(llvm::StringRef path, size_t limit) = 0;
  /// In any order.
  virtual llvm::ErrorOr<std::vector<FolderEntry>> list(llvm::StringRef folder) = 0;
};

} // namespace wgsld
