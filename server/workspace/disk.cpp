#include "server/workspace/disk.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

namespace wgsld {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

llvm::ErrorOr<FileRef> readFrom(fs::file_t handle, StringRef name, std::string path,
                                protocol::PositionEncoding encoding) {
  std::string bytes;
  char chunk[fs::DefaultReadChunkSize];
  Language language = chooseLanguage(name);
  while (bytes.size() <= Module::maxTextSize) {
    llvm::Expected<size_t> count = fs::readNativeFile(handle, chunk);
    if (!count)
      return llvm::errorToErrorCode(count.takeError());
    if (*count == 0)
      break;
    bytes.append(chunk, *count);
  }
  return std::make_shared<File>(
      File{name.str(), std::move(path), Document::fromBytes(std::move(bytes), encoding, language)});
}

std::error_code writeAndClose(int descriptor, StringRef contents) {
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  out << contents;
  out.close();
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

} // namespace

std::string absolutePath(StringRef path) {
  llvm::SmallString<256> absolute(path);
  // This fails only if the current folder is gone, and then so does any use of the path.
  std::ignore = fs::make_absolute(absolute);
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return llvm::sys::path::convert_to_slash(absolute);
}

llvm::ErrorOr<FileRef> readStandardInputAs(StringRef path, protocol::PositionEncoding encoding) {
  if (std::error_code error = llvm::sys::ChangeStdinToBinary())
    return error;
  return path.empty() ? readFrom(fs::getStdinHandle(), "<stdin>", "", encoding)
                      : readFrom(fs::getStdinHandle(), path, absolutePath(path), encoding);
}

llvm::ErrorOr<FileRef> readFile(StringRef path, protocol::PositionEncoding encoding) {
  if (path == "-")
    return readStandardInputAs("", encoding);
  llvm::Expected<fs::file_t> handle = fs::openNativeFileForRead(path);
  if (!handle)
    return llvm::errorToErrorCode(handle.takeError());
  auto close = llvm::make_scope_exit([&] { fs::closeFile(*handle); });
  return readFrom(*handle, path, absolutePath(path), encoding);
}

std::error_code replaceFile(StringRef path, StringRef contents) {
  llvm::SmallString<256> target;
  fs::file_status status;
  if (std::error_code error = fs::real_path(path, target))
    return error;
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
  llvm::FileRemover removeDraft(draft);
  // Only a privileged user may give a file away, and only such a user would otherwise take it.
  std::ignore = fs::changeFileOwnership(descriptor, status.getUser(), status.getGroup());
  if (std::error_code error = writeAndClose(descriptor, contents))
    return error;
  if (std::error_code error = fs::setPermissions(draft, status.permissions()))
    return error;
  return fs::rename(draft, target);
}

std::optional<FileStamp> FileStamp::of(StringRef path) {
  fs::file_status status;
  if (fs::status(path, status) || !fs::is_regular_file(status))
    return std::nullopt;
  FileStamp stamp;
  stamp.id_ = status.getUniqueID();
  stamp.modified_ = status.getLastModificationTime();
  stamp.size_ = status.getSize();
  stamp.isSettled_ = std::chrono::abs(std::chrono::system_clock::now() - stamp.modified_) >
                     std::chrono::seconds(2);
  return stamp;
}

bool FileStamp::showsNoChangeSince(const FileStamp &earlier) const {
  return earlier.isSettled_ && id_ == earlier.id_ && modified_ == earlier.modified_ &&
         size_ == earlier.size_;
}

} // namespace wgsld
