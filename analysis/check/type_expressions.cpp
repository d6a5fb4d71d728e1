// Turns the expressions that spell types into types.

#include "analysis/base/limits.h"
#include "analysis/check/checker.h"

#include "llvm/Support/SaveAndRestore.h"

namespace wgsld {
namespace {

using Kind = Predeclared::Kind;

/// Checks the number of template arguments, of which `example` shows a good set.
bool hasArguments(Checker &checker, NodeId node, const NodeList &arguments, size_t fewest,
                  size_t most, llvm::StringRef example) {
  if (arguments.size() >= fewest && arguments.size() <= most)
    return true;
  if (checker.hasUnknownCount(node))
    return false;
  Symbol name = checker.tree[node].symbol;
  checker
      .report(DiagnosticKind::TemplateArguments, node, "`{0}` takes {1}{2}, but is given {3}", name,
              fewest == most ? "" : format("{0} or ", fewest), countOf(most, "template argument"),
              arguments.size())
      .advise(checker.say("write it like `{0}<{1}>`", name, example));
  return false;
}

/// The only template argument, which must be one of some scalars.
TypeId checkScalarArgument(Checker &checker, NodeId node, ScalarSet allowed,
                           llvm::StringRef choices) {
  NodeList arguments = checker.tree.children(node);
  if (!hasArguments(checker, node, arguments, 1, 1,
                    allowed.contains(TypeKind::F32) ? "f32" : "u32"))
    return errorType;
  TypeId type = checkType(checker, arguments[0]);
  if (allowed.contains(checker.types.kind(type)))
    return type;
  bool isWideAtomic = !allowed.contains(TypeKind::F32) && type == checker.types.vector(2, u32Type);
  if (isWideAtomic) {
    checker.requireExtension(Extension::AtomicVec2uMinMax, node);
    return type;
  }
  if (!checker.isUnknown(type))
    checker.report(DiagnosticKind::InvalidType, arguments[0], "`{0}` holds {1}, not `{2}`",
                   checker.tree[node].symbol, choices, type);
  return errorType;
}

TypeId checkVectorOrMatrix(Checker &checker, NodeId node, const Predeclared &family) {
  using enum TypeKind;
  TypeId scalar = family.scalar;
  if (scalar) {
    if (rejectTemplateArguments(checker, node))
      return errorType;
    if (scalar == scalarType(F16))
      checker.requireExtension(Extension::F16, node);
  } else if (family.type == Vector) {
    scalar = checkScalarArgument(checker, node, {I32, U32, I64, U64, I16, U16, F32, F16, F64, Bool},
                                 "scalars");
  } else {
    scalar = checkScalarArgument(checker, node, {F32, F16, F64}, "`f32` or `f16`");
  }
  if (scalar == errorType)
    return errorType;
  return family.type == Vector ? checker.types.vector(family.rows, scalar)
                               : checker.types.matrix(family.columns, family.rows, scalar);
}

/// Fills in the extent of the array or buffer at `node` from its size expression.
bool checkExtent(Checker &checker, NodeId node, NodeId size, Type &type) {
  // A type is needed even where values are not.
  llvm::SaveAndRestore evaluating(checker.isEvaluating, true);
  bool isArray = type.is(TypeKind::Array);
  Operand operand = checkValue(checker, size);
  if (!requireConstOrOverride(checker, operand, isArray ? "size an array" : "size a buffer"))
    return false;
  std::optional<uint32_t> count =
      integerAtLeast(checker, operand, 1, DiagnosticKind::ArraySize,
                     isArray ? "the size of an array" : "the size of a buffer");
  if (count) {
    type.count = *count;
    return true;
  }
  if (operand.stage == Stage::Const || operand.value ||
      !isInteger(checker.types.kind(operand.type)))
    return false;

  // Only an override's own name gives the same type twice (WGSL § Array Types).
  checker.info(node).cause = operand.cause;
  type.extent = Extent::Override;
  if (checker.tree.withoutParentheses(size) == operand.cause) {
    type.sizedBy = checker.tree[operand.cause].symbol;
  } else {
    type.sizedBy = checker.tree[checker.nameOrWhole(checker.tree.root)].symbol;
    type.count = size.index + 1;
  }
  return true;
}

TypeId checkArray(Checker &checker, NodeId node) {
  NodeList arguments = checker.tree.children(node);
  if (!hasArguments(checker, node, arguments, 1, 2, "f32, 4"))
    return errorType;
  Type array{.kind = TypeKind::Array, .element = checkType(checker, arguments[0])};
  bool isSound = checkNestable(checker, arguments[0], "inside another array");
  if (arguments.size() == 1)
    array.extent = Extent::Runtime;
  else if (!checkExtent(checker, node, arguments[1], array))
    array.extent = Extent::Unknown;
  return isSound ? limitComposite(checker, node, checker.types.intern(array)) : errorType;
}

TypeId checkBindingArray(Checker &checker, NodeId node) {
  NodeList arguments = checker.tree.children(node);
  if (!hasArguments(checker, node, arguments, 1, 2, "texture_2d<f32>, 16"))
    return errorType;
  Type array{.kind = TypeKind::BindingArray, .element = checkType(checker, arguments[0])};
  if (arguments.size() == 1)
    array.extent = Extent::Runtime;
  else if (!checkExtent(checker, node, arguments[1], array))
    array.extent = Extent::Unknown;
  return array.element == errorType ? errorType : checker.types.intern(array);
}

TypeId checkBuffer(Checker &checker, NodeId node) {
  NodeList arguments = checker.tree.children(node);
  if (!hasArguments(checker, node, arguments, 0, 1, "256"))
    return errorType;
  Type buffer{.kind = TypeKind::Buffer};
  if (arguments.empty())
    buffer.extent = Extent::Runtime;
  else if (!checkExtent(checker, node, arguments[0], buffer))
    return errorType;
  uint32_t unit = checker.isEnabled(Extension::F16) ? 2 : 4;
  if (buffer.extent == Extent::Fixed && buffer.count % unit != 0)
    checker.report(DiagnosticKind::ArraySize, arguments[0],
                   "the size of a buffer must be a multiple of {0}, but is {1}", unit,
                   buffer.count);
  return checker.types.intern(buffer);
}

TypeId checkPointer(Checker &checker, NodeId node) {
  NodeList arguments = checker.tree.children(node);
  if (!hasArguments(checker, node, arguments, 2, 3, "function, f32"))
    return errorType;
  std::optional<uint32_t> index = checkEnumerant(checker, arguments[0], Kind::AddressSpace);
  TypeId stored = checkType(checker, arguments[1]);
  if (!index)
    return errorType;
  auto space = static_cast<AddressSpace>(*index);
  std::optional<Access> access =
      checkAccessMode(checker, arguments.size() > 2 ? arguments[2] : NodeId(), space);
  if (!access || stored == errorType)
    return errorType;
  size_t earlier = checker.result.findings.size();
  if (!checkStorable(checker, arguments[1], stored, space, *access)) {
    const Type &shape = checker.types[stored];
    if (!shape.isPlain() || shape.has(Trait::RuntimeSized) ||
        !checker.nagaHas(Difference::PointerToAnything))
      return errorType;
    checker.excuseSince(earlier, Difference::PointerToAnything);
  }
  return checker.types.pointer(space, stored, *access);
}

TypeId checkTexture(Checker &checker, NodeId node, TextureKind kind) {
  using enum TypeKind;
  if (isStorage(kind)) {
    NodeList arguments = checker.tree.children(node);
    if (!hasArguments(checker, node, arguments, 2, 2, "rgba8unorm, write"))
      return errorType;
    std::optional<uint32_t> format = checkEnumerant(checker, arguments[0], Kind::TexelFormat);
    bool isAtomic =
        checker.mayUse(Difference::AtomicTexture) && checker.spelling(arguments[1]) == "atomic";
    std::optional<uint32_t> access = isAtomic ? static_cast<uint32_t>(Access::ReadWrite)
                                              : checkEnumerant(checker, arguments[1], Kind::Access);
    return format && access ? checker.types.storageTexture(kind, static_cast<TexelFormat>(*format),
                                                           static_cast<Access>(*access))
                            : errorType;
  }
  TypeId channel = f32Type;
  if (hasSampledType(kind))
    channel = checkScalarArgument(checker, node, {F32, I32, U32}, "`f32`, `i32` or `u32`");
  else if (rejectTemplateArguments(checker, node))
    channel = errorType;
  return channel == errorType
             ? errorType
             : checker.types.intern({.kind = Texture, .element = channel, .texture = kind});
}

[[gnu::cold]] TypeId checkCooperativeMatrix(Checker &checker, NodeId node,
                                            const Predeclared &family) {
  NodeList arguments = checker.tree.children(node);
  if (!hasArguments(checker, node, arguments, 2, 2, "f32, A"))
    return errorType;
  TypeId scalar = checkType(checker, arguments[0]);
  llvm::StringRef word = checker.spelling(arguments[1]);
  std::optional<MatrixRole> role = findTerm<MatrixRole>(word);
  if (!role)
    checker.report(DiagnosticKind::UnknownEnumerant, arguments[1], "`{0}` is not a role", word)
        .suggest(word, allNames<MatrixRole>());
  else if (scalar == f32Type || scalar == scalarType(TypeKind::F16))
    return checker.types.intern(
        {.kind = family.type, .element = scalar, .count = family.rows, .role = *role});
  else if (!checker.isUnknown(scalar))
    checker.report(DiagnosticKind::InvalidType, arguments[0],
                   "`{0}` holds `f32` or `f16`, not `{1}`", checker.tree[node].symbol, scalar);
  return errorType;
}

/// `vertex_return` changes nothing that we check, so it is not part of the type.
[[gnu::cold]] TypeId checkRayHandle(Checker &checker, NodeId node, TypeKind kind) {
  for (NodeId argument : checker.tree.children(node))
    if (llvm::StringRef word = checker.spelling(argument); word != "vertex_return")
      checker
          .report(DiagnosticKind::UnknownEnumerant, argument, "`{0}` is not a flag of `{1}`", word,
                  checker.tree[node].symbol)
          .suggest(word, {"vertex_return"});
  return checker.types.intern({.kind = kind});
}

TypeId checkPredeclaredType(Checker &checker, NodeId node, const Predeclared &family) {
  using enum TypeKind;
  switch (family.type) {
  case Vector:
  case Matrix:
    return checkVectorOrMatrix(checker, node, family);
  case Array:
    return checkArray(checker, node);
  case BindingArray:
    return checkBindingArray(checker, node);
  case Struct:
    return rejectTemplateArguments(checker, node)
               ? errorType
               : checker.types.rayStruct(static_cast<RayStruct>(family.index));
  case CooperativeMatrix:
    return checkCooperativeMatrix(checker, node, family);
  case RayQuery:
  case AccelerationStructure:
    return checkRayHandle(checker, node, family.type);
  case Buffer:
    return checkBuffer(checker, node);
  case Pointer:
    return checkPointer(checker, node);
  case Texture:
    return checkTexture(checker, node, static_cast<TextureKind>(family.index));
  case Atomic: {
    TypeId held =
        checker.mayUse(Difference::WideAtomic)
            ? checkScalarArgument(checker, node, {I32, U32, I64, U64, F32}, "an integer or `f32`")
            : checkScalarArgument(checker, node, {I32, U32}, "`i32` or `u32`");
    return held == errorType ? errorType : checker.types.intern({.kind = Atomic, .element = held});
  }
  default:
    if (rejectTemplateArguments(checker, node))
      return errorType;
    if (family.type == F16)
      checker.requireExtension(Extension::F16, node);
    return isScalar(family.type) ? scalarType(family.type)
                                 : checker.types.intern({.kind = family.type});
  }
}

} // namespace

TypeId checkType(Checker &checker, NodeId node) {
  NodeInfo &info = checker.info(node);
  NodeKind kind = checker.tree.kind(node);
  if (kind == NodeKind::Paren) {
    NodeId inner = checker.tree.onlyChild(node);
    checkType(checker, inner);
    info = checker.info(inner);
  } else if (kind != NodeKind::Identifier) {
    checker.report(DiagnosticKind::MisusedName, node, "`{0}` is a value, not a type", node);
  } else if (Resolved name = resolve(checker, node); name.is(Kind::Type)) {
    info.type = checkPredeclaredType(checker, node, *name.predeclared);
  } else if (name.is(Entity::Type)) {
    if (rejectTemplateArguments(checker, node))
      return errorType;
    info.type = name.global->type;
    if (name.global->sizingOverride)
      info.cause = node;
  } else {
    reportMisuse(checker, node, name, "a type");
  }
  return info.type;
}

TypeId limitComposite(Checker &checker, NodeId node, TypeId type) {
  const Type &composite = checker.types[type];
  if (composite.nesting > limits::compositeNesting)
    checker.report(DiagnosticKind::LimitExceeded, node,
                   "this type is nested deeper than the limit of {0}", limits::compositeNesting);
  else if (composite.size > limits::typeBytes)
    checker.report(DiagnosticKind::LimitExceeded, node,
                   "this type takes {0} bytes, more than the limit of {1}", composite.size,
                   limits::typeBytes);
  else
    return type;
  return errorType;
}

bool checkNestable(Checker &checker, NodeId node, llvm::StringRef where) {
  TypeId id = checker.info(node).type;
  const Type &type = checker.types[id];
  if (!type.isPlain())
    checker.report(DiagnosticKind::InvalidType, node, "`{0}` cannot be {1}", id, where)
        .advise(type.isHandle() ? "declare each texture or sampler as a module-scope `var`" : "");
  else if (type.has(Trait::OverrideSized))
    reportOverrideSized(checker, node, where);
  else if (type.has(Trait::RuntimeSized))
    checker
        .report(DiagnosticKind::InvalidType, node, "`{0}` has no fixed size, so it cannot be {1}",
                id, where)
        .advise("a runtime-sized array can only be a whole buffer, or the last member of its "
                "outermost struct");
  else
    return id != errorType;
  return false;
}

} // namespace wgsld
