// The one owner of files. Each is read once and held once, under its real path, whether it is a
// shader, a host, a manifest or settings. An open document hides the file on disk.
//
// Every answer, even that a file is missing, is a `Fact` that the asker then depends on. An answer
// holds until an edit or a recheck finds it changed, so one request sees one state of the disk.

#pragma once

#include "analysis/files/dependencies.h"
#include "analysis/files/file_system.h"
#include "analysis/files/source_file.h"

#include <deque>

namespace wgsld {

class FileTable {
public:
  explicit FileTable(FileSystem &disk) : disk_(disk) {}
  FileTable(const FileTable &) = delete;

  // Names

  /// The one id of all the paths that lead to a place, whether or not something is there.
  FileId idOf(llvm::StringRef path) { return lookUp(path).target; }
  /// For an entry of a folder that is no symbolic link, which saves asking the disk.
  FileId childOf(FileId folder, llvm::StringRef name);
  /// An open document counts as a file.
  FileKind kindAt(llvm::StringRef path);
  /// None unless there is a file.
  FileId find(llvm::StringRef path);
  /// Empty for a document that has never been saved.
  llvm::StringRef pathOf(FileId file) const { return entries_[file.index].path; }

  // Contents

  /// Null if it cannot be read. `errorOf` then says why.
  std::shared_ptr<const SourceFile> read(FileId file);
  /// For a file that is looked at once, so that it is not kept.
  std::shared_ptr<const SourceFile> readOnce(FileId file);
  /// Its folders, its links and the files that have a language or say what to ignore, by name.
  llvm::ArrayRef<FolderEntry> list(FileId folder);
  std::error_code errorOf(FileId file) const { return entries_[file.index].error; }
  /// Another file that has been read and is a hard link to this one, or none.
  FileId twinOf(FileId file) const;

  // Open documents

  /// For a document without a path. The id is given out again once that is closed.
  FileId addUnsaved();
  void open(SourceFile contents);
  void edit(FileId file, Span replaced, llvm::StringRef replacement);
  void close(FileId file);
  bool isOpen(FileId file) const { return entries_[file.index].isOpen; }

  // Changes on disk. Each tells whether it found any.

  /// For a watcher's word that a file or folder was made, changed or deleted.
  bool recheck(llvm::StringRef path);
  /// Takes the next few paths in turn, so that polling costs the same in any size of project.
  bool recheckSome();
  /// Reads every text that is held again, since even a file's time can mislead.
  bool rereadHeld();
  bool recheckAll();

  /// Frees the texts that nothing else holds, if there are more than this many bytes of text.
  void release(size_t bytesKept);

private:
  /// What is at a real path.
  struct Entry final : Fact {
    Entry(FileTable &table, FileId id, llvm::StringRef path) : table(table), id(id), path(path) {}
    bool recheck(llvm::SmallPtrSetImpl<Fact *> & /*visited*/) override {
      return table.recheck(*this, /*trustsStatus=*/true);
    }

    FileTable &table;
    FileId id;
    llvm::StringRef path;
    bool isOpen = false;
    /// A text that was let go came back changed, and its readers have yet to be told.
    bool hasUntoldChange = false;

    // As of the last reading or listing, if there has been one.
    std::optional<FileStatus> readStatus;
    std::optional<FileStatus> listedStatus;
    std::error_code error;
    uint64_t hash = 0;
    /// Null also once it has been let go.
    std::shared_ptr<SourceFile> contents;
    std::vector<FolderEntry> listing;
  };

  /// Where a path leads.
  struct Lookup final : Fact {
    explicit Lookup(FileTable &table) : table(table) {}
    bool recheck(llvm::SmallPtrSetImpl<Fact *> & /*visited*/) override {
      return table.recheck(*this);
    }

    FileTable &table;
    llvm::StringRef path;
    FileStatus status;
    FileId target;
  };

  /// Goes round a list that may grow.
  template <typename Element>
  struct Round {
    std::vector<Element *> elements;
    size_t next = 0;
  };

  Lookup &lookUp(llvm::StringRef path);
  FileId resolve(llvm::StringRef path, FileKind kind);
  FileId intern(llvm::StringRef realPath);
  /// These ask the disk, and tell whether the answer differs from the last.
  bool load(Entry &entry);
  bool loadListing(Entry &entry);
  bool recheck(Entry &entry, bool trustsStatus);
  bool recheck(Lookup &lookup);
  bool retarget(Lookup &lookup);
  void noteOpenOrClosed(const Entry &entry);

  FileSystem &disk_;
  /// By `FileId`.
  std::deque<Entry> entries_;
  // Sorted, so that all that is within a folder stands together.
  std::map<std::string, FileId, std::less<>> ids_;
  std::map<std::string, Lookup, std::less<>> lookups_;
  std::vector<FileId> freeUnsaved_;

  // Folders and look-ups are far fewer than files, and tell of files that come and go.
  Round<Entry> files_;
  Round<Entry> folders_;
  Round<Lookup> paths_;
  /// The files whose text is held, and perhaps some whose text has been let go since.
  std::vector<Entry *> held_;
};

} // namespace wgsld
