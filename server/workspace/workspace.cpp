#include "server/workspace/workspace.h"

#include "protocol/uri.h"

namespace wgsld {

using llvm::StringRef;

FileRef Workspace::open(const std::string &uri, StringRef languageId, std::string text) {
  std::optional<std::string> path = protocol::pathOfUri(uri);
  Language language = chooseLanguage(path.value_or(uri), languageId);
  close(uri);
  FileRef &file = open_[protocol::documentKey(uri)];
  file = std::make_shared<File>(File{.name = uri,
                                     .path = path.value_or(""),
                                     .document = {std::move(text), encoding_, language},
                                     .isOpen = true});
  return file;
}

void Workspace::overlay(const FileRef &file) {
  open_[protocol::documentKeyOfPath(file->path)] = file;
}

void Workspace::close(StringRef uri) {
  if (FileRef file = findOpen(uri)) {
    file->isOpen = false;
    file->version.reset();
  }
  open_.erase(protocol::documentKey(uri));
}

FileRef Workspace::findOpen(StringRef uri) const {
  return open_.lookup(protocol::documentKey(uri));
}

FileRef Workspace::findOpenAt(StringRef path) const {
  return open_.lookup(protocol::documentKeyOfPath(path));
}

FileRef Workspace::find(StringRef uri) {
  if (FileRef open = findOpen(uri))
    return open;
  std::optional<std::string> path = protocol::pathOfUri(uri);
  FileRef file = path ? fileAt(*path) : nullptr;
  if (file)
    file->name = uri;
  return file;
}

FileRef Workspace::fileAt(StringRef path) {
  if (FileRef open = findOpenAt(path))
    return open;
  std::optional<FileStamp> stamp = FileStamp::of(path);
  if (!stamp)
    return nullptr;

  ReadFile &last = read_[path];
  FileRef known = last.file.lock();
  if (known && stamp->showsNoChangeSince(last.stamp))
    return known;
  llvm::ErrorOr<FileRef> fresh = readFile(path, encoding_);
  if (!fresh)
    return nullptr;
  last.stamp = *stamp;
  if (known && known->document.hasSameContents((*fresh)->document))
    return known;
  (*fresh)->name = nameOf_(path);
  last.file = *fresh;
  return *fresh;
}

FileRef Workspace::blankAt(const std::string &path) const {
  return std::make_shared<File>(File{nameOf_(path), path, {"", encoding_, chooseLanguage(path)}});
}

std::vector<FileRef> Workspace::openFiles() const {
  std::vector<FileRef> files;
  for (const auto &entry : open_)
    files.push_back(entry.second);
  return files;
}

} // namespace wgsld
