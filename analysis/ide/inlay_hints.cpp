#include "analysis/ide/inlay_hints.h"

#include "analysis/ide/presentation.h"
#include "analysis/ide/struct_layout.h"

namespace wgsld {
namespace {

using Kind = InlayHint::Kind;

/// A hint that would repeat what the text already says is left out.
class Hinter {
public:
  Hinter(const Analysis &analysis, const Declaration &declaration, std::vector<InlayHint> &hints)
      : analysis_(analysis), declaration_(declaration), tree_(declaration.tree),
        source_(analysis.source(declaration)), types_(analysis.stores().types), hints_(hints) {}

  void run() {
    for (NodeId node : tree_.allNodes()) {
      if (isVariableOrValue(tree_.kind(node))) {
        hintType(node);
        hintValue(node);
      } else if (tree_.kind(node) == NodeKind::Call) {
        hintParameters(node);
      } else if (tree_.kind(node) == NodeKind::Struct) {
        hintLayout(node);
      }
    }
  }

private:
  NodeRef at(NodeId node) const { return {&declaration_, node}; }
  Span span(NodeId node) const { return analysis_.span(declaration_, node); }

  void hintType(NodeId node) {
    VariableSyntax syntax = tree_.variable(node);
    TypeId type = valueType(analysis_, at(node));
    if (!syntax.name || syntax.type || !syntax.initializer || types_[type].has(Trait::Error))
      return;
    bool isSpelt = tree_.kind(syntax.initializer) == NodeKind::Call &&
                   at(tree_.children(syntax.initializer).front()).info().type == type;
    if (!isSpelt)
      hints_.push_back({span(syntax.name).end, Kind::Type, format(": {0}", types_.name(type))});
  }

  /// Whether an expression is only literals, signs and constructors.
  bool isPlain(NodeId expression) const {
    for (NodeId node : tree_.subtree(expression)) {
      const NodeInfo &info = at(node).info();
      if (tree_.kind(node) == NodeKind::Binary || info.builtin ||
          (tree_.kind(node) == NodeKind::Identifier && info.value))
        return false;
    }
    return true;
  }

  void hintValue(NodeId node) {
    constexpr size_t longestValue = 40;
    NodeId initializer = tree_.variable(node).initializer;
    ConstantId value = at(node).info().value;
    if (value && initializer && !isPlain(initializer))
      hints_.push_back(
          {span(initializer).end, Kind::Value,
           format("= {0}", analysis_.stores().constants.toString(value, longestValue))});
  }

  llvm::SmallVector<llvm::StringRef> parameterNames(NodeId call, NodeId callee) const {
    llvm::SmallVector<llvm::StringRef> names;
    if (std::optional<Overload> overload = chosenOverload(analysis_, at(call))) {
      // The names of `pow(x, y)` teach nothing.
      if (overload->parameters.size() > 2)
        for (const Parameter &parameter : overload->signature->parameters)
          names.push_back(parameter.name);
      return names;
    }
    std::optional<NodeRef> declared = declarationOf(analysis_, tree_[callee].symbol);
    if (!declared || declaration_.scopes.binding(callee))
      return names;
    for (NodeId part : declared->tree().parts(declared->node)) {
      NodeId name = declared->tree().declaredName(part);
      names.push_back(name ? analysis_.spelling(declared->tree()[name].symbol) : "");
    }
    return names;
  }

  void hintParameters(NodeId call) {
    NodeList children = tree_.children(call);
    for (auto [argument, name] :
         llvm::zip(llvm::drop_begin(children), parameterNames(call, children.front())))
      if (tree_.kind(argument) != NodeKind::Invalid && !name.empty() && !endsIn(argument, name))
        hints_.push_back({span(argument).begin, Kind::Parameter, format("{0}:", name)});
  }

  bool endsIn(NodeId argument, llvm::StringRef name) const {
    llvm::StringRef text = source_.spelling(argument);
    return text.substr(text.find_last_of(".&*") + 1).equals_insensitive(name);
  }

  void hintLayout(NodeId structure) {
    TypeId type = at(structure).info().type;
    if (!hasLayout(types_[type]) || types_.structOf(type).isIncomplete)
      return;
    const std::vector<Member> &members = types_.structOf(type).members;
    // Inputs and outputs do not pass through memory.
    if (llvm::all_of(members, [](const Member &m) { return m.io.builtin || m.io.location; }))
      return;
    for (auto [index, node] : llvm::enumerate(tree_.parts(structure))) {
      uint64_t padding = paddingAfter(types_, type, index);
      hints_.push_back({span(node).end, Kind::Layout,
                        format("offset {0}{1}", members[index].offset,
                               padding == 0 ? "" : format(", then {0} of padding", padding))});
    }
  }

  const Analysis &analysis_;
  const Declaration &declaration_;
  const Tree &tree_;
  Source source_;
  const TypeStore &types_;
  std::vector<InlayHint> &hints_;
};

} // namespace

std::vector<InlayHint> inlayHints(const Module &module, Span within) {
  std::vector<InlayHint> hints;
  for (const Declaration *declaration : declarationsIn(module.analysis(), within))
    Hinter(module.analysis(), *declaration, hints).run();
  llvm::erase_if(hints, [&](const InlayHint &hint) { return !within.touches(hint.offset); });
  std::ranges::stable_sort(hints, {}, &InlayHint::offset);
  return hints;
}

} // namespace wgsld
