#include "server/native/replace_file.h"

#include "server/native/native_file_system.h"
#include "server/native/system.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace wgsld {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

std::error_code writeAndClose(int descriptor, StringRef contents) {
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  out << contents;
  out.flush();
  std::error_code error =
      out.has_error() ? out.error() : fs::resize_file(descriptor, contents.size());
  out.close();
  error = error ? error : out.error();
  out.clear_error();
  return error;
}

std::error_code overwrite(StringRef path, StringRef contents) {
  int descriptor = -1;
  if (std::error_code error = fs::openFileForWrite(path, descriptor, fs::CD_OpenExisting))
    return error;
  return writeAndClose(descriptor, contents);
}

} // namespace

std::error_code replaceNativeFile(StringRef path, StringRef contents) {
  llvm::ErrorOr<std::string> real = NativeFileSystem().realPath(path);
  if (!real)
    return real.getError();
  const std::string &target = *real;
  fs::file_status status;
  if (std::error_code error = fs::status(target, status))
    return error;
  if (!fs::is_regular_file(status))
    return std::make_error_code(std::errc::not_supported);
  // Renaming would overwrite even a file that is marked as read-only.
  if ((status.permissions() & fs::all_write) == fs::no_perms || !fs::can_write(target))
    return std::make_error_code(std::errc::permission_denied);

  // Not `TempFile`, which takes any `%` in the folder's name for a digit to fill in.
  llvm::SmallString<256> draft = llvm::sys::path::parent_path(target);
  llvm::sys::path::append(draft,
                          ".wgsld-" + llvm::utohexstr(llvm::sys::Process::GetRandomNumber()));
  int descriptor = -1;
  if (std::error_code error = fs::openFileForWrite(draft, descriptor, fs::CD_CreateNew, fs::OF_None,
                                                   fs::owner_read | fs::owner_write))
    return error;
  auto removeDraft = llvm::make_scope_exit([&] { std::ignore = fs::remove(draft); });
  bool hasSameAccess = os::copyAccess(target, draft, descriptor);
  if (std::error_code error = writeAndClose(descriptor, contents))
    return error;
  if (hasSameAccess && status.getLinkCount() == 1)
    return os::rename(draft, target);

  // Only the file itself has its hard links and its owners. Should this fail, the draft stays.
  std::error_code error = overwrite(target, contents);
  if (error)
    removeDraft.release();
  return error;
}

} // namespace wgsld
