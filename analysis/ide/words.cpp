#include "analysis/ide/words.h"

namespace wgsld {
namespace {

Span wordSpan(const Analysis &analysis, const Declaration &declaration, NodeId node) {
  uint32_t begin = analysis.span(declaration, node).begin;
  return {begin,
          static_cast<uint32_t>(begin + analysis.spelling(declaration.tree[node].symbol).size())};
}

std::optional<NodeRef> memberDeclaration(const Analysis &analysis, const Word &word) {
  std::optional<NodeRef> structure = accessedStruct(analysis, word.with(word.parent));
  if (!structure)
    return std::nullopt;
  std::optional<unsigned> index =
      analysis.stores().types.findMember(structure->info().type, word.symbol());
  if (!index)
    return std::nullopt;
  return structure->with(structure->tree().parts(structure->node)[*index]);
}

/// In the order of the text, with the one that holds the declaration.
std::vector<const Declaration *> possibleUsers(const Analysis &analysis, NodeRef declaration,
                                               Symbol name) {
  if (declaration.isModuleScope()) {
    const DeclarationSet &users = analysis.names().users(name);
    std::vector<const Declaration *> all(users.begin(), users.end());
    if (!llvm::is_contained(all, declaration.declaration))
      all.push_back(declaration.declaration);
    return inTextOrder(all);
  }
  if (declaration.kind() != NodeKind::Member)
    return {declaration.declaration};
  // A value of a struct can reach a function that never names the struct.
  std::vector<const Declaration *> holders;
  for (const Declaration &holder : analysis.outline().all())
    if (llvm::any_of(holder.tree.nodes, [&](const Node &node) { return node.symbol == name; }))
      holders.push_back(&holder);
  return holders;
}

} // namespace

std::vector<const Declaration *> declarationsIn(const Analysis &analysis, Span span) {
  const Outline &outline = analysis.outline();
  std::vector<const Declaration *> found;
  for (const Declaration &declaration :
       llvm::drop_begin(outline.all(), outline.at(span.begin).position)) {
    if (outline.startOf(declaration) > span.end)
      break;
    found.push_back(&declaration);
  }
  return found;
}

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

std::optional<NodeRef> declarationOf(const Analysis &analysis, Symbol name) {
  const Declaration *owner = analysis.names().owner(name);
  return owner == nullptr ? std::nullopt : std::optional(NodeRef{owner, owner->tree.root});
}

std::optional<NodeRef> declarationOf(const Analysis &analysis, const Word &word) {
  if (word.kind() == NodeKind::Identifier) {
    NodeId local = word.declaration->scopes.binding(word.node);
    return local ? word.with(local) : declarationOf(analysis, word.symbol());
  }
  if (word.tree().kind(word.parent) == NodeKind::MemberAccess)
    return memberDeclaration(analysis, word);
  if (word.isDeclaredName())
    return word.with(word.parent);
  return std::nullopt;
}

std::optional<NodeRef> declarationAt(const Analysis &analysis, uint32_t offset) {
  std::optional<Word> word = wordAt(analysis, offset);
  return word ? declarationOf(analysis, *word) : std::nullopt;
}

std::vector<Word> wordsFor(const Analysis &analysis, NodeRef declaration) {
  Symbol name = declaration.tree()[declaration.tree().declaredName(declaration.node)].symbol;
  std::vector<Word> found;
  for (const Declaration *holder : possibleUsers(analysis, declaration, name))
    for (const Word &word : wordsOf(analysis, *holder))
      if (word.symbol() == name && declarationOf(analysis, word) == declaration)
        found.push_back(word);
  return found;
}

TypeId valueType(const Analysis &analysis, NodeRef ref) {
  const Type &type = analysis.stores().types[ref.info().type];
  return type.is(TypeKind::Reference) ? type.element : ref.info().type;
}

NodeId writtenType(NodeRef declaration) {
  const Tree &tree = declaration.tree();
  if (isVariableOrValue(declaration.kind()))
    return tree.variable(declaration.node).type;
  if (declaration.kind() == NodeKind::Function)
    return tree.function(declaration.node).returnType;
  return declaration.kind() == NodeKind::Struct ? NodeId() : tree.onlyChild(declaration.node);
}

TypeId accessedType(const Analysis &analysis, NodeRef memberAccess) {
  TypeId base = memberAccess.with(memberAccess.tree().slots<2>(memberAccess.node)[0]).info().type;
  const Type &type = analysis.stores().types[base];
  return type.isMemoryView() ? type.element : base;
}

std::optional<NodeRef> accessedStruct(const Analysis &analysis, NodeRef memberAccess) {
  const TypeStore &types = analysis.stores().types;
  TypeId type = accessedType(analysis, memberAccess);
  if (types.kind(type) != TypeKind::Struct)
    return std::nullopt;
  std::optional<NodeRef> structure = declarationOf(analysis, types.structOf(type).name);
  return structure && structure->info().type == type ? structure : std::nullopt;
}

Span nameSpan(const Analysis &analysis, NodeRef declaration) {
  return analysis.span(*declaration.declaration, declaration.tree().declaredName(declaration.node));
}

} // namespace wgsld
