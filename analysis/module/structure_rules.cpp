#include "analysis/module/structure_rules.h"

#include "analysis/base/differences.h"
#include "analysis/base/limits.h"
#include "analysis/check/directives.h"
#include "analysis/module/reach.h"

namespace wgsld {
namespace {

using Diagnostics = std::vector<Diagnostic>;

Span wholeSpan(const Analysis &analysis, const Declaration &declaration) {
  return analysis.span(declaration, declaration.tree.root);
}

void checkDirectives(const Analysis &analysis, Diagnostics &found) {
  const Declaration *firstDeclaration = nullptr;
  llvm::StringMap<const Declaration *> filters;
  auto wordsOf = [&](const Declaration &filter) {
    return filterWords(analysis.source(filter), filter.tree.root);
  };
  auto next = analysis.outline().all().begin();
  for (const Declaration *directive : inTextOrder(analysis.directives())) {
    for (; firstDeclaration == nullptr && next->position < directive->position; ++next)
      if (!isDirective(next->kind()) && next->kind() != NodeKind::Gap && !next->isConditional())
        firstDeclaration = &*next;
    if (firstDeclaration != nullptr && firstDeclaration->kind() != NodeKind::Invalid) {
      Span first = wholeSpan(analysis, *firstDeclaration);
      found.push_back(
          {.kind = DiagnosticKind::DirectiveOrder,
           .span = wholeSpan(analysis, *directive),
           .message = "a directive must come before all declarations",
           .notes = {{firstDeclaration->name ? analysis.nameSpan(*firstDeclaration) : first,
                      "this is the first declaration"}},
           .help = "move it to the top of the file"});
    }
    if (directive->kind() != NodeKind::DiagnosticDirective || !directive->tree.isWhole() ||
        directive->isConditional())
      continue;
    FilterWords words = wordsOf(*directive);
    const Declaration &earlier = *filters.try_emplace(words.rule, directive).first->second;
    if (wordsOf(earlier).level != words.level)
      found.push_back({.kind = DiagnosticKind::ConflictingFilter,
                       .span = wholeSpan(analysis, *directive),
                       .message = format("`{0}` already has the severity `{1}`", words.rule,
                                         wordsOf(earlier).level),
                       .notes = {{wholeSpan(analysis, earlier), "it is set here"}}});
  }
}

void checkDuplicates(const Analysis &analysis, Diagnostics &found) {
  for (const Declaration *duplicate : inTextOrder(analysis.names().duplicates())) {
    const Declaration &owner = *analysis.names().owner(duplicate->name);
    bool areFunctions = owner.kind() == NodeKind::Function && duplicate->kind() == owner.kind();
    if (found.size() <= limits::diagnostics && redeclares(*duplicate, owner))
      found.push_back(
          {.kind = DiagnosticKind::Redeclaration,
           .span = analysis.nameSpan(*duplicate),
           .message = format("`{0}` is already declared", analysis.spelling(owner.name)),
           .notes = {{analysis.nameSpan(owner), "it is first declared here"}},
           .help = areFunctions ? "WGSL has no overloading; rename one of them" : ""});
  }
}

/// The shortest way from a cycle's first declaration back to itself.
std::vector<const Declaration *> shortestLoop(const Analysis &analysis, const Cycle &cycle) {
  const Declaration *first = *std::ranges::min_element(cycle, {}, &Declaration::position);
  Reach members;
  for (const Declaration *member : cycle)
    members.try_emplace(member, nullptr);
  Reach reach = reachUsed(analysis, first, &members);
  auto *last = llvm::find_if(reach, [&](const auto &step) {
    return llvm::is_contained(step.first->scopes.freeNames, first->name);
  });
  std::vector<const Declaration *> path = pathTo(reach, *last->first);
  path.push_back(first);
  return path;
}

bool hidesEnumerant(const Analysis &analysis, const Declaration &declaration) {
  using enum Predeclared::Kind;
  const Predeclared *hidden =
      findPredeclared(analysis.spelling(declaration.name), analysis.target());
  return hidden != nullptr && llvm::is_contained({AddressSpace, Access, TexelFormat}, hidden->kind);
}

void checkCycle(const Analysis &analysis, const Cycle &cycle, Diagnostics &found) {
  // A syntax error or a gap can make a local look like a module-scope name, and flags can part a
  // cycle.
  if (llvm::any_of(cycle, [](const Declaration *member) {
        return !member->tree.isWhole() || member->isConditional();
      }))
    return;
  std::vector<const Declaration *> path = shortestLoop(analysis, cycle);
  const Declaration &first = *path.front();
  std::string route;
  for (const Declaration *step : llvm::ArrayRef(path).drop_back().take_front(limits::notes))
    route += format("`{0}` → ", analysis.spelling(step->name));
  route += format("{0}`{1}`", path.size() > limits::notes + 1 ? "… → " : "",
                  analysis.spelling(first.name));

  bool isRecursion = first.kind() == NodeKind::Function && path[1]->kind() == first.kind();
  found.push_back({.kind = DiagnosticKind::Cycle,
                   .span = analysis.nameSpan(first),
                   .message = format("`{0}` {1} itself: {2}", analysis.spelling(first.name),
                                     isRecursion ? "calls" : "depends on", route),
                   .notes = describePath(analysis, path),
                   .help = isRecursion ? "WGSL has no recursion; use a loop" : ""});
  if (llvm::any_of(cycle,
                   [&](const Declaration *member) { return hidesEnumerant(analysis, *member); }))
    excuse(found.back(), Difference::HiddenEnumerant, analysis.environment().conventions);
}

} // namespace

std::vector<Diagnostic> checkStructure(const Analysis &analysis) {
  Diagnostics found;
  checkDirectives(analysis, found);
  checkDuplicates(analysis, found);
  for (const Cycle &cycle : analysis.cycles())
    checkCycle(analysis, cycle, found);
  return found;
}

} // namespace wgsld
