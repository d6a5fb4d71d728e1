#include "protocol/encode.h"

#include "protocol/object_writer.h"

namespace wgsld::protocol {

std::string textWrittenBy(llvm::function_ref<void(JsonWriter &)> writeValue) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream.SetBufferSize(4096); // Most writes are of one character.
  JsonWriter out(stream);
  writeValue(out);
  stream.flush();
  return text;
}

void writeArray(JsonWriter &out, llvm::function_ref<void()> writeElements) {
  out.array(writeElements);
}

void write(JsonWriter &out, std::nullptr_t) { out.value(nullptr); }

void write(JsonWriter &out, uint32_t number) { out.value(number); }

void write(JsonWriter &out, const std::string &text) {
  if (llvm::json::isUTF8(text))
    out.value(llvm::StringRef(text));
  else
    out.value(llvm::json::fixUTF8(text));
}

void write(JsonWriter &out, Position position) {
  ObjectWriter(out).add("line", position.line).add("character", position.character);
}

void write(JsonWriter &out, Range range) {
  ObjectWriter(out).add("start", range.start).add("end", range.end);
}

void write(JsonWriter &out, const Location &location) {
  ObjectWriter(out).add("uri", location.uri).add("range", location.range);
}

void write(JsonWriter &out, const Diagnostic &diagnostic) {
  constexpr int unnecessaryTag = 1;
  ObjectWriter object(out);
  object.add("range", diagnostic.range)
      .add("severity", diagnostic.severity)
      .add("code", diagnostic.code)
      .add("source", diagnostic.source)
      .add("message", diagnostic.message)
      .addIf(diagnostic.isUnnecessary, "tags",
             [&] { out.array([&] { out.value(unnecessaryTag); }); });
  if (!diagnostic.relatedInformation.empty())
    object.addEach("relatedInformation", diagnostic.relatedInformation,
                   [](ObjectWriter &entry, const RelatedInformation &related) {
                     entry.add("location", related.location).add("message", related.message);
                   });
}

void write(JsonWriter &out, const FullDiagnosticReport &report) {
  ObjectWriter(out).add("kind", "full").add("items", report.items);
}

void write(JsonWriter &out, const PublishDiagnosticsParams &params) {
  ObjectWriter(out)
      .add("uri", params.uri)
      .addIf(params.version.has_value(), "version", params.version.value_or(0))
      .add("diagnostics", params.diagnostics);
}

void write(JsonWriter &out, const CheckPipelineResult &result) {
  ObjectWriter(out).add("diagnostics", result.diagnostics);
}

} // namespace wgsld::protocol
