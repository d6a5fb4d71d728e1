#pragma once

#include "server/lsp/language_server.h"
#include "server/native/native_machine.h"
#include "tests/server/fixtures.h"
#include "tests/server/lsp_messages.h"

#include <catch2/catch.hpp>

namespace wgsld::testing {

inline const std::string uri = "untitled:a%20b";

inline const Json modernClient = R"({"textDocument": {
    "diagnostic": {},
    "publishDiagnostics": {"relatedInformation": true, "tagSupport": {"valueSet": [1]}},
    "completion": {"completionItem": {"snippetSupport": true}},
    "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
    "foldingRange": {"lineFoldingOnly": true},
    "codeAction": {"codeActionLiteralSupport": {}, "disabledSupport": true},
    "rename": {"prepareSupport": true},
    "hover": {"contentFormat": ["markdown"]}}})"_json;
inline const Json plainClient = Json::object();

/// A conversation on one thread, in which the test decides when the server is idle.
class Conversation {
public:
  /// About the real disk.
  explicit Conversation(const Json &client, Json params = Json::object())
      : Conversation(machine.disk(), machine.userFolders(), client, std::move(params)) {}

  Conversation(FileSystem &disk, UserFolders user, const Json &client, Json params = Json::object())
      : server_(dispatcher_, disk, std::move(user)) {
    params["capabilities"] = client;
    capabilities_ = result("initialize", params).at("capabilities");
  }

  void send(const Json &message) { dispatcher_.dispatch(protocol::parseMessage(message.dump())); }

  Json takeMessages() {
    Json messages = Json::array();
    for (const std::string &body : std::exchange(sent_, {}))
      messages.push_back(Json::parse(body));
    return messages;
  }

  Json response(const std::string &method, const Json &params) {
    send(request(0, method, params));
    Json messages = takeMessages();
    REQUIRE(messages.size() == 1);
    return messages[0];
  }

  Json result(const std::string &method, const Json &params) {
    return response(method, params).at("result");
  }

  Json diagnostics(const std::string &document = uri) {
    return result("textDocument/diagnostic", inDocument(document)).at("items");
  }

  /// What the server sends during a pause that ends after it has looked `polls` times.
  Json pause(int polls = INT_MAX) {
    dispatcher_.idle([&] { return polls-- <= 0; });
    return takeMessages();
  }

  /// What the server sends once the user has stopped typing for a moment.
  Json quiet() {
    dispatcher_.quiet();
    return pause();
  }

  const Json &capabilities() const { return capabilities_; }
  const std::string &log() const { return log_; }

private:
  static inline NativeMachine machine;

  std::vector<std::string> sent_;
  std::string log_;
  llvm::raw_string_ostream logStream_{log_};
  protocol::Dispatcher dispatcher_{[this](llvm::StringRef body) { sent_.push_back(body.str()); },
                                   logStream_};
  LanguageServer server_;
  Json capabilities_;
};

inline Json at(int line, int character) {
  return inDocument(uri, {{"position", position(line, character)}});
}

} // namespace wgsld::testing
