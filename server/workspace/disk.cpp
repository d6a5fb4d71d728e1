#include "server/workspace/disk.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <deque>

namespace wgsld {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

llvm::ErrorOr<Document> readDocument(fs::file_t file, protocol::PositionEncoding encoding) {
  std::string bytes;
  char chunk[fs::DefaultReadChunkSize];
  while (bytes.size() <= Module::maxTextSize) {
    llvm::Expected<size_t> count = fs::readNativeFile(file, chunk);
    if (!count)
      return llvm::errorToErrorCode(count.takeError());
    if (*count == 0)
      break;
    bytes.append(chunk, *count);
  }
  return Document::fromBytes(std::move(bytes), encoding);
}

/// Hidden files include the dangling links with which Emacs locks a file.
bool isSkipped(StringRef name) {
  return name.starts_with(".") || name == "node_modules" || name == "target";
}

std::vector<std::string> sortedEntries(StringRef folder, std::error_code &error) {
  std::vector<std::string> paths;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (!isSkipped(llvm::sys::path::filename(entry->path())))
      paths.push_back(entry->path());
  llvm::sort(paths);
  return paths;
}

} // namespace

llvm::ErrorOr<Document> readFile(StringRef path, protocol::PositionEncoding encoding) {
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return llvm::errorToErrorCode(file.takeError());
  auto close = llvm::make_scope_exit([&] { fs::closeFile(*file); });
  return readDocument(*file, encoding);
}

llvm::ErrorOr<Document> readStandardInput(protocol::PositionEncoding encoding) {
  if (std::error_code error = llvm::sys::ChangeStdinToBinary())
    return error;
  return readDocument(fs::getStdinHandle(), encoding);
}

FolderContents findShaders(StringRef folder) {
  FolderContents contents;
  llvm::DenseSet<fs::UniqueID> entered;
  // Breadth first, so that a folder with several names is known by the shallowest.
  for (std::deque<std::string> pending{folder.str()}; !pending.empty(); pending.pop_front()) {
    const std::string &path = pending.front();
    bool isShader = path.ends_with(".wgsl");
    fs::file_status status;
    std::error_code error = fs::status(path, status);
    if (error && !isShader && fs::is_symlink_file(path))
      continue;

    if (fs::is_directory(status) && entered.insert(status.getUniqueID()).second)
      llvm::append_range(pending, sortedEntries(path, error));
    else if (fs::is_regular_file(status) && isShader)
      contents.shaders.push_back(path);
    if (error)
      contents.unreadable.push_back({path, error});
  }
  llvm::sort(contents.shaders);
  return contents;
}

} // namespace wgsld
