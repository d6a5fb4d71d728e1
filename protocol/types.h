// The structures of LSP 3.17, cut down to the members that the server reads or writes.

#pragma once

#include "protocol/position.h"

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace wgsld::protocol {

struct Location {
  std::string uri;
  Range range;
};

enum class MarkupKind : uint8_t { PlainText, Markdown };

/// Spellings in messages, in the order of the enumerators.
constexpr llvm::StringLiteral markupKindNames[] = {"plaintext", "markdown"};
constexpr llvm::StringLiteral positionEncodingNames[] = {"utf-8", "utf-16", "utf-32"};

// Life cycle

struct NoParams {};

/// Where the client offers a list, this holds the first choice that the server knows.
struct ClientCapabilities {
  PositionEncoding positionEncoding = PositionEncoding::Utf16;
  MarkupKind hoverFormat = MarkupKind::PlainText;
  bool pullsDiagnostics = false;
  bool showsRelatedInformation = false;
};

struct InitializeParams {
  std::optional<int32_t> processId;
  ClientCapabilities capabilities;
};

struct ServerCapabilities {
  PositionEncoding positionEncoding = PositionEncoding::Utf16;
  bool hoverProvider = false;
  bool definitionProvider = false;
  bool diagnosticProvider = false;
};

struct InitializeResult {
  ServerCapabilities capabilities;
  std::string serverName;
  std::string serverVersion;
};

// Documents

/// The parameters of every method that only names a document.
struct DocumentParams {
  std::string uri;
};

struct DocumentPositionParams {
  std::string uri;
  Position position;
};

struct DidOpenParams {
  std::string uri;
  std::optional<int32_t> version;
  std::string text;
};

struct ContentChange {
  /// Absent where the whole text is replaced.
  std::optional<Range> range;
  std::string text;
};

struct DidChangeParams {
  std::string uri;
  std::optional<int32_t> version;
  std::vector<ContentChange> contentChanges;
};

// Diagnostics

enum class DiagnosticSeverity : uint8_t { Error = 1, Warning = 2, Information = 3, Hint = 4 };

struct RelatedInformation {
  Location location;
  std::string message;
};

struct Diagnostic {
  Range range;
  DiagnosticSeverity severity = DiagnosticSeverity::Error;
  std::string code;
  std::string source;
  std::string message;
  std::vector<RelatedInformation> relatedInformation;
};

struct FullDiagnosticReport {
  std::vector<Diagnostic> items;
};

struct PublishDiagnosticsParams {
  std::string uri;
  std::optional<int32_t> version;
  std::vector<Diagnostic> diagnostics;
};

// Language features

struct Hover {
  MarkupKind kind = MarkupKind::PlainText;
  std::string value;
  Range range;
};

// Extensions

struct CheckPipelineParams {
  std::string uri;
  std::optional<std::string> entryPoint;
  std::vector<std::pair<std::string, double>> constants;
};

struct CheckPipelineResult {
  std::vector<Diagnostic> diagnostics;
};

} // namespace wgsld::protocol
