#include "analysis/module/resolve_finding.h"

#include "analysis/base/differences.h"
#include "analysis/base/limits.h"
#include "analysis/builtins/predeclared.h"

namespace wgsld {
namespace {

Span resolve(const Analysis &analysis, const Declaration &declaration, Anchor anchor) {
  if (!anchor.declaration)
    return anchor.span.shiftedBy(analysis.outline().startOf(declaration));
  const Declaration *owner = analysis.names().owner(anchor.declaration);
  if (owner == nullptr) // A type whose name a syntax error took.
    return analysis.span(declaration, declaration.tree.root);
  NodeList parts = anchor.part ? owner->tree.parts(owner->tree.root) : NodeList();
  if (!anchor.part || *anchor.part >= parts.size())
    return analysis.nameSpan(*owner);
  NodeId name = owner->tree.declaredName(parts[*anchor.part]);
  return analysis.span(*owner, name ? name : parts[*anchor.part]);
}

void traceOverride(const Analysis &analysis, Symbol name, std::vector<Note> &notes) {
  // The override may be a rival of the first declaration of its name, which leads nowhere.
  while (notes.size() < limits::notes && analysis.names().owner(name) != nullptr) {
    const Declaration &declaration = *analysis.names().owner(name);
    NodeId cause = declaration.checked[declaration.tree.root].cause;
    Span span = analysis.nameSpan(declaration);
    if (!cause) {
      notes.push_back({span, format("`{0}` gets its value only when the pipeline is created",
                                    analysis.spelling(name))});
      return;
    }
    Symbol next = declaration.tree[cause].symbol;
    notes.push_back({span, format(declaration.kind() == NodeKind::Override
                                      ? "`{0}` is an override, whose default depends on `{1}`"
                                      : "`{0}` gets its size from `{1}`",
                                  analysis.spelling(name), analysis.spelling(next))});
    name = next;
  }
}

void traceUniformity(const Analysis &analysis, Symbol name, uint32_t need,
                     std::vector<Note> &notes) {
  for (unsigned steps = 0; steps < limits::notes; ++steps) {
    const Declaration &function = *analysis.names().owner(name);
    NeedOrigin origin = function.flow.needOrigins[need];
    NodeId callee = function.tree.children(origin.call).front();
    Symbol next = function.tree[callee].symbol;
    notes.push_back({analysis.span(function, callee),
                     format("`{0}` needs that because it calls `{1}`", analysis.spelling(name),
                            analysis.spelling(next))});
    if (!origin.need)
      return;
    name = next;
    need = *origin.need;
  }
}

} // namespace

Diagnostic resolveFinding(const Analysis &analysis, const Declaration &declaration,
                          const Finding &finding) {
  Diagnostic diagnostic{finding.kind,
                        finding.severity,
                        resolve(analysis, declaration, finding.place),
                        finding.message,
                        {},
                        finding.help};
  if (!finding.missingPrefix.empty())
    diagnostic.fix = Fix::certainInsertion(diagnostic.span.begin, finding.missingPrefix.str());
  if (finding.fix)
    diagnostic.fix = {resolve(analysis, declaration, finding.fix->span), finding.fix->text,
                      finding.fix->isCertain};
  if (finding.trail.kind == Trail::Kind::Extension)
    diagnostic.fix =
        Fix::certainInsertion(0, format("enable {0};\n", analysis.spelling(finding.trail.name)));
  if (finding.trail.kind == Trail::Kind::Uniformity)
    traceUniformity(analysis, finding.trail.name, finding.trail.index, diagnostic.notes);
  for (const auto &[anchor, message] : finding.notes)
    diagnostic.notes.push_back({resolve(analysis, declaration, anchor), message});
  if (finding.trail.kind == Trail::Kind::Override)
    traceOverride(analysis, finding.trail.name, diagnostic.notes);
  return diagnostic;
}

llvm::StringRef nearestSpelling(const Analysis &analysis, const Declaration &declaration,
                                NodeId identifier) {
  const Tree &tree = declaration.tree;
  SpellingCorrector corrector(analysis.spelling(tree[identifier].symbol));
  for (NodeId local : localsVisibleAt(tree, identifier))
    corrector.consider(analysis.spelling(tree[tree.declaredName(local)].symbol));
  for (const Declaration &other : analysis.outline().all())
    if (other.name && &other != &declaration)
      corrector.consider(analysis.spelling(other.name));
  for (const auto &[name, predeclared] : predeclaredNames())
    if (predeclared.difference == nullptr ||
        isAccepted(WordKind::Name, name, analysis.environment().conventions))
      corrector.consider(name);
  return corrector.best();
}

} // namespace wgsld
