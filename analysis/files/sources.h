#pragma once

#include "analysis/files/file_table.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace wgsld {

/// Texts that stand in for those in the table, while an edit is tried.
struct Drafts : Fact {
  llvm::DenseMap<FileId, std::shared_ptr<const SourceFile>> files;
};

/// Gives the files that one shader or host leads to, and keeps them and their parses alive.
class Sources {
public:
  Sources(FileTable &table, Drafts &drafts) : table_(&table), drafts_(&drafts) {}

  /// Null if there is no such file, or it is refused.
  const SourceFile *read(FileId file);
  /// Many paths are guesses at what an import means.
  const SourceFile *read(llvm::StringRef path) { return read(find(path)); }

  /// Without reading it. None unless there is a file.
  FileId find(llvm::StringRef path) { return found_[path] = table_->find(path); }
  /// Even if it is refused.
  const SourceFile *hold(FileId file);

  /// Why a file that exists is not read, with its name. Empty for any other.
  std::string whyUnread(FileId file);
  std::string whyUnread(llvm::StringRef path) { return whyUnread(find(path)); }

  /// Another that has read nothing yet.
  Sources anew() const { return {*table_, *drafts_}; }
  /// Finds and reads all that another has. False if one of its paths leads elsewhere by now.
  bool repeat(const Sources &other);

  llvm::StringRef pathOf(FileId file) const { return table_->pathOf(file); }
  bool hasRead(FileId file) const { return held_.contains(file); }
  /// In the order of reading. Those that are missing are null.
  auto files() const { return llvm::make_second_range(held_); }
  auto fileIds() const { return llvm::make_first_range(held_); }

private:
  FileTable *table_;
  Drafts *drafts_;
  llvm::MapVector<FileId, std::shared_ptr<const SourceFile>> held_;
  /// By path.
  llvm::StringMap<FileId> found_;
};

} // namespace wgsld
