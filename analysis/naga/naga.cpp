#include "analysis/naga/judge.h"

namespace wgsld::naga {

Finding &Judge::reject(Difference difference, Span place, bool isInBrowser) {
  if (!has(difference))
    return unused_.emplace(Finding{DiagnosticKind::NagaUnsupported, place});
  const DifferenceRow &row = rowOf(difference);
  Finding &finding = reportUnsupported(place, row.what, isInBrowser).advise(row.help.str());
  // The rules of the oldest naga alone reject much ordinary WGSL, so they wait for a lock file.
  if (environment.conventions.isNagaImplied && row.versions.last == oldestNaga)
    finding.severity = Severity::Info;
  return finding;
}

Finding &Judge::reportUnsupported(Span place, llvm::StringRef what, bool isInBrowser) {
  return report(DiagnosticKind::NagaUnsupported, place, "naga {0} does not support this{1}: {2}",
                version(), isInBrowser ? ", though browsers do" : "", what);
}

TypeId Judge::typeOf(NodeId node) const {
  const Type &type = types[checked[node].type];
  return type.is(TypeKind::Reference) ? type.element : checked[node].type;
}

const Predeclared *Judge::predeclared(NodeId identifier) const {
  Symbol name = tree[identifier].symbol;
  if (!name || tree.isHole(identifier) || scopes.binding(identifier) ||
      environment[name].entity != Entity::Undeclared)
    return nullptr;
  return environment.predeclared(name, symbols);
}

llvm::StringRef Judge::builtinCalledBy(NodeId node) const {
  if (tree.kind(node) != NodeKind::Call || checked[node].type == errorType)
    return "";
  if (checked[node].builtin)
    return builtin(checked[node].builtin).name;
  const Predeclared *callee = predeclared(tree.children(node).front());
  return callee != nullptr && callee->kind == Predeclared::Kind::Bitcast ? "bitcast" : "";
}

TextEdit Judge::spellType(NodeId node, TypeId type) const {
  llvm::StringRef written = spelling(node);
  bool isBare = tree.kind(node) == NodeKind::Literal && types[typeOf(node)].has(Trait::Abstract) &&
                !written.starts_with_insensitive("0x");
  if (isBare && (type == u32Type || type == f32Type))
    return {tree.span(node), format("{0}{1}", written, type == u32Type ? "u" : "f")};
  return {tree.span(node), format("{0}({1})", types.name(type), written)};
}

void checkDeclaration(Source source, Stores &stores, const Environment &environment,
                      Checked &checked) {
  Judge judge(source, stores, environment, checked, checked.findings);
  for (NodeId node : source.tree.allNodes()) {
    NodeKind kind = source.tree.kind(node);
    checkWords(judge, node);
    if (kind >= NodeKind::Identifier)
      checkExpressionNode(judge, node);
    else if (kind >= NodeKind::Empty)
      checkStatementNode(judge, node);
    else if (kind >= NodeKind::Attribute)
      checkDeclarationNode(judge, node);
  }
  checkConstants(judge);
  checkConversions(judge);
}

void checkFlow(Source source, Stores &stores, const Environment &environment,
               const Checked &checked, Flow &flow) {
  Judge judge(source, stores, environment, checked, flow.findings);
  if (source.tree.isWhole() && !source.tree.hasConditionalPart(source.tree.root))
    checkJumps(judge);
}

void excuseUncheckedKind(Diagnostic &diagnostic, const Conventions &conventions) {
  static constexpr std::pair<DiagnosticKind, Difference> unchecked[] = {
      {DiagnosticKind::AmbiguousPrecedence, Difference::MixedOperators},
      {DiagnosticKind::Uniformity, Difference::NonUniformFlow},
      {DiagnosticKind::Aliasing, Difference::Aliasing},
      {DiagnosticKind::EndlessLoop, Difference::EndlessLoop},
      {DiagnosticKind::ContinueBypass, Difference::ContinueBypass},
      {DiagnosticKind::UnreachableCode, Difference::UnreachableCode}};
  for (auto [kind, difference] : unchecked)
    if (diagnostic.kind == kind)
      excuse(diagnostic, difference, conventions);
}

} // namespace wgsld::naga
