#include "protocol/decode.h"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

namespace wgsld::protocol {
namespace {

template <typename Params>
Params decoded(const std::string &text) {
  Json json = Json::parse(text);
  Params params;
  decode(json, params);
  return params;
}

template <typename Params>
Params decodedWithDocument(const std::string &members) {
  return decoded<Params>(R"({"textDocument":{"uri":"u"},)" + members + "}");
}

ClientCapabilities capabilities(const std::string &json) {
  return decoded<InitializeParams>(R"({"processId":null,"capabilities":)" + json + "}")
      .capabilities;
}

Position positionWithCharacter(const std::string &character) {
  return decodedWithDocument<DocumentPositionParams>(R"("position":{"line":1,"character":)" +
                                                     character + "}")
      .position;
}

TEST_CASE("capabilities that are absent or misshapen are lacking") {
  ClientCapabilities client = capabilities(
      GENERATE("{}", "[]", "null", R"({"general":{"positionEncodings":[8]},"textDocument":5})",
               R"({"textDocument":{"diagnostic":null,"hover":[]}})"));
  CHECK(client.positionEncoding == PositionEncoding::Utf16);
  CHECK(client.hoverFormat == MarkupKind::PlainText);
  CHECK(!client.pullsDiagnostics);
  CHECK(!client.showsRelatedInformation);
}

TEST_CASE("the client's first known choice wins") {
  ClientCapabilities client = capabilities(R"({
      "general": {"positionEncodings": ["ebcdic", "utf-32", "utf-8"]},
      "textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}, "diagnostic": {},
                       "publishDiagnostics": {"relatedInformation": true}}})");
  CHECK(client.positionEncoding == PositionEncoding::Utf32);
  CHECK(client.hoverFormat == MarkupKind::Markdown);
  CHECK(client.pullsDiagnostics);
  CHECK(client.showsRelatedInformation);
}

TEST_CASE("positions are checked, not wrapped") {
  CHECK(positionWithCharacter("2.0") == Position{1, 2});
  CHECK(positionWithCharacter("4294967297") == Position{1, UINT32_MAX});
  CHECK(positionWithCharacter("1.7976931348623157e308") == Position{1, UINT32_MAX});
  CHECK_THROWS_WITH(positionWithCharacter("-1"), "`params.position.character` must be at least 0");
  CHECK_THROWS_WITH(positionWithCharacter(GENERATE("0.5", "null", R"("1")")),
                    "`params.position.character` must be an integer");
}

TEST_CASE("an error names the member") {
  CHECK_THROWS_WITH(decoded<DocumentParams>("null"), "`params` must be an object");
  CHECK_THROWS_WITH(decoded<DocumentParams>("{}"), "`params.textDocument` must be an object");
  CHECK_THROWS_WITH(
      decodedWithDocument<DidChangeParams>(R"("contentChanges":[{"text":""},{"text":1}])"),
      "`params.contentChanges.1.text` must be a string");
}

TEST_CASE("pipeline constants are numbers or booleans") {
  auto params = decodedWithDocument<CheckPipelineParams>(
      R"("entryPoint":"main","constants":{"0":-1.5,"a":true,"b":false})");
  CHECK(params.entryPoint == "main");
  CHECK(params.constants == decltype(params.constants){{"0", -1.5}, {"a", 1}, {"b", 0}});

  CHECK(decodedWithDocument<CheckPipelineParams>(R"("constants":[])").constants.empty());
  CHECK(!decodedWithDocument<CheckPipelineParams>(R"("entryPoint":null)").entryPoint);
  CHECK_THROWS_WITH(decodedWithDocument<CheckPipelineParams>(R"("constants":{"N":"1"})"),
                    "`params.constants.N` must be a number or a boolean");
}

} // namespace
} // namespace wgsld::protocol
