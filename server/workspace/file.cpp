#include "server/workspace/file.h"

namespace wgsld {

FileDiagnostic placeDiagnostic(const Diagnostic &diagnostic, const FileRef &file) {
  FileDiagnostic placed{.kind = diagnostic.kind,
                        .severity = diagnostic.severity,
                        .place = {file, diagnostic.span},
                        .message = diagnostic.message,
                        .help = diagnostic.help};
  for (const Note &note : diagnostic.notes)
    placed.notes.push_back({{file, note.span}, note.message});
  return placed;
}

std::vector<FileEdit> placeEdits(llvm::ArrayRef<TextEdit> edits, const FileRef &file) {
  std::vector<FileEdit> placed;
  for (const TextEdit &edit : edits)
    placed.push_back({{file, edit.span}, edit.text});
  return placed;
}

} // namespace wgsld
