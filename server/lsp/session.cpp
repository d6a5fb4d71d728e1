#include "server/lsp/session.h"

#include "analysis/base/wording.h"
#include "protocol/uri.h"

namespace wgsld {
namespace {

using protocol::Error;
using protocol::ErrorCode;

void reportSettingsProblems(Session &session, const FileRef &file,
                            llvm::ArrayRef<Diagnostic> problems) {
  // An open file shows them as diagnostics, and may be half typed.
  if (file->isOpen)
    return;
  constexpr size_t mostShown = 5;
  for (const Diagnostic &problem : problems.take_front(mostShown))
    session.warn(format("{0}:{1}: {2}", file->path,
                        file->document.positionOf(problem.span.begin).line + 1, problem.message));
}

} // namespace

Session::Session(protocol::Dispatcher &dispatcher)
    : dispatcher(dispatcher), workspace(client.positionEncoding, protocol::uriOfPath),
      settings(workspace, std::bind_front(reportSettingsProblems, std::ref(*this))) {}

FileRef Session::openFile(const std::string &uri) const {
  FileRef found = workspace.findOpen(uri);
  if (!found)
    throw Error(ErrorCode::InvalidParams, "`" + uri + "` is not open");
  return found;
}

FileRef Session::file(const std::string &uri) {
  FileRef found = workspace.find(uri);
  if (!found)
    throw Error(ErrorCode::InvalidParams, "`" + uri + "` is neither open nor a readable file");
  return found;
}

FileRef Session::analysedFile(const std::string &uri) {
  FileRef found = file(uri);
  found->document.setTarget(project.targetOf(found->path));
  if (!found->document.update([this] { return dispatcher.isCancelled(); }))
    throw Error::cancelled();
  return found;
}

Subject Session::subject(const std::string &uri, Patience patience) {
  FileRef found = analysedFile(uri);
  return {found, project.queries(found, patience)};
}

void Session::warn(const std::string &message) {
  // Editors make a link of `[text](target)`, and the message may quote a file.
  std::string inert = message;
  for (size_t at = inert.find("]("); at != std::string::npos; at = inert.find("](", at))
    inert.insert(at + 1, 1, ' ');
  dispatcher.notify("window/showMessage", protocol::ShowWarningParams{"wgsld: " + inert});
}

} // namespace wgsld
