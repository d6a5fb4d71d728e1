#pragma once

#include "analysis/base/diagnostic.h"
#include "analysis/module/module.h"
#include "analysis/module/pipeline.h"
#include "protocol/line_index.h"

#include <memory>
#include <optional>

namespace wgsld {

/// A shader's text with its positions and its analysis.
///
/// Text that is too large or not UTF-8 is *refused*: it has no module and one diagnostic.
class Document {
public:
  /// From an editor, which has already decoded the file: `text` is valid UTF-8.
  Document(std::string text, protocol::PositionEncoding encoding);

  /// From the contents of a file, whatever they are.
  static Document fromBytes(std::string bytes, protocol::PositionEncoding encoding);

  llvm::StringRef text() const { return module_ ? module_->text() : refusedText_; }
  llvm::StringRef line(uint32_t number) const { return lines_.line(text(), number); }
  uint32_t offsetOf(protocol::Position position) const { return lines_.offsetOf(text(), position); }
  protocol::Position positionOf(uint32_t offset) const { return lines_.positionOf(text(), offset); }
  protocol::Range rangeOf(Span span) const {
    return {positionOf(span.begin), positionOf(span.end)};
  }

  /// Replaces `range`, or without one the whole text.
  void edit(std::optional<protocol::Range> range, llvm::StringRef replacement);

  /// Brings the analysis up to date, unless `cancelled` stops it first. The functions below need
  /// an update that returned true.
  bool update(llvm::function_ref<bool()> cancelled = nullptr);

  /// Null for refused text.
  const Module *module() const { return module_.get(); }
  std::vector<Diagnostic> diagnostics() const;
  std::vector<Diagnostic> checkPipeline(const PipelineRequest &request);

private:
  Document(std::string text, Diagnostic refusal, protocol::PositionEncoding encoding);

  void adopt(std::string text);

  protocol::LineIndex lines_;
  /// Owns the text, unless that is refused.
  std::unique_ptr<Module> module_;
  std::string refusedText_;
  /// The reason for a refusal, or the warning about a byte-order mark.
  std::optional<Diagnostic> fileProblem_;
};

} // namespace wgsld
