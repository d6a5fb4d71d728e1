#include "analysis/check/checker.h"

namespace wgsld {
namespace {

using Kind = Predeclared::Kind;

const char *describe(Kind kind) {
  static constexpr const char *nouns[] = {
      "a type",         "a builtin function", "a builtin function", "an address space",
      "an access mode", "a texel format",     "a constant"};
  return nouns[static_cast<size_t>(kind)];
}

const char *describe(const Tree &tree, Resolved name) {
  if (name.predeclared != nullptr)
    return describe(name.predeclared->kind);
  if (name.local) {
    NodeKind kind = tree.kind(name.local);
    if (kind == NodeKind::Parameter)
      return "a parameter";
    return kind == NodeKind::Var ? "a variable" : kind == NodeKind::Let ? "a `let`" : "a `const`";
  }
  static constexpr const char *nouns[] = {
      "", "", "a variable", "a `const`", "an override", "a type", "a function"};
  return nouns[static_cast<size_t>(name.global->entity)];
}

llvm::SmallVector<llvm::StringRef> enumerantNames(Kind kind) {
  if (kind == Kind::Access)
    return allNames<Access>();
  if (kind == Kind::TexelFormat)
    return allNames<TexelFormat>();
  llvm::SmallVector<llvm::StringRef> names = allNames<AddressSpace>();
  names.truncate(static_cast<size_t>(AddressSpace::TaskPayload));
  return names;
}

Resolved lookUp(Checker &checker, NodeId identifier) {
  Symbol symbol = checker.tree[identifier].symbol;
  if (NodeId local = checker.scopes.binding(identifier))
    return {.local = local};
  if (const Interface *global = globalInEffect(checker, identifier))
    return {.global = global};
  return {.predeclared = checker.environment.predeclared(symbol, checker.symbols)};
}

bool isFound(Resolved name) {
  return name.local || name.global != nullptr || name.predeclared != nullptr;
}

/// The name alone, without template arguments.
Span nameSpan(Checker &checker, NodeId identifier) {
  uint32_t begin = checker.tree.span(identifier).begin;
  size_t length = checker.symbols[checker.tree[identifier].symbol].size();
  return {begin, static_cast<uint32_t>(begin + length)};
}

void useLocal(Checker &checker, NodeId identifier, NodeId declaration) {
  const NodeInfo &declared = checker.info(declaration);
  NodeInfo &info = checker.info(identifier);
  info.type = declared.type;
  info.root = declared.root;
  info.isPartial = declared.isPartial;
  NodeKind kind = checker.tree.kind(declaration);
  if (kind == NodeKind::Const || kind == NodeKind::Override) {
    info.value = declared.value;
  } else {
    info.stage = Stage::Runtime;
    info.cause = identifier;
  }
  mergeRivalLocals(checker, identifier);
}

void useGlobal(Checker &checker, NodeId identifier, const Interface &global) {
  NodeInfo &info = checker.info(identifier);
  info.type = global.type;
  info.value = global.value;
  if (global.entity == Entity::Const)
    return;
  info.stage = global.entity == Entity::Var ? Stage::Runtime : Stage::Override;
  info.cause = identifier;
  if (global.entity == Entity::Var)
    info.root = identifier;
}

/// Whether a name that is not found could be declared in a gap.
bool isScopeOpen(const Checker &checker, NodeId identifier) {
  return checker.environment.directives.hasGap || checker.scopes.inOpenScope.contains(identifier);
}

void reportUndeclared(Checker &checker, NodeId identifier) {
  Symbol symbol = checker.tree[identifier].symbol;
  if (checker.environment.isOutsideName(checker.symbols[symbol]))
    return;
  Finding &finding = checker.report(DiagnosticKind::UnknownName, nameSpan(checker, identifier),
                                    "`{0}` is not declared", symbol);
  finding.trail = {Trail::Kind::Spelling, symbol, identifier.index};
  if (isScopeOpen(checker, identifier)) {
    // Whether it is a near miss depends on all the module's names, so that is left to publishing.
    finding.kind = DiagnosticKind::NearMiss;
    finding.severity = Severity::Hint;
    finding.message += " in the text that is known";
  } else if (const Guard &guard = checker.environment[symbol].guard; !guard.isAlways()) {
    finding.note(symbol, checker.say("this one exists only with {0}", guard.describe()));
  }
}

/// No word of WGSL has a capital, so in a text with gaps one that does may yet be replaced.
bool mayBePlaceholder(const Checker &checker, NodeId word) {
  llvm::StringRef text = checker.spelling(word);
  return checker.environment.isOutsideName(text) ||
         (isScopeOpen(checker, word) && text.upper() == text);
}

} // namespace

Resolved resolve(Checker &checker, NodeId identifier) {
  Symbol symbol = checker.tree[identifier].symbol;
  if (!symbol || checker.tree.isHole(identifier))
    return {};
  Resolved name = lookUp(checker, identifier);
  if (!isFound(name))
    reportUndeclared(checker, identifier);
  // A local that flags may leave out hides a function or type only with those flags.
  if (name.local && checker.scopes.rivals.contains(identifier) &&
      checker.environment.predeclared(symbol, checker.symbols) != nullptr &&
      llvm::is_contained(checker.scopes.rivals.lookup(identifier), NodeId()))
    return {};
  return name.is(Entity::Broken) ? Resolved() : name;
}

void reportMisuse(Checker &checker, NodeId identifier, Resolved name, llvm::StringRef expected) {
  if (!isFound(name) || checker.scopes.rivals.contains(identifier))
    return;
  Symbol symbol = checker.tree[identifier].symbol;
  Finding &finding =
      checker.report(DiagnosticKind::MisusedName, nameSpan(checker, identifier),
                     "`{0}` is {1}, not {2}", symbol, describe(checker.tree, name), expected);
  if (name.predeclared == nullptr) {
    // A hidden module-scope name is no dependency, so the note may not depend on it.
    bool hidesAnother = checker.environment.predeclared(symbol, checker.symbols) != nullptr;
    finding.note(name.local ? Anchor(checker.tree.span(checker.nameOrWhole(name.local))) : symbol,
                 checker.say(hidesAnother ? "this declaration hides the other `{0}`"
                                          : "`{0}` is declared here",
                             symbol));
  }
  bool isCallable = name.is(Entity::Function) || name.is(Entity::Type) || name.is(Kind::Type) ||
                    name.is(Kind::Function);
  if (isCallable && expected == "a value")
    finding.advise(checker.say("to get a value, call it: `{0}(…)`", identifier));
}

bool rejectTemplateArguments(Checker &checker, NodeId identifier) {
  if (checker.tree[identifier].size == 1)
    return false;
  checker.report(DiagnosticKind::TemplateArguments, identifier, "`{0}` takes no template arguments",
                 checker.tree[identifier].symbol);
  return true;
}

void checkIdentifier(Checker &checker, NodeId identifier) {
  Resolved name = resolve(checker, identifier);
  if (name.local)
    useLocal(checker, identifier, name.local);
  else if (name.is(Entity::Var) || name.is(Entity::Const) || name.is(Entity::Override))
    useGlobal(checker, identifier, *name.global);
  else if (name.is(Kind::Constant))
    checker.info(identifier) = {
        u32Type, checker.constants.scalar(Number::integer(TypeKind::U32, name.predeclared->index))};
  else {
    reportMisuse(checker, identifier, name, "a value");
    return;
  }
  rejectTemplateArguments(checker, identifier);
}

std::optional<uint32_t> checkEnumerant(Checker &checker, NodeId node, Kind kind) {
  node = checker.tree.withoutParentheses(node);
  bool isName = checker.tree.kind(node) == NodeKind::Identifier && checker.tree[node].symbol;
  Resolved name = isName ? lookUp(checker, node) : Resolved();
  if (name.is(kind)) {
    rejectTemplateArguments(checker, node);
    return name.predeclared->index;
  }
  if (const Predeclared *hidden =
          isName && checker.nagaHas(Difference::HiddenEnumerant)
              ? checker.environment.predeclared(checker.tree[node].symbol, checker.symbols)
              : nullptr;
      hidden != nullptr && hidden->kind == kind) {
    size_t earlier = checker.result.findings.size();
    reportMisuse(checker, node, name.is(Entity::Broken) ? Resolved() : name, describe(kind));
    checker.excuseSince(earlier, Difference::HiddenEnumerant);
    return hidden->index;
  }
  if (name.local || (name.global != nullptr && !name.is(Entity::Broken)))
    reportMisuse(checker, node, name, describe(kind));
  else if (!isName || !mayBePlaceholder(checker, node))
    checker.report(DiagnosticKind::UnknownEnumerant, node, "`{0}` is not {1}", node, describe(kind))
        .suggest(checker.spelling(node), enumerantNames(kind));
  return std::nullopt;
}

} // namespace wgsld
