// The structures of LSP 3.17 for documents and their diagnostics. Like those in session_types.h and
// feature_types.h, they are cut down to the members that the server reads or writes.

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

  friend bool operator==(const Location &, const Location &) = default;
};

enum class MarkupKind : uint8_t { PlainText, Markdown };

/// Spellings in messages, in the order of the enumerators.
constexpr llvm::StringLiteral markupKindNames[] = {"plaintext", "markdown"};
constexpr llvm::StringLiteral positionEncodingNames[] = {"utf-8", "utf-16", "utf-32"};

struct NoParams {};

// Documents

/// The parameters of every method that only names a document.
struct DocumentParams {
  std::string uri;
};

struct DocumentPositionParams {
  std::string uri;
  Position position;
};

struct DocumentRangeParams {
  std::string uri;
  Range range;
};

struct DidOpenParams {
  std::string uri;
  std::optional<int32_t> version;
  std::string languageId;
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

  friend bool operator==(const RelatedInformation &, const RelatedInformation &) = default;
};

struct Diagnostic {
  Range range;
  DiagnosticSeverity severity = DiagnosticSeverity::Error;
  std::string code;
  std::string source;
  std::string message;
  std::vector<RelatedInformation> relatedInformation;
  /// Editors fade such code.
  bool isUnnecessary = false;

  friend bool operator==(const Diagnostic &, const Diagnostic &) = default;
};

struct FullDiagnosticReport {
  std::vector<Diagnostic> items;
};

struct PublishDiagnosticsParams {
  std::string uri;
  std::optional<int32_t> version;
  std::vector<Diagnostic> diagnostics;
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
