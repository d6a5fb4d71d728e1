#include "analysis/ide/definition.h"

#include "analysis/ide/words.h"

namespace wgsld {
namespace {

std::optional<NodeRef> firstDeclaredType(const Analysis &analysis, NodeRef type) {
  for (NodeId node : type.tree().subtree(type.node)) {
    Symbol name = type.tree()[node].symbol;
    if (type.tree().kind(node) == NodeKind::Identifier && name &&
        analysis.environment()[name].entity == Entity::Type)
      return declarationOf(analysis, name);
  }
  return std::nullopt;
}

std::optional<NodeRef> heldStruct(const Analysis &analysis, TypeId type) {
  const TypeStore &types = analysis.stores().types;
  while (types[type].isMemoryView() || types[type].is(TypeKind::Array))
    type = types[type].element;
  return types[type].is(TypeKind::Struct) ? declarationOf(analysis, types.structOf(type).name)
                                          : std::nullopt;
}

} // namespace

std::optional<Span> definition(const Module &module, uint32_t offset) {
  std::optional<NodeRef> declared = declarationAt(module.analysis(), offset);
  return declared ? std::optional(nameSpan(module.analysis(), *declared)) : std::nullopt;
}

std::optional<Span> typeDefinition(const Module &module, uint32_t offset) {
  const Analysis &analysis = module.analysis();
  std::optional<NodeRef> declared = declarationAt(analysis, offset);
  if (!declared)
    return std::nullopt;
  // Types forget their aliases, so only the text can lead to one.
  NodeId written = writtenType(*declared);
  std::optional<NodeRef> type = written ? firstDeclaredType(analysis, declared->with(written))
                                        : heldStruct(analysis, declared->info().type);
  return type ? std::optional(nameSpan(analysis, *type)) : std::nullopt;
}

} // namespace wgsld
