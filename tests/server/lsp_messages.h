// Pieces of the messages that a client sends.

#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace wgsld::testing {

using Json = nlohmann::json;

inline Json notification(const std::string &method, const Json &params = nullptr) {
  return {{"jsonrpc", "2.0"}, {"method", method}, {"params", params}};
}

inline Json request(int id, const std::string &method, const Json &params = nullptr) {
  Json message = notification(method, params);
  message["id"] = id;
  return message;
}

inline Json position(int line, int character) { return {{"line", line}, {"character", character}}; }

inline Json range(int line, int first, int last) {
  return {{"start", position(line, first)}, {"end", position(line, last)}};
}

inline Json inDocument(const std::string &uri, Json params = Json::object()) {
  params["textDocument"]["uri"] = uri;
  return params;
}

inline Json didOpen(const std::string &uri, const std::string &text) {
  Json document = {{"uri", uri}, {"languageId", "wgsl"}, {"version", 1}, {"text", text}};
  return notification("textDocument/didOpen", {{"textDocument", document}});
}

inline Json didChange(const std::string &uri, int version, const Json &replaced,
                      const std::string &text) {
  return notification("textDocument/didChange",
                      {{"textDocument", {{"uri", uri}, {"version", version}}},
                       {"contentChanges", Json::array({{{"range", replaced}, {"text", text}}})}});
}

} // namespace wgsld::testing
