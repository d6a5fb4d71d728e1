#include "analysis/ide/open_call.h"

namespace wgsld {

const BuiltinFunction *OpenCall::builtinFunction() const {
  return predeclared != nullptr && predeclared->kind == Predeclared::Kind::Function
             ? &builtin(BuiltinId(predeclared->index))
             : nullptr;
}

std::optional<OpenCall> callOpenedBy(const Cursor &cursor, const OpenBracket &bracket) {
  using enum TokenKind;
  const Analysis &analysis = cursor.analysis;
  if (cursor.kindAt(bracket.token) != LeftParen)
    return std::nullopt;
  OpenCall call{.active = bracket.argument};
  Symbol name;
  if (std::optional<NodeRef> node = cursor.nodeWithOperator(bracket.token, NodeKind::Call)) {
    NodeList children = node->tree().children(node->node);
    NodeRef callee = node->with(children.front());
    name = callee.tree()[callee.node].symbol;
    call.constructed = callee.info().type;
    for (NodeId argument : llvm::drop_begin(children)) {
      TypeId type = valueType(analysis, node->with(argument));
      if (analysis.stores().types[type].has(Trait::Error))
        break;
      call.arguments.push_back(type);
    }
  } else if (cursor.kindAt(bracket.token - 1) == Identifier &&
             !llvm::is_contained({At, Fn}, cursor.kindAt(bracket.token - 2))) {
    name = cursor.tokens[bracket.token - 1].symbol; // The parser gave up before it came here.
  }
  if (!name)
    return std::nullopt;

  call.name = analysis.spelling(name);
  call.declared = declarationOf(analysis, name);
  if (!call.declared)
    call.predeclared = findPredeclared(call.name, analysis.target());
  else if (analysis.environment()[name].entity == Entity::Type)
    call.constructed = analysis.environment()[name].type;
  return call;
}

llvm::SmallVector<const Signature *> viableOverloads(const Analysis &analysis,
                                                     const BuiltinFunction &function,
                                                     llvm::ArrayRef<TypeId> arguments,
                                                     size_t count) {
  llvm::SmallVector<const Signature *> viable;
  for (const NearMiss &match : rankOverloads(analysis.stores().types, function, {arguments}))
    if (!match.argument && match.signature->parameters.size() >= std::max(count, arguments.size()))
      viable.push_back(match.signature);
  llvm::sort(viable);
  return viable;
}

} // namespace wgsld
