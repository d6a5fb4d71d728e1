#include "analysis/module/publish.h"

#include "analysis/base/limits.h"
#include "analysis/module/resolve_finding.h"
#include "analysis/module/structure_rules.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace wgsld {
namespace {

class Publisher {
public:
  explicit Publisher(const Analysis &analysis) : analysis_(analysis) {}

  std::vector<Diagnostic> publish() {
    std::vector<const Declaration *> declarations = inTextOrder(analysis_.withFindings());
    for (const Declaration *declaration : declarations)
      collectDamagedNames(declaration->tree);
    for (const Declaration *declaration : declarations)
      addAll(*declaration);
    for (Diagnostic &diagnostic : checkStructure(analysis_))
      found_.push_back(std::move(diagnostic));
    llvm::append_range(found_, analysis_.moduleRuleDiagnostics());

    auto key = [](const Diagnostic &each) { return std::tie(each.span, each.message); };
    std::ranges::stable_sort(found_, {}, key);
    found_.erase(std::ranges::unique(found_, {}, key).begin(), found_.end());
    if (found_.size() > limits::diagnostics)
      truncate();
    return std::move(found_);
  }

private:
  /// A syntax error may have hidden the declaration of any of these.
  void collectDamagedNames(const Tree &tree) {
    if (tree.damage.empty())
      return;
    for (const Node &node : tree.nodes)
      if (node.symbol && tree.isDamaged(node.span))
        damagedNames_.insert(node.symbol);
  }

  /// Past the limit, only a first error is still worth the work.
  bool hasRoomFor(Severity severity) {
    bool isFirstError = severity == Severity::Error && !std::exchange(hasError_, true);
    return isFirstError || found_.size() <= limits::diagnostics;
  }

  void addAll(const Declaration &declaration) {
    for (const Diagnostic &error : declaration.tree.errors)
      if (hasRoomFor(error.severity))
        found_.emplace_back(error).span =
            error.span.shiftedBy(analysis_.outline().startOf(declaration));

    llvm::DenseSet<Symbol> unknownNames;
    for (const Finding &finding :
         llvm::concat<const Finding>(declaration.checked.findings, declaration.flow.findings)) {
      bool isUnknownName = finding.trail.kind == Trail::Kind::Spelling;
      bool isEcho = isUnknownName ? damagedNames_.contains(finding.trail.name) ||
                                        !unknownNames.insert(finding.trail.name).second
                                  : finding.kind == DiagnosticKind::ExtensionNotEnabled &&
                                        !missingDirectives_.insert(finding.help).second;
      if (isEcho || !hasRoomFor(finding.severity))
        continue;
      found_.push_back(resolveFinding(analysis_, declaration, finding));
      if (isUnknownName && ++suggestions_ <= limits::spellingSuggestions)
        explainUnknownName(declaration, NodeId(finding.trail.index), found_.back());
    }
  }

  void explainUnknownName(const Declaration &declaration, NodeId identifier,
                          Diagnostic &diagnostic) {
    const Tree &tree = declaration.tree;
    for (NodeId node : tree.allNodes()) {
      NodeId name = isVariableOrValue(tree.kind(node)) ? tree.declaredName(node) : NodeId();
      if (name && tree[name].symbol == tree[identifier].symbol) {
        diagnostic.notes.push_back({analysis_.span(declaration, name),
                                    "this one is in scope only from the end of its declaration to "
                                    "the end of its block"});
        return;
      }
    }
    if (llvm::StringRef nearest = nearestSpelling(analysis_, declaration, identifier);
        !nearest.empty())
      diagnostic.help = format("did you mean `{0}`?", nearest);
  }

  void truncate() {
    auto surplus = llvm::drop_begin(found_, limits::diagnostics);
    Diagnostic last{DiagnosticKind::LimitExceeded,
                    std::ranges::min(surplus, {}, &Diagnostic::severity).severity,
                    surplus.begin()->span,
                    format("there are more problems than the limit of {0}; the rest are not shown",
                           limits::diagnostics)};
    found_.resize(limits::diagnostics);
    found_.push_back(std::move(last));
  }

  const Analysis &analysis_;
  std::vector<Diagnostic> found_;
  llvm::DenseSet<Symbol> damagedNames_;
  llvm::StringSet<> missingDirectives_;
  unsigned suggestions_ = 0;
  bool hasError_ = false;
};

} // namespace

std::vector<Diagnostic> publishDiagnostics(const Analysis &analysis) {
  return Publisher(analysis).publish();
}

} // namespace wgsld
