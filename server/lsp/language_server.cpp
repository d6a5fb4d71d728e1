#include "server/lsp/language_server.h"

#include "analysis/ide/definition.h"
#include "analysis/ide/hover.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/hover_markup.h"
#include "server/version.h"

namespace wgsld {

using protocol::Error;
using protocol::ErrorCode;

LanguageServer::LanguageServer(protocol::Dispatcher &dispatcher) : dispatcher_(dispatcher) {
  dispatcher.bind("initialize", this, &LanguageServer::initialize);
  dispatcher.bind("shutdown", this, &LanguageServer::shutdown);
  dispatcher.bind("textDocument/didOpen", this, &LanguageServer::didOpen);
  dispatcher.bind("textDocument/didChange", this, &LanguageServer::didChange);
  dispatcher.bind("textDocument/didClose", this, &LanguageServer::didClose);
  dispatcher.bind("textDocument/diagnostic", this, &LanguageServer::diagnostic);
  dispatcher.bind("textDocument/hover", this, &LanguageServer::hover);
  dispatcher.bind("textDocument/definition", this, &LanguageServer::definition);
  dispatcher.bind("wgsld/checkPipeline", this, &LanguageServer::checkPipeline);
  dispatcher.bindIdle([this](auto interrupted) { publishDiagnostics(interrupted); });
}

protocol::InitializeResult LanguageServer::initialize(const protocol::InitializeParams &params) {
  dispatcher_.setClientProcess(params.processId);
  client_ = params.capabilities;
  workspace_ = Workspace(client_.positionEncoding);
  return {.capabilities = {.positionEncoding = client_.positionEncoding,
                           .hoverProvider = true,
                           .definitionProvider = true,
                           .diagnosticProvider = client_.pullsDiagnostics},
          .serverName = programName,
          .serverVersion = programVersion};
}

std::nullptr_t LanguageServer::shutdown(protocol::NoParams /*params*/) {
  // A script that pipes in a whole conversation leaves no pause before this.
  publishDiagnostics([] { return false; });
  return nullptr;
}

void LanguageServer::didOpen(protocol::DidOpenParams params) {
  workspace_.open(params.uri, params.version, std::move(params.text));
  schedulePublishing(params.uri);
}

void LanguageServer::didChange(const protocol::DidChangeParams &params) {
  OpenDocument &open = openDocument(params.uri);
  for (const protocol::ContentChange &change : params.contentChanges)
    open.document->edit(change.range, change.text);
  open.version = params.version;
  schedulePublishing(open.uri);
}

void LanguageServer::didClose(const protocol::DocumentParams &params) {
  std::string uri = openDocument(params.uri).uri;
  workspace_.close(uri);
  schedulePublishing(uri);
}

protocol::FullDiagnosticReport LanguageServer::diagnostic(const protocol::DocumentParams &params) {
  std::shared_ptr<Document> document = analysedDocument(params.uri);
  return {toProtocol(document->diagnostics(), *document, params.uri, client_)};
}

std::optional<protocol::Hover>
LanguageServer::hover(const protocol::DocumentPositionParams &params) {
  std::shared_ptr<Document> document = analysedDocument(params.uri);
  if (!document->module())
    return std::nullopt;
  std::optional<Hover> found =
      wgsld::hover(*document->module(), document->offsetOf(params.position));
  if (!found)
    return std::nullopt;
  return protocol::Hover{client_.hoverFormat, renderHover(*found, client_.hoverFormat),
                         document->rangeOf(found->span)};
}

std::optional<protocol::Location>
LanguageServer::definition(const protocol::DocumentPositionParams &params) {
  std::shared_ptr<Document> document = analysedDocument(params.uri);
  if (!document->module())
    return std::nullopt;
  std::optional<Span> name =
      wgsld::definition(*document->module(), document->offsetOf(params.position));
  if (!name)
    return std::nullopt;
  return protocol::Location{params.uri, document->rangeOf(*name)};
}

protocol::CheckPipelineResult
LanguageServer::checkPipeline(const protocol::CheckPipelineParams &params) {
  PipelineRequest request{.entryPoint = params.entryPoint};
  for (const auto &[key, value] : params.constants)
    request.constants.push_back({key, value});
  std::shared_ptr<Document> document = analysedDocument(params.uri);
  return {toProtocol(document->checkPipeline(request), *document, params.uri, client_)};
}

OpenDocument &LanguageServer::openDocument(const std::string &uri) {
  OpenDocument *open = workspace_.findOpen(uri);
  if (!open)
    throw Error(ErrorCode::InvalidParams, "`" + uri + "` is not open");
  return *open;
}

std::shared_ptr<Document> LanguageServer::analysedDocument(const std::string &uri) {
  std::shared_ptr<Document> document = workspace_.find(uri);
  if (!document)
    throw Error(ErrorCode::InvalidParams, "`" + uri + "` is neither open nor a readable file");
  if (!document->update([this] { return dispatcher_.isCancelled(); }))
    throw Error::cancelled();
  return document;
}

void LanguageServer::schedulePublishing(const std::string &uri) {
  // A client that pulls would show pushed diagnostics twice.
  if (!client_.pullsDiagnostics)
    unpublished_.insert(uri);
}

void LanguageServer::publishDiagnostics(llvm::function_ref<bool()> interrupted) {
  while (!unpublished_.empty() && !interrupted()) {
    // Taken off the list first, so that a document whose analysis throws is not tried forever.
    auto uri = unpublished_.extract(unpublished_.begin());
    // A closed document is published too, with no diagnostics, to clear them.
    protocol::PublishDiagnosticsParams params{.uri = uri.value()};
    if (OpenDocument *open = workspace_.findOpen(params.uri)) {
      Document &document = *open->document;
      if (!document.update(interrupted)) {
        unpublished_.insert(std::move(uri));
        return;
      }
      params.version = open->version;
      params.diagnostics = toProtocol(document.diagnostics(), document, params.uri, client_);
    }
    dispatcher_.notify("textDocument/publishDiagnostics", params);
  }
}

} // namespace wgsld
