#pragma once

#include "analysis/project/project.h"
#include "server/workspace/folder_walk.h"
#include "server/workspace/neighbours.h"
#include "server/workspace/packages.h"
#include "server/workspace/settings_store.h"

#include "llvm/ADT/StringSet.h"

namespace wgsld {

/// How long an answer waits for the search for hosts, which otherwise goes on in pauses.
enum class Patience : uint8_t { None, Brief, Full };

/// Keeps a `Project` in step with the workspace, and says what each file is part of.
class WorkspaceProject final : Files {
public:
  WorkspaceProject(Workspace &workspace, SettingsStore &settings)
      : workspace_(workspace), settings_(settings) {}

  /// Of a file on disk. Does nothing for one that is no host and no shader.
  void add(llvm::StringRef path);
  /// The editor has opened, edited or closed a file.
  void changed(const FileRef &file);
  /// A file on disk may have been made, changed or deleted.
  void changedOnDisk(llvm::StringRef path);
  /// For a client that reports no such changes.
  void searchAgain();

  Target targetOf(llvm::StringRef path);
  imports::Dialect dialectOf(const File &file);

  bool isSearching() const { return !walks_.empty(); }
  /// Goes on looking for hosts. Returns false if it was interrupted.
  bool search(llvm::function_ref<bool()> interrupted);

  // The file's document must be up to date for these.
  /// In the order of the text. It waits only if the file seems to need others.
  std::vector<FileDiagnostic> diagnose(const FileRef &file, Patience patience);
  /// Null if the file holds no WGSL and no pipeline.
  std::unique_ptr<Queries> queries(const FileRef &file, Patience patience);
  bool isInvolved(const FileRef &file);

private:
  std::optional<std::string> read(llvm::StringRef path) override;
  std::string refusalOf(llvm::StringRef path) override;
  imports::Setup setupOf(llvm::StringRef path) override;
  std::shared_ptr<const imports::Catalog> catalogFor(llvm::StringRef path) override {
    return packages_.catalogFor(path);
  }
  std::vector<std::string> joinedWith(llvm::StringRef path) override {
    return settings_.joinedWith(path);
  }

  /// What the project calls a file. Empty if it can have no part in one.
  std::string pathOf(const FileRef &file);
  void prepare(const FileRef &file, llvm::StringRef path, Patience patience);
  void searchAround(llvm::StringRef path);
  void startWalk(const std::string &folder, bool isDeep);
  void noticeChange(llvm::StringRef path);
  void refreshPackages();
  bool hasUnresolvedImport(llvm::StringRef path);

  Workspace &workspace_;
  SettingsStore &settings_;
  Packages packages_{workspace_};
  Neighbours neighbours_{workspace_, settings_};
  Project project_{*this};
  uint64_t settingsRevision_ = 0;
  bool arePackagesStale_ = false;
  /// Before this, a failed import does not lead to another search for packages.
  std::chrono::steady_clock::time_point nextRetry_;
  /// Of each path that the project has asked for. None if it was missing.
  llvm::StringMap<std::optional<FileStamp>> stamps_;
  /// The open hosts that are not on disk, by the paths that we make up for them.
  llvm::StringMap<std::weak_ptr<File>> unsaved_;

  /// The folders that are searched, and whether those within them are too.
  llvm::StringMap<bool> roots_;
  /// Those that are in some root.
  llvm::StringSet<> coveredFolders_;
  std::vector<FolderWalk> walks_;
  std::chrono::steady_clock::time_point endOfBriefWait_;
};

} // namespace wgsld
