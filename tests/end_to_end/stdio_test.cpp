#include "tests/end_to_end/process.h"
#include "tests/protocol/streams.h"
#include "tests/server/fixtures.h"
#include "tests/server/lsp_messages.h"

#include <catch2/catch.hpp>

#include <sys/wait.h>

namespace wgsld::testing {
namespace {

using Catch::Contains;

const std::string uri = "file:///%c3%b3%20+%5b@/reduce.wgsl";

/// An editor's side of a conversation with the real program.
struct Editor {
  Process server{{WGSLD_PROGRAM, "--stdio"}};
  FrameReader replies{[this](auto buffer) { return server.read(buffer); }};

  void send(const Json &message) const { server.write(protocol::frame(message.dump())); }

  Json receive() {
    std::optional<std::string> body = replies.next();
    REQUIRE(body);
    return Json::parse(*body);
  }

  Json result(const std::string &method, const Json &params = nullptr) {
    send(request(0, method, params));
    return receive().at("result");
  }

  void initializeToPull() {
    result("initialize", R"({"capabilities": {"textDocument": {"diagnostic": {}}}})"_json);
  }

  Json pullDiagnostics() { return result("textDocument/diagnostic", inDocument(uri)).at("items"); }
};

TEST_CASE_METHOD(Editor, "an error is shown, explored and mended") {
  CHECK(result("initialize", {{"capabilities", Json::object()}})["serverInfo"]["name"] == "wgsld");
  send(notification("initialized", Json::object()));

  send(didOpen(uri, overrideSizedArray));
  Json published = receive().at("params");
  CHECK(published["uri"] == uri);
  CHECK(published["diagnostics"].at(0)["code"] == "override-array-size");

  Json use = inDocument(uri, {{"position", position(1, 32)}});
  CHECK_THAT(result("textDocument/hover", use)["contents"]["value"], Contains("override TILE"));
  CHECK(result("textDocument/definition", use)["range"] == range(0, 9, 13));

  send(didChange(uri, 2, range(0, 0, 8), "const"));
  CHECK(receive()["params"] == Json{{"uri", uri}, {"version", 2}, {"diagnostics", Json::array()}});

  CHECK(result("shutdown").is_null());
  send(notification("exit"));
  Process::Outcome outcome = server.finish();
  CHECK(outcome.status == 0);
  CHECK(outcome.err.empty());
}

TEST_CASE_METHOD(Editor, "the exit status tells whether shutdown came") {
  initializeToPull();
  bool shutsDown = GENERATE(false, true);
  if (shutsDown)
    result("shutdown");
  if (GENERATE(false, true))
    send(notification("exit"));
  else
    server.closeInput();
  CHECK(server.finish().status == (shutsDown ? 0 : 1));
}

TEST_CASE_METHOD(Editor, "the server ends when its client dies, though the input stays open") {
  Process client({"cat"});
  result("initialize", {{"processId", client.id()}});
  result("shutdown");
  client.closeInput();
  client.finish();
  CHECK_THAT(server.finish().err, Contains("client's process has ended"));
}

TEST_CASE_METHOD(Editor, "the server ends when its client dies without reading an answer") {
  Process client({"cat"});
  result("initialize", {{"processId", client.id()}});
  send(request(1, std::string(4 << 20, 'x')));
  char first = 0;
  server.read(first);
  client.closeInput();
  client.finish();
  siginfo_t ending{};
  waitid(P_PID, server.id(), &ending, WEXITED | WNOWAIT);
  CHECK(server.finish().status == 1);
}

TEST_CASE_METHOD(Editor, "a client may write a flood before it reads any answer") {
  constexpr int requests = 1000;
  initializeToPull();
  std::string flood;
  for (int id = 1; id <= requests; ++id)
    flood += protocol::frame(request(id, std::string(800, 'x')).dump());
  server.write(flood);
  for (int id = 1; id <= requests; ++id)
    REQUIRE(receive()["id"] == id);
}

TEST_CASE_METHOD(Editor, "the server outlives bad messages") {
  initializeToPull();
  auto [bytes, code] = GENERATE(table<std::string, int>({
      {"Content-Length: none\r\n\r\n{}", -32700},
      {"Content-Length: 300000000\r\n\r\n{}", -32600},
      {protocol::frame("{\xFF"), -32700},
      {protocol::frame(std::string(200'000, '[')), -32600},
      {protocol::frame(request(1, "textDocument/hover", 5).dump()), -32602},
      {protocol::frame(request(1, "textDocument/moniker").dump()), -32601},
  }));
  server.write(bytes);
  CHECK(receive()["error"]["code"] == code);
  send(didOpen(uri, overrideSizedArray));
  CHECK(pullDiagnostics().size() == 1);
}

TEST_CASE_METHOD(Editor, "an edit with ill-formed Unicode is not lost") {
  initializeToPull();
  send(didOpen(uri, overrideSizedArray));
  std::string edit = didChange(uri, 2, range(1, 0, 0), "/*#*/").dump();
  edit.replace(edit.find('#'), 1, GENERATE("\xE9", "\\ud83d"));
  server.write(protocol::frame(edit));
  CHECK(pullDiagnostics().at(0)["range"] == range(1, 36, 40));
}

TEST_CASE_METHOD(Editor, "a flood of edits and cancellations loses nothing") {
  constexpr int rounds = 200;
  constexpr int editsPerRound = 25;
  initializeToPull();
  send(didOpen(uri, overrideSizedArray));

  std::string edit = protocol::frame(didChange(uri, 2, range(0, 0, 0), "\n").dump());
  std::string flood;
  for (int id = 1; id <= rounds; ++id) {
    for (int count = 0; count < editsPerRound; ++count)
      flood += edit;
    flood += protocol::frame(
        request(id, "textDocument/definition", inDocument(uri, {{"position", position(0, 0)}}))
            .dump());
    flood += protocol::frame(notification("$/cancelRequest", {{"id", id}}).dump());
  }
  server.write(flood);

  for (int id = 1; id <= rounds; ++id) {
    Json response = receive();
    REQUIRE(response["id"] == id);
    REQUIRE((response.contains("result") || response["error"]["code"] == -32800));
  }
  CHECK(pullDiagnostics().at(0)["range"] == range(1 + rounds * editsPerRound, 31, 35));
}

} // namespace
} // namespace wgsld::testing
