#include "protocol/object_writer.h"

namespace wgsld::protocol {
namespace {

/// The capabilities that have no options.
constexpr llvm::StringLiteral plainProviders[] = {
    "hoverProvider",          "definitionProvider",         "typeDefinitionProvider",
    "referencesProvider",     "documentHighlightProvider",  "callHierarchyProvider",
    "documentSymbolProvider", "foldingRangeProvider",       "selectionRangeProvider",
    "inlayHintProvider",      "documentFormattingProvider", "documentRangeFormattingProvider"};

void writeTokenOptions(JsonWriter &out, const ServerCapabilities &server) {
  ObjectWriter(out)
      .add("legend",
           [&] {
             ObjectWriter(out)
                 .add("tokenTypes", server.tokenTypes)
                 .add("tokenModifiers", server.tokenModifiers);
           })
      .add("range", true)
      .addNested("full", "delta", true);
}

void writeCapabilities(JsonWriter &out, const ServerCapabilities &server) {
  constexpr int incrementalSync = 2;
  ObjectWriter object(out);
  for (llvm::StringRef provider : plainProviders)
    object.add(provider, true);
  object
      .add("positionEncoding",
           positionEncodingNames[static_cast<size_t>(server.positionEncoding)].str())
      .add("textDocumentSync",
           [&] { ObjectWriter(out).add("openClose", true).add("change", incrementalSync); })
      .addNested("workspace", "workspaceFolders",
                 [&] { ObjectWriter(out).add("supported", true).add("changeNotifications", true); })
      .addNested("completionProvider", "triggerCharacters", server.completionTriggers)
      .addNested("signatureHelpProvider", "triggerCharacters", server.signatureTriggers)
      .addNested("workspaceSymbolProvider", "workDoneProgress", true)
      .addNested("codeLensProvider", "resolveProvider", false)
      .add("semanticTokensProvider", [&] { writeTokenOptions(out, server); })
      .addIf(server.diagnosticProvider, "diagnosticProvider", [&] {
        ObjectWriter(out).add("interFileDependencies", true).add("workspaceDiagnostics", false);
      });
  if (server.codeActionKindsProvider)
    object.addNested("codeActionProvider", "codeActionKinds", server.codeActionKinds);
  else
    object.add("codeActionProvider", true);
  if (server.prepareRenameProvider)
    object.addNested("renameProvider", "prepareProvider", true);
  else
    object.add("renameProvider", true);
}

} // namespace

void write(JsonWriter &out, const InitializeResult &result) {
  ObjectWriter(out)
      .add("capabilities", [&] { writeCapabilities(out, result.capabilities); })
      .add("serverInfo", [&] {
        ObjectWriter(out).add("name", result.serverName).add("version", result.serverVersion);
      });
}

void write(JsonWriter &out, const RegistrationParams &params) {
  auto writeWatchers = [&] {
    ObjectWriter(out).addEach(
        "watchers", params.globPatterns,
        [](ObjectWriter &watcher, const std::string &glob) { watcher.add("globPattern", glob); });
  };
  ObjectWriter(out).addEach("registrations", std::array{params.method},
                            [&](ObjectWriter &registration, const std::string &method) {
                              registration.add("id", method)
                                  .add("method", method)
                                  .addIf(!params.globPatterns.empty(), "registerOptions",
                                         writeWatchers);
                            });
}

void write(JsonWriter &out, const ConfigurationParams &params) {
  ObjectWriter(out).addEach(
      "items", std::array{params.section},
      [](ObjectWriter &item, const std::string &section) { item.add("section", section); });
}

void write(JsonWriter &out, const ShowWarningParams &params) {
  constexpr int warning = 2;
  ObjectWriter(out).add("type", warning).add("message", params.message);
}

void write(JsonWriter &out, const ProgressToken &token) {
  ObjectWriter(out).add("token", [&] { out.rawValue(token.json); });
}

void write(JsonWriter &out, const ProgressParams &params) {
  constexpr llvm::StringLiteral kindNames[] = {"begin", "report", "end"};
  ObjectWriter(out).add("token", [&] { out.rawValue(params.token.json); }).add("value", [&] {
    ObjectWriter(out)
        .add("kind", kindNames[static_cast<size_t>(params.kind)].str())
        .addUnlessEmpty("title", params.title)
        .addUnlessEmpty("message", params.message)
        .addIf(params.kind != ProgressParams::Kind::End, "percentage", params.percentage);
  });
}

} // namespace wgsld::protocol
