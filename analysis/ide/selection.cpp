#include "analysis/ide/selection.h"

#include "analysis/ide/words.h"

namespace wgsld {

std::vector<Span> selectionSpans(const Module &module, uint32_t offset) {
  const Analysis &analysis = module.analysis();
  std::vector<Span> spans;
  auto widenTo = [&](Span span) {
    if (spans.empty() ? span.touches(offset) && !span.empty()
                      : span.contains(spans.back()) && span != spans.back())
      spans.push_back(span);
  };
  std::optional<Word> word = wordAt(analysis, offset);
  if (word)
    widenTo(word->span);
  const Declaration &declaration = word ? *word->declaration : analysis.outline().at(offset + 1);
  // Postorder meets each node before those around it.
  for (NodeId node : declaration.tree.allNodes())
    widenTo(analysis.span(declaration, node));
  if (Span whole{0, static_cast<uint32_t>(module.text().size())};
      spans.empty() || spans.back() != whole)
    spans.push_back(whole);
  return spans;
}

} // namespace wgsld
