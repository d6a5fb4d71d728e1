#include "server/lsp/language_server.h"

#include "protocol/uri.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/features.h"
#include "server/version.h"

namespace wgsld {

LanguageServer::LanguageServer(protocol::Dispatcher &dispatcher) : session_(dispatcher) {
  dispatcher.bind("initialize", this, &LanguageServer::initialize);
  dispatcher.bind("initialized", this, &LanguageServer::initialized);
  dispatcher.bind("shutdown", this, &LanguageServer::shutdown);
  dispatcher.bind("textDocument/didOpen", this, &LanguageServer::didOpen);
  dispatcher.bind("textDocument/didChange", this, &LanguageServer::didChange);
  dispatcher.bind("textDocument/didClose", this, &LanguageServer::didClose);
  dispatcher.bind("workspace/didChangeWatchedFiles", this, &LanguageServer::didChangeWatchedFiles);
  dispatcher.bind("workspace/didChangeWorkspaceFolders", this,
                  &LanguageServer::didChangeWorkspaceFolders);
  dispatcher.bind("workspace/didChangeConfiguration", &editorSettings_, &EditorSettings::didChange);
  dispatcher.bind("textDocument/diagnostic", &diagnostics_, &DiagnosticChannel::pull);
  dispatcher.bind("wgsld/checkPipeline", this, &LanguageServer::checkPipeline);
  dispatcher.bindDeferred("workspace/symbol", &symbolSearch_, &SymbolSearch::start);
  dispatcher.bindIdle(std::bind_front(&LanguageServer::idle, this));
  dispatcher.bindQuiet([this] { quiet(); });
  bindFeatures();
}

void LanguageServer::bindFeatures() {
  auto bind = [this](llvm::StringRef method, auto handler) {
    session_.dispatcher.bind(method, &session_, handler);
  };
  bind("textDocument/hover", lsp::hover);
  bind("textDocument/definition", lsp::definition);
  bind("textDocument/typeDefinition", lsp::typeDefinition);
  bind("textDocument/references", lsp::references);
  bind("textDocument/documentHighlight", lsp::highlights);
  bind("textDocument/completion", lsp::completion);
  bind("textDocument/signatureHelp", lsp::signatureHelp);
  bind("textDocument/prepareRename", lsp::prepareRename);
  bind("textDocument/rename", lsp::rename);
  bind("textDocument/codeAction", lsp::codeActions);
  bind("textDocument/formatting", lsp::formatting);
  bind("textDocument/rangeFormatting", lsp::formatting);
  bind("textDocument/documentSymbol", lsp::documentSymbols);
  bind("textDocument/prepareCallHierarchy", lsp::prepareCallHierarchy);
  bind("callHierarchy/incomingCalls", lsp::incomingCalls);
  bind("callHierarchy/outgoingCalls", lsp::outgoingCalls);
  bind("textDocument/foldingRange", lsp::foldingRanges);
  bind("textDocument/selectionRange", lsp::selectionRanges);
  bind("textDocument/inlayHint", lsp::inlayHints);
  bind("textDocument/codeLens", lsp::codeLenses);
  bind("textDocument/semanticTokens/full", lsp::allTokens);
  bind("textDocument/semanticTokens/full/delta", lsp::changedTokens);
  bind("textDocument/semanticTokens/range", lsp::tokensInRange);
}

protocol::InitializeResult LanguageServer::initialize(protocol::InitializeParams params) {
  const protocol::ClientCapabilities &client = session_.client = params.capabilities;
  session_.dispatcher.setClientProcess(params.processId);
  session_.workspace = Workspace(client.positionEncoding, protocol::uriOfPath);
  didChangeWorkspaceFolders({.added = std::move(params.workspaceFolders)});
  editorSettings_.initialize(std::move(params.initializationOptions));
  reviewedSettings_ = session_.settings.revision();

  protocol::ServerCapabilities capabilities{
      .positionEncoding = client.positionEncoding,
      .diagnosticProvider = client.pullsDiagnostics,
      .codeActionKindsProvider = client.acceptsCodeActions,
      .prepareRenameProvider = client.preparesRename,
      .completionTriggers = {".", "@"},
      .signatureTriggers = {"(", ","},
      .codeActionKinds = {lsp::quickFixKind, lsp::refactoringKind}};
  lsp::addTokenLegend(capabilities);
  return {std::move(capabilities), programName, programVersion};
}

void LanguageServer::initialized(protocol::NoParams /*params*/) {
  editorSettings_.initialized();
  if (session_.client.registersFileWatchers)
    session_.dispatcher.ask("client/registerCapability",
                            protocol::RegistrationParams{
                                "workspace/didChangeWatchedFiles",
                                {"**/{wgsld.toml,wesl.toml,Cargo.toml,Cargo.lock}",
                                 "**/*.{wgsl,wesl,rs,js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm}"}});
}

std::nullptr_t LanguageServer::shutdown(protocol::NoParams /*params*/) {
  // A script that pipes in a whole conversation leaves no pause before this.
  auto never = [] { return false; };
  diagnostics_.flush(never);
  symbolSearch_.work(never);
  return nullptr;
}

void LanguageServer::didOpen(protocol::DidOpenParams params) {
  FileRef file = session_.workspace.open(params.uri, params.languageId, std::move(params.text));
  file->version = params.version;
  fileChanged(file);
}

void LanguageServer::didChange(const protocol::DidChangeParams &params) {
  FileRef file = session_.openFile(params.uri);
  for (const protocol::ContentChange &change : params.contentChanges)
    file->document.edit(change.range, change.text);
  file->version = params.version;
  fileChanged(file);
}

void LanguageServer::didClose(const protocol::DocumentParams &params) {
  FileRef file = session_.openFile(params.uri);
  session_.workspace.close(params.uri);
  session_.sentTokens.erase(file->name);
  fileChanged(file);
}

void LanguageServer::didChangeWatchedFiles(const protocol::DidChangeWatchedFilesParams &params) {
  for (const std::string &uri : params.uris)
    if (std::optional<std::string> path = protocol::pathOfUri(uri))
      session_.project.changedOnDisk(*path);
  needsReview_ = true;
}

void LanguageServer::didChangeWorkspaceFolders(
    const protocol::DidChangeWorkspaceFoldersParams &params) {
  std::vector<std::string> &folders = session_.workspace.folders;
  for (const std::string &uri : params.removed)
    std::erase(folders, protocol::pathOfUri(uri));
  for (const std::string &uri : params.added)
    if (std::optional<std::string> path = protocol::pathOfUri(uri))
      folders.push_back(std::move(*path));
}

protocol::CheckPipelineResult
LanguageServer::checkPipeline(const protocol::CheckPipelineParams &params) {
  PipelineRequest request{.entryPoint = params.entryPoint};
  for (const auto &[key, value] : params.constants)
    request.constants.push_back({key, value});
  FileRef file = session_.analysedFile(params.uri);
  protocol::CheckPipelineResult result;
  for (const Diagnostic &diagnostic : file->document.checkPipeline(request))
    result.diagnostics.push_back(toProtocol(placeDiagnostic(diagnostic, file), session_.client));
  return result;
}

void LanguageServer::fileChanged(const FileRef &file) {
  session_.project.changed(file);
  diagnostics_.changed(file);
  hasEdits_ = true;
  needsReview_ |= file->document.language() == Language::Settings;
}

void LanguageServer::idle(llvm::function_ref<bool()> interrupted) {
  if (std::exchange(needsReview_, false))
    review();
  if (!diagnostics_.flush(interrupted))
    return;
  symbolSearch_.work(interrupted);
  if (session_.project.isSearching() && session_.project.search(interrupted)) {
    review();
    diagnostics_.flush(interrupted);
  }
}

void LanguageServer::quiet() {
  constexpr unsigned spellsBetweenPolls = 4;
  constexpr unsigned spellsBetweenSearches = 40;
  if (std::exchange(hasEdits_, false)) {
    for (const FileRef &file : session_.workspace.openFiles())
      file->document.refreshAdvice();
    needsReview_ = true;
  }
  if (session_.client.registersFileWatchers)
    return;
  needsReview_ |= ++quietSpells_ % spellsBetweenPolls == 0;
  if (quietSpells_ % spellsBetweenSearches == 0)
    session_.project.searchAgain();
}

void LanguageServer::review() {
  diagnostics_.reviewAll();
  for (const FileRef &file : session_.workspace.openFiles())
    session_.settings.settingsFor(file->path);
  if (std::exchange(reviewedSettings_, session_.settings.revision()) ==
      session_.settings.revision())
    return;
  if (session_.client.refreshesInlayHints)
    session_.dispatcher.ask("workspace/inlayHint/refresh", protocol::NoParams());
  if (session_.client.refreshesCodeLenses)
    session_.dispatcher.ask("workspace/codeLens/refresh", protocol::NoParams());
}

} // namespace wgsld
