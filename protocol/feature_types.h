// The structures of LSP 3.17 for language features.

#pragma once

#include "protocol/session_types.h"

#include <array>

namespace wgsld::protocol {

// Edits

struct TextEdit {
  Range range;
  std::string newText;
};

struct DocumentEdit {
  std::string uri;
  /// None for a file that is not open.
  std::optional<int32_t> version;
  std::vector<TextEdit> edits;
};

struct WorkspaceEdit {
  std::vector<DocumentEdit> documents;
  /// Whether to send `documentChanges`, which hold the versions, instead of `changes`.
  bool isVersioned = false;
  /// Whether the documents are first to be made. This needs `documentChanges`.
  bool createsDocuments = false;
};

struct RenameParams {
  DocumentPositionParams at;
  std::string newName;
};

struct CompletionParams {
  DocumentPositionParams at;
  /// Empty unless the typing of a trigger character has the client ask.
  std::string trigger;
};

struct FileRename {
  std::string oldUri;
  std::string newUri;
};

struct RenameFilesParams {
  std::vector<FileRename> files;
};

struct CodeActionParams {
  std::string uri;
  Range range;
  /// Empty if any kind is wanted.
  std::vector<std::string> only;
};

struct CodeAction {
  std::string title;
  std::string kind;
  std::vector<Diagnostic> diagnostics;
  bool isPreferred = false;
  /// If it is not empty, there is no edit.
  std::string disabledReason;
  WorkspaceEdit edit;
};

struct FormattingParams {
  std::string uri;
  std::optional<Range> range;
  uint32_t tabSize = 0;
  bool insertSpaces = true;
};

// Typing

enum class CompletionKind : uint8_t {
  Function = 3,
  Field = 5,
  Variable = 6,
  Class = 7,
  Module = 9,
  Property = 10,
  Value = 12,
  Keyword = 14,
  Snippet = 15,
  EnumMember = 20,
  Constant = 21,
  Struct = 22,
};

struct CompletionItem {
  std::string label;
  CompletionKind kind{};
  std::string detail;
  std::string documentation;
  std::string sortText;
  std::string newText;
  bool isSnippet = false;
  /// Made elsewhere in the document when the item is chosen.
  std::vector<TextEdit> additionalEdits;
};

struct CompletionList {
  bool isIncomplete = false;
  /// What each item replaces.
  Range range;
  std::vector<CompletionItem> items;
};

struct Signature {
  /// A piece of the label, or its start and end.
  using Parameter = std::variant<std::string, std::vector<uint32_t>>;

  std::string label;
  std::string documentation;
  std::vector<Parameter> parameters;
};

struct SignatureHelp {
  std::vector<Signature> signatures;
  uint32_t activeSignature = 0;
  uint32_t activeParameter = 0;
};

// Navigation

struct Hover {
  MarkupKind kind = MarkupKind::PlainText;
  std::string value;
  Range range;
};

struct ReferenceParams {
  DocumentPositionParams at;
  bool includeDeclaration = true;
};

struct DocumentHighlight {
  enum class Kind : uint8_t { Text = 1, Read = 2, Write = 3 };

  Range range;
  Kind kind = Kind::Text;
};

enum class SymbolKind : uint8_t {
  Class = 5,
  Field = 8,
  Function = 12,
  Variable = 13,
  Constant = 14,
  Struct = 23,
  TypeParameter = 26,
};

struct DocumentSymbol {
  std::string name;
  SymbolKind kind{};
  std::string detail;
  Range range;
  Range selectionRange;
  std::vector<DocumentSymbol> children;
};

struct SymbolInformation {
  std::string name;
  SymbolKind kind{};
  Location location;
  std::string containerName;
};

using DocumentSymbols = std::variant<std::vector<DocumentSymbol>, std::vector<SymbolInformation>>;

struct WorkspaceSymbolParams {
  std::string query;
  std::optional<ProgressToken> workDoneToken;
};

struct CallHierarchyItem {
  std::string uri;
  DocumentSymbol symbol;
};

struct CallsParams {
  /// The start of the item's name.
  DocumentPositionParams at;
};

struct Calls {
  /// Whether the item is the caller.
  bool areIncoming = false;
  CallHierarchyItem item;
  std::vector<Range> fromRanges;
};

// Structure and annotations

struct FoldingRange {
  uint32_t startLine = 0;
  uint32_t endLine = 0;
  /// At the start and the end. Without them, whole lines fold.
  std::optional<std::array<uint32_t, 2>> characters;
  bool isComment = false;
};

struct SelectionRangeParams {
  std::string uri;
  std::vector<Position> positions;
};

struct SelectionRange {
  /// Each lies within the next. There is at least one.
  std::vector<Range> ranges;
};

struct SemanticTokensDeltaParams {
  std::string uri;
  std::string previousResultId;
};

struct SemanticTokens {
  /// Empty for the tokens of a range.
  std::string resultId;
  std::vector<uint32_t> data;
};

struct SemanticTokensEdit {
  uint32_t start = 0;
  uint32_t deleteCount = 0;
  std::vector<uint32_t> data;
};

struct SemanticTokensDelta {
  std::string resultId;
  std::vector<SemanticTokensEdit> edits;
};

struct InlayHint {
  enum class Kind : uint8_t { Other, Type = 1, Parameter = 2 };

  Position position;
  std::string label;
  Kind kind{};
  bool paddingLeft = false;
  bool paddingRight = false;
};

/// Only shows its title.
struct CodeLens {
  Range range;
  std::string title;
};

} // namespace wgsld::protocol
