#include "analysis/module/publish.h"

#include "analysis/base/limits.h"
#include "analysis/builtins/predeclared.h"
#include "analysis/habits/habits.h"
#include "analysis/module/resolve_finding.h"
#include "analysis/module/structure_rules.h"
#include "analysis/naga/naga.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace wgsld {
namespace {

bool hasLostName(const Tree &tree, NodeId node) {
  NodeKind kind = tree.kind(node);
  return kind >= NodeKind::Var && kind <= NodeKind::Parameter && kind != NodeKind::Member &&
         !tree.declaredName(node);
}

void shift(Diagnostic &syntaxError, uint32_t distance) {
  syntaxError.span = syntaxError.span.shiftedBy(distance);
  if (syntaxError.fix)
    syntaxError.fix->span = syntaxError.fix->span.shiftedBy(distance);
}

class Publisher {
public:
  explicit Publisher(const Analysis &analysis) : analysis_(analysis) {}

  std::vector<Diagnostic> publish() {
    std::vector<const Declaration *> declarations = inTextOrder(analysis_.withFindings());
    for (const Declaration *declaration : declarations)
      noteDamage(*declaration);
    for (const Declaration *declaration : declarations)
      addAll(*declaration);
    for (Diagnostic &diagnostic : checkStructure(analysis_))
      found_.push_back(std::move(diagnostic));
    llvm::append_range(found_, analysis_.moduleRuleDiagnostics());

    if (analysis_.target() == Target::Wgpu)
      for (Diagnostic &diagnostic : found_)
        naga::excuseUncheckedKind(diagnostic, analysis_.environment().conventions);

    auto key = [](const Diagnostic &each) { return std::tie(each.span, each.message); };
    std::ranges::stable_sort(found_, {}, key);
    found_.erase(std::ranges::unique(found_, {}, key).begin(), found_.end());
    if (found_.size() > limits::diagnostics)
      truncate();
    return std::move(found_);
  }

private:
  void noteDamage(const Declaration &declaration) {
    const Tree &tree = declaration.tree;
    if (tree.damage.empty())
      return;
    for (const Node &node : tree.nodes)
      if (node.symbol && tree.isDamaged(node.span))
        damagedNames_.insert(node.symbol);
    namelessDeclarations_ += !tree.errors.empty() && (declaration.kind() == NodeKind::Invalid ||
                                                      hasLostName(tree, tree.root));
    if (tree.damage.back().end == tree.length)
      afterDamage_.insert(declaration.position + 1);
  }

  /// A declaration that has lost its name accounts for the first unknown name that it could have
  /// had.
  bool isLostName(const Declaration &declaration, NodeId identifier, NodeId &searched) {
    const Tree &tree = declaration.tree;
    if (!tree.damage.empty())
      for (NodeId node : NodeRange{searched, std::max(searched, identifier)})
        if (searched = NodeId(node.index + 1); hasLostName(tree, node))
          return true;
    if (namelessDeclarations_ == 0)
      return false;
    --namelessDeclarations_;
    damagedNames_.insert(tree[identifier].symbol);
    return true;
  }

  /// Past the limit, only a first error is still worth the work.
  bool hasRoomFor(Severity severity) {
    bool isFirstError = severity == Severity::Error && !std::exchange(hasError_, true);
    return isFirstError || found_.size() <= limits::diagnostics;
  }

  void addAll(const Declaration &declaration) {
    passage_.reset();
    for (const Diagnostic &error : declaration.tree.errors) {
      if (!hasRoomFor(error.severity))
        continue;
      shift(found_.emplace_back(error), analysis_.outline().startOf(declaration));
      explainHabit(declaration, found_.back());
    }

    llvm::DenseSet<Symbol> unknownNames;
    NodeId searched(0);
    auto isEcho = [&](const Finding &finding) {
      auto [trail, name, index] = finding.trail;
      if (trail == Trail::Kind::Spelling)
        return damagedNames_.contains(name) || !unknownNames.insert(name).second ||
               isLostName(declaration, NodeId(index), searched);
      if (trail == Trail::Kind::Extension)
        return !missingExtensions_.insert(name).second;
      // The broken text before a declaration may have taken its attributes, or left it others.
      using enum DiagnosticKind;
      return llvm::is_contained({AttributePlacement, EntryPoint, MissingBinding}, finding.kind) &&
             afterDamage_.contains(declaration.position);
    };
    for (const Finding &finding :
         llvm::concat<const Finding>(declaration.checked.findings, declaration.flow.findings)) {
      if (isEcho(finding) || !hasRoomFor(finding.severity))
        continue;
      if (finding.kind == DiagnosticKind::NearMiss && finding.trail.kind == Trail::Kind::Spelling) {
        addIfNearMiss(declaration, finding);
        continue;
      }
      found_.push_back(resolveFinding(analysis_, declaration, finding));
      if (finding.trail.kind == Trail::Kind::Spelling &&
          ++suggestions_ <= limits::spellingSuggestions)
        explainUnknownName(declaration, NodeId(finding.trail.index), found_.back());
      else
        explainHabit(declaration, found_.back());
    }
  }

  bool isDeclared(const Declaration &declaration, llvm::StringRef spelling) const {
    Symbol name = analysis_.stores().symbols.find(spelling);
    return analysis_.names().owner(name) != nullptr ||
           llvm::is_contained(
               llvm::map_range(declaration.scopes.locals, std::mem_fn(&Scopes::Local::name)), name);
  }

  bool explainHabit(const Declaration &declaration, Diagnostic &diagnostic) {
    if (!habits::mayExplain(diagnostic.kind) || ++habitsSought_ > limits::habitExplanations)
      return false;
    if (!passage_)
      passage_.emplace(
          analysis_.text(),
          Span{0, declaration.tree.length}.shiftedBy(analysis_.outline().startOf(declaration)),
          declaration.kind(), analysis_.stores().symbols,
          std::bind_front(&Publisher::isDeclared, this, std::cref(declaration)));
    return habits::explain(*passage_, diagnostic);
  }

  void addIfNearMiss(const Declaration &declaration, const Finding &finding) {
    if (!checkedForNearMiss_.insert(finding.trail.name).second ||
        checkedForNearMiss_.size() > limits::spellingSuggestions)
      return;
    llvm::StringRef nearest = nearestSpelling(analysis_, declaration, NodeId(finding.trail.index));
    if (!isNearMiss(analysis_.spelling(finding.trail.name), nearest))
      return;
    Diagnostic &hint = found_.emplace_back(resolveFinding(analysis_, declaration, finding));
    hint.help = format("did you mean `{0}`?", nearest);
    hint.fix = {hint.span, nearest.str()};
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
    llvm::StringRef name = analysis_.spelling(tree[identifier].symbol);
    if (findPredeclared(name, Target::Wgpu) != nullptr) {
      diagnostic.help = "only wgpu has it; for that, set `target = \"wgpu\"` in `wgsld.toml`";
      return;
    }
    llvm::StringRef nearest = nearestSpelling(analysis_, declaration, identifier);
    // `lerp` beside the author's own `lerp3` may be a slip as well as a habit.
    bool mayBeSlip = !nearest.empty() && isDeclared(declaration, nearest);
    if (explainHabit(declaration, diagnostic)) {
      if (diagnostic.fix && mayBeSlip) {
        diagnostic.fix->isCertain = false;
        diagnostic.help += format("\nor did you mean `{0}`?", nearest);
      }
    } else if (!nearest.empty()) {
      diagnostic.help = format("did you mean `{0}`?", nearest);
      diagnostic.fix = {diagnostic.span, nearest.str()};
    }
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
  /// A syntax error may have hidden the declaration of any of these.
  llvm::DenseSet<Symbol> damagedNames_;
  unsigned namelessDeclarations_ = 0;
  /// The positions of the declarations that follow damaged text.
  llvm::DenseSet<uint32_t> afterDamage_;
  llvm::DenseSet<Symbol> missingExtensions_;
  llvm::DenseSet<Symbol> checkedForNearMiss_;
  /// Of the declaration at hand, once an error has needed it.
  std::optional<habits::Passage> passage_;
  unsigned habitsSought_ = 0;
  unsigned suggestions_ = 0;
  bool hasError_ = false;
};

} // namespace

std::vector<Diagnostic> publishDiagnostics(const Analysis &analysis) {
  return Publisher(analysis).publish();
}

} // namespace wgsld
