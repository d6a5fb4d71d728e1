#include "analysis/ide/stage_edits.h"

#include "analysis/base/lines.h"
#include "analysis/ide/tokens.h"
#include "analysis/types/conversion.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using Texts = llvm::SmallVector<std::string, 4>;

constexpr llvm::StringLiteral componentLetters = "xyzw";

/// `SIZE_X` for `SIZE` and `size_x` for `size`, unless the module has such a word.
Texts componentNames(const Analysis &analysis, llvm::StringRef vector, uint32_t width) {
  Texts names;
  for (char letter : componentLetters.take_front(width)) {
    names.push_back(
        format("{0}_{1}", vector, vector.upper() == vector ? llvm::toUpper(letter) : letter));
    while (analysis.text().contains(names.back()))
      names.back() += '_';
  }
  return names;
}

/// Keeps the author's expressions where it can. Empty if there is no initializer.
Texts componentDefaults(const Analysis &analysis, NodeRef vector, uint32_t width) {
  Source source = analysis.source(*vector.declaration);
  const Stores &stores = analysis.stores();
  NodeId initializer = source.tree.variable(vector.node).initializer;
  Texts defaults;
  if (!initializer)
    return defaults;
  const NodeInfo &info = vector.with(initializer).info();
  bool isConstructor = source.tree.kind(initializer) == NodeKind::Call && !info.builtin;
  NodeList children = isConstructor ? source.tree.children(initializer) : NodeList();
  for (uint32_t index = 0; index < width; ++index) {
    if (children.size() == width + 1)
      defaults.push_back(source.spelling(children[index + 1]).str());
    else if (info.value)
      defaults.push_back(stores.constants.toString(stores.constants.part(info.value, index)));
    else
      defaults.push_back(
          format("({0}).{1}", source.spelling(initializer), componentLetters[index]));
  }
  return defaults;
}

TextEdit rewriteUse(const Analysis &analysis, const Word &use, TypeId type, const Texts &names) {
  const Tree &tree = use.tree();
  NodeId member =
      tree.kind(use.parent) == NodeKind::MemberAccess ? tree.onlyChild(use.parent) : NodeId();
  for (llvm::StringRef letters : {componentLetters, llvm::StringLiteral("rgba")})
    for (auto [letter, name] : llvm::zip(letters, names))
      if (member && analysis.spelling(tree[member].symbol) == llvm::StringRef(&letter, 1))
        return {analysis.span(*use.declaration, use.parent), name};
  return {use.span,
          format("{0}({1})", analysis.stores().types.name(type), llvm::join(names, ", "))};
}

} // namespace

Edits changeKeyword(const Analysis &analysis, NodeRef declaration, llvm::StringRef keyword,
                    TypeId type) {
  Span name = nameSpan(analysis, declaration);
  Span before{analysis.span(*declaration.declaration, declaration.node).begin, name.begin};
  before.end = tokensIn(analysis, before).tokens.back().span.end;
  Edits edits{{before, keyword.str()}};
  if (type && !writtenType(declaration))
    edits.push_back({{name.end, name.end}, format(": {0}", analysis.stores().types.name(type))});
  return edits;
}

Edits demote(const Analysis &analysis, NodeRef override) {
  TypeId type = override.info().type;
  return changeKeyword(analysis, override, "const", type == errorType ? TypeId() : type);
}

TypeId intendedType(const Analysis &analysis, NodeRef declaration) {
  VariableSyntax syntax = declaration.tree().variable(declaration.node);
  NodeId source = syntax.type ? syntax.type : syntax.initializer;
  return source ? valueType(analysis, declaration.with(source)) : errorType;
}

Edits splitIntoOverrides(const Analysis &analysis, NodeRef vector) {
  TypeStore &types = analysis.stores().types;
  const Declaration &declaration = *vector.declaration;
  TypeId type = concretize(types, intendedType(analysis, vector));
  uint32_t width = types[type].count;
  Texts names = componentNames(analysis, analysis.spelling(declaration.name), width);
  Texts defaults = componentDefaults(analysis, vector, width);

  // The first component takes over the vector's `@id`.
  std::vector<uint32_t> ids;
  if (std::optional<uint32_t> id = declaration.checked.role.overrideId) {
    ids = freeOverrideIds(analysis, width - 1);
    ids.insert(ids.begin(), *id);
  }
  Texts lines;
  for (auto [index, name] : llvm::enumerate(names))
    lines.push_back(format("{0}override {1}: {2}{3};",
                           ids.empty() ? "" : format("@id({0}) ", ids[index]), name,
                           types.name(types[type].element),
                           defaults.empty() ? "" : format(" = {0}", defaults[index])));

  Edits edits;
  for (const Word &word : wordsFor(analysis, vector)) {
    if (word.isDeclaredName())
      edits.push_back({analysis.span(declaration, vector.node),
                       llvm::join(lines, lineEnding(analysis.text()))});
    else if (word.declaration != &declaration)
      edits.push_back(rewriteUse(analysis, word, type, names));
  }
  return edits;
}

std::vector<uint32_t> freeOverrideIds(const Analysis &analysis, size_t count) {
  llvm::DenseSet<uint32_t> taken;
  for (const Declaration &declaration : analysis.outline().all())
    if (std::optional<uint32_t> id = declaration.checked.role.overrideId)
      taken.insert(*id);
  std::vector<uint32_t> ids;
  for (uint32_t id = 0; ids.size() < count; ++id)
    if (!taken.contains(id))
      ids.push_back(id);
  return ids;
}

} // namespace wgsld
