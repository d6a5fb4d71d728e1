#include "protocol/encode.h"

#include "protocol/json.h"

#include <nlohmann/json.hpp>

namespace wgsld::protocol {
namespace {

Json toJson(Position position) {
  return {{"line", position.line}, {"character", position.character}};
}

Json toJson(Range range) { return {{"start", toJson(range.start)}, {"end", toJson(range.end)}}; }

Json toJson(const Location &location) {
  return {{"uri", location.uri}, {"range", toJson(location.range)}};
}

Json toJson(const Diagnostic &diagnostic) {
  Json json = {{"range", toJson(diagnostic.range)},
               {"severity", diagnostic.severity},
               {"code", diagnostic.code},
               {"source", diagnostic.source},
               {"message", diagnostic.message}};
  for (const RelatedInformation &related : diagnostic.relatedInformation)
    json["relatedInformation"].push_back(
        {{"location", toJson(related.location)}, {"message", related.message}});
  return json;
}

Json toJson(const std::vector<Diagnostic> &diagnostics) {
  Json json = Json::array();
  for (const Diagnostic &diagnostic : diagnostics)
    json.push_back(toJson(diagnostic));
  return json;
}

Json toJson(const ServerCapabilities &capabilities) {
  constexpr int incrementalSync = 2;
  Json json = {{"positionEncoding",
                positionEncodingNames[static_cast<size_t>(capabilities.positionEncoding)].str()},
               {"textDocumentSync", {{"openClose", true}, {"change", incrementalSync}}},
               {"hoverProvider", capabilities.hoverProvider},
               {"definitionProvider", capabilities.definitionProvider}};
  if (capabilities.diagnosticProvider)
    json["diagnosticProvider"] = {{"interFileDependencies", false},
                                  {"workspaceDiagnostics", false}};
  return json;
}

} // namespace

std::string encode(const InitializeResult &result) {
  return printJson(
      {{"capabilities", toJson(result.capabilities)},
       {"serverInfo", {{"name", result.serverName}, {"version", result.serverVersion}}}});
}

std::string encode(const Location &location) { return printJson(toJson(location)); }

std::string encode(const Hover &hover) {
  Json contents = {{"kind", markupKindNames[static_cast<size_t>(hover.kind)].str()},
                   {"value", hover.value}};
  return printJson({{"contents", std::move(contents)}, {"range", toJson(hover.range)}});
}

std::string encode(const FullDiagnosticReport &report) {
  return printJson({{"kind", "full"}, {"items", toJson(report.items)}});
}

std::string encode(const PublishDiagnosticsParams &params) {
  Json json = {{"uri", params.uri}, {"diagnostics", toJson(params.diagnostics)}};
  if (params.version)
    json["version"] = *params.version;
  return printJson(json);
}

std::string encode(const CheckPipelineResult &result) {
  return printJson({{"diagnostics", toJson(result.diagnostics)}});
}

} // namespace wgsld::protocol
