#pragma once

#include "analysis/base/wording.h"
#include "analysis/check/environment.h"
#include "analysis/check/finding.h"
#include "analysis/check/scopes.h"

namespace wgsld {

/// One module-scope declaration, as the passes read it.
struct Source {
  llvm::StringRef spelling(NodeId node) const {
    return text.slice(tree.span(node).begin, tree.span(node).end);
  }

  llvm::StringRef text;
  const Tree &tree;
  const Scopes &scopes;
};

/// Words findings. In a message, a node stands for its text, and a type or symbol for its name.
class Reporter : public Source {
public:
  Reporter(Source source, Stores &stores, std::vector<Finding> &findings)
      : Source(source), symbols(stores.symbols), types(stores.types), constants(stores.constants),
        findings_(findings) {}

  template <typename... Arguments>
  [[gnu::cold, gnu::noinline]] std::string say(const char *pattern,
                                               const Arguments &...arguments) const {
    return format(pattern, show(arguments)...);
  }

  template <typename... Arguments>
  [[gnu::cold, gnu::noinline]] Finding &report(DiagnosticKind kind, Anchor place,
                                               const char *pattern, const Arguments &...arguments) {
    return add(kind, place, say(pattern, arguments...));
  }

  template <typename... Arguments>
  [[gnu::cold, gnu::noinline]] Finding &report(DiagnosticKind kind, NodeId node,
                                               const char *pattern, const Arguments &...arguments) {
    return add(kind, tree.span(node), say(pattern, arguments...));
  }

  /// That the text at `user` needs an extension.
  void reportDisabled(NodeId user, llvm::StringRef extension);

  /// The name that a declaration declares, or all of it if that is missing.
  NodeId nameOrWhole(NodeId declaration) const;
  /// The keyword that a statement begins with, after any attributes.
  Span keyword(NodeId statement) const;

  SymbolTable &symbols;
  TypeStore &types;
  ConstantStore &constants;

private:
  Finding &add(DiagnosticKind kind, Anchor place, std::string message);

  std::string show(NodeId node) const { return excerpt(spelling(node)); }
  std::string show(TypeId type) const { return types.name(type); }
  std::string show(Symbol name) const { return symbols[name].str(); }
  std::string show(ConstantId value) const { return constants.toString(value); }
  static std::string show(llvm::StringRef words) { return words.str(); }
  static std::string show(std::integral auto number) { return std::to_string(number); }

  std::vector<Finding> &findings_;
  /// Takes the notes of a finding that is not kept.
  std::optional<Finding> dropped_;
};

} // namespace wgsld
