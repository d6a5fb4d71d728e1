// Words that only a browser has, or only some versions of naga.

#include "analysis/check/attribute_kind.h"
#include "analysis/naga/judge.h"

namespace wgsld::naga {
namespace {

/// Pairs of words that mean the same in different versions.
constexpr std::pair<llvm::StringRef, llvm::StringRef> renamings[] = {
    {"push_constant", "immediate"}, {"rg11b10float", "rg11b10ufloat"}};

/// A word that was skipped after a syntax error is in a directive's tree too, but not in its list.
bool isListedInDirective(const Tree &tree, NodeId word) {
  return isDirective(tree.kind(tree.root)) && llvm::is_contained(tree.children(tree.root), word);
}

/// Takes a word out of a directive, and the directive with it if nothing is left.
TextEdit removeFromDirective(const Judge &judge, NodeId name) {
  const Tree &tree = judge.tree;
  NodeList names = tree.children(tree.root);
  if (names.size() == 1)
    return {tree.span(tree.root), ""};
  const NodeId *at = llvm::find(names, name);
  if (at == names.begin())
    return {{tree.span(name).begin, tree.span(at[1]).begin}, ""};
  return {{tree.span(at[-1]).end, tree.span(name).end}, ""};
}

Remedy replaceWord(const Judge &judge, const WordRow &row, NodeId word, Span place) {
  for (auto [older, newer] : renamings)
    if (llvm::StringRef other = row.word == older ? newer : older;
        row.word == older || row.word == newer)
      return {format("write `{0}`", other), TextEdit{place, other.str()}};
  Remedy remedy;
  bool isRemovable = isListedInDirective(judge.tree, word);
  if (row.versions.first > judge.version() && row.versions.first <= newestNaga)
    remedy.help = format("naga {0} is the first to have it", row.versions.first);
  else if (isRemovable)
    remedy.help = "remove it; what naga has of it works without the directive";
  if (isRemovable)
    remedy.fix = removeFromDirective(judge, word);
  return remedy;
}

bool lacksExtension(const Judge &judge, const WordRow &row) {
  const Directives &directives = judge.environment.directives;
  std::optional<WgpuExtension> extension = findTerm<WgpuExtension>(row.extension);
  return extension && judge.version() >= row.needsExtensionFrom && !directives.hasGap &&
         !directives.wgpuExtensions.contains(*extension);
}

void checkWord(Judge &judge, NodeId word, const WordRow *row) {
  if (row == nullptr)
    return;
  llvm::StringRef text = judge.symbols[judge.tree[word].symbol];
  uint32_t begin = judge.tree.span(word).begin;
  Span place{begin, static_cast<uint32_t>(begin + text.size())};
  if (!row->versions.contains(judge.version()))
    judge.reportUnsupported(place, format("`{0}`", text), row->isInBrowser)
        .advise(replaceWord(judge, *row, word, place));
  else if (!row->isInBrowser && judge.environment.conventions.isPortable)
    judge.report(DiagnosticKind::WgpuOnly, place, "browsers do not have `{0}`", text)
        .advise("`portable` is set, so the shader must suit them too");
  else if (lacksExtension(judge, *row))
    judge.reportDisabled(word, row->extension);
}

/// A word that is not one of the terms has been reported by the checker.
template <typename... Enums>
void checkTerm(Judge &judge, NodeId word, WordKind kind) {
  llvm::StringRef text = judge.spelling(word);
  if (judge.tree.kind(word) == NodeKind::Name && (findTerm<Enums>(text) || ...))
    checkWord(judge, word, findWordRow(kind, text));
}

void checkAttributeWords(Judge &judge, const NodeList &parts) {
  if (parts.empty())
    return;
  checkTerm<AttributeKind>(judge, parts[0], WordKind::Attribute);
  if (parts.size() > 1 && judge.spelling(parts[0]) == "builtin")
    checkTerm<BuiltinValue>(judge, parts[1], WordKind::BuiltinValue);
  if (parts.size() > 1 && judge.spelling(parts[0]) == "interpolate")
    checkTerm<Interpolation>(judge, parts[1], WordKind::Interpolation);
}

} // namespace

void checkWords(Judge &judge, NodeId node) {
  switch (judge.tree.kind(node)) {
  case NodeKind::Identifier:
    // In an open scope, a gap may declare the name.
    if (const Predeclared *name = judge.predeclared(node); name != nullptr &&
                                                           !judge.environment.directives.hasGap &&
                                                           !judge.scopes.inOpenScope.contains(node))
      checkWord(judge, node, name->difference);
    break;
  case NodeKind::Attribute:
    checkAttributeWords(judge, judge.tree.children(node));
    break;
  case NodeKind::Enable:
    for (NodeId name : judge.tree.children(node))
      checkTerm<Extension, WgpuExtension>(judge, name, WordKind::Enable);
    break;
  case NodeKind::Requires:
    for (NodeId name : judge.tree.children(node))
      checkTerm<LanguageExtension>(judge, name, WordKind::Requires);
    break;
  default:
    break;
  }
}

} // namespace wgsld::naga
