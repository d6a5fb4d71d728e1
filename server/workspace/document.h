#pragma once

#include "analysis/base/diagnostic.h"
#include "analysis/module/module.h"
#include "analysis/module/pipeline.h"
#include "protocol/line_index.h"
#include "server/workspace/advice_cache.h"
#include "server/workspace/language.h"

#include <memory>
#include <optional>

namespace wgsld {

/// A text with its positions, and if it is WGSL its analysis.
///
/// Text that is too large or not UTF-8 is *refused*: it has no module and one diagnostic.
class Document {
public:
  /// From an editor, which has already decoded the file: `text` is valid UTF-8.
  Document(std::string text, protocol::PositionEncoding encoding,
           Language language = Language::Wgsl);

  /// From the contents of a file, whatever they are.
  static Document fromBytes(std::string bytes, protocol::PositionEncoding encoding,
                            Language language = Language::Wgsl);

  Language language() const { return language_; }
  /// Counts the edits.
  uint64_t revision() const { return revision_; }
  bool hasSameContents(const Document &other) const {
    return text() == other.text() && fileProblem_ == other.fileProblem_;
  }
  /// The bytes of the file that come before `text`.
  llvm::StringRef byteOrderMark() const;

  llvm::StringRef text() const { return module_ ? module_->text() : plainText_; }
  llvm::StringRef line(uint32_t number) const { return lines_.line(text(), number); }
  uint32_t offsetOf(protocol::Position position) const { return lines_.offsetOf(text(), position); }
  protocol::Position positionOf(uint32_t offset) const { return lines_.positionOf(text(), offset); }
  protocol::Range rangeOf(Span span) const {
    return {positionOf(span.begin), positionOf(span.end)};
  }
  /// The ends may come in either order.
  Span spanOf(protocol::Range range) const;
  Span wholeSpan() const { return {0, static_cast<uint32_t>(text().size())}; }

  void setTarget(Target target);

  /// Replaces `range`, or without one the whole text.
  void edit(std::optional<protocol::Range> range, llvm::StringRef replacement);

  /// Brings the analysis up to date, unless `cancelled` stops it first. The functions below need
  /// an update that returned true.
  bool update(llvm::function_ref<bool()> cancelled = nullptr);

  /// Null for refused text, and for other languages.
  const Module *module() const { return module_.get(); }
  /// The reason for a refusal, or the warning about a byte-order mark.
  const std::optional<Diagnostic> &fileProblem() const { return fileProblem_; }
  /// Without advice.
  std::vector<Diagnostic> diagnostics() const;
  /// In a large module, it lags behind the edits until `refreshAdvice`.
  llvm::ArrayRef<Diagnostic> advice();
  /// Also updates the analysis.
  void refreshAdvice();
  std::vector<Diagnostic> checkPipeline(const PipelineRequest &request);

private:
  Document(std::string text, Diagnostic refusal, protocol::PositionEncoding encoding,
           Language language);

  void adopt(std::string text);

  Language language_;
  Target target_ = Target::Browser;
  uint64_t revision_ = 0;
  protocol::LineIndex lines_;
  /// Owns the text, if there is one.
  std::unique_ptr<Module> module_;
  std::string plainText_;
  AdviceCache advice_;
  std::optional<Diagnostic> fileProblem_;
};

} // namespace wgsld
