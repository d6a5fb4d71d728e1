#include "analysis/compose/text_view.h"

namespace wgsld {

using llvm::StringRef;

void TextView::add(Segment::Kind kind, StringRef text, SourceSpan source, char quote, Cause cause) {
  auto begin = static_cast<uint32_t>(text_.size());
  text_ += text;
  segments_.push_back({kind, quote, cause, {begin, static_cast<uint32_t>(text_.size())}, source});
}

void TextView::appendVerbatim(StringRef text, SourceOffset start, char quote) {
  Span written{start.offset, static_cast<uint32_t>(start.offset + text.size())};
  add(Segment::Kind::Verbatim, text, {start.file, written}, quote);
}

void TextView::appendDerived(StringRef text, SourceSpan source, Cause cause) {
  add(Segment::Kind::Derived, text, source, '\0', cause);
}

void TextView::appendRenamed(StringRef word, SourceSpan source) {
  add(Segment::Kind::Renamed, word, source, '\0');
}

void TextView::appendHole(SourceSpan source, Cause cause, StringRef text) {
  add(Segment::Kind::Hole, text, source, '\0', cause);
}

void TextView::append(const TextView &other) {
  auto distance = static_cast<uint32_t>(text_.size());
  text_ += other.text_;
  for (Segment segment : other.segments_) {
    segment.view = segment.view.shiftedBy(distance);
    segments_.push_back(segment);
  }
}

void TextView::append(const TextView &other, const Segment &segment) {
  add(segment.kind, other.text().slice(segment.view.begin, segment.view.end), segment.source,
      segment.quote, segment.cause);
}

void TextView::append(const TextView &other, Span part) {
  for (const Segment &segment : other.touching(part)) {
    Span shared{std::max(part.begin, segment.view.begin), std::min(part.end, segment.view.end)};
    bool isTaken = segment.view.empty() ? shared.begin < part.end || part.end == other.text_.size()
                                        : !shared.empty();
    if (isTaken)
      add(segment.kind, other.text().slice(shared.begin, shared.end), segment.sourceOf(shared),
          segment.quote, segment.cause);
  }
}

void TextView::appendRuledOut(const TextView &other, Span part) {
  for (const Segment &segment : other.touching(part))
    if (SourceSpan source = segment.sourceOf(part); segment.isVerbatim() && !source.span.empty())
      appendDerived("", source, Cause::RuledOut);
}

std::optional<TextView> TextView::afterEdit(SourceSpan changed, StringRef replacement) const {
  auto isWithin = [&](uint32_t offset) {
    return changed.span.begin < offset && offset < changed.span.end;
  };
  Shift shift(changed, replacement.size());
  TextView edited;
  for (const Segment &segment : segments_) {
    SourceSpan source = segment.source;
    if (source.file == changed.file && (isWithin(source.span.begin) || isWithin(source.span.end)))
      return std::nullopt;
    std::string shown = text().slice(segment.view.begin, segment.view.end).str();
    if (segment.isVerbatim() && source.contains(changed))
      shown.replace(changed.span.begin - source.span.begin, changed.span.size(), replacement);
    shift(source);
    edited.add(segment.kind, shown, source, segment.quote, segment.cause);
  }
  return edited;
}

} // namespace wgsld
