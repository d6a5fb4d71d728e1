#include "server/lsp/diagnostics.h"

#include "analysis/base/wording.h"
#include "server/version.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Path.h"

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

protocol::Diagnostic toProtocol(const FileDiagnostic &diagnostic,
                                const protocol::ClientCapabilities &client) {
  protocol::Diagnostic result{.range = diagnostic.place.range(),
                              .severity = toProtocol(diagnostic.severity),
                              .code = describe(diagnostic.kind).code.str(),
                              .source = programName,
                              .message = diagnostic.message,
                              .isUnnecessary = client.fadesUnnecessaryCode &&
                                               (diagnostic.kind == DiagnosticKind::Unused ||
                                                diagnostic.kind == DiagnosticKind::InactiveCode ||
                                                diagnostic.kind == DiagnosticKind::UnusedOverride)};
  for (const auto &[place, message] : diagnostic.notes) {
    if (client.showsRelatedInformation) {
      result.relatedInformation.push_back({place.location(), message});
      continue;
    }
    std::string otherFile = place.file == diagnostic.place.file
                                ? ""
                                : format("{0}, ", llvm::sys::path::filename(place.file->path));
    result.message +=
        format("\nnote ({0}line {1}): {2}", otherFile, place.range().start.line + 1, message);
  }
  if (!diagnostic.help.empty())
    result.message += "\nhelp: " + diagnostic.help;
  return result;
}

} // namespace wgsld
