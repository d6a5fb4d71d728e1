#include "tests/fuzz/targets.h"

#include "analysis/ide/advice.h"
#include "analysis/imports/formatting.h"
#include "analysis/project/features.h"
#include "protocol/framing.h"
#include "protocol/message.h"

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

void fuzzCheck(StringRef bytes) {
  Module module(validText(bytes), bytes.size() % 2 == 0 ? Target::Browser : Target::Wgpu);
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
  auto essence = [](std::string text) {
    std::erase_if(
        text, [](char byte) { return llvm::isSpace(byte) || byte == ',' || !llvm::isASCII(byte); });
    return text;
  };
  std::string text = validText(bytes);
  std::string formatted = applyEdits(text, formatText(text, {}));
  require(essence(formatted) == essence(text), "only blanks and commas change");
  for (auto dialect : {imports::Dialect::Wesl, imports::Dialect::NagaOil})
    require(essence(applyEdits(text, imports::formatDialect(text, dialect, {}))) == essence(text),
            "only blanks change");
}

/// Every shader file has the same text, so that whatever it imports is there.
class Mirror final : public Files {
public:
  Mirror(std::string text, imports::Dialect dialect) : text_(std::move(text)), dialect_(dialect) {
    for (const char *path : {"/app/a.wgsl", "/app/b.wgsl"})
      catalog_->add(path, "lib", "/app", StringRef(path).drop_front(5).take_front());
  }

  std::optional<std::string> read(StringRef path) override {
    return path.size() <= 12 ? std::optional(text_) : std::nullopt;
  }
  imports::Setup setupOf(StringRef /*path*/) override {
    return {Target::Wgpu, dialect_, {{"B", {}}}, catalog_};
  }
  std::shared_ptr<const imports::Catalog> catalogFor(StringRef /*path*/) override {
    return catalog_;
  }
  std::vector<std::string> joinedWith(StringRef /*path*/) override { return {}; }

private:
  std::string text_;
  imports::Dialect dialect_;
  std::shared_ptr<imports::Catalog> catalog_ = std::make_shared<imports::Catalog>();
};

void askEverything(StringRef bytes, StringRef path, imports::Dialect dialect) {
  std::string text = validText(bytes);
  Mirror files(text, dialect);
  Project project(files);
  project.add(path);
  project.update();
  Span whole{0, static_cast<uint32_t>(text.size())};
  for (const SourceDiagnostic &found : diagnostics(project, path))
    require(found.diagnostic.span.begin <= found.diagnostic.span.end &&
                whole.contains(found.diagnostic.span),
            "a diagnostic is in the text");
  semanticTokens(project, path, whole);
  inlayHints(project, path, whole);
  std::mt19937 random(text.size());
  Spot spot{project, path, anyOffset(text, random)};
  hover(spot);
  definition(spot);
  signatureHelp(spot);
  require(whole.contains(complete(spot).replaced), "a completion is in the text");
  codeActions(project, path, {spot.offset, spot.offset});
  llvm::consumeError(rename(spot, "renamed").takeError());
}

void fuzzImports(StringRef bytes) {
  askEverything(bytes, "/app/a.wgsl",
                bytes.contains('#') ? imports::Dialect::NagaOil : imports::Dialect::Wesl);
}

void fuzzHost(StringRef bytes) {
  askEverything(bytes,
                bytes.starts_with("<")      ? "/app/a.html"
                : bytes.contains("concat!") ? "/app/a.rs"
                                            : "/app/a.ts",
                imports::Dialect::Wgsl);
}

void fuzzMessages(StringRef bytes) {
  protocol::FrameReader frames([&](llvm::MutableArrayRef<char> buffer) {
    StringRef piece =
        bytes.take_front(std::min<size_t>(buffer.size(), bytes.size() % 2 == 0 ? 7 : 100));
    bytes = bytes.drop_front(piece.size());
    llvm::copy(piece, buffer.begin());
    return piece.size();
  });
  for (bool hasMore = true; hasMore;) {
    try {
      std::optional<std::string> body = frames.next();
      hasMore = body.has_value();
      protocol::parseMessage(body.value_or(""));
      require(hasMore || !frames.hasNext(), "nothing waits after the end");
    } catch (const protocol::Error &) {
      hasMore = !bytes.empty();
    }
  }
}

} // namespace

llvm::ArrayRef<FuzzTarget> fuzzTargets() {
  static constexpr FuzzTarget all[] = {{"check", fuzzCheck},   {"edits", fuzzEdits},
                                       {"format", fuzzFormat}, {"imports", fuzzImports},
                                       {"host", fuzzHost},     {"messages", fuzzMessages}};
  return all;
}

} // namespace wgsld::testing
