#include "analysis/check/checker.h"

#include "analysis/check/directives.h"

namespace wgsld {
namespace {

void checkAlias(Checker &checker, NodeId declaration) {
  NodeId target = checker.tree.onlyChild(declaration);
  checker.info(declaration).type = checkType(checker, target);
  checker.info(declaration).cause = checker.info(target).cause;
  // An alias of a hole is how a view declares a name of which nothing is known.
  checker.result.interface = {.entity = checker.tree.isHole(target) ? Entity::Broken : Entity::Type,
                              .type = checker.info(declaration).type,
                              .sizingOverride =
                                  overrideBehind(checker, checker.info(target).cause)};
}

void checkRoot(Checker &checker) {
  NodeId root = checker.tree.root;
  NodeKind kind = checker.tree.kind(root);
  if (isDirective(kind))
    checkDirective(checker, root, checker.environment.conventions.target);
  else if (isVariableOrValue(kind))
    checkVariableOrValue(checker, root);
  else if (kind == NodeKind::Alias)
    checkAlias(checker, root);
  else if (kind == NodeKind::Struct)
    checkStruct(checker, root);
  else if (kind == NodeKind::Function)
    checkFunction(checker, root);
  else if (kind == NodeKind::ConstAssert)
    checkStatement(checker, root);
}

void reportRedeclarations(Checker &checker) {
  for (auto [later, earlier] : checker.scopes.redeclarations) {
    NodeId name = checker.tree.declaredName(later);
    checker
        .report(DiagnosticKind::Redeclaration, name, "`{0}` is already declared in this scope",
                name)
        .note(checker.tree.span(checker.tree.declaredName(earlier)), "it is first declared here");
  }
}

/// Gives types to the names in text that the parser skipped, so that hover works there.
void checkSalvagedNames(Checker &checker) {
  if (checker.tree.damage.empty())
    return;
  for (NodeId node : checker.tree.allNodes())
    if (checker.tree.kind(node) == NodeKind::Skipped)
      for (NodeId name : checker.tree.children(node))
        checkExpression(checker, name);
}

} // namespace

bool Checker::anyUnknown(llvm::ArrayRef<Operand> operands) const {
  return llvm::any_of(operands, [&](const Operand &operand) { return isUnknown(operand.type); });
}

bool Checker::hasUnknownCount(NodeId list) const {
  auto isHole = [&](NodeId argument) { return tree.isHole(argument); };
  return tree.hasConditionalPart(list) || llvm::any_of(tree.children(list), isHole);
}

void Checker::requireExtension(Extension extension, NodeId user) {
  bool isImplied =
      (extension == Extension::Subgroups && mayUse(Difference::ImplicitSubgroups)) ||
      (extension == Extension::PrimitiveIndex && mayUse(Difference::ImplicitPrimitiveIndex));
  if (!isEnabled(extension) && !isImplied)
    reportDisabled(user, nameOf(extension));
}

bool Checker::hasErrorSince(size_t earlier) const {
  return llvm::any_of(llvm::drop_begin(result.findings, earlier),
                      [](const Finding &finding) { return finding.severity != Severity::Info; });
}

bool Checker::evaluate(NodeId at, llvm::ArrayRef<Operand> operands,
                       llvm::function_ref<void()> compute) {
  if (!isEvaluating)
    return false;
  try {
    compute();
    return true;
  } catch (const EvaluationError &error) {
    bool hasCulprit = error.operand && *error.operand < operands.size();
    Finding &finding = report(DiagnosticKind::Evaluation,
                              hasCulprit ? operands[*error.operand].node : at, "{0}", error.what());
    if (error.excuse)
      excuse(finding, *error.excuse);
    return false;
  }
}

Checked checkDeclaration(Source source, Stores &stores, const Environment &environment) {
  Checked result;
  result.nodes.resize(source.tree.nodes.size());
  Checker checker(source, stores, environment, result);
  checkRoot(checker);
  result.interface.guard = source.tree.guardOf(source.tree.root);
  reportRedeclarations(checker);
  checkSalvagedNames(checker);
  return result;
}

} // namespace wgsld
