#include "protocol/object_writer.h"

#include <span>

namespace wgsld::protocol {
namespace {

ObjectWriter &addSymbol(ObjectWriter &object, const DocumentSymbol &symbol) {
  return object.add("name", symbol.name)
      .add("kind", symbol.kind)
      .addUnlessEmpty("detail", symbol.detail)
      .add("range", symbol.range)
      .add("selectionRange", symbol.selectionRange);
}

void writeSelection(JsonWriter &out, std::span<const Range> ranges) {
  ObjectWriter(out).add("range", ranges.front()).addIf(ranges.size() > 1, "parent", [&] {
    writeSelection(out, ranges.subspan(1));
  });
}

void writeVersionedDocument(JsonWriter &out, const DocumentEdit &document) {
  ObjectWriter object(out);
  object.add("uri", document.uri);
  if (document.version)
    object.add("version", *document.version);
  else
    object.add("version", nullptr);
}

} // namespace

void write(JsonWriter &out, const TextEdit &edit) {
  ObjectWriter(out).add("range", edit.range).add("newText", edit.newText);
}

void write(JsonWriter &out, const WorkspaceEdit &edit) {
  if (edit.isVersioned) {
    ObjectWriter(out).add("documentChanges", [&] {
      out.array([&] {
        for (const DocumentEdit &document : edit.documents) {
          if (edit.createsDocuments)
            ObjectWriter(out).add("kind", "create").add("uri", document.uri);
          ObjectWriter(out)
              .add("textDocument", [&] { writeVersionedDocument(out, document); })
              .add("edits", document.edits);
        }
      });
    });
    return;
  }
  ObjectWriter(out).add("changes", [&] {
    ObjectWriter changes(out);
    for (const DocumentEdit &document : edit.documents)
      changes.add(document.uri, document.edits);
  });
}

void write(JsonWriter &out, const CodeAction &action) {
  ObjectWriter object(out);
  object.add("title", action.title)
      .add("kind", action.kind)
      .addUnlessEmpty("diagnostics", action.diagnostics)
      .addIf(action.isPreferred, "isPreferred", true);
  if (action.disabledReason.empty())
    object.add("edit", action.edit);
  else
    object.addNested("disabled", "reason", action.disabledReason);
}

void write(JsonWriter &out, const CompletionList &list) {
  constexpr int snippetFormat = 2;
  std::string range = encode(list.range);
  ObjectWriter(out)
      .add("isIncomplete", list.isIncomplete)
      .addEach("items", list.items, [&](ObjectWriter &object, const CompletionItem &item) {
        object.add("label", item.label)
            .add("kind", item.kind)
            .addUnlessEmpty("detail", item.detail)
            .addUnlessEmpty("documentation", item.documentation)
            .add("sortText", item.sortText)
            .addIf(item.isSnippet, "insertTextFormat", snippetFormat)
            .add("textEdit", [&] {
              ObjectWriter(out)
                  .add("range", [&] { out.rawValue(range); })
                  .add("newText", item.newText);
            });
      });
}

void write(JsonWriter &out, const SignatureHelp &help) {
  ObjectWriter(out)
      .addEach("signatures", help.signatures,
               [](ObjectWriter &object, const Signature &signature) {
                 object.add("label", signature.label)
                     .addUnlessEmpty("documentation", signature.documentation)
                     .addEach("parameters", signature.parameters,
                              [](ObjectWriter &parameter, const Signature::Parameter &label) {
                                parameter.add("label", label);
                              });
               })
      .add("activeSignature", help.activeSignature)
      .add("activeParameter", help.activeParameter);
}

void write(JsonWriter &out, const Hover &hover) {
  ObjectWriter(out).add("range", hover.range).add("contents", [&] {
    ObjectWriter(out)
        .add("kind", markupKindNames[static_cast<size_t>(hover.kind)].str())
        .add("value", hover.value);
  });
}

void write(JsonWriter &out, const DocumentHighlight &highlight) {
  ObjectWriter(out).add("range", highlight.range).add("kind", highlight.kind);
}

void write(JsonWriter &out, const DocumentSymbol &symbol) {
  ObjectWriter object(out);
  addSymbol(object, symbol).addUnlessEmpty("children", symbol.children);
}

void write(JsonWriter &out, const SymbolInformation &symbol) {
  ObjectWriter(out)
      .add("name", symbol.name)
      .add("kind", symbol.kind)
      .add("location", symbol.location)
      .addUnlessEmpty("containerName", symbol.containerName);
}

void write(JsonWriter &out, const CallHierarchyItem &item) {
  ObjectWriter object(out);
  addSymbol(object, item.symbol).add("uri", item.uri);
}

void write(JsonWriter &out, const Calls &calls) {
  ObjectWriter(out)
      .add(calls.areIncoming ? "from" : "to", calls.item)
      .add("fromRanges", calls.fromRanges);
}

void write(JsonWriter &out, const FoldingRange &fold) {
  ObjectWriter object(out);
  object.add("startLine", fold.startLine)
      .add("endLine", fold.endLine)
      .addIf(fold.isComment, "kind", "comment");
  if (fold.characters)
    object.add("startCharacter", fold.characters->front())
        .add("endCharacter", fold.characters->back());
}

void write(JsonWriter &out, const SelectionRange &selection) {
  writeSelection(out, selection.ranges);
}

void write(JsonWriter &out, const SemanticTokens &tokens) {
  ObjectWriter(out).addUnlessEmpty("resultId", tokens.resultId).add("data", tokens.data);
}

void write(JsonWriter &out, const SemanticTokensDelta &delta) {
  ObjectWriter(out)
      .add("resultId", delta.resultId)
      .addEach("edits", delta.edits, [](ObjectWriter &object, const SemanticTokensEdit &edit) {
        object.add("start", edit.start).add("deleteCount", edit.deleteCount).add("data", edit.data);
      });
}

void write(JsonWriter &out, const InlayHint &hint) {
  ObjectWriter(out)
      .add("position", hint.position)
      .add("label", hint.label)
      .addIf(hint.kind != InlayHint::Kind::Other, "kind", hint.kind)
      .addIf(hint.paddingLeft, "paddingLeft", true)
      .addIf(hint.paddingRight, "paddingRight", true);
}

void write(JsonWriter &out, const CodeLens &lens) {
  ObjectWriter(out).add("range", lens.range).add("command", [&] {
    ObjectWriter(out).add("title", lens.title).add("command", "");
  });
}

} // namespace wgsld::protocol
