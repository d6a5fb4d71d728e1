#include "tests/server/conversation.h"

namespace wgsld::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;

TEST_CASE("what the server advertises depends on the client") {
  Json plain = Conversation(plainClient).capabilities();
  CHECK(plain["positionEncoding"] == "utf-16");
  CHECK(plain["textDocumentSync"] == Json{{"openClose", true}, {"change", 2}});
  CHECK(plain["renameProvider"] == true);
  CHECK(!plain.contains("diagnosticProvider"));
  Json modern = Conversation(modernClient).capabilities();
  CHECK(modern["renameProvider"]["prepareProvider"] == true);
  CHECK(modern.contains("diagnosticProvider"));
}

TEST_CASE("a client that pulls is never pushed to") {
  Conversation conversation(modernClient);
  conversation.send(didOpen(uri, overrideSizedArray));
  CHECK(conversation.pause().empty());

  Json items = conversation.diagnostics();
  REQUIRE(items.size() == 1);
  CHECK(items[0]["range"] == range(1, 31, 35));
  CHECK(items[0]["severity"] == 1);
  CHECK(items[0]["code"] == "override-array-size");
  CHECK(items[0]["source"] == "wgsld");
  CHECK_THAT(items[0]["message"], Contains("\nhelp: ") && !Contains("\nnote"));
  CHECK(items[0]["relatedInformation"][0]["location"] ==
        Json{{"uri", uri}, {"range", range(0, 9, 13)}});

  conversation.send(didChange(uri, 2, range(0, 0, 8), "const"));
  CHECK(conversation.diagnostics().empty());
  conversation.send(notification("textDocument/didClose", inDocument(uri)));
  CHECK(conversation.pause().empty());
}

TEST_CASE("notes join the message for a client that would hide them") {
  Conversation conversation(plainClient);
  conversation.send(didOpen(uri, overrideSizedArray));
  Json diagnostic = conversation.pause().at(0)["params"]["diagnostics"].at(0);
  CHECK(!diagnostic.contains("relatedInformation"));
  CHECK_THAT(diagnostic["message"], Contains("\nnote (line 1): `TILE`") && Contains("\nhelp: "));
}

TEST_CASE("a run of edits is published once, under the URI that opened the document") {
  Conversation conversation(plainClient);
  conversation.send(didOpen(uri, overrideSizedArray));
  conversation.send(didChange(uri, 2, range(0, 0, 8), "con"));
  conversation.send(didChange("untitled:a b", 3, range(0, 3, 3), "st"));
  Json published = notification("textDocument/publishDiagnostics",
                                {{"uri", uri}, {"version", 3}, {"diagnostics", Json::array()}});
  CHECK(conversation.pause() == Json::array({published}));
  CHECK(conversation.pause().empty());
}

TEST_CASE("publishing that is interrupted resumes in the next pause") {
  Conversation conversation(plainClient);
  conversation.send(didOpen(uri, overrideSizedArray));
  CHECK(conversation.pause(/*polls=*/GENERATE(0, 1)).empty());
  CHECK(conversation.pause().at(0)["params"]["diagnostics"].size() == 1);
}

TEST_CASE("closing a document clears its diagnostics") {
  Conversation conversation(plainClient);
  conversation.send(didOpen(uri, overrideSizedArray));
  conversation.pause();
  conversation.send(notification("textDocument/didClose", inDocument(uri)));
  CHECK(conversation.pause().at(0)["params"] == Json{{"uri", uri}, {"diagnostics", Json::array()}});
}

TEST_CASE("shutdown first publishes what is pending") {
  Conversation conversation(plainClient);
  conversation.send(didOpen(uri, overrideSizedArray));
  conversation.send(request(1, "shutdown"));
  Json messages = conversation.takeMessages();
  REQUIRE(messages.size() == 2);
  CHECK(messages[0]["method"] == "textDocument/publishDiagnostics");
  CHECK(messages[1] == Json{{"jsonrpc", "2.0"}, {"id", 1}, {"result", nullptr}});
}

TEST_CASE("positions come and go in the agreed encoding") {
  auto [encoding, emojiWidth] =
      GENERATE(table<std::string, int>({{"utf-8", 4}, {"utf-16", 2}, {"utf-32", 1}}));
  Conversation conversation(Json{{"general", {{"positionEncodings", Json::array({encoding})}}}});
  CHECK(conversation.capabilities()["positionEncoding"] == encoding);

  conversation.send(didOpen(uri, "/*😀*/const a = TILE;\n/*😀*/const TILE = 1;"));
  CHECK(conversation.result("textDocument/definition", at(0, emojiWidth + 14)) ==
        Json{{"uri", uri}, {"range", range(1, emojiWidth + 10, emojiWidth + 14)}});
}

TEST_CASE("hover is Markdown only for a client that asks") {
  std::string text = "// The *tile* size.\n" + overrideSizedArray;
  Conversation modern(modernClient);
  modern.send(didOpen(uri, text));
  Json hover = modern.result("textDocument/hover", at(2, 32));
  CHECK(hover["range"] == range(2, 31, 35));
  CHECK(hover["contents"]["kind"] == "markdown");
  CHECK_THAT(hover["contents"]["value"],
             StartsWith("```wgsl\noverride TILE") && Contains(R"(The \*tile\* size.)"));

  Conversation plain(plainClient);
  plain.send(didOpen(uri, text));
  hover = plain.result("textDocument/hover", at(2, 32));
  CHECK(hover["contents"]["kind"] == "plaintext");
  CHECK_THAT(hover["contents"]["value"], StartsWith("override TILE") && Contains("The *tile*"));
}

TEST_CASE("a place without a name has no hover and no definition") {
  Conversation conversation(modernClient);
  conversation.send(didOpen(uri, overrideSizedArray));
  const char *method = GENERATE("textDocument/hover", "textDocument/definition");
  CHECK(conversation.result(method, at(500, 500)).is_null());
}

TEST_CASE("checkPipeline gives the pipeline's diagnostics") {
  Conversation conversation(modernClient);
  conversation.send(didOpen(uri, overrideSizedKernel));
  auto check = [&](const Json &params) {
    return conversation.result("wgsld/checkPipeline", inDocument(uri, params)).at("diagnostics");
  };
  CHECK(check({{"constants", {{"SIZE", 64}}}}).empty());
  CHECK(check({{"constants", {{"SIZE", 0}}}}).at(0)["severity"] == 1);
  CHECK_THAT(check({{"entryPoint", "other"}}).at(0)["message"], Contains("`other`"));
  CHECK(conversation.diagnostics().empty());
}

TEST_CASE_METHOD(TemporaryFolder, "a file that is not open is read from disk each time") {
  Conversation conversation(modernClient);
  std::string file = "file://" + write("a.wgsl", overrideSizedKernel);
  CHECK(conversation.diagnostics(file).empty());
  write("a.wgsl", "// caf\xE9");
  CHECK(conversation.diagnostics(file).at(0)["code"] == "invalid-encoding");
  const char *method = GENERATE("textDocument/hover", "textDocument/definition");
  CHECK(conversation.result(method, inDocument(file, at(0, 0))).is_null());
}

TEST_CASE("an unknown document is named") {
  Conversation conversation(modernClient);
  conversation.send(didChange(uri, 2, range(0, 0, 0), "x"));
  CHECK_THAT(conversation.log(), Contains(uri + "` is not open"));
  Json error = conversation.response("textDocument/hover", at(0, 0)).at("error");
  CHECK(error["code"] == -32602);
  CHECK_THAT(error["message"], Contains(uri));
}

const std::string joiningHost = "import a from './a.wgsl';\n"
                                "device.createShaderModule({ code: 'const b = 1;' + a });";

TEST_CASE_METHOD(TemporaryFolder, "a fragment follows its host, on disk and in the editor") {
  std::string host = "file://" + write("main.js", joiningHost);
  std::string fragment = "file://" + write("a.wgsl", "const a = b;");
  Conversation conversation(modernClient, {{"rootUri", "file://" + root()}});
  conversation.send(didOpen(fragment, read("a.wgsl")));
  CHECK(conversation.diagnostics(fragment).empty());
  CHECK(conversation.result("textDocument/definition", inDocument(fragment, at(0, 10))) ==
        Json{{"uri", host}, {"range", range(1, 41, 42)}});

  write("main.js", "");
  CHECK(conversation.diagnostics(fragment).size() == 1);
  conversation.send(didOpen(host, joiningHost));
  CHECK(conversation.diagnostics(fragment).empty());
  conversation.send(didChange(fragment, 2, range(0, 6, 7), "b"));
  CHECK(conversation.diagnostics(fragment).at(0)["relatedInformation"][0]["location"]["uri"] ==
        host);
}

TEST_CASE("in a host, the server is silent outside shaders") {
  Conversation conversation(modernClient);
  Json open = didOpen(uri, "let = 1;\ndevice.createShaderModule({ code: `const a = b;` });");
  open["params"]["textDocument"]["languageId"] = "javascript";
  conversation.send(open);
  CHECK(conversation.diagnostics().at(0)["range"] == range(1, 45, 46));
  for (const char *method : {"hover", "prepareRename", "documentHighlight", "foldingRange"})
    CHECK(conversation.result(std::string("textDocument/") + method, at(1, 2)).is_null());
}

} // namespace
} // namespace wgsld::testing
