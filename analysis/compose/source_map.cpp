#include "analysis/compose/source_map.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {
namespace {

Span clamp(Span span, Span bounds) {
  return {std::clamp(span.begin, bounds.begin, bounds.end),
          std::clamp(span.end, bounds.begin, bounds.end)};
}

bool needsEscapes(llvm::StringRef text, char quote) {
  if (quote == '\0')
    return false;
  if (quote == '{')
    return text.find_first_of("{}\"\\") != llvm::StringRef::npos;
  return text.contains(quote) || text.contains('\\') ||
         (quote == '`' ? text.contains("${") : text.find_first_of("\r\n") != llvm::StringRef::npos);
}

} // namespace

SourceSpan Segment::sourceOf(Span part) const {
  if (!isVerbatim())
    return source;
  return {source.file, clamp(part, view).shiftedBy(source.span.begin - view.begin)};
}

SourceMap SourceMap::identity(FileId file, Span whole) {
  SourceMap map;
  map.segments_.push_back(
      {.kind = Segment::Kind::Verbatim, .view = whole, .source = {file, whole}});
  return map;
}

llvm::ArrayRef<Segment> SourceMap::touching(Span span) const {
  return {
      llvm::partition_point(segments_, [&](auto &each) { return each.view.end < span.begin; }),
      llvm::partition_point(segments_, [&](auto &each) { return each.view.begin <= span.end; })};
}

bool SourceMap::hasHoles() const {
  return llvm::any_of(segments_,
                      [](const Segment &segment) { return segment.kind == Segment::Kind::Hole; });
}

bool SourceMap::isExact() const {
  return llvm::all_of(segments_,
                      [](const Segment &segment) { return segment.cause == Cause::None; });
}

bool SourceMap::shows(FileId file) const {
  return llvm::any_of(segments_, [&](const Segment &segment) {
    return segment.isVerbatim() && segment.source.file == file;
  });
}

SourceSpan SourceMap::toSource(Span span) const {
  llvm::ArrayRef<Segment> parts = touching(span);
  if (parts.empty())
    return segments_.back().source;
  // An empty span marks what is missing after some text, so it goes with that text.
  while (parts.size() > 1 &&
         (span.empty() ? parts[0].view.empty() : parts[0].view.end == span.begin))
    parts = parts.drop_front();

  SourceSpan source = parts[0].sourceOf(span);
  for (const Segment &part : parts.drop_front())
    if (part.view.begin < span.end && part.source.file == source.file &&
        part.source.span.begin == source.span.end)
      source.span.end = part.sourceOf(span).span.end;
  return source;
}

std::optional<SourceSpan> SourceMap::toVerbatimSource(Span span) const {
  if (std::optional<SourceEdit> deletion = toSource(TextEdit{span, ""}))
    return deletion->place;
  return std::nullopt;
}

std::optional<SourceEdit> SourceMap::toSource(const TextEdit &edit) const {
  for (const Segment &segment : touching(edit.span))
    if (segment.isVerbatim()
            ? segment.view.contains(edit.span) && !needsEscapes(edit.text, segment.quote)
            : segment.kind == Segment::Kind::Renamed && segment.view == edit.span)
      return SourceEdit{segment.sourceOf(edit.span), edit.text};
  return std::nullopt;
}

std::optional<uint32_t> SourceMap::fromSource(SourceOffset at) const {
  for (const Segment &segment : segments_) {
    if (!segment.source.touches(at))
      continue;
    if (segment.isVerbatim())
      return segment.view.begin + (at.offset - segment.source.span.begin);
    if (segment.kind == Segment::Kind::Renamed)
      return segment.view.begin;
  }
  return std::nullopt;
}

std::optional<Span> SourceMap::fromSource(SourceSpan source) const {
  std::optional<Span> shown;
  for (const Segment &segment : segments_) {
    if (!segment.source.meets(source))
      continue;
    Span written = segment.source.span;
    if (segment.isVerbatim()) {
      Span part = clamp(source.span, written).shiftedBy(segment.view.begin - written.begin);
      shown = shown.value_or(part).through(part);
    } else if (segment.kind == Segment::Kind::Renamed) {
      shown = shown.value_or(segment.view).through(segment.view);
    }
  }
  return shown;
}

} // namespace wgsld
