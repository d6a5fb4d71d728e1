#pragma once

#include "analysis/base/hole.h"
#include "analysis/compose/source_map.h"

namespace wgsld {

/// A view's text together with its map, as they are built.
class TextView : public SourceMap {
public:
  llvm::StringRef text() const { return text_; }
  std::string takeText() { return std::move(text_); }

  /// `text` is what the file holds from `start` on.
  void appendVerbatim(llvm::StringRef text, SourceOffset start, char quote = '\0');
  void appendDerived(llvm::StringRef text, SourceSpan source, Cause cause = Cause::None);
  void appendRenamed(llvm::StringRef word, SourceSpan source);
  void appendHole(SourceSpan source, Cause cause, llvm::StringRef text = holeText);
  void append(const TextView &other);
  void append(const TextView &other, const Segment &segment);
  /// An empty segment is taken if it is in `part`, or at the end of both `part` and the text.
  void append(const TextView &other, Span part);

  /// Adds no text, but notes where that of a span is written.
  void appendRuledOut(const TextView &other, Span part);

  /// The view as it is once `changed` has been replaced in its file. None unless each piece that
  /// shows some of it shows all of it, verbatim.
  std::optional<TextView> afterEdit(SourceSpan changed, llvm::StringRef replacement) const;

private:
  void add(Segment::Kind kind, llvm::StringRef text, SourceSpan source, char quote,
           Cause cause = Cause::None);

  std::string text_;
};

} // namespace wgsld
