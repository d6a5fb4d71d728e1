// Text that is put together from pieces of files, with a map to and from those files.

#pragma once

#include "analysis/base/diagnostic.h"

#include "llvm/ADT/SmallVector.h"

#include <tuple>

namespace wgsld {

/// A span of a file. Whoever names the file keeps the name alive.
struct SourceSpan {
  llvm::StringRef file;
  Span span;

  friend bool operator==(const SourceSpan &, const SourceSpan &) = default;
  friend bool operator<(const SourceSpan &left, const SourceSpan &right) {
    return std::tie(left.file, left.span) < std::tie(right.file, right.span);
  }
};

struct SourceEdit {
  SourceSpan place;
  std::string text;

  friend bool operator==(const SourceEdit &, const SourceEdit &) = default;
};

struct SourceNote {
  SourceSpan place;
  std::string message;
};

/// A diagnostic whose notes may be in other files.
struct SourceDiagnostic {
  SourceSpan place() const { return {file, diagnostic.span}; }

  llvm::StringRef file;
  /// Its span and fix are in `file`. It has no notes of its own.
  Diagnostic diagnostic;
  std::vector<SourceNote> notes;
};

class TextView {
public:
  struct Segment {
    enum class Kind : uint8_t {
      /// The same bytes as in the file. Only these can be edited.
      Verbatim,
      /// Computed from the source as a whole: an escape, or an interpolated number.
      Derived,
      /// One word of the file, spelt otherwise. It can be replaced as a whole.
      Renamed,
      /// Unknown. Its text, if any, is a stand-in.
      Hole,
    };

    Kind kind{};
    /// The quotation mark around the source, if that is a string literal.
    char quote = '\0';
    Span view;
    SourceSpan source;

    friend bool operator==(const Segment &, const Segment &) = default;
  };

  llvm::StringRef text() const { return text_; }
  /// They tile the text, in order. Some are empty.
  llvm::ArrayRef<Segment> segments() const { return segments_; }
  bool hasHoles() const;
  friend bool operator==(const TextView &, const TextView &) = default;

  /// `text` is what `file` holds from `offset` on.
  void appendVerbatim(llvm::StringRef text, llvm::StringRef file, uint32_t offset,
                      char quote = '\0');
  void appendDerived(llvm::StringRef text, SourceSpan source);
  void appendRenamed(llvm::StringRef word, SourceSpan source);
  void appendHole(SourceSpan source, llvm::StringRef standIn = "");
  void append(const TextView &other);
  void append(const TextView &other, const Segment &segment);
  /// An empty segment is taken if it is in `part`, or at the end of both `part` and the text.
  void append(const TextView &other, Span part);

  /// Where a span is written. Of one that runs into another piece, this is the first part. The
  /// view must have a segment.
  SourceSpan toSource(Span span) const;
  /// None unless the span lies in one verbatim segment.
  std::optional<SourceSpan> toVerbatimSource(Span span) const;
  /// None also if the new text would need escapes there.
  std::optional<SourceEdit> toSource(const TextEdit &edit) const;
  /// The fix is kept only if it can be made in the diagnostic's own file.
  SourceDiagnostic toSource(Diagnostic diagnostic) const;

  /// The first place where a verbatim segment shows an offset of a file.
  std::optional<uint32_t> fromSource(llvm::StringRef file, uint32_t offset) const;
  /// The least span that holds all that is shown of a span of a file.
  std::optional<Span> fromSource(SourceSpan source) const;

private:
  void add(Segment::Kind kind, llvm::StringRef text, SourceSpan source, char quote);
  llvm::ArrayRef<Segment> touching(Span span) const;

  std::string text_;
  llvm::SmallVector<Segment, 1> segments_;
};

} // namespace wgsld
