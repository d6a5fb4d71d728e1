#pragma once

#include "server/lsp/session.h"

#include <list>

namespace wgsld {

/// Keeps the client's diagnostics current, by pushing them or by answering and prompting pulls.
class DiagnosticChannel {
public:
  explicit DiagnosticChannel(Session &session) : session_(session) {}

  protocol::FullDiagnosticReport pull(const protocol::DocumentParams &params);

  /// The client has opened, edited or closed a file.
  void changed(const FileRef &file);
  /// Something else may have changed what there is to say of the open files. The client hears only
  /// of those where it has.
  void reviewAll();

  /// Does what is due. Returns false if it was interrupted.
  bool flush(llvm::function_ref<bool()> interrupted);

private:
  using Diagnostics = std::vector<protocol::Diagnostic>;

  /// None if it was interrupted.
  std::optional<Diagnostics> diagnose(const FileRef &file, llvm::function_ref<bool()> interrupted);
  void deliver(const FileRef &file, Diagnostics diagnostics);

  Session &session_;
  /// What the client has for each open file, by its name, unless the file has been edited since.
  llvm::StringMap<Diagnostics> delivered_;
  /// The most urgent first. A closed file is here to have its diagnostics cleared.
  std::list<FileRef> due_;
  bool needsPull_ = false;
};

} // namespace wgsld
