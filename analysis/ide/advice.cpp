#include "analysis/ide/advice.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/ide/likely_bugs.h"
#include "analysis/ide/wasted_padding.h"
#include "analysis/ide/words.h"
#include "analysis/module/pipeline_evaluation.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

/// Advice is sent again with every keystroke, and nobody reads more than this.
constexpr size_t mostAdvice = 100;

class Adviser {
public:
  explicit Adviser(const Analysis &analysis)
      : analysis_(analysis), hasEntryPoint_(!entryPoints(analysis).empty()) {}

  std::vector<Diagnostic> run() {
    std::vector<const Declaration *> overrides;
    for (const Declaration &declaration : analysis_.outline().all()) {
      if (!analysis_.names().isOwner(declaration))
        continue;
      if (declaration.kind() == NodeKind::Override)
        overrides.push_back(&declaration);
      else if (declaration.tree.errors.empty() && found_.size() < mostAdvice)
        adviseOnNames(declaration);
    }
    if (hasEntryPoint_ && !overrides.empty())
      adviseOnOverrides(overrides);
    adviseOnLikelyBugs();
    std::ranges::stable_sort(found_, {}, &Diagnostic::span);
    return std::move(found_);
  }

private:
  bool isIgnored(const Diagnostic &advice) const {
    llvm::StringRef text = analysis_.text();
    llvm::StringRef rest = text.slice(advice.span.begin, lineAt(text, advice.span.begin).end);
    llvm::SmallVector<llvm::StringRef> codes;
    llvm::SplitString(rest.split(ignoreComment).second, codes, " \t,");
    return llvm::is_contained(codes, describe(advice.kind).code);
  }

  void add(Diagnostic advice) {
    if (found_.size() < mostAdvice && !isIgnored(advice))
      found_.push_back(std::move(advice));
  }

  void addUnused(NodeRef declaration, Symbol name) {
    llvm::StringRef spelling = analysis_.spelling(name);
    if (!hasEntryPoint_ || spelling.starts_with("_"))
      return;
    bool isResource = declaration.isModuleScope() && declaration.declaration->checked.role.binding;
    add({.kind = DiagnosticKind::Unused,
         .severity = Severity::Hint,
         .span = nameSpan(analysis_, declaration),
         .message = format("`{0}` is never used", spelling),
         .help = isResource ? "`layout: 'auto'` leaves it out, so binding it would fail" : ""});
  }

  void addShadowing(NodeRef local, const Declaration &hidden) {
    llvm::StringRef spelling = analysis_.spelling(hidden.name);
    add({.kind = DiagnosticKind::Shadowing,
         .severity = Severity::Hint,
         .span = nameSpan(analysis_, local),
         .message = format("this `{0}` hides the one at module scope", spelling),
         .notes = {{analysis_.nameSpan(hidden), format("`{0}` is declared here", spelling)}}});
  }

  void adviseOnNames(const Declaration &declaration) {
    const Tree &tree = declaration.tree;
    bool isEntryPoint = declaration.checked.interface.isEntryPoint;
    if (!isEntryPoint && analysis_.names().users(declaration.name).empty())
      addUnused({&declaration, tree.root}, declaration.name);
    for (auto [node, name, isUsed] : declaration.scopes.locals) {
      // An entry point's parameters are its interface, whether or not it reads them.
      bool isInterface = isEntryPoint && tree.kind(node) == NodeKind::Parameter;
      if (!isUsed && !isInterface)
        addUnused({&declaration, node}, name);
      if (const Declaration *hidden = analysis_.names().owner(name))
        addShadowing({&declaration, node}, *hidden);
    }
  }

  void adviseOnLikelyBugs() {
    // These have room of their own, so that no number of unused names hides them.
    std::vector<Diagnostic> bugs = findWastedPadding(analysis_);
    for (const Declaration &declaration : analysis_.outline().all())
      if (bugs.size() < mostAdvice && analysis_.names().isOwner(declaration) &&
          !declaration.hasErrors())
        findLikelyBugs(analysis_, declaration, mostAdvice, bugs);
    for (Diagnostic &bug : llvm::MutableArrayRef(bugs).take_front(mostAdvice))
      if (!isIgnored(bug))
        found_.push_back(std::move(bug));
  }

  void adviseOnOverrides(llvm::ArrayRef<const Declaration *> overrides) {
    Reach users = reachUsers(analysis_, overrides);
    std::vector<const Declaration *> entries;
    for (auto [user, from] : users)
      if (user->checked.interface.isEntryPoint)
        entries.push_back(user);
    Reach used = reachUsed(analysis_, entries, &users);

    for (const Declaration *override : overrides)
      if (!used.contains(override) && !analysis_.spelling(override->name).starts_with("_"))
        add({.kind = DiagnosticKind::UnusedOverride,
             .severity = Severity::Hint,
             .span = analysis_.nameSpan(*override),
             .message = format("no entry point uses `{0}`, so setting it has no effect",
                               analysis_.spelling(override->name))});
    if (analysis_.cycles().empty())
      adviseOnDefaults(reachLive(analysis_, entries, &users));
  }

  void adviseOnDefaults(Reach live) {
    // Values do not pass through calls, so a function that names nothing else here cannot fail.
    llvm::DenseSet<const Declaration *> affected;
    for (auto [declaration, from] : live)
      if (declaration->kind() != NodeKind::Function) {
        affected.insert(declaration);
        const DeclarationSet &users = analysis_.names().users(declaration->name);
        affected.insert(users.begin(), users.end());
      }
    live.remove_if([&](const auto &entry) {
      return !affected.contains(entry.first) || entry.first->hasErrors();
    });
    if (live.empty())
      return;
    for (Diagnostic &failure : evaluatePipeline(analysis_, live, OverrideValues()).failures) {
      failure.kind = DiagnosticKind::FailingDefault;
      failure.severity = Severity::Info;
      failure.help = "a pipeline that leaves the default alone cannot be created";
      failure.fix.reset();
      add(std::move(failure));
    }
  }

  const Analysis &analysis_;
  bool hasEntryPoint_;
  std::vector<Diagnostic> found_;
};

} // namespace

std::vector<Diagnostic> advise(const Module &module) { return Adviser(module.analysis()).run(); }

} // namespace wgsld
