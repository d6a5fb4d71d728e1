// Attributes, names and the types of declarations.

#include "analysis/naga/judge.h"

namespace wgsld::naga {
namespace {

void checkAttribute(Judge &judge, NodeId attribute) {
  constexpr uint32_t largestWorkgroup = 16384;
  const Tree &tree = judge.tree;
  NodeList parts = tree.children(attribute);
  if (parts.size() < 2)
    return;
  llvm::StringRef name = judge.spelling(parts[0]);
  Span last = tree.span(parts.back());
  if (name == "builtin" && parts.size() == 3 && judge.spelling(parts[1]) == "frag_depth")
    judge.reject(Difference::DepthMode, last).fix = {{tree.span(parts[1]).end, last.end}, ""};
  if (name == "workgroup_size" && std::ranges::max(judge.checked.workgroupSize) > largestWorkgroup)
    judge.reject(Difference::LargeWorkgroup, attribute);

  llvm::StringRef rest = judge.text.slice(last.end, tree.span(attribute).end).ltrim();
  if (rest.starts_with(",") && name != "diagnostic" && name != "blend_src") {
    auto begin = static_cast<uint32_t>(tree.span(attribute).end - rest.size());
    Span comma{begin, begin + 1};
    judge.reject(Difference::AttributeComma, comma).fix = {comma, ""};
  }
}

/// Early drafts of WGSL made keywords of these, and naga kept them so.
bool wasKeyword(const Judge &judge, llvm::StringRef word) {
  const Predeclared *name = findPredeclared(word, Target::Wgpu);
  if (name == nullptr || name->kind != Predeclared::Kind::Type)
    return word == "bitcast" || word == "handle";
  // The short forms such as `vec2f` never were.
  if (name->scalar || name->difference == nullptr)
    return !name->scalar;
  return name->difference->versions.contains(judge.version()) &&
         llvm::is_contained({"i64", "u64", "binding_array", "texture_external"}, word);
}

void checkVariable(Judge &judge, NodeId variable) {
  VariableSyntax syntax = judge.tree.variable(variable);
  const Type &reference = judge.types[judge.checked[variable].type];
  if (!reference.is(TypeKind::Reference))
    return;
  if (reference.space == AddressSpace::Function && syntax.templateArguments)
    judge.reject(Difference::FunctionSpace, syntax.templateArguments).fix = {
        judge.tree.span(syntax.templateArguments), ""};

  const Type &stored = judge.types[reference.element];
  if (!syntax.type || stored.traits.intersects({Trait::Error, Trait::Conditional}))
    return;
  // This one has been released under the code of address spaces.
  if (reference.space == AddressSpace::Uniform && stored.has(Trait::Packed))
    judge.reject(Difference::UniformLayout, syntax.type).kind = DiagnosticKind::AddressSpace;
  if (reference.space == AddressSpace::Immediate && stored.has(Trait::Narrow))
    judge.reject(Difference::NarrowImmediate, syntax.type);
}

void checkParameter(Judge &judge, NodeId parameter) {
  using enum AddressSpace;
  const Type &type = judge.types[judge.checked[parameter].type];
  if (type.is(TypeKind::Pointer) && !llvm::is_contained({Function, Private, Unknown}, type.space))
    judge.reject(Difference::PointerParameter, judge.tree.onlyChild(parameter));
}

} // namespace

void checkDeclarationNode(Judge &judge, NodeId node) {
  NodeKind kind = judge.tree.kind(node);
  if (kind == NodeKind::Attribute)
    checkAttribute(judge, node);
  else if (kind == NodeKind::Var)
    checkVariable(judge, node);
  else if (kind == NodeKind::Parameter)
    checkParameter(judge, node);
  else if (kind == NodeKind::Override && isInteger(judge.scalarOf(node)) &&
           judge.types[judge.typeOf(node)].has(Trait::Wide))
    judge.reject(Difference::WideOverride, judge.nameOrWhole(node), /*isInBrowser=*/false);

  if (kind < NodeKind::Var || !judge.has(Difference::TypeAsName))
    return;
  if (NodeId name = judge.tree.declaredName(node); name && wasKeyword(judge, judge.spelling(name)))
    judge.reject(Difference::TypeAsName, name);
}

} // namespace wgsld::naga
