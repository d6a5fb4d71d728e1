#pragma once

#include "analysis/ide/name_kind.h"
#include "server/workspace/folder_walk.h"
#include "server/workspace/settings_store.h"

#include <map>

namespace wgsld {

struct IndexedSymbol {
  std::string name;
  NameKind kind{};
  protocol::Location location;
  /// The struct of a member.
  std::string container;
};

/// The declarations in the workspace's `.wgsl` files, open or not. It keeps no text or analysis.
class SymbolIndex {
public:
  static constexpr size_t maxResults = 500;

  SymbolIndex(Workspace &workspace, SettingsStore &settings)
      : workspace_(workspace), settings_(settings) {}

  /// Starts to look for files that have come, gone or changed, unless that is under way.
  void refresh();
  bool isCurrent() const { return walks_.empty() && unread_.empty(); }
  /// Does a little more of the refresh: one path or one file.
  void step();

  /// Of the files that this refresh has to read. Both are 0 until all have been found.
  size_t filesRead() const { return filesToRead_ - (walks_.empty() ? unread_.size() : 0); }
  size_t filesToRead() const { return filesToRead_; }

  /// The best matches first. The letters of `query` must come in order, in either case.
  std::vector<IndexedSymbol> search(llvm::StringRef query);

private:
  struct Entry {
    std::optional<FileStamp> stamp;
    std::vector<IndexedSymbol> symbols;
    bool isFound = true;
  };

  void visit(const std::string &path);

  Workspace &workspace_;
  SettingsStore &settings_;
  /// By path.
  std::map<std::string, Entry> entries_;
  std::vector<FolderWalk> walks_;
  std::vector<std::string> unread_;
  size_t filesToRead_ = 0;
};

} // namespace wgsld
