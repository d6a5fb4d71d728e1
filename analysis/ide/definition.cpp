#include "analysis/ide/definition.h"

#include "analysis/ide/words.h"

namespace wgsld {

std::optional<Span> definition(const Module &module, uint32_t offset) {
  const Analysis &analysis = module.analysis();
  std::optional<Word> word = wordAt(analysis, offset);
  std::optional<Place> declared = word ? declarationOf(analysis, *word) : std::nullopt;
  return declared ? std::optional(nameSpan(analysis, *declared)) : std::nullopt;
}

} // namespace wgsld
