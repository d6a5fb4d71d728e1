// How each feature's answer is put to a client. What it finds is tested in `analysis/ide`.

#include "tests/server/conversation.h"

namespace wgsld::testing {
namespace {

using Catch::Contains;

const std::string shader = "override size: u32;\n"
                           "struct S {\n"
                           "  m: u32,\n"
                           "}\n"
                           "fn half(x: u32) -> u32 { return x / 2; }\n"
                           "@compute @workgroup_size(1) fn main() {\n"
                           "  var s = S();\n"
                           "  s.m = half(size);\n"
                           "}\n";

struct Editor : Conversation {
  explicit Editor(const Json &client = modernClient, const std::string &text = shader)
      : Conversation(client) {
    send(didOpen(uri, text));
  }

  Json ask(const std::string &method, Json params = Json::object()) {
    return result("textDocument/" + method, inDocument(uri, std::move(params)));
  }
};

Json with(Json params, const Json &more) {
  params.update(more);
  return params;
}

const Json everything = {{"range", {{"start", position(0, 0)}, {"end", position(99, 0)}}}};

TEST_CASE("snippets go only to a client that expands them") {
  Json item = Editor().ask("completion", at(7, 11))["items"][0];
  CHECK(item["textEdit"] == Json{{"range", range(7, 8, 11)}, {"newText", "half"}});
  CHECK_THAT(Editor().ask("completion", at(9, 0)).dump(), Contains("${"));
  CHECK_THAT(Editor(plainClient).ask("completion", at(9, 0)).dump(), !Contains("$"));
}

TEST_CASE_METHOD(TemporaryFolder,
                 "a moved folder's importers are edited, and a script is formatted by an action") {
  write("wesl.toml", "root = '.'");
  write("a/b.wesl", "fn x() {}");
  write("main.wesl", "import package::a::b::x;");
  auto uriOf = [&](const std::string &name) { return "file://" + path(name); };
  Conversation editor(modernClient, {{"rootUri", "file://" + root()}});
  Json moved = editor.result("workspace/willRenameFiles",
                             {{"files", {{{"oldUri", uriOf("a")}, {"newUri", uriOf("z")}}}}});
  CHECK(moved["changes"][uriOf("main.wesl")][0]["newText"] == "package::z::b");

  write("a.js", "const a = /* wgsl */ `\nconst a=1;\n`;");
  Json params = inDocument(
      uriOf("a.js"), with(everything, {{"options", {{"tabSize", 2}, {"insertSpaces", true}}}}));
  CHECK(editor.result("textDocument/formatting", params).is_null());
  CHECK_THAT(editor.result("textDocument/codeAction", params).dump(), !Contains("source."));
  params["context"]["only"] = {"source"};
  CHECK(editor.result("textDocument/codeAction", params)[0]["kind"] == "source.formatShaders");
}

TEST_CASE("a parameter is marked by offsets or by its text") {
  auto label = [](const Json &client) {
    return Editor(client).ask("signatureHelp",
                              at(7, 13))["signatures"][0]["parameters"][0]["label"];
  };
  CHECK(label(modernClient) == Json{5, 11});
  CHECK(label(plainClient) == "x: u32");
}

TEST_CASE_METHOD(Editor, "references, highlights and types have their places") {
  CHECK(ask("references", with(at(0, 9), {{"context", {{"includeDeclaration", false}}}})) ==
        Json::array({{{"uri", uri}, {"range", range(7, 13, 17)}}}));
  CHECK(ask("documentHighlight", at(6, 6))[1] == Json{{"range", range(7, 2, 3)}, {"kind", 3}});
  CHECK(ask("typeDefinition", at(7, 2))["range"] == range(1, 7, 8));
}

TEST_CASE_METHOD(Editor, "an item of the call hierarchy leads on to its calls") {
  Json callee = ask("prepareCallHierarchy", at(7, 8))[0];
  Json incoming = result("callHierarchy/incomingCalls", {{"item", callee}})[0];
  CHECK(incoming["fromRanges"] == Json::array({range(7, 8, 12)}));
  CHECK(result("callHierarchy/outgoingCalls", {{"item", incoming["from"]}})[0]["to"] == callee);
}

TEST_CASE_METHOD(Editor, "a refused rename is an error that says why") {
  CHECK(ask("prepareRename", at(0, 10)) == range(0, 9, 13));
  CHECK(ask("rename", with(at(0, 10), {{"newName", "n"}}))["changes"][uri][1] ==
        Json{{"range", range(7, 13, 17)}, {"newText", "n"}});
  Json error = response("textDocument/rename", with(at(0, 10), {{"newName", "s"}}))["error"];
  CHECK(error["code"] == -32803);
  CHECK_THAT(error["message"], Contains("the `s` declared on line 7"));
}

TEST_CASE("a refactoring that is blocked goes only to a client that shows why") {
  Json params = {{"range", range(0, 9, 9)}, {"context", {{"diagnostics", Json::array()}}}};
  CHECK_THAT(Editor().ask("codeAction", params)[0]["disabled"]["reason"], Contains("no default"));
  CHECK_THAT(Editor(plainClient).ask("codeAction", params).dump(), !Contains("Demote"));
  params["context"]["only"] = {"quickfix"};
  CHECK(Editor().ask("codeAction", params).empty());
}

TEST_CASE("a quick fix names its diagnostic") {
  Editor editor(modernClient, overrideSizedArray);
  Json fix =
      editor.ask("codeAction", {{"range", range(1, 32, 32)}, {"context", Json::object()}})[0];
  CHECK(fix["kind"] == "quickfix");
  CHECK(fix["isPreferred"] == true);
  CHECK(fix["diagnostics"] == editor.diagnostics());
  CHECK(fix["edit"]["changes"][uri][0] == Json{{"range", range(0, 0, 8)}, {"newText", "const"}});
}

TEST_CASE("formatting follows the editor's options") {
  Editor editor(modernClient, "fn f() {\n  return;\n  return;\n}\n");
  Json options = {{"options", {{"tabSize", 2}, {"insertSpaces", true}}}};
  CHECK(editor.ask("formatting", options).empty());
  options["options"]["insertSpaces"] = false;
  CHECK(editor.ask("formatting", options).size() == 2);
  Json edits = editor.ask("rangeFormatting", with(options, {{"range", range(2, 0, 9)}}));
  REQUIRE(edits.size() == 1);
  CHECK_THAT(edits[0]["newText"], Contains("\t"));
}

TEST_CASE("symbols nest, and folds keep their last line, as the client needs") {
  CHECK(Editor().ask("documentSymbol")[1]["children"][0]["selectionRange"] == range(2, 2, 3));
  CHECK(Editor(plainClient).ask("documentSymbol")[2]["containerName"] == "S");
  CHECK(Editor().ask("foldingRange")[0] == Json{{"startLine", 1}, {"endLine", 2}});
  CHECK(Editor(plainClient).ask("foldingRange")[0]["endLine"] == 3);
}

TEST_CASE_METHOD(Editor, "selections, hints and lenses have their places") {
  Json selection = ask("selectionRange", {{"positions", {position(7, 14)}}})[0];
  CHECK(selection["range"] == range(7, 13, 17));
  CHECK(selection["parent"]["range"] == range(7, 8, 18));
  CHECK(ask("inlayHint", everything).back() ==
        Json{{"position", position(7, 13)}, {"label", "x:"}, {"kind", 2}, {"paddingRight", true}});
  CHECK(ask("codeLens")[0]["command"]["title"] == "no bindings · requires size");
}

TEST_CASE_METHOD(Editor, "a delta of tokens leads to the full answer") {
  Json before = ask("semanticTokens/full");
  CHECK(ask("semanticTokens/range", everything)["data"] == before["data"]);
  Json legend = capabilities()["semanticTokensProvider"]["legend"];
  CHECK(legend["tokenTypes"][before["data"][3].get<int>()] == "macro");

  send(didChange(uri, 2, range(6, 2, 5), "let t = 1; var"));
  Json delta = ask("semanticTokens/full/delta", {{"previousResultId", before["resultId"]}});
  REQUIRE(delta["edits"].size() == 1);
  Json edit = delta["edits"][0];
  std::vector<int> data = before["data"];
  std::vector<int> inserted = edit["data"];
  auto start = data.begin() + edit["start"].get<int>();
  data.insert(data.erase(start, start + edit["deleteCount"].get<int>()), inserted.begin(),
              inserted.end());
  CHECK(ask("semanticTokens/full/delta", {{"previousResultId", "unknown"}})["data"] == data);
}

TEST_CASE("unused code is faded") {
  Json advice = Editor(modernClient, shader + "const spare = 1;").diagnostics().at(0);
  CHECK(advice["severity"] == 4);
  CHECK(advice["tags"] == Json{1});
}

TEST_CASE_METHOD(TemporaryFolder,
                 "workspace symbols come from the disk and the editor, with progress") {
  write("wgsld.toml", R"(exclude = ["old"])");
  write("old/a.wgsl", "fn lightOld() {}");
  write("a b.wgsl", "fn spotlight() {} fn other() {}");
  Conversation conversation(plainClient, {{"rootUri", "file://" + root()}});
  conversation.send(didOpen("file://" + write("open.wgsl", "fn lightSaved() {}"), "fn light() {}"));
  conversation.pause();

  conversation.send(request(1, "workspace/symbol", {{"query", "LIGHT"}, {"workDoneToken", 5}}));
  Json messages = conversation.pause();
  CHECK(messages[0]["params"]["value"]["kind"] == "begin");
  CHECK(messages[messages.size() - 2]["params"] ==
        Json{{"token", 5}, {"value", {{"kind", "end"}}}});
  Json found = messages.back()["result"];
  REQUIRE(found.size() == 2);
  CHECK(found[0]["name"] == "light");
  CHECK(found[1]["location"]["uri"] == "file://" + path("a%20b.wgsl"));
}

} // namespace
} // namespace wgsld::testing
