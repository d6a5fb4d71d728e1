#include "analysis/ide/references.h"

#include "analysis/ide/classify.h"

namespace wgsld {
namespace {

/// The uses of a name that the module does not declare.
std::vector<Word> freeUses(const Analysis &analysis, Symbol name) {
  std::vector<Word> uses;
  for (const Declaration *user : inTextOrder(analysis.names().users(name)))
    for (const Word &word : wordsOf(analysis, *user))
      if (word.symbol() == name && word.kind() == NodeKind::Identifier &&
          !user->scopes.binding(word.node))
        uses.push_back(word);
  return uses;
}

} // namespace

std::vector<Reference> references(const Module &module, uint32_t offset) {
  const Analysis &analysis = module.analysis();
  std::optional<Word> origin = wordAt(analysis, offset);
  std::optional<Place> declared = origin ? declarationOf(analysis, *origin) : std::nullopt;
  if (!declared && (!origin || origin->kind() != NodeKind::Identifier))
    return {};

  std::vector<Reference> found;
  const Declaration *holder = nullptr;
  llvm::BitVector written;
  for (const Word &word :
       declared ? wordsFor(analysis, *declared) : freeUses(analysis, origin->symbol())) {
    if (std::exchange(holder, word.declaration) != word.declaration)
      written = writtenWords(analysis, *holder);
    found.push_back({word.span, word.isDeclaredName()      ? Reference::Role::Declaration
                                : written[word.node.index] ? Reference::Role::Write
                                                           : Reference::Role::Read});
  }
  return found;
}

} // namespace wgsld
