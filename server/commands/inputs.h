#pragma once

#include "server/commands/console.h"
#include "server/report/report.h"
#include "server/workspace/workspace_project.h"

namespace wgsld {

/// The files that a command works on, with their settings. A path that cannot be read does not stop
/// the others.
class Inputs {
public:
  /// The problems of settings files go to `onProblem`.
  Inputs(const Console &console, std::function<void(const FileDiagnostic &)> onProblem);

  /// The files that the operands name or hold, each once. `-` is standard input.
  std::vector<std::string> find(llvm::ArrayRef<llvm::StringRef> operands, Languages languages);

  Settings settingsFor(llvm::StringRef path);
  Workspace &workspace() { return workspace_; }
  WorkspaceProject &project() { return project_; }

  void failToRead(llvm::StringRef path, std::error_code reason);
  /// For a file that is right only together with others, when the command needs it alone.
  void failAsFragment(llvm::StringRef path);
  void fail(const llvm::Twine &reason);
  bool hasFailed() const { return hasFailed_; }

private:
  const Console &console_;
  Workspace workspace_;
  SettingsStore settings_;
  WorkspaceProject project_{workspace_, settings_};
  bool hasFailed_ = false;
};

} // namespace wgsld
