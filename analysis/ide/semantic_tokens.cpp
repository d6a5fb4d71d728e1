#include "analysis/ide/semantic_tokens.h"

#include "analysis/ide/classify.h"

namespace wgsld {
namespace {

bool isReadOnly(const Analysis &analysis, NodeRef declaration, NameKind kind) {
  if (kind != NameKind::Resource)
    return kind == NameKind::Const || kind == NameKind::Override || kind == NameKind::Let ||
           kind == NameKind::Parameter;
  const TypeStore &types = analysis.stores().types;
  const Type &stored = types[valueType(analysis, declaration)];
  bool isStorageTexture = stored.is(TypeKind::Texture) && isStorage(stored.texture);
  return (isStorageTexture ? stored : types[declaration.info().type]).access == Access::Read;
}

/// None for a name that nothing declares.
std::optional<NameKind> classifyUndeclared(const Analysis &analysis, const Word &word) {
  if (word.kind() == NodeKind::Identifier) {
    const Predeclared *name = findPredeclared(analysis.spelling(word.symbol()), analysis.target());
    return name == nullptr ? std::nullopt : std::optional(classify(*name));
  }
  NodeKind parent = word.tree().kind(word.parent);
  if (parent == NodeKind::MemberAccess)
    return NameKind::Member;
  return parent == NodeKind::Attribute && word.tree().firstOfSubtree(word.parent) == word.node
             ? NameKind::Attribute
             : NameKind::Enumerant;
}

} // namespace

std::vector<SemanticToken> semanticTokens(const Module &module, Span within) {
  const Analysis &analysis = module.analysis();
  std::vector<SemanticToken> tokens;
  for (const Declaration *holder : declarationsIn(analysis, within)) {
    llvm::BitVector written = writtenWords(analysis, *holder);
    for (const Word &word : wordsOf(analysis, *holder)) {
      if (word.span.end < within.begin || word.span.begin > within.end)
        continue;
      std::optional<NodeRef> declared = declarationOf(analysis, word);
      if (std::optional<NameKind> kind =
              declared ? classify(analysis, *declared) : classifyUndeclared(analysis, word))
        tokens.push_back({.span = word.span,
                          .kind = *kind,
                          .isDeclaration = word.isDeclaredName(),
                          .isWritten = written[word.node.index],
                          .isReadOnly = declared && isReadOnly(analysis, *declared, *kind)});
    }
  }
  return tokens;
}

} // namespace wgsld
