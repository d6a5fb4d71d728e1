#include "server/workspace/document.h"

#include "analysis/base/limits.h"
#include "analysis/base/lines.h"
#include "analysis/host/search.h"
#include "server/workspace/encoding.h"

#include <limits>
#include <stdexcept>

namespace wgsld {
namespace {

using llvm::StringRef;
using protocol::PositionEncoding;

Diagnostic tooLarge() {
  return {.kind = DiagnosticKind::LimitExceeded,
          .message = "this file is larger than the limit of " +
                     std::to_string(Module::maxTextSize >> 20) + " MiB, so it is not checked"};
}

bool holdsShadersInAnyEncoding(std::string bytes) {
  std::erase(bytes, '\0');
  return host::mayHoldShaders(bytes) && host::Script::isWorthParsing(bytes);
}

} // namespace

Document::Document(std::string text, PositionEncoding encoding, Language language)
    : language_(language), lines_(text, encoding) {
  adopt(std::move(text));
}

Document::Document(std::string text, Diagnostic refusal, PositionEncoding encoding,
                   Language language)
    : language_(language), lines_(text, encoding), plainText_(std::move(text)),
      fileProblem_(std::move(refusal)) {}

Document Document::fromBytes(std::string bytes, PositionEncoding encoding, Language language) {
  bool isHost = hostLanguages.contains(language);
  if (bytes.size() > (isHost ? host::Script::maxSize : Module::maxTextSize)) {
    if (isHost && !host::mayHoldShaders(bytes))
      return {"", encoding, language};
    return {"", isHost ? host::refuseAsBundle(bytes) : tooLarge(), encoding, language};
  }

  bool hasMark = StringRef(bytes).starts_with(utf8ByteOrderMark);
  if (hasMark)
    bytes.erase(0, utf8ByteOrderMark.size());
  if (std::optional<Diagnostic> problem = findEncodingProblem(bytes)) {
    if (isHost && !holdsShadersInAnyEncoding(bytes))
      return {"", encoding, language};
    // A browser can read a page in another encoding, but we cannot.
    problem->severity = isHost ? Severity::Warning : Severity::Error;
    // What comes before the problem is sound, and shows where it is.
    bytes.resize(problem->span.begin);
    return {std::move(bytes), std::move(*problem), encoding, language};
  }

  Document document(std::move(bytes), encoding, language);
  if (hasMark && language == Language::Wgsl)
    document.fileProblem_ = byteOrderMarkWarning();
  return document;
}

StringRef Document::byteOrderMark() const {
  return fileProblem_ && fileProblem_->kind == DiagnosticKind::ByteOrderMark ? utf8ByteOrderMark
                                                                             : "";
}

Span Document::spanOf(protocol::Range range) const {
  auto [begin, end] = std::minmax({offsetOf(range.start), offsetOf(range.end)});
  return {begin, end};
}

void Document::adopt(std::string text) {
  // Even a refused text is kept, because a later edit may bring it back within the limit.
  bool isRefused = text.size() > Module::maxTextSize && !hostLanguages.contains(language_);
  fileProblem_ = isRefused ? std::optional(tooLarge()) : std::nullopt;
  module_.reset();
  advice_ = {};
  if (language_ == Language::Wgsl && !fileProblem_)
    module_ = std::make_unique<Module>(std::move(text), target_);
  else
    plainText_ = std::move(text);
}

void Document::setTarget(Target target) {
  if (std::exchange(target_, target) == target || !module_)
    return;
  module_ = std::make_unique<Module>(text().str(), target);
  advice_ = {};
}

void Document::edit(std::optional<protocol::Range> range, StringRef replacement) {
  Span replaced = range ? spanOf(*range) : wholeSpan();
  size_t newSize = text().size() - replaced.size() + replacement.size();
  if (newSize > std::numeric_limits<uint32_t>::max())
    throw std::length_error("the edit takes the document past the limit of 4 GiB");
  if (module_ && newSize <= Module::maxTextSize) {
    module_->edit(replaced, replacement);
    advice_.edit(replaced, replacement.size());
  } else {
    std::string edited = module_ ? text().str() : std::exchange(plainText_, {});
    edited.replace(replaced.begin, replaced.size(), replacement);
    adopt(std::move(edited));
  }
  lines_.edit(text(), replaced.begin, replaced.size(), replacement.size());
  ++revision_;
}

bool Document::update(llvm::function_ref<bool()> cancelled) {
  try {
    return !module_ || module_->update(cancelled);
  } catch (const limits::Exceeded &limit) {
    plainText_ = text();
    module_.reset();
    advice_ = {};
    fileProblem_ = {.kind = DiagnosticKind::LimitExceeded, .message = limit.what()};
    return true;
  } catch (...) {
    // An analysis that was abandoned halfway cannot be trusted.
    module_ = std::make_unique<Module>(text().str(), target_);
    throw;
  }
}

std::vector<Diagnostic> Document::diagnostics() const {
  std::vector<Diagnostic> found = module_ ? module_->diagnostics() : std::vector<Diagnostic>();
  if (fileProblem_)
    found.insert(found.begin(), *fileProblem_);
  return found;
}

llvm::ArrayRef<Diagnostic> Document::advice() {
  if (text().size() <= AdviceCache::smallModuleSize)
    refreshAdvice();
  return advice_.advice();
}

void Document::refreshAdvice() {
  if (update() && module_)
    advice_.refresh(*module_);
}

std::vector<Diagnostic> Document::checkPipeline(const PipelineRequest &request) {
  return module_ ? wgsld::checkPipeline(*module_, request) : diagnostics();
}

} // namespace wgsld
