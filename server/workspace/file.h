#pragma once

#include "protocol/types.h"
#include "server/workspace/document.h"

namespace wgsld {

struct File {
  /// What its user calls it: a URI in an editor, and a path on the command line.
  std::string name;
  /// Absolute, and without `.` or `..`. Empty for what is no file on disk.
  std::string path;
  Document document;
  bool isOpen = false;
  std::optional<int32_t> version;
};

using FileRef = std::shared_ptr<File>;

struct FileSpan {
  protocol::Range range() const { return file->document.rangeOf(span); }
  protocol::Location location() const { return {file->name, range()}; }

  FileRef file;
  Span span;
};

struct FileEdit {
  FileSpan place;
  std::string text;
};

struct FileNote {
  FileSpan place;
  std::string message;
};

/// A diagnostic as the user sees it, in the files where its text is written.
struct FileDiagnostic {
  DiagnosticKind kind{};
  Severity severity = Severity::Error;
  FileSpan place;
  std::string message;
  std::vector<FileNote> notes;
  std::string help;
};

inline bool isError(const FileDiagnostic &diagnostic) {
  return diagnostic.severity == Severity::Error;
}

struct FileAction {
  std::string title;
  /// Those of one file stand together.
  std::vector<FileEdit> edits;
  /// What a quick fix removes. A refactoring has none.
  std::optional<FileDiagnostic> fixes;
  /// Not empty for a refactoring that cannot be made.
  std::string obstacle;
  /// The one file that it edits does not exist yet.
  bool createsFile = false;
};

FileDiagnostic placeDiagnostic(const Diagnostic &diagnostic, const FileRef &file);
std::vector<FileEdit> placeEdits(llvm::ArrayRef<TextEdit> edits, const FileRef &file);

} // namespace wgsld
