// What is known when, and what to say where a value comes too late.

#include "analysis/base/limits.h"
#include "analysis/check/checker.h"

namespace wgsld {
namespace {

/// The name in an identifier or call.
Symbol nameIn(const Tree &tree, NodeId cause) {
  return tree[tree.kind(cause) == NodeKind::Call ? tree.children(cause).front() : cause].symbol;
}

/// Leads through local `let`s to what they were computed from. Says whether that is all const.
bool traceLets(Checker &checker, Finding &finding, NodeId cause) {
  const Tree &tree = checker.tree;
  while (cause && finding.notes.size() < limits::notes) {
    NodeId local = checker.scopes.binding(cause);
    Symbol name = nameIn(tree, cause);
    if (!local) {
      if (checker.environment[name].entity == Entity::Override)
        finding.trail = {Trail::Kind::Override, name};
      else if (checker.environment[name].entity != Entity::Undeclared)
        finding.note(name, checker.say("`{0}` is declared here", name));
      return false;
    }
    bool isLet = tree.kind(local) == NodeKind::Let;
    cause = isLet ? checker.info(local).cause : NodeId();
    finding.note(tree.span(tree.declaredName(local)),
                 cause ? checker.say("`{0}` is computed from `{1}`", name, nameIn(tree, cause))
                       : checker.say("`{0}` is declared here", name));
    if (!isLet)
      return false;
  }
  return !cause;
}

void reportRuntime(Checker &checker, NodeId cause, DiagnosticKind kind, llvm::StringRef purpose,
                   llvm::StringRef need) {
  const Tree &tree = checker.tree;
  NodeId local = checker.scopes.binding(cause);
  const char *pattern = "`{0}` is a variable, so it cannot {1}";
  if (tree.kind(cause) == NodeKind::Call)
    pattern = "`{0}` is called only at run time, so its result cannot {1}";
  else if (local && tree.kind(local) == NodeKind::Let)
    pattern = "`{0}` is a `let`, which gets its value at run time, so it cannot {1}";
  else if (local && tree.kind(local) == NodeKind::Parameter)
    pattern = "`{0}` is a parameter, so it cannot {1}";

  Symbol name = nameIn(tree, cause);
  Finding &finding = checker.report(kind, cause, pattern, name, purpose);
  finding.advise(traceLets(checker, finding, cause)
                     ? checker.say("{0}; declare `{1}` with `const` instead of `let`", need, name)
                     : need.str());
}

} // namespace

bool requireConst(Checker &checker, const Operand &operand, const EarlyUse &use) {
  constexpr llvm::StringLiteral need = "this must be known when the module is compiled";
  if (operand.stage == Stage::Runtime) {
    reportRuntime(checker, operand.cause, DiagnosticKind::NotConst, use.purpose, need);
  } else if (operand.stage == Stage::Override) {
    Symbol name = checker.tree[operand.cause].symbol;
    checker
        .report(use.kind, operand.cause, "`{0}` is an override, so it cannot {1}", name,
                use.purpose)
        .advise(checker.say("{0}; declare `{1}` as `const`{2}{3}", need, name,
                            use.alternative.empty() ? "" : ", or ", use.alternative))
        .trail = {Trail::Kind::Override, name};
  }
  return operand.stage == Stage::Const;
}

bool requireConstOrOverride(Checker &checker, const Operand &operand, llvm::StringRef purpose) {
  if (operand.stage == Stage::Runtime)
    reportRuntime(checker, operand.cause, DiagnosticKind::NotOverrideExpression, purpose,
                  "this must be known when the pipeline is created, so it may use only consts, "
                  "overrides and const builtins");
  return operand.stage != Stage::Runtime;
}

Symbol overrideBehind(Checker &checker, NodeId cause) {
  if (!cause || checker.tree.kind(cause) != NodeKind::Identifier || checker.scopes.binding(cause))
    return {};
  Symbol name = checker.tree[cause].symbol;
  const Interface &global = checker.environment[name];
  return global.entity == Entity::Override ? name : global.sizingOverride;
}

void reportOverrideSized(Checker &checker, NodeId node, llvm::StringRef where) {
  NodeId cause = checker.info(node).cause;
  Symbol culprit = overrideBehind(checker, cause);
  if (!culprit) {
    checker
        .report(DiagnosticKind::OverrideArraySize, node,
                "an array that an override sizes cannot be {0}", where)
        .advise("only `var<workgroup>` arrays may be sized by an override; use a pointer to it");
    return;
  }
  checker
      .report(DiagnosticKind::OverrideArraySize, cause,
              "`{0}` is an override, so it cannot size an array {1}", culprit, where)
      .advise(checker.say("only `var<workgroup>` arrays may be sized by an override; otherwise "
                          "declare `{0}` as `const`",
                          culprit))
      .trail = {Trail::Kind::Override, checker.tree[cause].symbol};
}

} // namespace wgsld
