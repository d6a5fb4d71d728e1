#include "analysis/ide/symbols.h"

#include "analysis/base/limits.h"
#include "analysis/ide/classify.h"
#include "analysis/ide/presentation.h"
#include "analysis/syntax/parse.h"

namespace wgsld {
namespace {

DeclaredSymbol writtenSymbol(const Tree &tree, NodeId node, const SymbolTable &symbols,
                             uint32_t start) {
  NodeId name = tree.declaredName(node);
  DeclaredSymbol symbol{.name = symbols[tree[name].symbol].str(),
                        .kind = classify(tree.kind(node)),
                        .span = tree.span(node).shiftedBy(start),
                        .nameSpan = tree.span(name).shiftedBy(start)};
  if (tree.kind(node) == NodeKind::Struct)
    for (NodeId member : tree.parts(node))
      if (tree.declaredName(member))
        symbol.children.push_back(writtenSymbol(tree, member, symbols, start));
  return symbol;
}

} // namespace

DeclaredSymbol declaredSymbol(const Analysis &analysis, NodeRef declaration) {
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

std::vector<DeclaredSymbol> writtenSymbols(llvm::StringRef text) {
  std::vector<DeclaredSymbol> found;
  SymbolTable symbols;
  for (uint32_t start = 0; start < text.size() && found.size() < limits::declarations;) {
    Tree tree = parseDeclaration(text.substr(start), symbols);
    if (tree.declaredName(tree.root))
      found.push_back(writtenSymbol(tree, tree.root, symbols, start));
    start += std::max(1U, tree.length);
  }
  return found;
}

} // namespace wgsld
