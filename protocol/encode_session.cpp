#include "protocol/encode.h"

#include <nlohmann/json.hpp>

namespace wgsld::protocol {
namespace {

/// The capabilities that have no options.
constexpr const char *plainProviders[] = {
    "hoverProvider",          "definitionProvider",         "typeDefinitionProvider",
    "referencesProvider",     "documentHighlightProvider",  "callHierarchyProvider",
    "documentSymbolProvider", "foldingRangeProvider",       "selectionRangeProvider",
    "inlayHintProvider",      "documentFormattingProvider", "documentRangeFormattingProvider"};

void encodeTokenOptions(Json &json, const ServerCapabilities &server) {
  json["legend"]["tokenTypes"] = server.tokenTypes;
  json["legend"]["tokenModifiers"] = server.tokenModifiers;
  json["range"] = true;
  json["full"]["delta"] = true;
}

void encodeRenameFilters(Json &json, const char *files) {
  for (auto [glob, kind] : {std::pair(files, "file"), std::pair("**", "folder")})
    json.push_back({{"scheme", "file"}, {"pattern", {{"glob", glob}, {"matches", kind}}}});
}

void encodeCapabilities(Json &json, const ServerCapabilities &server) {
  constexpr int incrementalSync = 2;
  for (const char *provider : plainProviders)
    json[provider] = true;
  json["positionEncoding"] =
      positionEncodingNames[static_cast<size_t>(server.positionEncoding)].str();
  json["textDocumentSync"] = {{"openClose", true}, {"change", incrementalSync}};
  json["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};
  encodeRenameFilters(json["workspace"]["fileOperations"]["willRename"]["filters"],
                      server.followedFiles.c_str());
  json["completionProvider"]["triggerCharacters"] = server.completionTriggers;
  json["signatureHelpProvider"]["triggerCharacters"] = server.signatureTriggers;
  json["workspaceSymbolProvider"]["workDoneProgress"] = true;
  json["codeLensProvider"]["resolveProvider"] = false;
  encodeTokenOptions(json["semanticTokensProvider"], server);
  if (server.diagnosticProvider)
    json["diagnosticProvider"] = {{"interFileDependencies", true}, {"workspaceDiagnostics", false}};
  if (server.codeActionKindsProvider)
    json["codeActionProvider"]["codeActionKinds"] = server.codeActionKinds;
  else
    json["codeActionProvider"] = true;
  if (server.prepareRenameProvider)
    json["renameProvider"]["prepareProvider"] = true;
  else
    json["renameProvider"] = true;
}

} // namespace

void encode(Json &json, const InitializeResult &result) {
  encodeCapabilities(json["capabilities"], result.capabilities);
  json["serverInfo"] = {{"name", result.serverName}, {"version", result.serverVersion}};
}

void encode(Json &json, const RegistrationParams &params) {
  Json &registration = json["registrations"].emplace_back();
  registration["id"] = params.method;
  registration["method"] = params.method;
  for (const std::string &glob : params.globPatterns)
    registration["registerOptions"]["watchers"].push_back({{"globPattern", glob}});
}

void encode(Json &json, const ConfigurationParams &params) {
  json["items"].push_back({{"section", params.section}});
}

void encode(Json &json, const ShowWarningParams &params) {
  constexpr int warning = 2;
  json["type"] = warning;
  json["message"] = params.message;
}

void encode(Json &json, const ProgressToken &token) { parseJson(token.json, json["token"]); }

void encode(Json &json, const ProgressParams &params) {
  constexpr const char *kindNames[] = {"begin", "report", "end"};
  encode(json, params.token);
  Json &value = json["value"];
  value["kind"] = kindNames[static_cast<size_t>(params.kind)];
  if (!params.title.empty())
    value["title"] = params.title;
  if (!params.message.empty())
    value["message"] = params.message;
  if (params.kind != ProgressParams::Kind::End)
    value["percentage"] = params.percentage;
}

} // namespace wgsld::protocol
