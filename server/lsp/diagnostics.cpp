#include "server/lsp/diagnostics.h"

#include "server/version.h"

#include "llvm/Support/ErrorHandling.h"

namespace wgsld {
namespace {

protocol::DiagnosticSeverity toProtocol(Severity severity) {
  switch (severity) {
  case Severity::Error:
    return protocol::DiagnosticSeverity::Error;
  case Severity::Warning:
    return protocol::DiagnosticSeverity::Warning;
  case Severity::Info:
    return protocol::DiagnosticSeverity::Information;
  case Severity::Hint:
    return protocol::DiagnosticSeverity::Hint;
  }
  llvm_unreachable("unknown severity");
}

} // namespace

std::vector<protocol::Diagnostic> toProtocol(llvm::ArrayRef<Diagnostic> diagnostics,
                                             const Document &document, const std::string &uri,
                                             const protocol::ClientCapabilities &client) {
  std::vector<protocol::Diagnostic> converted;
  converted.reserve(diagnostics.size());
  for (const Diagnostic &diagnostic : diagnostics) {
    protocol::Diagnostic result{.range = document.rangeOf(diagnostic.span),
                                .severity = toProtocol(diagnostic.severity),
                                .code = describe(diagnostic.kind).code.str(),
                                .source = programName,
                                .message = diagnostic.message};
    for (const Note &note : diagnostic.notes) {
      protocol::Range range = document.rangeOf(note.span);
      if (client.showsRelatedInformation)
        result.relatedInformation.push_back({{uri, range}, note.message});
      else
        result.message +=
            "\nnote (line " + std::to_string(range.start.line + 1) + "): " + note.message;
    }
    if (!diagnostic.help.empty())
      result.message += "\nhelp: " + diagnostic.help;
    converted.push_back(std::move(result));
  }
  return converted;
}

} // namespace wgsld
