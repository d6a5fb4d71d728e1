#include "analysis/ide/call_hierarchy.h"

#include "analysis/ide/words.h"

#include "llvm/ADT/MapVector.h"

namespace wgsld {
namespace {

using SitesByFunction = llvm::MapVector<const Declaration *, std::vector<Span>>;

std::optional<Place> declaredFunction(const Analysis &analysis, uint32_t offset) {
  std::optional<Place> declared = declarationAt(analysis, offset);
  return declared && declared->kind() == NodeKind::Function ? declared : std::nullopt;
}

std::vector<Calls> describe(const Analysis &analysis, SitesByFunction sites) {
  std::vector<Calls> calls;
  for (auto &[function, spans] : sites)
    calls.push_back({declaredSymbol(analysis, {function, function->tree.root}), std::move(spans)});
  return calls;
}

} // namespace

std::optional<DeclaredSymbol> functionAt(const Module &module, uint32_t offset) {
  std::optional<Place> function = declaredFunction(module.analysis(), offset);
  return function ? std::optional(declaredSymbol(module.analysis(), *function)) : std::nullopt;
}

std::vector<Calls> incomingCalls(const Module &module, uint32_t offset) {
  const Analysis &analysis = module.analysis();
  SitesByFunction sites;
  if (std::optional<Place> callee = declaredFunction(analysis, offset))
    for (const Word &word : wordsFor(analysis, *callee))
      if (!word.isDeclaredName() && word.declaration->kind() == NodeKind::Function &&
          word.declaration->name)
        sites[word.declaration].push_back(word.span);
  return describe(analysis, std::move(sites));
}

std::vector<Calls> outgoingCalls(const Module &module, uint32_t offset) {
  const Analysis &analysis = module.analysis();
  SitesByFunction sites;
  if (std::optional<Place> caller = declaredFunction(analysis, offset))
    for (const Word &word : wordsOf(analysis, *caller->declaration))
      if (std::optional<Place> callee = declarationOf(analysis, word);
          callee && callee->kind() == NodeKind::Function && !word.isDeclaredName())
        sites[callee->declaration].push_back(word.span);
  return describe(analysis, std::move(sites));
}

} // namespace wgsld
