#include "analysis/ide/expected_type.h"

#include "analysis/types/conversion.h"

namespace wgsld {
namespace {

using enum TokenKind;

/// What an operator, `=` or keyword just before the cursor asks for.
TypeId typeAfterOperator(const Cursor &cursor) {
  const Analysis &analysis = cursor.analysis;
  TokenKind previous = cursor.previous();
  if (llvm::is_contained({If, While, ConstAssert, Bang, AmpAmp, PipePipe}, previous))
    return boolType;
  if (previous == Return)
    return cursor.declaration.checked.interface.type;
  if (cursor.tokens.empty())
    return errorType;
  if (std::optional<NodeRef> operation =
          cursor.nodeWithOperator(cursor.tokens.size() - 1, {NodeKind::Assign, NodeKind::Binary}))
    return valueType(analysis, operation->with(operation->tree().children(operation->node)[0]));
  for (NodeKind kind : {NodeKind::Var, NodeKind::Let, NodeKind::Const, NodeKind::Override})
    if (std::optional<NodeRef> declared = cursor.nodeStartingAt(cursor.statement, kind))
      if (NodeId written = writtenType(*declared); written && previous == Equal)
        return declared->with(written).info().type;
  return errorType;
}

} // namespace

ExpectedType::ExpectedType(const Cursor &cursor) : analysis_(cursor.analysis) {
  if (cursor.brackets.empty() || cursor.brackets.back().argumentStart != cursor.tokens.size()) {
    type_ = typeAfterOperator(cursor);
    return;
  }
  const OpenBracket &bracket = cursor.brackets.back();
  isIndex_ = cursor.kindAt(bracket.token) == LeftBracket;
  if (std::optional<OpenCall> call = callOpenedBy(cursor, bracket))
    expectArgument(*call);
  else if (llvm::is_contained({If, While}, cursor.kindAt(bracket.token - 1)))
    type_ = boolType;
}

void ExpectedType::expectArgument(const OpenCall &call) {
  const TypeStore &types = analysis_.stores().types;
  const Type &constructed = types[call.constructed];
  if (call.builtinFunction() != nullptr && call.arguments.size() >= call.active) {
    builtinCall_ = call;
  } else if (call.declared && call.declared->kind() == NodeKind::Function) {
    llvm::ArrayRef<TypeId> parameters = call.declared->declaration->checked.interface.parameters;
    type_ = call.active < parameters.size() ? parameters[call.active] : errorType;
  } else if (constructed.kind >= TypeKind::Vector && constructed.kind <= TypeKind::Struct &&
             call.active < types.partCount(call.constructed)) {
    type_ = types.partType(call.constructed, call.active);
  }
}

bool ExpectedType::isMetBy(TypeId type) {
  const TypeStore &types = analysis_.stores().types;
  if (types[type].has(Trait::Error) || type == voidType)
    return false;
  if (isIndex_)
    return isInteger(types.kind(type));
  if (!builtinCall_)
    return type_ != errorType && (convertsTo(types, type, type_) || convertsTo(types, type_, type));

  auto [verdict, isNew] = verdicts_.try_emplace(type);
  if (isNew) {
    llvm::SmallVector<TypeId> arguments(
        llvm::ArrayRef(builtinCall_->arguments).take_front(builtinCall_->active));
    arguments.push_back(type);
    verdict->second =
        !viableOverloads(analysis_, *builtinCall_->builtinFunction(), arguments, 0).empty();
  }
  return verdict->second;
}

} // namespace wgsld
