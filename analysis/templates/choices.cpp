#include "analysis/templates/choices.h"

#include "analysis/templates/markup.h"

namespace wgsld::templates {

llvm::StringRef conditionTextAt(SourceSpan place, Sources &sources) {
  return sources.hold(place.file)->text().slice(place.span.begin, place.span.end);
}

std::vector<Choices> alternativesOf(const TextView &written, Sources &sources) {
  constexpr size_t mostAlternatives = 16;
  std::vector<Choices> alternatives;
  // The choices around the text that is being scanned, the outermost first.
  std::vector<std::pair<std::string, bool>> way;
  size_t undecidableDepth = 0;
  for (const Markup &markup : scanMarkup(written.text(), ScanMode::Plain)) {
    using enum Markup::Kind;
    // A branch that may never be taken is no shader, and neither is any within it.
    if (markup.kind == Undecidable || undecidableDepth > 0) {
      undecidableDepth += markup.kind == If || markup.kind == Undecidable;
      undecidableDepth -= markup.kind == EndIf;
      continue;
    }
    if (markup.kind == If)
      way.emplace_back(conditionTextAt(written.toSource(markup.span), sources), true);
    else if (way.empty())
      continue;
    else if (markup.kind == Else)
      way.back().second = false;
    else
      way.pop_back();
    Choices choices(way.begin(), way.end());
    if (markup.kind != EndIf && alternatives.size() < mostAlternatives &&
        !llvm::is_contained(alternatives, choices))
      alternatives.push_back(std::move(choices));
  }
  return alternatives;
}

} // namespace wgsld::templates
