// The state and passes that the files of this folder share. Private to it.

#pragma once

#include "analysis/base/differences.h"
#include "analysis/naga/naga.h"

namespace wgsld::naga {

class Judge : public Reporter {
public:
  Judge(Source source, Stores &stores, const Environment &environment, const Checked &checked,
        std::vector<Finding> &findings)
      : Reporter(source, stores, findings), environment(environment), checked(checked),
        findings(findings) {}

  bool has(Difference difference) const { return holds(difference, environment.conventions); }
  unsigned version() const { return environment.conventions.nagaVersion; }

  /// Reports a row of the table, if it holds for this naga. Otherwise the result is thrown away.
  Finding &reject(Difference difference, Span place, bool isInBrowser = true);
  Finding &reject(Difference difference, NodeId node, bool isInBrowser = true) {
    return reject(difference, tree.span(node), isInBrowser);
  }
  Finding &reportUnsupported(Span place, llvm::StringRef what, bool isInBrowser);

  /// Of the value of an expression, so without a reference.
  TypeId typeOf(NodeId node) const;
  TypeKind scalarOf(NodeId node) const { return types.kind(types.scalarOf(typeOf(node))); }
  /// Null unless an identifier stands for something predeclared.
  const Predeclared *predeclared(NodeId identifier) const;
  /// The builtin function that a node calls, `bitcast` included, or nothing.
  llvm::StringRef builtinCalledBy(NodeId node) const;
  /// Writes out the conversion of an expression to a type.
  TextEdit spellType(NodeId node, TypeId type) const;

  const Environment &environment;
  const Checked &checked;
  std::vector<Finding> &findings;

private:
  std::optional<Finding> unused_;
};

// Each of these looks at one node.
void checkWords(Judge &judge, NodeId node);
void checkDeclarationNode(Judge &judge, NodeId node);
void checkStatementNode(Judge &judge, NodeId node);
void checkExpressionNode(Judge &judge, NodeId node);

// These look at the whole declaration.
void checkConstants(Judge &judge);
void checkConversions(Judge &judge);
void checkJumps(Judge &judge);

} // namespace wgsld::naga
