// A *view* is text that is put together from pieces of files. Its map leads to and from those
// files.

#pragma once

#include "analysis/files/shift.h"

#include "llvm/ADT/SmallVector.h"

namespace wgsld {

/// Why a part of a view is not the text that a compiler would get. Those that tell a user most come
/// first.
enum class Cause : uint8_t {
  None,
  /// An import or include that is not found, or not read.
  Import,
  /// An include that could mean several files.
  AmbiguousInclude,
  /// One of a template language, such as `{{ size }}`.
  Placeholder,
  /// A value of a host that is not known until it runs.
  Value,
  /// The view is a fragment, and this is the text around it.
  Fragment,
  /// Branches that hold only part of a statement or declaration, under a flag that is unset.
  PartialBranches,
  /// A guard mark for a flag that is unset, or the value of such a flag.
  Flag,
  /// A host chooses among texts as it runs.
  Choice,
  /// What an engine adds.
  Engine,
  /// A name that the settings say is declared elsewhere.
  OutsideName,
  /// Code that the flags rule out. The shader is whole without it.
  RuledOut,
};

struct Segment {
  enum class Kind : uint8_t {
    /// The same bytes as in the file. Only these can be edited.
    Verbatim,
    /// Computed from the source as a whole: an escape, or an interpolated number.
    Derived,
    /// One word of the file, spelt otherwise. It can be replaced as a whole.
    Renamed,
    /// Unknown.
    Hole,
  };

  friend bool operator==(const Segment &, const Segment &) = default;

  bool isVerbatim() const { return kind == Kind::Verbatim; }
  /// Where the part of a span that lies in this segment is written.
  SourceSpan sourceOf(Span part) const;

  Kind kind{};
  /// The quotation mark around the source, if that is a string literal. It is a backtick for
  /// any that may span lines, and `{` for one in which braces enclose fields.
  char quote = '\0';
  Cause cause = Cause::None;
  Span view;
  SourceSpan source;
};

class SourceMap {
public:
  friend bool operator==(const SourceMap &, const SourceMap &) = default;

  /// The map of a view that is just one file.
  static SourceMap identity(FileId file, Span whole);

  /// They tile the view, in order. Some are empty.
  llvm::ArrayRef<Segment> segments() const { return segments_; }
  /// Those that share an offset with a span.
  llvm::ArrayRef<Segment> touching(Span span) const;
  bool hasHoles() const;
  /// Whether it is just the text that a compiler gets, under any flags.
  bool isExact() const;
  bool shows(FileId file) const;

  /// Where a span is written. Of one that runs into another piece, this is the first part. The
  /// view must have a segment.
  SourceSpan toSource(Span span) const;
  /// None unless the span lies in one verbatim segment, or is one renamed word.
  std::optional<SourceSpan> toVerbatimSource(Span span) const;
  /// None also if the new text would need escapes there.
  std::optional<SourceEdit> toSource(const TextEdit &edit) const;

  /// The first place where the view shows an offset of a file.
  std::optional<uint32_t> fromSource(SourceOffset at) const;
  /// The least span that holds all that is shown of a span of a file.
  std::optional<Span> fromSource(SourceSpan source) const;

  void shift(const Shift &shift) {
    for (Segment &segment : segments_)
      shift(segment.source);
  }

protected:
  llvm::SmallVector<Segment, 1> segments_;
};

} // namespace wgsld
