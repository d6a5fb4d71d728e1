// The structures of LSP 3.17 for the life cycle, settings and the editor's window.

#pragma once

#include "protocol/types.h"

#include <variant>

namespace wgsld::protocol {

// Settings and files

/// One leaf of a tree of settings.
struct Setting {
  /// `monostate` is a value of any other type.
  using Value = std::variant<std::monostate, bool, double, std::string, std::vector<std::string>>;

  friend bool operator==(const Setting &, const Setting &) = default;

  /// The names that lead to it, joined by dots.
  std::string key;
  Value value;
};

struct DidChangeConfigurationParams {
  std::vector<Setting> settings;
};

struct ConfigurationParams {
  std::string section;
};

struct ConfigurationResult {
  std::vector<Setting> settings;
};

struct DidChangeWatchedFilesParams {
  std::vector<std::string> uris;
};

struct DidChangeWorkspaceFoldersParams {
  std::vector<std::string> added;
  std::vector<std::string> removed;
};

// Life cycle

/// Where the client offers a list, this holds the first choice that the server knows.
struct ClientCapabilities {
  PositionEncoding positionEncoding = PositionEncoding::Utf16;
  MarkupKind hoverFormat = MarkupKind::PlainText;
  bool pullsDiagnostics = false;
  bool showsRelatedInformation = false;
  bool fadesUnnecessaryCode = false;
  bool expandsSnippets = false;
  /// Otherwise it knows only the kinds of the protocol's first version.
  bool acceptsAnyCompletionKind = false;
  bool acceptsAnyDocumentSymbolKind = false;
  bool acceptsAnyWorkspaceSymbolKind = false;
  bool acceptsParameterOffsets = false;
  bool nestsSymbols = false;
  bool foldsOnlyLines = false;
  std::optional<uint32_t> foldLimit;
  bool preparesRename = false;
  bool acceptsCodeActions = false;
  bool showsDisabledActions = false;
  bool checksEditVersions = false;
  bool createsFiles = false;
  bool showsProgress = false;
  bool answersConfiguration = false;
  bool registersConfigurationChanges = false;
  bool registersFileWatchers = false;
  bool refreshesDiagnostics = false;
  bool refreshesInlayHints = false;
  bool refreshesCodeLenses = false;
  bool refreshesSemanticTokens = false;
};

struct InitializeParams {
  std::optional<int32_t> processId;
  ClientCapabilities capabilities;
  /// URIs.
  std::vector<std::string> workspaceFolders;
  std::vector<Setting> initializationOptions;
};

/// What varies. The methods that every client is offered are listed where this is encoded.
struct ServerCapabilities {
  PositionEncoding positionEncoding = PositionEncoding::Utf16;
  bool diagnosticProvider = false;
  bool codeActionKindsProvider = false;
  bool prepareRenameProvider = false;
  /// A glob for the files of whose moves the server wants to hear, as it does of folders.
  std::string followedFiles;
  std::vector<std::string> completionTriggers;
  std::vector<std::string> signatureTriggers;
  std::vector<std::string> codeActionKinds;
  std::vector<std::string> tokenTypes;
  std::vector<std::string> tokenModifiers;
};

struct InitializeResult {
  ServerCapabilities capabilities;
  std::string serverName;
  std::string serverVersion;
};

/// Asks for one notification of the workspace.
struct RegistrationParams {
  std::string method;
  /// For `workspace/didChangeWatchedFiles`.
  std::vector<std::string> globPatterns;
};

// Window

struct ShowWarningParams {
  std::string message;
};

/// A number or a string, as JSON text.
struct ProgressToken {
  std::string json;
};

struct ProgressParams {
  enum class Kind : uint8_t { Begin, Report, End };

  ProgressToken token;
  Kind kind{};
  std::string title;
  std::string message;
  uint32_t percentage = 0;
};

} // namespace wgsld::protocol
