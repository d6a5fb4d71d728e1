#include "analysis/base/limits.h"
#include "analysis/check/attributes.h"

namespace wgsld {
namespace {

void applyLayoutAttributes(Checker &checker, const Attributes &attributes, Member &member) {
  const Type &type = checker.types[member.type];
  if (type.has(Trait::Error))
    return;

  if (attributes.alignment && *attributes.alignment % type.alignment != 0)
    checker.report(DiagnosticKind::AttributeValue, attributes.node(AttributeKind::Align),
                   "`@align` must be a multiple of {0}, the alignment of `{1}`, but is {2}",
                   type.alignment, member.type, *attributes.alignment);
  else
    member.alignment = attributes.alignment.value_or(type.alignment);

  if (attributes.size && type.has(Trait::RuntimeSized))
    checker.report(DiagnosticKind::AttributePlacement, attributes.node(AttributeKind::Size),
                   "`@size` cannot be on a runtime-sized array");
  else if (attributes.size && *attributes.size < type.size)
    checker.report(DiagnosticKind::AttributeValue, attributes.node(AttributeKind::Size),
                   "`@size` must be at least {0}, the size of `{1}`, but is {2}", type.size,
                   member.type, *attributes.size);
  else if (attributes.size)
    member.size = *attributes.size;
}

void applyAttributes(Checker &checker, NodeId list, Member &member) {
  using enum AttributeKind;
  Attributes attributes = checkAttributes(
      checker, list, ioAttributes | AttributeSet{Align, Size, BlendSrc, SecondBlendSource},
      "a struct member");
  applyLayoutAttributes(checker, attributes, member);
  checkIoAttributes(checker, attributes, member.type, /*isMember=*/true);
  member.io = attributes.io;
}

Member checkMember(Checker &checker, NodeId node, bool isLast) {
  auto [attributeList, name, typeNode] = checker.tree.slots<3>(node);
  Member member{name ? checker.tree[name].symbol : checker.symbols.intern("_").symbol,
                checkType(checker, typeNode)};
  const Tree &tree = checker.tree;
  if (!tree.guardOf(tree.root).implies(tree.guardOf(node)))
    member.guard = tree.guardOf(node);
  const Type &type = checker.types[member.type];
  if (type.is(TypeKind::Array) && type.extent == Extent::Runtime) {
    if (!isLast && member.guard.isAlways()) {
      checker.report(DiagnosticKind::InvalidType, typeNode,
                     "a runtime-sized array must be the last member of its struct");
      member.type = errorType;
    }
  } else if (!checkNestable(checker, typeNode, "inside a struct")) {
    member.type = errorType;
  }

  member.alignment = checker.types[member.type].alignment;
  member.size = checker.types[member.type].size;
  if (attributeList)
    applyAttributes(checker, attributeList, member);
  checker.info(node).type = member.type;
  // The rules between members cannot count on one that may be missing.
  member.io.isFaulty |= tree.isDamaged(tree.span(node)) || !member.guard.isAlways();
  return member;
}

} // namespace

void checkStruct(Checker &checker, NodeId declaration) {
  const Tree &tree = checker.tree;
  NodeId name = checker.nameOrWhole(declaration);
  NodeList nodes = tree.parts(declaration);
  StructType structure{
      .name = name != declaration ? tree[name].symbol : checker.symbols.intern("_").symbol,
      .isIncomplete = tree[declaration].damaged || tree[tree.onlyChild(declaration)].damaged};
  structure.members.reserve(nodes.size());
  llvm::SmallDenseMap<Symbol, NodeId, 32> seen;
  auto lastSure = llvm::find_if(llvm::reverse(nodes), [&](NodeId node) {
    return tree.guardOf(declaration).implies(tree.guardOf(node));
  });
  for (NodeId node : nodes) {
    Member &member = structure.members.emplace_back(
        checkMember(checker, node, lastSure == nodes.rend() || node >= *lastSure));
    NodeId memberName = checker.nameOrWhole(node);
    auto [first, isNew] = seen.try_emplace(member.name, memberName);
    if (tree.isHole(memberName)) {
      structure.isIncomplete = true;
    } else if (!isNew && tree.guardOf(memberName).implies(tree.guardOf(first->second))) {
      Finding &finding = checker
                             .report(DiagnosticKind::Redeclaration, memberName,
                                     "`{0}` is already a member", memberName)
                             .note(tree.span(first->second), "it is first declared here");
      if (checker.excuse(finding, Difference::RepeatedMember))
        continue;
      member.io = {.isFaulty = true};
      structure.isIncomplete = true;
    }
  }
  checkMemberLocations(checker, nodes, structure.members);
  if (nodes.size() > limits::structMembers)
    checker.report(DiagnosticKind::LimitExceeded, name,
                   "`{0}` has more than the limit of {1} members", name, limits::structMembers);

  TypeId type = limitComposite(checker, name, checker.types.structure(std::move(structure)));
  checker.info(declaration).type = type;
  checker.result.interface = {.entity = Entity::Type, .type = type};
}

} // namespace wgsld
