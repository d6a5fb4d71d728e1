#include "server/lsp/diagnostic_channel.h"

#include "server/lsp/diagnostics.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {

protocol::FullDiagnosticReport DiagnosticChannel::pull(const protocol::DocumentParams &params) {
  FileRef file = session_.file(params.uri);
  std::optional<Diagnostics> found =
      diagnose(file, [this] { return session_.dispatcher.isCancelled(); });
  if (!found)
    throw protocol::Error::cancelled();
  if (file->isOpen && session_.client.refreshesDiagnostics)
    delivered_[file->name] = *found;
  return {std::move(*found)};
}

void DiagnosticChannel::changed(const FileRef &file) {
  delivered_.erase(file->name);
  std::erase_if(due_, [&](const FileRef &other) { return other->name == file->name; });
  // A client that pulls would show pushed diagnostics twice.
  if (!session_.client.pullsDiagnostics)
    due_.push_front(file);
}

void DiagnosticChannel::reviewAll() {
  for (const FileRef &file : session_.workspace.openFiles())
    if (delivered_.contains(file->name) && !llvm::is_contained(due_, file))
      due_.push_back(file);
}

bool DiagnosticChannel::flush(llvm::function_ref<bool()> interrupted) {
  while (!due_.empty()) {
    if (interrupted())
      return false;
    // Taken off the list first, so that a file whose analysis throws is not tried forever.
    FileRef file = std::move(due_.front());
    due_.pop_front();
    std::optional<Diagnostics> found = file->isOpen ? diagnose(file, interrupted) : Diagnostics();
    if (!found) {
      due_.push_front(std::move(file));
      return false;
    }
    deliver(file, std::move(*found));
  }
  if (std::exchange(needsPull_, false))
    session_.dispatcher.ask("workspace/diagnostic/refresh", protocol::NoParams());
  return true;
}

std::optional<DiagnosticChannel::Diagnostics>
DiagnosticChannel::diagnose(const FileRef &file, llvm::function_ref<bool()> interrupted) {
  file->document.setTarget(session_.project.targetOf(file->path));
  if (!file->document.update(interrupted))
    return std::nullopt;
  if (!file->isOpen)
    file->document.refreshAdvice();
  Diagnostics converted;
  for (const FileDiagnostic &diagnostic : session_.project.diagnose(file, Patience::Brief))
    // A client that cannot fade the code would underline all of it.
    if (diagnostic.kind != DiagnosticKind::InactiveCode || session_.client.fadesUnnecessaryCode)
      converted.push_back(toProtocol(diagnostic, session_.client));
  return converted;
}

void DiagnosticChannel::deliver(const FileRef &file, Diagnostics diagnostics) {
  if (auto known = delivered_.find(file->name);
      known != delivered_.end() && known->second == diagnostics)
    return;
  if (file->isOpen)
    delivered_[file->name] = diagnostics;
  if (session_.client.pullsDiagnostics)
    needsPull_ = true;
  else
    session_.dispatcher.notify(
        "textDocument/publishDiagnostics",
        protocol::PublishDiagnosticsParams{file->name, file->version, std::move(diagnostics)});
}

} // namespace wgsld
