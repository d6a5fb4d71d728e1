// Capabilities and settings are read leniently: one of the wrong shape is one that is not there.

#include "protocol/decode.h"
#include "protocol/field.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

namespace wgsld::protocol {
namespace {

using Path = std::initializer_list<std::string_view>;

template <typename Enum>
Enum firstKnown(const Json &offers, llvm::ArrayRef<llvm::StringLiteral> names, Enum fallback) {
  for (const Json &offer : offers) {
    if (!offer.is_string())
      continue;
    if (const auto *name = llvm::find(names, offer.get<std::string>()); name != names.end())
      return static_cast<Enum>(name - names.begin());
  }
  return fallback;
}

bool isTrue(const Json &root, Path path) { return lookUp(root, path) == true; }
bool isGiven(const Json &root, Path path) { return lookUp(root, path).is_structured(); }

ClientCapabilities capabilitiesIn(const Json &all) {
  const Json &document = lookUp(all, {"textDocument"});
  const Json &workspace = lookUp(all, {"workspace"});
  const Json &foldLimit = lookUp(document, {"foldingRange", "rangeLimit"});
  return {
      .positionEncoding = firstKnown(lookUp(all, {"general", "positionEncodings"}),
                                     positionEncodingNames, PositionEncoding::Utf16),
      .hoverFormat = firstKnown(lookUp(document, {"hover", "contentFormat"}), markupKindNames,
                                MarkupKind::PlainText),
      .pullsDiagnostics = isGiven(document, {"diagnostic"}),
      .showsRelatedInformation = isTrue(document, {"publishDiagnostics", "relatedInformation"}) ||
                                 isTrue(document, {"diagnostic", "relatedInformation"}),
      .fadesUnnecessaryCode = isGiven(document, {"publishDiagnostics", "tagSupport"}) ||
                              isGiven(document, {"diagnostic", "tagSupport"}),
      .expandsSnippets = isTrue(document, {"completion", "completionItem", "snippetSupport"}),
      .acceptsAnyCompletionKind =
          isGiven(document, {"completion", "completionItemKind", "valueSet"}),
      .acceptsAnyDocumentSymbolKind =
          isGiven(document, {"documentSymbol", "symbolKind", "valueSet"}),
      .acceptsAnyWorkspaceSymbolKind = isGiven(workspace, {"symbol", "symbolKind", "valueSet"}),
      .acceptsParameterOffsets = isTrue(document, {"signatureHelp", "signatureInformation",
                                                   "parameterInformation", "labelOffsetSupport"}),
      .nestsSymbols = isTrue(document, {"documentSymbol", "hierarchicalDocumentSymbolSupport"}),
      .foldsOnlyLines = isTrue(document, {"foldingRange", "lineFoldingOnly"}),
      .foldLimit = foldLimit.is_number_unsigned() && foldLimit <= UINT32_MAX
                       ? std::optional(foldLimit.get<uint32_t>())
                       : std::nullopt,
      .preparesRename = isTrue(document, {"rename", "prepareSupport"}),
      .acceptsCodeActions = isGiven(document, {"codeAction", "codeActionLiteralSupport"}),
      .showsDisabledActions = isTrue(document, {"codeAction", "disabledSupport"}),
      .checksEditVersions = isTrue(workspace, {"workspaceEdit", "documentChanges"}),
      .createsFiles =
          llvm::count(lookUp(workspace, {"workspaceEdit", "resourceOperations"}), "create") > 0,
      .showsProgress = isTrue(all, {"window", "workDoneProgress"}),
      .answersConfiguration = isTrue(workspace, {"configuration"}),
      .registersConfigurationChanges =
          isTrue(workspace, {"didChangeConfiguration", "dynamicRegistration"}),
      .registersFileWatchers = isTrue(workspace, {"didChangeWatchedFiles", "dynamicRegistration"}),
      .refreshesDiagnostics = isTrue(workspace, {"diagnostics", "refreshSupport"}),
      .refreshesInlayHints = isTrue(workspace, {"inlayHint", "refreshSupport"}),
      .refreshesCodeLenses = isTrue(workspace, {"codeLens", "refreshSupport"}),
      .refreshesSemanticTokens = isTrue(workspace, {"semanticTokens", "refreshSupport"}),
  };
}

Setting::Value settingValueOf(const Json &value) {
  if (value.is_boolean())
    return value.get<bool>();
  if (value.is_number())
    return value.get<double>();
  if (value.is_string())
    return value.get<std::string>();
  if (value.is_array() && llvm::all_of(value, std::mem_fn(&Json::is_string)))
    return value.get<std::vector<std::string>>();
  return {};
}

void addSettings(const Json &tree, const std::string &prefix, std::vector<Setting> &settings) {
  if (!tree.is_object())
    return;
  for (const auto &member : tree.items()) {
    const Json &value = member.value();
    if (value.is_object())
      addSettings(value, prefix + member.key() + ".", settings);
    else if (!value.empty()) // Null, and Lua's empty table, leave a setting as it is.
      settings.push_back({prefix + member.key(), settingValueOf(value)});
  }
}

std::vector<std::string> urisIn(const Json &objects) {
  std::vector<std::string> uris;
  for (const Json &object : objects)
    if (const Json &uri = lookUp(object, {"uri"}); uri.is_string())
      uris.push_back(uri);
  return uris;
}

} // namespace

void decode(Json &json, InitializeParams &params) {
  params.processId = Field(json)["processId"].optionalInteger();
  params.capabilities = capabilitiesIn(lookUp(json, {"capabilities"}));
  params.workspaceFolders = urisIn(lookUp(json, {"workspaceFolders"}));
  if (const Json &root = lookUp(json, {"rootUri"});
      root.is_string() && params.workspaceFolders.empty())
    params.workspaceFolders.push_back(root);
  addSettings(lookUp(json, {"initializationOptions"}), "", params.initializationOptions);
}

void decode(Json &json, DidChangeConfigurationParams &params) {
  addSettings(lookUp(json, {"settings"}), "", params.settings);
}

void decode(Json &json, ConfigurationResult &result) {
  for (const Json &section : json)
    addSettings(section, "", result.settings);
}

void decode(Json &json, DidChangeWatchedFilesParams &params) {
  params.uris = urisIn(lookUp(json, {"changes"}));
}

void decode(Json &json, DidChangeWorkspaceFoldersParams &params) {
  params.added = urisIn(lookUp(json, {"event", "added"}));
  params.removed = urisIn(lookUp(json, {"event", "removed"}));
}

} // namespace wgsld::protocol
