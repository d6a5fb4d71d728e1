#pragma once

#include "protocol/dispatcher.h"
#include "protocol/types.h"
#include "server/workspace/workspace.h"

#include <set>

namespace wgsld {

/// The LSP methods. Edits only change text; analysis waits until a request or a pause needs it.
class LanguageServer {
public:
  /// Binds itself to `dispatcher`, and so must stay in place while that is in use.
  explicit LanguageServer(protocol::Dispatcher &dispatcher);
  LanguageServer(const LanguageServer &) = delete;
  LanguageServer &operator=(const LanguageServer &) = delete;

private:
  protocol::InitializeResult initialize(const protocol::InitializeParams &params);
  std::nullptr_t shutdown(protocol::NoParams params);

  void didOpen(protocol::DidOpenParams params);
  void didChange(const protocol::DidChangeParams &params);
  void didClose(const protocol::DocumentParams &params);

  protocol::FullDiagnosticReport diagnostic(const protocol::DocumentParams &params);
  std::optional<protocol::Hover> hover(const protocol::DocumentPositionParams &params);
  std::optional<protocol::Location> definition(const protocol::DocumentPositionParams &params);
  protocol::CheckPipelineResult checkPipeline(const protocol::CheckPipelineParams &params);

  /// These two throw the error that the client is to get.
  OpenDocument &openDocument(const std::string &uri);
  std::shared_ptr<Document> analysedDocument(const std::string &uri);

  void schedulePublishing(const std::string &uri);
  void publishDiagnostics(llvm::function_ref<bool()> interrupted);

  protocol::Dispatcher &dispatcher_;
  protocol::ClientCapabilities client_;
  Workspace workspace_;
  /// The URIs of the documents whose diagnostics have changed since they were pushed.
  std::set<std::string> unpublished_;
};

} // namespace wgsld
