// A file that lacks names which a file nearby declares is probably a fragment, joined by a build
// step that we cannot see.

#pragma once

#include "server/workspace/queries.h"
#include "server/workspace/settings_store.h"

namespace wgsld {

class Neighbours {
public:
  Neighbours(Workspace &workspace, SettingsStore &settings)
      : workspace_(workspace), settings_(settings) {}

  /// Says so on the first such name.
  void explain(const FileRef &file, llvm::MutableArrayRef<FileDiagnostic> diagnostics);
  /// Adds jumps to those declarations, and a fix that gives the file a prelude.
  std::unique_ptr<Queries> extend(const FileRef &file);

  struct Match {
    FileDiagnostic *diagnostic = nullptr;
    FileSpan declaration;
  };
  /// In the neighbour that declares the most of the unknown names.
  std::vector<Match> match(const File &file, llvm::MutableArrayRef<FileDiagnostic> diagnostics);
  std::optional<FileAction> addPrelude(const File &file, const File &prelude);

private:
  struct Names {
    std::optional<FileStamp> stamp;
    llvm::StringMap<Span> spans;
  };

  const llvm::StringMap<Span> &namesIn(const std::string &path);

  Workspace &workspace_;
  SettingsStore &settings_;
  /// By path.
  llvm::StringMap<Names> names_;
};

} // namespace wgsld
