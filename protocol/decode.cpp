#include "protocol/decode.h"

#include "protocol/field.h"

namespace wgsld::protocol {

void decode(Json &json, DocumentParams &params) { params.uri = Field(json).takeDocumentUri(); }

void decode(Json &json, DocumentPositionParams &params) {
  Field root(json);
  params.uri = root.takeDocumentUri();
  params.position = root["position"].position();
}

void decode(Json &json, DidOpenParams &params) {
  Field root(json);
  params.uri = root.takeDocumentUri();
  params.version = root["textDocument"]["version"].optionalInteger();
  if (Field languageId = root["textDocument"]["languageId"]; languageId.isPresent())
    params.languageId = languageId.takeString();
  params.text = root["textDocument"]["text"].takeString();
}

void decode(Json &json, DidChangeParams &params) {
  Field root(json);
  params.uri = root.takeDocumentUri();
  params.version = root["textDocument"]["version"].optionalInteger();
  root["contentChanges"].forEachElement([&](const Field &element) {
    ContentChange &change = params.contentChanges.emplace_back();
    if (Field range = element["range"]; range.isPresent())
      change.range = range.range();
    change.text = element["text"].takeString();
  });
}

void decode(Json &json, CheckPipelineParams &params) {
  Field root(json);
  params.uri = root.takeDocumentUri();
  if (Field entryPoint = root["entryPoint"]; entryPoint.isPresent())
    params.entryPoint = entryPoint.takeString();
  if (Field constants = root["constants"]; constants.isPresent())
    constants.forEachMember([&](const std::string &key, const Field &value) {
      params.constants.emplace_back(key, value.numberOrBoolean());
    });
}

void decode(Json &json, DocumentRangeParams &params) {
  Field root(json);
  params.uri = root.takeDocumentUri();
  params.range = root["range"].range();
}

void decode(Json &json, ReferenceParams &params) {
  decode(json, params.at);
  params.includeDeclaration = lookUp(json, {"context", "includeDeclaration"}) != false;
}

void decode(Json &json, RenameParams &params) {
  decode(json, params.at);
  params.newName = Field(json)["newName"].takeString();
}

void decode(Json &json, CompletionParams &params) {
  decode(json, params.at);
  if (const Json &trigger = lookUp(json, {"context", "triggerCharacter"}); trigger.is_string())
    params.trigger = trigger;
}

void decode(Json &json, RenameFilesParams &params) {
  Field root(json);
  root["files"].forEachElement([&](const Field &file) {
    params.files.push_back({file["oldUri"].takeString(), file["newUri"].takeString()});
  });
}

void decode(Json &json, CallsParams &params) {
  Field root(json);
  params.at = {root["item"]["uri"].takeString(), root["item"]["selectionRange"].range().start};
}

void decode(Json &json, SelectionRangeParams &params) {
  Field root(json);
  params.uri = root.takeDocumentUri();
  root["positions"].forEachElement(
      [&](const Field &element) { params.positions.push_back(element.position()); });
}

void decode(Json &json, SemanticTokensDeltaParams &params) {
  Field root(json);
  params.uri = root.takeDocumentUri();
  params.previousResultId = root["previousResultId"].takeString();
}

void decode(Json &json, CodeActionParams &params) {
  Field root(json);
  params.uri = root.takeDocumentUri();
  params.range = root["range"].range();
  if (!lookUp(json, {"context", "only"}).is_null())
    root["context"]["only"].forEachElement(
        [&](const Field &kind) { params.only.push_back(kind.takeString()); });
}

void decode(Json &json, FormattingParams &params) {
  Field root(json);
  params.uri = root.takeDocumentUri();
  if (Field range = root["range"]; range.isPresent())
    params.range = range.range();
  params.tabSize = root["options"]["tabSize"].integer<uint32_t>();
  params.insertSpaces = root["options"]["insertSpaces"].boolean();
}

void decode(Json &json, WorkspaceSymbolParams &params) {
  params.query = Field(json)["query"].takeString();
  if (const Json &token = lookUp(json, {"workDoneToken"}); token.is_string() || token.is_number())
    params.workDoneToken = {printJson(token)};
}

} // namespace wgsld::protocol
