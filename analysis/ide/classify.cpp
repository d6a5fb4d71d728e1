#include "analysis/ide/classify.h"

#include "analysis/builtins/builtin.h"

namespace wgsld {
namespace {

bool isResource(const Analysis &analysis, NodeRef variable) {
  const Type &type = analysis.stores().types[variable.info().type];
  if (type.is(TypeKind::Reference))
    return type.space >= AddressSpace::Uniform;
  return static_cast<bool>(variable.tree().attributes(variable.node));
}

void markPath(const Tree &tree, NodeId node, llvm::BitVector &written) {
  using enum NodeKind;
  while (llvm::is_contained({Paren, Unary, Index, MemberAccess}, tree.kind(node))) {
    if (NodeId member = tree.kind(node) == MemberAccess ? tree.onlyChild(node) : NodeId())
      written.set(member.index);
    node = tree.children(node).front();
  }
  written.set(node.index);
}

bool writesThrough(const Analysis &analysis, NodeRef call, NodeId callee, size_t argument) {
  if (call.info().builtin) {
    const BuiltinFunction &function = builtin(call.info().builtin);
    return argument == 0 &&
           (function.effects.pointer == PointerUse::Write ||
            function.effects.pointer == PointerUse::ReadWrite || function.name == "textureStore");
  }
  if (!call.info().callsFunction)
    return false;
  const Summary &summary = analysis.names().owner(call.tree()[callee].symbol)->flow.summary;
  return argument < summary.parameters.size() && summary.parameters[argument].use.isWritten;
}

} // namespace

NameKind classify(NodeKind declaration) {
  switch (declaration) {
  case NodeKind::Var:
    return NameKind::Variable;
  case NodeKind::Let:
    return NameKind::Let;
  case NodeKind::Const:
    return NameKind::Const;
  case NodeKind::Override:
    return NameKind::Override;
  case NodeKind::Alias:
    return NameKind::Alias;
  case NodeKind::Struct:
    return NameKind::Struct;
  case NodeKind::Member:
    return NameKind::Member;
  case NodeKind::Parameter:
    return NameKind::Parameter;
  default:
    return NameKind::Function;
  }
}

NameKind classify(const Analysis &analysis, NodeRef declaration) {
  NameKind kind = classify(declaration.kind());
  if (kind == NameKind::Variable && isResource(analysis, declaration))
    return NameKind::Resource;
  if (kind == NameKind::Function && declaration.declaration->checked.role.stage)
    return NameKind::EntryPoint;
  return kind;
}

NameKind classify(const Predeclared &name) {
  switch (name.kind) {
  case Predeclared::Kind::Type:
    return NameKind::BuiltinType;
  case Predeclared::Kind::Function:
  case Predeclared::Kind::Bitcast:
    return NameKind::BuiltinFunction;
  default:
    return NameKind::Enumerant;
  }
}

llvm::BitVector writtenWords(const Analysis &analysis, const Declaration &declaration) {
  const Tree &tree = declaration.tree;
  llvm::BitVector written(tree.nodes.size());
  for (NodeId node : tree.allNodes()) {
    if (tree.kind(node) == NodeKind::Assign || tree.kind(node) == NodeKind::Increment) {
      markPath(tree, tree.children(node).front(), written);
    } else if (tree.kind(node) == NodeKind::Call) {
      NodeList children = tree.children(node);
      for (auto [index, argument] : llvm::enumerate(llvm::drop_begin(children)))
        if (writesThrough(analysis, {&declaration, node}, children.front(), index))
          markPath(tree, argument, written);
    }
  }
  return written;
}

} // namespace wgsld
