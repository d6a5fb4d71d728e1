#include "analysis/compose/text_view.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {
namespace {

using Segment = TextView::Segment;

bool isVerbatim(const Segment &segment) { return segment.kind == Segment::Kind::Verbatim; }

Span clamp(Span span, Span bounds) {
  return {std::clamp(span.begin, bounds.begin, bounds.end),
          std::clamp(span.end, bounds.begin, bounds.end)};
}

SourceSpan sourceOf(const Segment &segment, Span span) {
  if (!isVerbatim(segment))
    return segment.source;
  return {segment.source.file,
          clamp(span, segment.view).shiftedBy(segment.source.span.begin - segment.view.begin)};
}

bool needsEscapes(llvm::StringRef text, char quote) {
  if (quote == '\0')
    return false;
  return text.contains(quote) || text.contains('\\') ||
         (quote == '`' ? text.contains("${") : text.find_first_of("\r\n") != llvm::StringRef::npos);
}

} // namespace

bool TextView::hasHoles() const {
  return llvm::is_contained(llvm::map_range(segments_, std::mem_fn(&Segment::kind)),
                            Segment::Kind::Hole);
}

void TextView::add(Segment::Kind kind, llvm::StringRef text, SourceSpan source, char quote) {
  auto begin = static_cast<uint32_t>(text_.size());
  text_ += text;
  segments_.push_back({kind, quote, {begin, static_cast<uint32_t>(text_.size())}, source});
}

void TextView::appendVerbatim(llvm::StringRef text, llvm::StringRef file, uint32_t offset,
                              char quote) {
  add(Segment::Kind::Verbatim, text, {file, {offset, static_cast<uint32_t>(offset + text.size())}},
      quote);
}

void TextView::appendDerived(llvm::StringRef text, SourceSpan source) {
  add(Segment::Kind::Derived, text, source, '\0');
}

void TextView::appendRenamed(llvm::StringRef word, SourceSpan source) {
  add(Segment::Kind::Renamed, word, source, '\0');
}

void TextView::appendHole(SourceSpan source, llvm::StringRef standIn) {
  add(Segment::Kind::Hole, standIn, source, '\0');
}

void TextView::append(const TextView &other) {
  for (const Segment &segment : other.segments_)
    append(other, segment);
}

void TextView::append(const TextView &other, const Segment &segment) {
  add(segment.kind, other.text().slice(segment.view.begin, segment.view.end), segment.source,
      segment.quote);
}

void TextView::append(const TextView &other, Span part) {
  for (const Segment &segment : other.touching(part)) {
    Span shared = clamp(part, segment.view);
    bool isTaken = segment.view.empty() ? shared.begin < part.end || part.end == other.text_.size()
                                        : !shared.empty();
    if (isTaken)
      add(segment.kind, other.text().slice(shared.begin, shared.end), sourceOf(segment, shared),
          segment.quote);
  }
}

llvm::ArrayRef<Segment> TextView::touching(Span span) const {
  return {
      llvm::partition_point(segments_, [&](auto &each) { return each.view.end < span.begin; }),
      llvm::partition_point(segments_, [&](auto &each) { return each.view.begin <= span.end; })};
}

SourceSpan TextView::toSource(Span span) const {
  llvm::ArrayRef<Segment> parts = touching(span);
  if (parts.empty())
    return segments_.back().source;
  // An empty span marks what is missing after some text, so it goes with that text.
  while (parts.size() > 1 &&
         (span.empty() ? parts[0].view.empty() : parts[0].view.end == span.begin))
    parts = parts.drop_front();
  SourceSpan source = sourceOf(parts[0], span);
  for (const Segment &part : parts.drop_front())
    if (part.view.begin < span.end && part.source.file == source.file &&
        part.source.span.begin == source.span.end)
      source.span.end = sourceOf(part, span).span.end;
  return source;
}

std::optional<SourceSpan> TextView::toVerbatimSource(Span span) const {
  if (std::optional<SourceEdit> deletion = toSource(TextEdit{span, ""}))
    return deletion->place;
  return std::nullopt;
}

std::optional<SourceEdit> TextView::toSource(const TextEdit &edit) const {
  for (const Segment &segment : touching(edit.span))
    if (isVerbatim(segment)
            ? segment.view.contains(edit.span) && !needsEscapes(edit.text, segment.quote)
            : segment.kind == Segment::Kind::Renamed && segment.view == edit.span)
      return SourceEdit{sourceOf(segment, edit.span), edit.text};
  return std::nullopt;
}

SourceDiagnostic TextView::toSource(Diagnostic diagnostic) const {
  SourceSpan place = toSource(diagnostic.span);
  std::vector<SourceNote> notes;
  for (Note &note : std::exchange(diagnostic.notes, {}))
    notes.push_back({toSource(note.span), std::move(note.message)});
  if (std::optional<TextEdit> fix = std::exchange(diagnostic.fix, std::nullopt))
    if (std::optional<SourceEdit> edit = toSource(*fix); edit && edit->place.file == place.file)
      diagnostic.fix = {edit->place.span, edit->text};
  diagnostic.span = place.span;
  return {place.file, std::move(diagnostic), std::move(notes)};
}

std::optional<uint32_t> TextView::fromSource(llvm::StringRef file, uint32_t offset) const {
  for (const Segment &segment : segments_) {
    if (!segment.source.span.touches(offset) || segment.source.file != file)
      continue;
    if (isVerbatim(segment))
      return segment.view.begin + (offset - segment.source.span.begin);
    if (segment.kind == Segment::Kind::Renamed)
      return segment.view.begin;
  }
  return std::nullopt;
}

std::optional<Span> TextView::fromSource(SourceSpan source) const {
  std::optional<Span> shown;
  for (const Segment &segment : segments_) {
    Span written = segment.source.span;
    if (!isVerbatim(segment) || written.end < source.span.begin ||
        source.span.end < written.begin || segment.source.file != source.file)
      continue;
    Span part = clamp(source.span, written).shiftedBy(segment.view.begin - written.begin);
    shown = shown.value_or(part).through(part);
  }
  return shown;
}

} // namespace wgsld
