#include "server/workspace/document.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

#include <limits>
#include <stdexcept>

namespace wgsld {
namespace {

using llvm::StringRef;
using protocol::PositionEncoding;

constexpr llvm::StringLiteral byteOrderMark = "\xEF\xBB\xBF";

Diagnostic tooLarge() {
  return {.kind = DiagnosticKind::LimitExceeded,
          .message = "this file is larger than the limit of " +
                     std::to_string(Module::maxTextSize >> 20) + " MiB, so it is not checked"};
}

Diagnostic invalidEncoding(uint32_t offset, const std::string &finding) {
  return {.kind = DiagnosticKind::InvalidEncoding,
          .span = {offset, offset},
          .message = finding + ", but WGSL must be UTF-8 text",
          .help = "save the file as UTF-8"};
}

std::optional<Diagnostic> findEncodingProblem(StringRef bytes) {
  if (llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()}))
    return invalidEncoding(0, "this file is UTF-16");
  // ASCII saved as UTF-16 without a mark is valid UTF-8, with a null in every other byte.
  size_t null = bytes.find('\0');
  if (size_t at = 0; !llvm::json::isUTF8(bytes.take_front(null), &at))
    return invalidEncoding(at, "byte 0x" + llvm::toHex(bytes.substr(at, 1)) +
                                   " is Latin-1, another encoding or binary data");
  if (null != StringRef::npos)
    return invalidEncoding(null, "a null byte suggests UTF-16 or binary data");
  return std::nullopt;
}

Diagnostic byteOrderMarkWarning() {
  return {.kind = DiagnosticKind::ByteOrderMark,
          .severity = Severity::Warning,
          .message = "this file starts with a byte-order mark, which WGSL does not allow",
          .help = "`fetch` strips the mark but `include_str!` does not; save the file as UTF-8 "
                  "without one"};
}

} // namespace

Document::Document(std::string text, PositionEncoding encoding) : lines_(text, encoding) {
  adopt(std::move(text));
}

Document::Document(std::string text, Diagnostic refusal, PositionEncoding encoding)
    : lines_(text, encoding), refusedText_(std::move(text)), fileProblem_(std::move(refusal)) {}

Document Document::fromBytes(std::string bytes, PositionEncoding encoding) {
  if (bytes.size() > Module::maxTextSize)
    return {"", tooLarge(), encoding};

  bool hasMark = StringRef(bytes).starts_with(byteOrderMark);
  if (hasMark)
    bytes.erase(0, byteOrderMark.size());
  if (std::optional<Diagnostic> problem = findEncodingProblem(bytes)) {
    // What comes before the problem is sound, and shows where it is.
    bytes.resize(problem->span.begin);
    return {std::move(bytes), std::move(*problem), encoding};
  }

  Document document(std::move(bytes), encoding);
  if (hasMark)
    document.fileProblem_ = byteOrderMarkWarning();
  return document;
}

void Document::adopt(std::string text) {
  if (text.size() <= Module::maxTextSize) {
    module_ = std::make_unique<Module>(std::move(text));
    fileProblem_.reset();
    return;
  }
  // The text is kept, because a later edit may bring it back within the limit.
  module_.reset();
  refusedText_ = std::move(text);
  fileProblem_ = tooLarge();
}

void Document::edit(std::optional<protocol::Range> range, StringRef replacement) {
  Span replaced = range ? Span{offsetOf(range->start), offsetOf(range->end)}
                        : Span{0, static_cast<uint32_t>(text().size())};
  if (replaced.end < replaced.begin)
    std::swap(replaced.begin, replaced.end);

  size_t newSize = text().size() - replaced.size() + replacement.size();
  if (newSize > std::numeric_limits<uint32_t>::max())
    throw std::length_error("the edit takes the document past the limit of 4 GiB");
  if (module_ && newSize <= Module::maxTextSize) {
    module_->edit(replaced, replacement);
  } else {
    std::string edited = module_ ? text().str() : std::exchange(refusedText_, {});
    edited.replace(replaced.begin, replaced.size(), replacement);
    adopt(std::move(edited));
  }
  lines_.edit(text(), replaced.begin, replaced.size(), replacement.size());
}

bool Document::update(llvm::function_ref<bool()> cancelled) {
  try {
    return !module_ || module_->update(cancelled);
  } catch (...) {
    // An analysis that was abandoned halfway cannot be trusted.
    module_ = std::make_unique<Module>(text().str());
    throw;
  }
}

std::vector<Diagnostic> Document::diagnostics() const {
  std::vector<Diagnostic> found = module_ ? module_->diagnostics() : std::vector<Diagnostic>();
  if (fileProblem_)
    found.insert(found.begin(), *fileProblem_);
  return found;
}

std::vector<Diagnostic> Document::checkPipeline(const PipelineRequest &request) {
  return module_ ? wgsld::checkPipeline(*module_, request) : diagnostics();
}

} // namespace wgsld
