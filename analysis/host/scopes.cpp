// Binds each name of a script to its variable, in two walks: declarations are hoisted.

#include "analysis/host/script.h"

namespace wgsld::host {
namespace {

bool isScope(Node node) {
  return node.isFunction() || node.is("file", "program", "statement_block", "for_statement",
                                      "for_in_statement", "switch_body", "catch_clause");
}

/// The declarator, parameter or the like whose pattern a name is in. Otherwise its parent.
Node patternOwner(Node name, llvm::StringRef &field) {
  // Real patterns are far shallower, and each name walks its own.
  constexpr unsigned deepestPattern = 32;
  Node node = name;
  for (unsigned depth = 0; depth < deepestPattern; ++depth) {
    Node parent = node.parent();
    bool isTarget =
        parent.is("object_pattern", "array_pattern", "rest_pattern") ||
        (parent.is("pair_pattern") && node.field() == "value") ||
        (parent.is("assignment_pattern", "object_assignment_pattern") && node.field() == "left");
    if (!isTarget)
      break;
    node = parent;
  }
  field = node.field();
  return node.parent();
}

} // namespace

class ScopeBuilder {
public:
  explicit ScopeBuilder(Script &script) : script_(script) {}

  void run() {
    walk([](Node) {}, [](Node) {}, [&](Node node) { declare(node); });
    walk([&](Node scope) { enter(scope); }, [&](Node scope) { leave(scope); },
         [&](Node node) { use(node); });
  }

private:
  using Action = llvm::function_ref<void(Node)>;

  void walk(Action onEnter, Action onLeave, Action onNode) {
    open_.clear();
    for (Node node : script_.root().subtree()) {
      while (!open_.empty() && !open_.back().contains(node))
        onLeave(open_.pop_back_val());
      if (isScope(node))
        onEnter(open_.emplace_back(node));
      else
        onNode(node);
    }
  }

  static bool isName(Node node) {
    return node.is("identifier", "type_identifier", "shorthand_property_identifier",
                   "shorthand_property_identifier_pattern");
  }

  /// That of a `var`: its function, or else its script, of which a page may have several.
  Node hoistedScopeOf(Node name) const {
    if (Node function = name.function())
      return function;
    return open_.size() > 1 && open_[1].is("program") ? open_[1] : open_[0];
  }

  /// Whether a name in this field of its owner is a parameter, an import, or names a function,
  /// class or enum.
  static bool declaresInInnermostScope(Node owner, llvm::StringRef field) {
    if (owner.is("import_specifier"))
      return field == "alias" || !owner["alias"];
    // A parameter of a mere signature is in no scope of its own.
    bool isParameter =
        field == "parameter" || (field == "pattern" && owner.parent().parent().isFunction());
    bool isOwnName =
        field == "name" && (owner.isFunction() || owner.isClass() || owner.is("enum_declaration"));
    return isParameter || isOwnName || owner.is("import_clause", "namespace_import");
  }

  /// None if the name declares nothing.
  Node scopeOf(Node name) const {
    llvm::StringRef field;
    Node owner = patternOwner(name, field);
    Node innermost = open_.back();
    if (owner.is("variable_declarator") && field == "name")
      return owner.parent().is("variable_declaration") ? hoistedScopeOf(name) : innermost;
    if (owner.is("for_in_statement") && field == "left" && owner["kind"])
      return owner["kind"].is("var") ? hoistedScopeOf(name) : innermost;
    // The innermost scope is the function itself.
    if (owner.is("function_declaration", "generator_function_declaration") && field == "name")
      return open_[open_.size() - 2];
    return declaresInInnermostScope(owner, field) ? innermost : Node();
  }

  void declare(Node node) {
    if (node.is("member_expression"))
      script_.members_[node["property"].text()].push_back(node);
    else if (node.field() == "name" && node.parent().parent().is("class_body"))
      script_.members_[node.text()].push_back(node.parent());
    if (Node scope = isName(node) ? scopeOf(node) : Node()) {
      Variable *&variable = declared_[scope.key().second][node.text()];
      if (variable == nullptr)
        variable = &script_.variables_.emplace_back(Variable{node});
    }
  }

  void enter(Node scope) {
    for (const auto &entry : declared_[scope.key().second])
      visible_[entry.first()].push_back(entry.second);
  }

  void leave(Node scope) {
    for (const auto &entry : declared_[scope.key().second])
      visible_[entry.first()].pop_back();
  }

  void use(Node node) {
    auto found = isName(node) ? visible_.find(node.text()) : visible_.end();
    if (found == visible_.end() || found->second.empty())
      return;
    Variable *variable = found->second.back();
    script_.variableOf_[node.key().second] = variable;
    if (node != variable->name)
      variable->uses.push_back(node);
  }

  Script &script_;
  llvm::SmallVector<Node> open_;
  /// By the index of a scope.
  llvm::DenseMap<uint32_t, llvm::StringMap<Variable *>> declared_;
  /// The innermost last.
  llvm::StringMap<std::vector<Variable *>> visible_;
};

void resolveScopes(Script &script) { ScopeBuilder(script).run(); }

} // namespace wgsld::host
