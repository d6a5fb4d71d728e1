#include "analysis/ide/words.h"

namespace wgsld {
namespace {

Span wordSpan(const Analysis &analysis, const Declaration &declaration, NodeId node) {
  uint32_t begin = analysis.span(declaration, node).begin;
  return {begin,
          static_cast<uint32_t>(begin + analysis.spelling(declaration.tree[node].symbol).size())};
}

std::optional<Place> memberDeclaration(const Analysis &analysis, const Word &word) {
  const TypeStore &types = analysis.stores().types;
  TypeId type = accessedType(analysis, word.with(word.parent));
  if (types.kind(type) != TypeKind::Struct)
    return std::nullopt;
  std::optional<Place> structure = declarationOf(analysis, types.structOf(type).name);
  std::optional<unsigned> index = types.findMember(type, word.symbol());
  if (!structure || !index || structure->info().type != type)
    return std::nullopt;
  return structure->with(structure->tree().parts(structure->node)[*index]);
}

} // namespace

std::vector<Word> wordsOf(const Analysis &analysis, const Declaration &declaration) {
  const Tree &tree = declaration.tree;
  std::vector<NodeId> parents = tree.parents();
  std::vector<Word> words;
  for (NodeId node : tree.allNodes())
    if (tree[node].symbol)
      words.push_back(
          {{&declaration, node}, wordSpan(analysis, declaration, node), parents[node.index]});
  std::ranges::sort(words, {}, &Word::span);
  return words;
}

std::optional<Word> wordAt(const Analysis &analysis, uint32_t offset) {
  // The offset may be both the end of one declaration and the start of the next.
  for (uint32_t probe : {offset + 1, offset}) {
    const Declaration &declaration = analysis.outline().at(probe);
    for (NodeId node : declaration.tree.allNodes())
      if (declaration.tree[node].symbol && wordSpan(analysis, declaration, node).touches(offset))
        return Word{{&declaration, node},
                    wordSpan(analysis, declaration, node),
                    declaration.tree.parent(node)};
  }
  return std::nullopt;
}

std::optional<Place> declarationOf(const Analysis &analysis, Symbol name) {
  const Declaration *owner = analysis.names().owner(name);
  return owner == nullptr ? std::nullopt : std::optional(Place{owner, owner->tree.root});
}

std::optional<Place> declarationOf(const Analysis &analysis, const Word &word) {
  if (word.kind() == NodeKind::Identifier) {
    NodeId local = word.declaration->scopes.binding(word.node);
    return local ? word.with(local) : declarationOf(analysis, word.symbol());
  }
  if (word.tree().kind(word.parent) == NodeKind::MemberAccess)
    return memberDeclaration(analysis, word);
  if (word.tree().declaredName(word.parent) == word.node)
    return word.with(word.parent);
  return std::nullopt;
}

TypeId valueType(const Analysis &analysis, Place place) {
  const Type &type = analysis.stores().types[place.info().type];
  return type.is(TypeKind::Reference) ? type.element : place.info().type;
}

TypeId accessedType(const Analysis &analysis, Place memberAccess) {
  TypeId base = memberAccess.with(memberAccess.tree().slots<2>(memberAccess.node)[0]).info().type;
  const Type &type = analysis.stores().types[base];
  return type.isMemoryView() ? type.element : base;
}

Span nameSpan(const Analysis &analysis, Place declaration) {
  return analysis.span(*declaration.declaration, declaration.tree().declaredName(declaration.node));
}

} // namespace wgsld
