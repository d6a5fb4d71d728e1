// Indices, members and swizzles, of values and of memory alike.

#include "analysis/check/checker.h"

namespace wgsld {
namespace {

/// What a part is taken from.
struct Base {
  Operand whole;
  /// The reference or pointer type, if it is memory.
  const Type *view = nullptr;
};

Base checkBase(Checker &checker, NodeId node) {
  const NodeInfo &info = checkExpression(checker, node);
  const Type &type = checker.types[info.type];
  if (type.isMemoryView())
    return {{node, type.element, {}, info.stage, info.cause}, &type};
  return {load(checker, node)};
}

NodeInfo &takePart(Checker &checker, NodeId node, const Base &base, TypeId type) {
  NodeInfo &info = checker.info(node);
  inheritStage(info, base.whole);
  info.type = type;
  if (base.view != nullptr && type != errorType) {
    const NodeInfo &whole = checker.info(base.whole.node);
    info.type = checker.types.reference(base.view->space, type, base.view->access);
    info.root = whole.root;
    info.isPartial = true;
    info.isSwizzled = whole.isSwizzled;
    info.isVectorComponent = checker.types.kind(base.whole.type) == TypeKind::Vector;
  }
  return info;
}

std::optional<uint32_t> checkBounds(Checker &checker, const Operand &index, TypeId indexed) {
  if (!index.value || !checker.isEvaluating)
    return std::nullopt;
  const Type &type = checker.types[indexed];
  int64_t position = checker.constants.number(index.value).asInteger();
  if (position >= 0 && (type.extent != Extent::Fixed || position < type.count))
    return position;
  Finding &finding = checker.report(DiagnosticKind::IndexOutOfBounds, index.node,
                                    "index {0} is out of bounds for `{1}`", position, indexed);
  if (type.extent == Extent::Fixed)
    finding.advise(checker.say("its indices go from 0 to {0}", type.count - 1));
  return std::nullopt;
}

using Swizzle = llvm::SmallVector<uint32_t, 4>;

constexpr llvm::StringLiteral positions = "xyzw";
constexpr llvm::StringLiteral colours = "rgba";

void reportSwizzle(Checker &checker, NodeId name, TypeId vector, char culprit,
                   llvm::StringRef alphabet) {
  llvm::StringRef letters = checker.spelling(name);
  std::string message;
  if (letters.find_first_not_of("xyzwrgba") != llvm::StringRef::npos)
    message = checker.say("`{0}` has no member `{1}`", vector, name);
  else if (letters.size() > positions.size())
    message = checker.say("`{0}` picks more than four components", name);
  else if (!alphabet.contains(culprit))
    message = checker.say("`{0}` mixes `xyzw` with `rgba`", name);
  else
    message = checker.say("`{0}` has no component `{1}`", vector, std::string(1, culprit));
  checker.report(DiagnosticKind::InvalidSwizzle, name, "{0}", message)
      .advise(swizzleAdvice(checker, name, vector));
}

std::optional<Swizzle> parseSwizzle(Checker &checker, NodeId name, TypeId vector) {
  llvm::StringRef letters = checker.spelling(name);
  llvm::StringRef alphabet = letters.front() < 'w' ? colours : positions;
  Swizzle swizzle;
  for (char letter : letters) {
    uint32_t component = llvm::find(alphabet, letter) - alphabet.begin();
    if (component >= checker.types[vector].count || swizzle.size() == positions.size()) {
      reportSwizzle(checker, name, vector, letter, alphabet);
      return std::nullopt;
    }
    swizzle.push_back(component);
  }
  return swizzle;
}

void checkSwizzle(Checker &checker, NodeId node, const Base &base, NodeId name) {
  std::optional<Swizzle> swizzle = parseSwizzle(checker, name, base.whole.type);
  if (!swizzle)
    return;
  TypeId type = checker.types.vector(swizzle->size(), checker.types[base.whole.type].element);
  NodeInfo &info = takePart(checker, node, base, type);
  if (base.view != nullptr && swizzle->size() > 1) {
    const NodeInfo &whole = checker.info(base.whole.node);
    for (auto [i, picked] : llvm::enumerate(*swizzle))
      info.components |= (whole.isSwizzled ? whole.components >> 2 * picked & 3 : picked) << 2 * i;
    info.isSwizzled = true;
    info.isPartial = whole.isPartial || swizzle->size() < checker.types[base.whole.type].count;
  }
  if (base.whole.value) {
    llvm::SmallVector<ConstantId, 4> parts;
    for (uint32_t picked : *swizzle)
      parts.push_back(checker.constants.part(base.whole.value, picked));
    info.value = parts.size() == 1 ? parts[0] : checker.constants.composite(type, parts);
  }
}

void reportMissingMember(Checker &checker, TypeId type, NodeId name) {
  const StructType &structure = checker.types.structOf(type);
  llvm::StringRef written = checker.spelling(name);
  llvm::SmallVector<llvm::StringRef> names;
  for (const Member &member : structure.members)
    names.push_back(checker.symbols[member.name]);

  if (structure.isIncomplete) {
    auto *meant =
        llvm::find_if(names, [&](llvm::StringRef each) { return isNearMiss(written, each); });
    if (meant != names.end())
      checker
          .report(DiagnosticKind::NearMiss, name, "`{0}` is not a known member of `{1}`", name,
                  type)
          .suggest(written, *meant)
          .severity = Severity::Hint;
    return;
  }

  Finding &finding =
      checker.report(DiagnosticKind::UnknownMember, name, "`{0}` has no member `{1}`", type, name);
  if (std::optional<unsigned> index = checker.types.findMember(type, checker.tree[name].symbol))
    finding.advise(
        checker.say("it exists only with {0}", structure.members[*index].guard.describe()));
  else
    finding.suggest(written, names);
  if (structure.origin == StructType::Origin::Declared)
    finding.note(structure.name, checker.say("`{0}` is declared here", structure.name));
}

void checkStructMember(Checker &checker, NodeId node, const Base &base, NodeId name) {
  TypeId type = base.whole.type;
  const StructType &structure = checker.types.structOf(type);
  if (checker.types[type].has(Trait::Conditional) ||
      structure.origin == StructType::Origin::Merged) {
    if (TypeId member = memberInEffect(checker, structure, name))
      takePart(checker, node, base, member);
    else
      reportMissingMember(checker, type, name);
  } else if (std::optional<unsigned> index =
                 checker.types.findMember(type, checker.tree[name].symbol)) {
    NodeInfo &info = takePart(checker, node, base, structure.members[*index].type);
    if (base.whole.value)
      info.value = checker.constants.part(base.whole.value, *index);
  } else {
    reportMissingMember(checker, type, name);
  }
}

} // namespace

void checkIndex(Checker &checker, NodeId node) {
  auto [baseNode, indexNode] = checker.tree.slots<2>(node);
  Base base = checkBase(checker, baseNode);
  Operand index = checkValue(checker, indexNode);
  TypeKind kind = checker.types.kind(base.whole.type);
  if ((kind < TypeKind::Vector || kind > TypeKind::Array) && kind != TypeKind::BindingArray) {
    if (!checker.isUnknown(base.whole.type))
      checker.report(DiagnosticKind::InvalidIndex, node, "`{0}` is `{1}`, which cannot be indexed",
                     baseNode, base.whole.type);
    return;
  }
  if (!isInteger(checker.types.kind(index.type))) {
    if (!checker.isUnknown(index.type))
      checker
          .report(DiagnosticKind::InvalidIndex, indexNode,
                  "an index must be `i32` or `u32`, but this is `{0}`", index.type)
          .advise(conversionAdvice(checker, index, u32Type));
    index.value = {};
  }
  concretize(checker, index);
  // Tint counts no index as const in an operand that it skips.
  if (index.stage != Stage::Const || !checker.isEvaluating)
    concretize(checker, base.whole);

  std::optional<uint32_t> position = checkBounds(checker, index, base.whole.type);
  NodeInfo &info = takePart(checker, node, base, checker.types[base.whole.type].element);
  inheritStage(info, index);
  if (position && base.whole.value)
    info.value = checker.constants.part(base.whole.value, *position);
}

void checkMemberAccess(Checker &checker, NodeId node) {
  auto [baseNode, name] = checker.tree.slots<2>(node);
  Base base = checkBase(checker, baseNode);
  TypeKind kind = checker.types.kind(base.whole.type);
  if (!name)
    return;
  if (kind == TypeKind::Struct)
    checkStructMember(checker, node, base, name);
  else if (kind == TypeKind::Vector)
    checkSwizzle(checker, node, base, name);
  else if (!checker.isUnknown(base.whole.type))
    checker
        .report(DiagnosticKind::UnknownMember, name, "`{0}` is `{1}`, which has no member `{2}`",
                baseNode, base.whole.type, name)
        .advise(kind == TypeKind::Array || kind == TypeKind::Matrix ? "index it with `[…]`" : "");
}

} // namespace wgsld
