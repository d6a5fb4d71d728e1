#include "server/native/native_file_system.h"

#include "analysis/files/paths.h"
#include "server/native/system.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Path.h"

namespace wgsld {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

FileKind kindOf(fs::file_type type) {
  if (type == fs::file_type::regular_file)
    return FileKind::File;
  return type == fs::file_type::directory_file ? FileKind::Folder : FileKind::Other;
}

llvm::ErrorOr<std::string> readFrom(fs::file_t handle, size_t limit) {
  std::string bytes;
  char chunk[fs::DefaultReadChunkSize];
  while (bytes.size() <= limit) {
    llvm::Expected<size_t> count = fs::readNativeFile(handle, chunk);
    if (!count)
      return llvm::errorToErrorCode(count.takeError());
    if (*count == 0)
      break;
    bytes.append(chunk, *count);
  }
  return bytes;
}

FileStatus NativeFileSystem::status(StringRef path) {
  fs::file_status status;
  if (fs::status(path, status))
    return {};
  llvm::sys::TimePoint<> modified = status.getLastModificationTime();
  return {.kind = kindOf(status.type()),
          .identity = {status.getUniqueID().getDevice(), status.getUniqueID().getFile()},
          .modified = modified.time_since_epoch().count(),
          .size = status.getSize(),
          .isSettled = isLongPast(modified)};
}

llvm::ErrorOr<std::string> NativeFileSystem::realPath(StringRef path) {
  llvm::SmallString<256> real;
  if (std::error_code error = fs::real_path(path, real))
    return error;
  // LLVM gives nothing for a file on a drive that Windows cannot name, such as some RAM disks.
  return normalPath(llvm::sys::path::convert_to_slash(real.empty() ? path : real.str()));
}

llvm::ErrorOr<std::string> NativeFileSystem::read(StringRef path, size_t limit) {
  llvm::Expected<fs::file_t> handle = fs::openNativeFileForRead(path);
  if (!handle)
    return llvm::errorToErrorCode(handle.takeError());
  auto close = llvm::make_scope_exit([&] { fs::closeFile(*handle); });
  return readFrom(*handle, limit);
}

llvm::ErrorOr<std::vector<FolderEntry>> NativeFileSystem::list(StringRef folder) {
  return os::listFolder(folder);
}

} // namespace wgsld
