#include "server/workspace/folder_walk.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace wgsld {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

/// Hidden files include the dangling links with which Emacs locks a file.
bool isSkipped(StringRef name) {
  return name.starts_with(".") || name == "node_modules" || name == "target";
}

} // namespace

FolderWalk::FolderWalk(std::string folder, Languages languages, Filter isExcluded)
    : languages_(languages), isExcluded_(std::move(isExcluded)), pending_{std::move(folder)} {}

bool FolderWalk::reaches(StringRef folder, StringRef path) {
  return path.consume_front(folder.rtrim('/')) && path.consume_front("/") &&
         llvm::none_of(llvm::split(path, '/'), isSkipped);
}

std::optional<FolderWalk::Entry> FolderWalk::step() {
  Entry entry{std::move(pending_.front())};
  pending_.pop_front();
  bool isRoot = entered_.empty();
  if (!isRoot && isExcluded_(entry.path))
    return std::nullopt;

  fs::file_status status;
  entry.error = fs::status(entry.path, status);
  if (entry.error && languageOfPath(entry.path) != Language::Wgsl &&
      fs::is_symlink_file(entry.path))
    return std::nullopt;
  if (fs::is_directory(status) && entered_.insert(status.getUniqueID()).second)
    entry.error = enter(entry.path);
  if (entry.error || (isWanted(entry.path) && fs::is_regular_file(status)))
    return entry;
  return std::nullopt;
}

std::vector<FolderWalk::Entry> FolderWalk::finish() {
  std::vector<Entry> entries;
  while (!isDone())
    if (std::optional<Entry> entry = step())
      entries.push_back(std::move(*entry));
  std::ranges::sort(entries, {}, &Entry::path);
  return entries;
}

bool FolderWalk::isWanted(StringRef path) const {
  std::optional<Language> language = languageOfPath(path);
  return language && languages_.contains(*language);
}

std::error_code FolderWalk::enter(StringRef folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error))
    if (!isSkipped(llvm::sys::path::filename(entry->path())) &&
        (entry->type() != fs::file_type::regular_file || isWanted(entry->path())))
      paths.push_back(entry->path());
  llvm::sort(paths);
  llvm::append_range(pending_, paths);
  return error;
}

} // namespace wgsld
