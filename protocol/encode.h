// Results and parameters as JSON text. They are streamed, without a tree of values, because
// diagnostics and completions are sent on every keystroke.

#pragma once

#include "protocol/feature_types.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstddef>

namespace llvm::json {
class OStream;
} // namespace llvm::json

namespace wgsld::protocol {

using JsonWriter = llvm::json::OStream;

std::string textWrittenBy(llvm::function_ref<void(JsonWriter &)> writeValue);
void writeArray(JsonWriter &out, llvm::function_ref<void()> writeElements);

void write(JsonWriter &out, uint32_t number);
/// Bytes that are not UTF-8 are replaced.
void write(JsonWriter &out, const std::string &text);

void write(JsonWriter &out, std::nullptr_t);
void write(JsonWriter &out, Position position);
void write(JsonWriter &out, Range range);
void write(JsonWriter &out, const Location &location);
void write(JsonWriter &out, const Diagnostic &diagnostic);
void write(JsonWriter &out, const FullDiagnosticReport &report);
void write(JsonWriter &out, const PublishDiagnosticsParams &params);
void write(JsonWriter &out, const CheckPipelineResult &result);

void write(JsonWriter &out, const InitializeResult &result);
void write(JsonWriter &out, const RegistrationParams &params);
void write(JsonWriter &out, const ConfigurationParams &params);
void write(JsonWriter &out, const ShowWarningParams &params);
/// As the parameters of `window/workDoneProgress/create`.
void write(JsonWriter &out, const ProgressToken &token);
void write(JsonWriter &out, const ProgressParams &params);

void write(JsonWriter &out, const TextEdit &edit);
void write(JsonWriter &out, const WorkspaceEdit &edit);
void write(JsonWriter &out, const CodeAction &action);
void write(JsonWriter &out, const CompletionList &list);
void write(JsonWriter &out, const SignatureHelp &help);
void write(JsonWriter &out, const Hover &hover);
void write(JsonWriter &out, const DocumentHighlight &highlight);
void write(JsonWriter &out, const DocumentSymbol &symbol);
void write(JsonWriter &out, const SymbolInformation &symbol);
void write(JsonWriter &out, const CallHierarchyItem &item);
void write(JsonWriter &out, const Calls &calls);
void write(JsonWriter &out, const FoldingRange &fold);
void write(JsonWriter &out, const SelectionRange &selection);
void write(JsonWriter &out, const SemanticTokens &tokens);
void write(JsonWriter &out, const SemanticTokensDelta &delta);
void write(JsonWriter &out, const InlayHint &hint);
void write(JsonWriter &out, const CodeLens &lens);

template <typename Element>
void write(JsonWriter &out, const std::vector<Element> &elements) {
  writeArray(out, [&] {
    for (const Element &element : elements)
      write(out, element);
  });
}

template <typename... Alternatives>
void write(JsonWriter &out, const std::variant<Alternatives...> &value) {
  std::visit([&](const auto &alternative) { write(out, alternative); }, value);
}

template <typename Value>
void write(JsonWriter &out, const std::optional<Value> &value) {
  if (value)
    write(out, *value);
  else
    write(out, nullptr);
}

template <typename Value>
std::string encode(const Value &value) {
  return textWrittenBy([&](JsonWriter &out) { write(out, value); });
}

inline std::string encode(NoParams) { return ""; }

} // namespace wgsld::protocol
