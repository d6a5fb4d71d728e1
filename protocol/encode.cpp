// Members are assigned one by one, because the library's braced lists build and discard an array
// for each member, and diagnostics and completions are sent on every keystroke.

#include "protocol/encode.h"

#include <nlohmann/json.hpp>

namespace wgsld::protocol {
namespace {

template <typename Sequence>
void addUnlessEmpty(Json &object, const char *name, const Sequence &value) {
  if (!value.empty())
    encode(object[name], value);
}

void addIfTrue(Json &object, const char *name, bool flag) {
  if (flag)
    object[name] = true;
}

} // namespace

void encode(Json &json, uint32_t number) { json = number; }

void encode(Json &json, const std::string &text) { json = text; }

void encodeArray(Json &json, size_t size,
                 llvm::function_ref<void(Json &element, size_t index)> encodeElement) {
  json = Json::array_t(size);
  for (size_t index = 0; index < size; ++index)
    encodeElement(json[index], index);
}

// Places

void encode(Json &json, Position position) {
  json["line"] = position.line;
  json["character"] = position.character;
}

void encode(Json &json, Range range) {
  encode(json["start"], range.start);
  encode(json["end"], range.end);
}

void encode(Json &json, const Location &location) {
  json["uri"] = location.uri;
  encode(json["range"], location.range);
}

// Diagnostics

void encode(Json &json, const RelatedInformation &related) {
  encode(json["location"], related.location);
  json["message"] = related.message;
}

void encode(Json &json, const Diagnostic &diagnostic) {
  constexpr int unnecessaryTag = 1;
  encode(json["range"], diagnostic.range);
  json["severity"] = diagnostic.severity;
  json["code"] = diagnostic.code;
  json["source"] = diagnostic.source;
  json["message"] = diagnostic.message;
  if (diagnostic.isUnnecessary)
    json["tags"].push_back(unnecessaryTag);
  addUnlessEmpty(json, "relatedInformation", diagnostic.relatedInformation);
}

void encode(Json &json, const FullDiagnosticReport &report) {
  json["kind"] = "full";
  encode(json["items"], report.items);
}

void encode(Json &json, const PublishDiagnosticsParams &params) {
  json["uri"] = params.uri;
  if (params.version)
    json["version"] = *params.version;
  encode(json["diagnostics"], params.diagnostics);
}

void encode(Json &json, const CheckPipelineResult &result) {
  encode(json["diagnostics"], result.diagnostics);
}

// Edits

void encode(Json &json, const TextEdit &edit) {
  encode(json["range"], edit.range);
  json["newText"] = edit.newText;
}

void encode(Json &json, const DocumentEdit &document) {
  json["textDocument"]["uri"] = document.uri;
  json["textDocument"]["version"] = document.version ? Json(*document.version) : Json();
  encode(json["edits"], document.edits);
}

void encode(Json &json, const WorkspaceEdit &edit) {
  if (!edit.isVersioned) {
    Json &editsByUri = json["changes"] = Json::object();
    for (const DocumentEdit &document : edit.documents)
      encode(editsByUri[document.uri], document.edits);
    return;
  }
  Json &changes = json["documentChanges"] = Json::array();
  for (const DocumentEdit &document : edit.documents) {
    if (edit.createsDocuments)
      changes.push_back({{"kind", "create"}, {"uri", document.uri}});
    encode(changes.emplace_back(), document);
  }
}

void encode(Json &json, const CodeAction &action) {
  json["title"] = action.title;
  json["kind"] = action.kind;
  addUnlessEmpty(json, "diagnostics", action.diagnostics);
  addIfTrue(json, "isPreferred", action.isPreferred);
  if (action.disabledReason.empty())
    encode(json["edit"], action.edit);
  else
    json["disabled"]["reason"] = action.disabledReason;
}

// Typing

void encode(Json &json, const CompletionList &list) {
  constexpr int snippetFormat = 2;
  json["isIncomplete"] = list.isIncomplete;
  Json &items = json["items"] = Json::array();
  for (const CompletionItem &item : list.items) {
    Json &object = items.emplace_back();
    object["label"] = item.label;
    object["kind"] = item.kind;
    addUnlessEmpty(object, "detail", item.detail);
    addUnlessEmpty(object, "documentation", item.documentation);
    object["sortText"] = item.sortText;
    if (item.isSnippet)
      object["insertTextFormat"] = snippetFormat;
    encode(object["textEdit"], TextEdit{list.range, item.newText});
    if (!item.additionalEdits.empty())
      encode(object["additionalTextEdits"], item.additionalEdits);
  }
}

void encode(Json &json, const Signature &signature) {
  json["label"] = signature.label;
  addUnlessEmpty(json, "documentation", signature.documentation);
  Json &parameters = json["parameters"] = Json::array();
  for (const Signature::Parameter &label : signature.parameters)
    encode(parameters.emplace_back()["label"], label);
}

void encode(Json &json, const SignatureHelp &help) {
  encode(json["signatures"], help.signatures);
  json["activeSignature"] = help.activeSignature;
  json["activeParameter"] = help.activeParameter;
}

// Navigation

void encode(Json &json, const Hover &hover) {
  encode(json["range"], hover.range);
  json["contents"]["kind"] = markupKindNames[static_cast<size_t>(hover.kind)].str();
  json["contents"]["value"] = hover.value;
}

void encode(Json &json, const DocumentHighlight &highlight) {
  encode(json["range"], highlight.range);
  json["kind"] = highlight.kind;
}

void encode(Json &json, const DocumentSymbol &symbol) {
  json["name"] = symbol.name;
  json["kind"] = symbol.kind;
  addUnlessEmpty(json, "detail", symbol.detail);
  encode(json["range"], symbol.range);
  encode(json["selectionRange"], symbol.selectionRange);
  addUnlessEmpty(json, "children", symbol.children);
}

void encode(Json &json, const SymbolInformation &symbol) {
  json["name"] = symbol.name;
  json["kind"] = symbol.kind;
  encode(json["location"], symbol.location);
  addUnlessEmpty(json, "containerName", symbol.containerName);
}

void encode(Json &json, const CallHierarchyItem &item) {
  encode(json, item.symbol);
  json.erase("children");
  json["uri"] = item.uri;
}

void encode(Json &json, const Calls &calls) {
  encode(json[calls.areIncoming ? "from" : "to"], calls.item);
  encode(json["fromRanges"], calls.fromRanges);
}

// Structure and annotations

void encode(Json &json, const FoldingRange &fold) {
  json["startLine"] = fold.startLine;
  json["endLine"] = fold.endLine;
  if (fold.isComment)
    json["kind"] = "comment";
  if (fold.characters) {
    json["startCharacter"] = fold.characters->front();
    json["endCharacter"] = fold.characters->back();
  }
}

void encode(Json &json, const SelectionRange &selection) {
  Json *outermost = nullptr;
  for (Range range : selection.ranges) {
    outermost = outermost ? &(*outermost)["parent"] : &json;
    encode((*outermost)["range"], range);
  }
}

void encode(Json &json, const SemanticTokens &tokens) {
  addUnlessEmpty(json, "resultId", tokens.resultId);
  json["data"] = tokens.data;
}

void encode(Json &json, const SemanticTokensEdit &edit) {
  json["start"] = edit.start;
  json["deleteCount"] = edit.deleteCount;
  json["data"] = edit.data;
}

void encode(Json &json, const SemanticTokensDelta &delta) {
  json["resultId"] = delta.resultId;
  encode(json["edits"], delta.edits);
}

void encode(Json &json, const InlayHint &hint) {
  encode(json["position"], hint.position);
  json["label"] = hint.label;
  if (hint.kind != InlayHint::Kind::Other)
    json["kind"] = hint.kind;
  addIfTrue(json, "paddingLeft", hint.paddingLeft);
  addIfTrue(json, "paddingRight", hint.paddingRight);
}

void encode(Json &json, const CodeLens &lens) {
  encode(json["range"], lens.range);
  json["command"]["title"] = lens.title;
  json["command"]["command"] = "";
}

} // namespace wgsld::protocol
