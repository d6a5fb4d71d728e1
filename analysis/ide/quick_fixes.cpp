#include "analysis/base/lines.h"
#include "analysis/habits/table.h"
#include "analysis/ide/advice.h"
#include "analysis/ide/proposals.h"
#include "analysis/ide/stage_edits.h"

#include "analysis/module/pipeline_constants.h"
#include "analysis/module/reach.h"

#include "llvm/ADT/DenseSet.h"

namespace wgsld {
namespace {

/// Proposes edits for one diagnostic, the likeliest first. Some may turn out not to help.
class Proposer {
public:
  Proposer(const Analysis &analysis, const Diagnostic &diagnostic)
      : analysis_(analysis), text_(analysis.text()), diagnostic_(diagnostic),
        holder_(analysis.outline().at(diagnostic.span.begin + 1)),
        named_(declarationAt(analysis, diagnostic.span.begin)) {}

  std::vector<Proposal> run() {
    if (diagnostic_.fix)
      proposeAttachedFix(*diagnostic_.fix);
    if (llvm::is_contained(adviceKinds, diagnostic_.kind))
      proposeIgnoring();
    else
      proposeByKind();
    return std::move(proposals_);
  }

private:
  void proposeByKind() {
    using enum DiagnosticKind;
    switch (diagnostic_.kind) {
    case UnknownName:
      proposeBuiltinParameter();
      break;
    case OverrideInConst:
      proposeLaterConst();
      [[fallthrough]];
    case OverrideArraySize:
    case OverrideInAttribute:
    case OverrideInCase:
    case OverrideInAssertion:
    case OverrideArgument:
      proposeDemotion();
      break;
    case OverrideType:
      if (holder_.name &&
          analysis_.stores().types.kind(intendedType(analysis_, root())) == TypeKind::Vector)
        propose("Split it into one override for each component",
                splitIntoOverrides(analysis_, root()));
      break;
    case NotConst:
    case NotOverrideExpression:
      if (named_ && named_->kind() == NodeKind::Let)
        proposeKeyword(*named_, "const");
      break;
    case FunctionScopeOnly:
      if (holder_.kind() == NodeKind::Let && holder_.name)
        for (const char *keyword : {"const", "override"})
          proposeKeyword(root(), keyword);
      break;
    case NotAssignable:
      proposeMutability();
      break;
    case DirectiveOrder:
      proposeMoveToTop();
      break;
    case AddressSpace:
      proposeAddressSpaces();
      break;
    case OverrideId:
      proposeAttribute("id", freeOverrideIds(analysis_, 1).front());
      break;
    case BindingCollision:
      if (std::optional<Binding> slot = holder_.checked.role.binding)
        proposeAttribute("binding", freeBinding(slot->group));
      break;
    case MissingBinding:
      proposeBinding();
      break;
    default:
      break;
    }
  }

  NodeRef root() const { return {&holder_, holder_.tree.root}; }
  llvm::StringRef spelling(Span span) const { return text_.slice(span.begin, span.end); }

  Proposal &propose(std::string title, Edits edits) {
    std::ranges::stable_sort(edits, {}, &TextEdit::span);
    return proposals_.emplace_back(Proposal{std::move(title), std::move(edits)});
  }

  /// An unknown name is reported only at its first use in a declaration.
  Edits respellEveryUse(Span first, const std::string &text) const {
    Edits edits{{first, text}};
    for (const Word &word : wordsOf(analysis_, holder_))
      if (word.span != first && word.kind() == NodeKind::Identifier &&
          !holder_.scopes.binding(word.node) && spelling(word.span) == spelling(first))
        edits.push_back({word.span, text});
    return edits;
  }

  void proposeAttachedFix(Fix fix) {
    std::string title = fix.text.empty()
                            ? format("Remove `{0}`", excerpt(spelling(fix.span)))
                            : format(fix.span.empty() ? "Add `{0}`" : "Change to `{0}`",
                                     excerpt(llvm::StringRef(fix.text).trim()));
    if (fix.text.ends_with('\n'))
      fix.text.replace(fix.text.size() - 1, 1, lineEnding(text_));
    Edits edits = diagnostic_.kind == DiagnosticKind::UnknownName
                      ? respellEveryUse(fix.span, fix.text)
                      : Edits{fix};
    // A fix for naga only says the same in other words.
    propose(std::move(title), std::move(edits)).isCertain =
        fix.isCertain || diagnostic_.kind == DiagnosticKind::NagaUnsupported;
  }

  /// For a built-in variable of GLSL or HLSL that an entry point reads.
  void proposeBuiltinParameter() {
    const habits::Habit *habit =
        habits::findHabit(habits::Habit::Kind::Input, spelling(diagnostic_.span));
    std::optional<BuiltinValue> value =
        habit != nullptr ? findTerm<BuiltinValue>(habit->spelling) : std::nullopt;
    std::optional<ShaderStage> stage = holder_.checked.role.stage;
    if (!value || !stage || !holder_.tree.isWhole())
      return;
    NodeList parameters = holder_.tree.parts(holder_.tree.root);
    for (auto [parameter, io] : llvm::zip(parameters, holder_.checked.parameterIo)) {
      if (io.builtin != value)
        continue;
      std::string name = spelling(nameSpan(analysis_, root().with(parameter))).str();
      propose(format("Change to `{0}`", name), respellEveryUse(diagnostic_.span, name));
      return;
    }

    std::string name = freshName(habit->spelling);
    std::string parameter =
        format("@builtin({0}) {1}: {2}", habit->spelling, name, rulesOf(*value).type);
    uint32_t at =
        analysis_.span(holder_, holder_.tree.function(holder_.tree.root).parameters).begin + 1;
    Edits edits = respellEveryUse(diagnostic_.span, name);
    edits.push_back({{at, at}, parameter + (parameters.empty() ? "" : ", ")});
    propose(format("Add the parameter `{0}`", parameter), std::move(edits));
  }

  /// One that no word of the declaration has.
  std::string freshName(llvm::StringRef wanted) const {
    std::vector<Word> words = wordsOf(analysis_, holder_);
    std::string name = wanted.str();
    while (llvm::any_of(words, [&](const Word &word) {
      return spelling(word.span) == name &&
             (word.kind() == NodeKind::Identifier || word.isDeclaredName());
    }))
      name += '_';
    return name;
  }

  void proposeIgnoring() {
    Span line = lineAt(text_, diagnostic_.span.begin);
    llvm::StringRef code = describe(diagnostic_.kind).code;
    propose(format("Ignore `{0}` on this line", code),
            {{{line.end, line.end},
              format(" {0}{1}", spelling(line).contains(ignoreComment) ? "" : ignoreComment.data(),
                     code)}});
  }

  Proposal &proposeKeyword(NodeRef declaration, llvm::StringRef keyword) {
    return propose(
        format("Declare `{0}` with `{1}`", spelling(nameSpan(analysis_, declaration)), keyword),
        changeKeyword(analysis_, declaration, keyword));
  }

  /// For the `const` whose initializer holds the diagnostic.
  void proposeLaterConst() {
    for (NodeId node : holder_.tree.allNodes())
      if (holder_.tree.kind(node) == NodeKind::Const && holder_.tree.declaredName(node) &&
          analysis_.span(holder_, node).contains(diagnostic_.span))
        proposeKeyword({&holder_, node}, node == holder_.tree.root ? "override" : "let");
  }

  /// The overrides that the culprit's value comes from must become `const` with it.
  void proposeDemotion() {
    if (!named_ || !named_->isModuleScope())
      return;
    Edits edits;
    llvm::SmallVector<llvm::StringRef> names;
    std::vector<KeyChange> lostKeys;
    for (auto [used, from] : reachUsed(analysis_, named_->declaration)) {
      if (used->kind() != NodeKind::Override)
        continue;
      if (!hasDefault(*used))
        return;
      names.push_back(analysis_.spelling(used->name));
      lostKeys.push_back({analysis_.nameSpan(*used)});
      llvm::append_range(edits, demote(analysis_, {used, used->tree.root}));
    }
    if (names.empty())
      return;
    propose(format("Declare {0} with `const`", quotedList(names, "and")), std::move(edits))
        .keyChanges = std::move(lostKeys);
  }

  void proposeMutability() {
    // A pointer is more likely meant to be followed than to be changed.
    if (!named_ || !isVariableOrValue(named_->kind()) ||
        analysis_.stores().types.kind(named_->info().type) == TypeKind::Pointer)
      return;
    NodeId list = named_->tree().variable(named_->node).templateArguments;
    if (named_->kind() != NodeKind::Var && !named_->isModuleScope())
      proposeKeyword(*named_, "var").isCertain = named_->kind() == NodeKind::Let;
    else if (named_->kind() == NodeKind::Const)
      proposeKeyword(*named_, "var<private>");
    else if (list && named_->kind() == NodeKind::Var)
      propose(format("Declare `{0}` `var<storage, read_write>`",
                     analysis_.spelling(named_->declaration->name)),
              {{analysis_.span(*named_->declaration, list), "<storage, read_write>"}});
  }

  void proposeMoveToTop() {
    // Within a function, only the keyword is reported.
    size_t semicolon = text_.find(';', diagnostic_.span.begin);
    if (semicolon == llvm::StringRef::npos)
      return;
    Span directive{diagnostic_.span.begin, static_cast<uint32_t>(semicolon + 1)};
    propose("Move the directive to the top",
            {{{}, format("{0}{1}", spelling(directive), lineEnding(text_))},
             {withOwnLines(text_, directive), ""}})
        .isCertain = true;
  }

  void proposeAddressSpaces() {
    if (holder_.kind() != NodeKind::Var || !holder_.name)
      return;
    VariableSyntax syntax = holder_.tree.variable(holder_.tree.root);
    if (syntax.templateArguments)
      return;
    uint32_t afterKeyword = changeKeyword(analysis_, root(), "").front().span.end;
    static constexpr const char *bound[] = {"uniform", "storage", "storage, read_write"};
    static constexpr const char *unbound[] = {"private", "workgroup"};
    for (const char *space : syntax.attributes ? llvm::ArrayRef(bound) : llvm::ArrayRef(unbound))
      propose(format("Declare it `var<{0}>`", space),
              {{{afterKeyword, afterKeyword}, format("<{0}>", space)}});
  }

  NodeId attribute(llvm::StringRef name) const {
    return findAttribute(analysis_.source(holder_), holder_.tree.root, name);
  }

  void proposeAttribute(llvm::StringRef name, uint32_t value) {
    std::string text = format("@{0}({1})", name, value);
    if (NodeId node = attribute(name))
      propose(format("Use `{0}`, which is free", text), {{analysis_.span(holder_, node), text}});
  }

  uint32_t freeBinding(uint32_t group) const {
    llvm::DenseSet<uint64_t> taken;
    for (const Declaration &declaration : analysis_.outline().all())
      if (std::optional<Binding> slot = declaration.checked.role.binding;
          slot && slot->group == group)
        taken.insert(slot->binding);
    uint32_t binding = 0;
    while (taken.contains(binding))
      ++binding;
    return binding;
  }

  void proposeBinding() {
    uint32_t begin = analysis_.span(holder_, holder_.tree.root).begin;
    NodeId group = attribute("group");
    if (!group) {
      std::string text =
          attribute("binding") ? "@group(0)" : format("@group(0) @binding({0})", freeBinding(0));
      propose(format("Add `{0}`", text), {{{begin, begin}, text + " "}});
    } else if (ConstantId number = holder_.checked[holder_.tree.children(group).back()].value) {
      uint32_t end = analysis_.span(holder_, group).end;
      std::string text = format(
          "@binding({0})", freeBinding(analysis_.stores().constants.number(number).asInteger()));
      propose(format("Add `{0}`", text), {{{end, end}, format(" {0}", text)}});
    }
  }

  const Analysis &analysis_;
  llvm::StringRef text_;
  const Diagnostic &diagnostic_;
  const Declaration &holder_;
  /// What the word at the start of the diagnostic means.
  std::optional<NodeRef> named_;
  std::vector<Proposal> proposals_;
};

} // namespace

std::vector<Proposal> proposeFixes(const Module &module, const Diagnostic &diagnostic) {
  return Proposer(module.analysis(), diagnostic).run();
}

} // namespace wgsld
