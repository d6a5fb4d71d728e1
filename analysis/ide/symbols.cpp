#include "analysis/ide/symbols.h"

#include "analysis/ide/classify.h"
#include "analysis/ide/presentation.h"

namespace wgsld {

DeclaredSymbol declaredSymbol(const Analysis &analysis, Place declaration) {
  const Tree &tree = declaration.tree();
  DeclaredSymbol symbol{
      .name = analysis.spelling(tree[tree.declaredName(declaration.node)].symbol).str(),
      .kind = classify(analysis, declaration),
      .detail = showType(analysis, declaration),
      .span = analysis.span(*declaration.declaration, declaration.node),
      .nameSpan = nameSpan(analysis, declaration)};
  if (declaration.kind() == NodeKind::Struct)
    for (NodeId member : tree.parts(declaration.node))
      if (tree.declaredName(member))
        symbol.children.push_back(declaredSymbol(analysis, declaration.with(member)));
  return symbol;
}

std::vector<DeclaredSymbol> documentSymbols(const Module &module) {
  std::vector<DeclaredSymbol> symbols;
  for (const Declaration &declaration : module.analysis().outline().all())
    if (declaration.name)
      symbols.push_back(declaredSymbol(module.analysis(), {&declaration, declaration.tree.root}));
  return symbols;
}

} // namespace wgsld
