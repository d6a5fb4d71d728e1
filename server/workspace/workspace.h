#pragma once

#include "server/workspace/disk.h"

#include "llvm/ADT/StringMap.h"

namespace wgsld {

/// The files that a user can name: those that an editor has open, over those on disk. Any spelling
/// of a URI finds its file.
class Workspace {
public:
  /// Gives the `File::name` for a `File::path`.
  using Namer = std::function<std::string(llvm::StringRef path)>;

  Workspace(protocol::PositionEncoding encoding, Namer nameOf)
      : encoding_(encoding), nameOf_(std::move(nameOf)) {}

  /// Replaces a file that is already open.
  FileRef open(const std::string &uri, llvm::StringRef languageId, std::string text);
  /// Has a file that is not from an editor hide the one at its path.
  void overlay(const FileRef &file);
  void close(llvm::StringRef uri);

  // These give null if there is no such file.
  FileRef findOpen(llvm::StringRef uri) const;
  FileRef findOpenAt(llvm::StringRef path) const;
  FileRef find(llvm::StringRef uri);
  /// The disk is asked each time, since not every client reports changes. While anything holds a
  /// file and its text stays the same, the answer is that same object.
  FileRef fileAt(llvm::StringRef path);

  /// Stands for a file that is yet to be made.
  FileRef blankAt(const std::string &path) const;

  std::vector<FileRef> openFiles() const;

  /// The paths of the folders that the editor shows.
  std::vector<std::string> folders;

private:
  struct ReadFile {
    std::weak_ptr<File> file;
    FileStamp stamp;
  };

  protocol::PositionEncoding encoding_;
  Namer nameOf_;
  /// By `documentKey`.
  llvm::StringMap<FileRef> open_;
  /// By path.
  llvm::StringMap<ReadFile> read_;
};

} // namespace wgsld
