#include "server/native/native_file_system.h"
#include "server/native/system.h"

#include "llvm/Support/Path.h"

#include <csignal>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace wgsld::os {

namespace fs = llvm::sys::fs;

void prepareStandardStreams() {}

void keepFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void surviveBrokenPipes() { std::signal(SIGPIPE, SIG_IGN); }

std::string completePath(llvm::StringRef written) {
  // Two slashes would name a server.
  while (written.starts_with("//"))
    written = written.drop_front();
  llvm::SmallString<256> path(written);
  // This fails only if the current folder is gone, and then so does any use of the path.
  std::ignore = fs::make_absolute(path);
  return path.str().str();
}

llvm::ErrorOr<std::vector<FolderEntry>> listFolder(llvm::StringRef folder) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error)) {
    bool isLink = entry->type() == fs::file_type::symlink_file;
    entries.push_back({llvm::sys::path::filename(entry->path()).str(),
                       isLink ? FileKind::Missing : kindOf(entry->type()), isLink});
  }
  if (error)
    return error;
  return entries;
}

bool copyAccess(const llvm::Twine &original, const llvm::Twine & /*copy*/, int copyDescriptor) {
  fs::file_status status;
  return !fs::status(original, status) &&
         !fs::changeFileOwnership(copyDescriptor, status.getUser(), status.getGroup()) &&
         !fs::setPermissions(copyDescriptor, status.permissions());
}

std::error_code rename(const llvm::Twine &from, const llvm::Twine &to) {
  return fs::rename(from, to);
}

} // namespace wgsld::os
