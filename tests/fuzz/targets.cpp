#include "tests/fuzz/targets.h"

#include "analysis/files/memory_file_system.h"
#include "analysis/ide/advice.h"
#include "analysis/imports/formatting.h"
#include "analysis/project/queries.h"
#include "protocol/message_reader.h"
#include "server/workspace/workspace.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <random>

namespace wgsld::testing {
namespace {

using llvm::StringRef;

void require(bool holds, const char *property) {
  if (!holds)
    throw std::logic_error(property);
}

/// The server gives analysis nothing else.
std::string validText(StringRef bytes) {
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

uint32_t anyOffset(StringRef text, std::mt19937 &random) {
  auto offset = static_cast<uint32_t>(random() % (text.size() + 1));
  while (offset < text.size() && (text[offset] & 0xC0) == 0x80)
    ++offset;
  return offset;
}

/// What formatting must keep.
std::string essenceOf(std::string text) {
  std::erase_if(
      text, [](char byte) { return llvm::isSpace(byte) || byte == ',' || !llvm::isASCII(byte); });
  return text;
}

/// Half of all sizes stand for a browser, and the others for the versions of naga.
Conventions conventionsFor(size_t size) {
  Conventions conventions(size % 2 == 0 ? Target::Browser : Target::Wgpu);
  conventions.nagaVersion = newestNaga - size / 2 % (newestNaga - oldestNaga + 1);
  return conventions;
}

void fuzzCheck(StringRef bytes) {
  Module module(validText(bytes), conventionsFor(bytes.size()));
  module.update();
  for (const Diagnostic &diagnostic : module.diagnostics())
    require(diagnostic.span.begin <= diagnostic.span.end &&
                diagnostic.span.end <= module.text().size(),
            "a diagnostic is in the text");
  advise(module);
  checkPipeline(module, {.constants = {{"N", 0}}});
}

void fuzzEdits(StringRef bytes) {
  std::string source = validText(bytes);
  std::mt19937 random(source.size());
  Module module(source);
  for (int round = 0; round < 4; ++round) {
    module.update();
    auto [begin, end] =
        std::minmax({anyOffset(module.text(), random), anyOffset(module.text(), random)});
    auto [from, to] = std::minmax({anyOffset(source, random), anyOffset(source, random)});
    module.edit({begin, round % 2 == 0 ? begin : end}, StringRef(source).slice(from, to));
    module.update();
    Module cold(module.text().str());
    cold.update();
    require(module.diagnostics() == cold.diagnostics(), "edits equal a cold check");
  }
}

void fuzzFormat(StringRef bytes) {
  std::string text = validText(bytes);
  std::string formatted = applyEdits(text, formatText(text, {}));
  require(essenceOf(formatted) == essenceOf(text), "only blanks and commas change");
  SourceFile file({}, "", Language::Wgsl, text);
  for (auto dialect : {imports::Dialect::Wesl, imports::Dialect::NagaOil})
    require(essenceOf(applyEdits(text, imports::formatDialect(file, dialect, {}))) ==
                essenceOf(text),
            "only blanks change");
}

/// Every shader file has the same text, so that much of what it imports is there.
void askEverything(StringRef bytes, StringRef path) {
  std::string text = validText(bytes);
  MemoryFileSystem disk;
  disk.write("/app/Cargo.toml", "[package]\nname = 'lib'\n[dependencies]\nwgpu = '1'");
  disk.write("/app/wgsld.toml", "flags.B = true");
  for (StringRef name : {"a", "b"}) {
    disk.write(("/app/src/" + name + ".wesl").str(), text);
    disk.write(("/app/src/" + name + ".wgsl").str(),
               bytes.contains('#') ? (text + "\n#define_import_path " + name).str() : text);
  }
  Workspace workspace(disk, {}, protocol::PositionEncoding::Utf8);
  Project &project = workspace.project;
  FileId file = workspace.idForDocument(path);
  workspace.open({file, workspace.files.pathOf(file), chooseLanguage(path), text}, path);
  workspace.finishSearch(file);

  SourceSpan whole{file, {0, static_cast<uint32_t>(text.size())}};
  for (const SourceDiagnostic &found : diagnostics(project, file))
    require(found.place.span.begin <= found.place.span.end && whole.contains(found.place),
            "a diagnostic is in the text");
  semanticTokens(project, whole);
  inlayHints(project, whole);
  codeLenses(project, file);
  documentSymbols(project, file);
  std::mt19937 random(text.size());
  SourceOffset at{file, anyOffset(text, random)};
  hover(project, at);
  definition(project, at);
  signatureHelp(project, at);
  incomingCalls(project, at);
  outgoingCalls(project, at);
  require(whole.span.contains(complete(project, at).replaced), "a completion is in the text");
  codeActions(project, {file, {at.offset, at.offset}});
  llvm::consumeError(rename(project, at, "renamed").takeError());
  certainFixes(project, file);
  require(essenceOf(applyEdits(text, formatTemplates(project, file, {}))) == essenceOf(text),
          "only blanks and commas change in a script");
  if (FileId moved = workspace.files.find("/app/src/b.wesl"))
    followMoves(project, {{moved, "/app/src/deep/c.wesl"}});
}

void fuzzImports(StringRef bytes) {
  askEverything(bytes, bytes.contains('#') ? "/app/src/a.wgsl" : "/app/src/a.wesl");
}

void fuzzHost(StringRef bytes) {
  askEverything(bytes, bytes.starts_with("<") ? "/app/src/a.html"
                       : bytes.contains("wgpu::") || bytes.contains("include_str!")
                           ? "/app/src/a.rs"
                       : bytes.contains("R\"") ? "/app/src/a.cpp"
                       : bytes.contains("'''") ? "/app/src/a.py"
                                               : "/app/src/a.ts");
}

void fuzzMessages(StringRef bytes) {
  auto countMessages = [bytes](size_t pieceSize) {
    protocol::MessageReader reader;
    size_t count = 0;
    for (size_t at = 0;; at += pieceSize) {
      protocol::Burst burst = reader.readStream(bytes.substr(at, pieceSize));
      count += burst.messages.size();
      if (burst.isLast)
        return count;
    }
  };
  require(countMessages(7) == countMessages(100), "the division of a stream does not matter");
}

} // namespace

llvm::ArrayRef<FuzzTarget> fuzzTargets() {
  static constexpr FuzzTarget all[] = {{"check", fuzzCheck},   {"edits", fuzzEdits},
                                       {"format", fuzzFormat}, {"imports", fuzzImports},
                                       {"host", fuzzHost},     {"messages", fuzzMessages}};
  return all;
}

} // namespace wgsld::testing
