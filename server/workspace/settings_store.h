#pragma once

#include "server/settings/settings_file.h"
#include "server/workspace/workspace.h"

namespace wgsld {

/// Reads a file as `wgsld.toml`. Its problems include those of its encoding.
SettingsFile readSettings(const File &file);

/// Finds what holds for a path: the editor's settings, and over them the nearest `wgsld.toml`.
class SettingsStore {
public:
  /// Called once for each text of a `wgsld.toml` that is found and has problems.
  using ProblemHandler = std::function<void(const FileRef &, llvm::ArrayRef<Diagnostic>)>;

  SettingsStore(Workspace &workspace, ProblemHandler onProblems)
      : workspace_(workspace), onProblems_(std::move(onProblems)) {}

  void setEditorLayer(SettingsLayer layer);

  /// Grows whenever settings are found to have changed.
  uint64_t revision() const { return revision_; }

  /// Paths are absolute. For an empty one, the search starts in the workspace's first folder.
  Settings settingsFor(llvm::StringRef path, Settings defaults = {});
  bool excludes(llvm::StringRef path);
  std::vector<std::string> joinedWith(llvm::StringRef path);
  /// The `wgsld.toml` that holds for a path, or null.
  FileRef fileFor(llvm::StringRef path);

private:
  struct Found {
    FileRef file;
    uint64_t revision = 0;
    SettingsLayer layer;
  };

  const Found *nearestTo(llvm::StringRef path);

  Workspace &workspace_;
  ProblemHandler onProblems_;
  SettingsLayer editorLayer_;
  /// By folder.
  llvm::StringMap<Found> found_;
  uint64_t revision_ = 0;
};

} // namespace wgsld
