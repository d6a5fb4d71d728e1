#include "server/lsp/language_server.h"

#include "protocol/uri.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/features.h"
#include "server/version.h"

namespace wgsld {

LanguageServer::LanguageServer(protocol::Dispatcher &dispatcher, FileSystem &disk, UserFolders user)
    : session_(dispatcher, disk, std::move(user)) {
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
  bind("workspace/willRenameFiles", lsp::willRenameFiles);
  bind("textDocument/codeAction", lsp::codeActions);
  bind("textDocument/formatting", lsp::formatting);
  bind("textDocument/rangeFormatting", lsp::formatting);
  bind("textDocument/documentSymbol", lsp::documentSymbols);
  bind("textDocument/prepareCallHierarchy", lsp::prepareCallHierarchy);
  bind("callHierarchy/incomingCalls", lsp::incomingCalls);
  bind("callHierarchy/outgoingCalls", lsp::outgoingCalls);
  bind("textDocument/foldingRange", lsp::foldingRanges);
  bind("textDocument/selectionRange", lsp::selectionRanges);

  using protocol::DocumentParams, protocol::DocumentRangeParams,
      protocol::SemanticTokensDeltaParams;
  auto bindOwn = [this](llvm::StringRef method, auto handler) {
    session_.dispatcher.bind(method, this, handler);
  };
  bindOwn("textDocument/inlayHint",
          &LanguageServer::annotate<lsp::inlayHints, DocumentRangeParams>);
  bindOwn("textDocument/codeLens", &LanguageServer::annotate<lsp::codeLenses, DocumentParams>);
  bindOwn("textDocument/semanticTokens/full",
          &LanguageServer::annotate<lsp::allTokens, DocumentParams>);
  bindOwn("textDocument/semanticTokens/full/delta",
          &LanguageServer::annotate<lsp::changedTokens, SemanticTokensDeltaParams>);
  bindOwn("textDocument/semanticTokens/range",
          &LanguageServer::annotate<lsp::tokensInRange, DocumentRangeParams>);
}

protocol::InitializeResult LanguageServer::initialize(protocol::InitializeParams params) {
  const protocol::ClientCapabilities &client = session_.client = params.capabilities;
  session_.dispatcher.setClientProcess(params.processId);
  session_.workspace.positions.setEncoding(client.positionEncoding);
  didChangeWorkspaceFolders({.added = std::move(params.workspaceFolders)});
  editorSettings_.initialize(std::move(params.initializationOptions));

  protocol::ServerCapabilities capabilities{
      .positionEncoding = client.positionEncoding,
      .diagnosticProvider = client.pullsDiagnostics,
      .codeActionKindsProvider = client.acceptsCodeActions,
      .prepareRenameProvider = client.preparesRename,
      .followedFiles = "**/*.{wgsl,wesl}",
      .completionTriggers = {".", "@", ":", "'", "\"", "/"},
      .signatureTriggers = {"(", ","},
      .codeActionKinds = {lsp::quickFixKind, lsp::refactoringKind, lsp::formattingKind}};
  lsp::addTokenLegend(capabilities);
  return {std::move(capabilities), programName, programVersion};
}

void LanguageServer::initialized(protocol::NoParams /*params*/) {
  editorSettings_.initialized();
  if (session_.client.registersFileWatchers)
    session_.dispatcher.ask(
        "client/registerCapability",
        protocol::RegistrationParams{
            "workspace/didChangeWatchedFiles",
            {"**/{wgsld.toml,wesl.toml,Cargo.toml,Cargo.lock,.gitignore}",
             "**/{package.json,tsconfig.json,jsconfig.json,pyproject.toml}",
             "**/*.{wgsl,wesl,rs,js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}"}});
}

std::nullptr_t LanguageServer::shutdown(protocol::NoParams /*params*/) {
  // A script that pipes in a whole conversation leaves no pause before this.
  auto never = [] { return false; };
  diagnostics_.flush(never);
  symbolSearch_.work(never);
  return nullptr;
}

void LanguageServer::didOpen(protocol::DidOpenParams params) {
  if (Documents::Ref replaced = session_.documents.find(params.uri))
    close(replaced);
  Documents::Ref document =
      session_.documents.open(params.uri, params.languageId, std::move(params.text));
  document->version = params.version;
  diagnostics_.changed(document);
}

void LanguageServer::didChange(const protocol::DidChangeParams &params) {
  Documents::Ref document = session_.openDocument(params.uri);
  Workspace &workspace = session_.workspace;
  FileId file = document->file;
  for (const auto &[range, text] : params.contentChanges) {
    Span replaced =
        range ? workspace.positions.spanOf(file, *range).span : workspace.files.read(file)->whole();
    workspace.files.edit(file, replaced, text);
  }
  document->version = params.version;
  diagnostics_.changed(document);
  session_.isTyping = true;
  session_.needsReview |= document->language == Language::Settings;
}

void LanguageServer::didClose(const protocol::DocumentParams &params) {
  close(session_.openDocument(params.uri));
}

void LanguageServer::close(const Documents::Ref &document) {
  session_.documents.close(*document);
  session_.sentTokens.erase(document->file);
  diagnostics_.changed(document);
  session_.project.forget(document->file);
  session_.needsReview |= document->language == Language::Settings;
}

void LanguageServer::didChangeWatchedFiles(const protocol::DidChangeWatchedFilesParams &params) {
  for (const std::string &uri : params.uris)
    if (std::optional<std::string> path = protocol::pathOfUri(uri))
      session_.workspace.files.recheck(normalPath(*path));
  diagnostics_.recheckInputs();
  session_.needsReview = true;
}

void LanguageServer::didChangeWorkspaceFolders(
    const protocol::DidChangeWorkspaceFoldersParams &params) {
  std::vector<std::string> folders = session_.workspace.places.shownFolders();
  for (const std::string &uri : params.removed)
    if (std::optional<std::string> path = protocol::pathOfUri(uri))
      std::erase(folders, normalPath(*path));
  for (const std::string &uri : params.added)
    if (std::optional<std::string> path = protocol::pathOfUri(uri))
      folders.push_back(normalPath(*path));
  session_.workspace.places.setShownFolders(std::move(folders));
  session_.needsReview = true;
}

protocol::CheckPipelineResult
LanguageServer::checkPipeline(const protocol::CheckPipelineParams &params) {
  PipelineRequest request{.entryPoint = params.entryPoint};
  for (const auto &[key, value] : params.constants)
    request.constants.push_back({key, value});

  protocol::CheckPipelineResult result;
  for (const SourceDiagnostic &diagnostic :
       wgsld::checkPipeline(session_.project, session_.analysedFile(params.uri), request))
    result.diagnostics.push_back(toProtocol(diagnostic, session_));
  return result;
}

void LanguageServer::idle(llvm::function_ref<bool()> interrupted) {
  session_.documents.endVisit();
  do {
    if (std::exchange(session_.needsReview, false))
      diagnostics_.review();
    if (!diagnostics_.flush(interrupted))
      return;
    symbolSearch_.work(interrupted);
    UserIndex &users = session_.workspace.users;
    session_.needsReview |= users.isSearching() && users.search(interrupted);
  } while (session_.needsReview);
}

void LanguageServer::quiet() {
  constexpr unsigned spellsBetweenPolls = 4;
  // Even a client that watches files misses some: those of dependencies, and of a moved folder.
  session_.workspace.files.recheckSome();
  if (++quietSpells_ % spellsBetweenPolls == 0) {
    diagnostics_.recheckInputs();
    session_.workspace.trim();
  }
  session_.isTyping = false;
  diagnostics_.settleAdvice();
  session_.needsReview = true;
}

} // namespace wgsld
