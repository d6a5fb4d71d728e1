#include "analysis/pipeline/interface.h"

#include "analysis/base/hole.h"
#include "analysis/base/wording.h"
#include "analysis/compose/from_view.h"
#include "analysis/ide/struct_layout.h"
#include "analysis/module/pipeline_entry_point.h"
#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/sampling.h"

namespace wgsld::pipeline {
namespace {

Declared declared(Shader &shader, const Declaration &owner, NodeId node, TypeId type) {
  const Analysis &analysis = shader.analysis();
  NodeId name = owner.tree.declaredName(node);
  return {fromView(name ? analysis.source(owner).spelling(name).str() : ""),
          fromView(analysis.stores().types.name(type)), &shader,
          analysis.span(owner, name ? name : node)};
}

/// A struct with a gap or a mistake in it may be larger or smaller than it seems.
bool isSizeUncertain(const Analysis &analysis, const Declaration &variable) {
  return llvm::any_of(
      llvm::make_first_range(reachUsed(analysis, &variable)), [&](const Declaration *used) {
        Span whole = analysis.span(*used, used->tree.root);
        return used->hasErrors() || hasHole(analysis.text().slice(whole.begin, whole.end));
      });
}

std::optional<ResourceVariable> resourceOf(Shader &shader, const Declaration &variable) {
  const std::optional<Binding> &binding = variable.checked.role.binding;
  return binding ? resourceAt(shader, variable, *binding) : std::nullopt;
}

class InterfaceReader {
public:
  InterfaceReader(Shader &shader, const Declaration &entry)
      : shader_(shader), analysis_(shader.analysis()), types_(analysis_.stores().types),
        entry_(entry) {}

  EntryInterface read() && {
    result_.stage = *entry_.checked.role.stage;
    result_.function = declared(shader_, entry_, entry_.tree.root, entry_.checked.interface.type);
    readResources();
    readInputsAndOutputs();
    return std::move(result_);
  }

private:
  /// A hole in a function's body, or a name that is misspelt, may stand for a resource.
  bool mayUseMore(const Declaration &used) const {
    if (used.kind() != NodeKind::Function)
      return false;
    if (used.hasErrors())
      return true;
    Span body = analysis_.span(used, used.tree.function(used.tree.root).body);
    return hasHole(analysis_.text().slice(body.begin, body.end));
  }

  void addVariable(const Declaration &variable) {
    const Type &reference = types_[variable.checked.interface.type];
    bool isUnbound = reference.is(TypeKind::Reference) &&
                     llvm::is_contained(
                         {AddressSpace::Private, AddressSpace::Workgroup, AddressSpace::Immediate},
                         reference.space);
    if (isUnbound && reference.space == AddressSpace::Immediate &&
        !isSizeUncertain(analysis_, variable))
      result_.immediate = {declared(shader_, variable, variable.tree.root, reference.element),
                           types_[reference.element].size};
    if (isUnbound)
      return;
    if (std::optional<ResourceVariable> resource = resourceOf(shader_, variable)) {
      indices_[&variable] = result_.resources.size();
      result_.resources.push_back(std::move(*resource));
    } else {
      result_.hasAllResources = false;
    }
  }

  void readResources() {
    Reach used = reachUsed(analysis_, &entry_);
    result_.hasAllResources = !shader_.mayDeclareMore();
    for (const Declaration *each : inTextOrder(llvm::make_first_range(used))) {
      result_.hasAllResources &= !mayUseMore(*each);
      if (each->kind() == NodeKind::Var)
        addVariable(*each);
    }

    auto isSampler = [](const ResourceVariable &each) {
      return each.layout.kind == BindingKind::Sampler;
    };
    if (llvm::none_of(result_.resources, isSampler))
      return;
    for (auto [texture, sampler] : findSampled(analysis_, used)) {
      if (!indices_.contains(texture) || !indices_.contains(sampler))
        continue;
      result_.sampled.emplace_back(indices_[texture], indices_[sampler]);
      EnumField &type = result_.resources[indices_[texture]].layout.type;
      if (type.is("unfilterable-float"))
        type.known = "float";
      // So Dawn has it. The specification would derive a layout that is not valid.
      if (type.isNot("float"))
        result_.resources[indices_[sampler]].layout.type.known = "non-filtering";
    }
  }

  void readInputsAndOutputs() {
    const Interface &function = entry_.checked.interface;
    const Tree &tree = entry_.tree;
    if (function.entity != Entity::Function || function.hasUnknownParameters) {
      result_.inputs.isComplete = result_.outputs.isComplete = false;
      return;
    }
    for (auto [node, type, io] :
         llvm::zip(tree.parts(tree.root), function.parameters, entry_.checked.parameterIo))
      add(declared(shader_, entry_, node, type), type, io, result_.inputs);
    if (function.type != voidType)
      add(result_.function, function.type, entry_.checked.resultIo, result_.outputs);
  }

  void add(const Declared &value, TypeId type, const IoAttributes &io, StageIo &side) {
    if (io.isFaulty || type == errorType)
      side.isComplete = false;
    else if (io.builtin)
      side.builtins.emplace(*io.builtin, value);
    else if (io.location)
      addVarying(value, type, io, side);
    else if (types_.kind(type) == TypeKind::Struct)
      addMembers(types_.structOf(type), side);
    else
      side.isComplete = false;
  }

  void addMembers(const StructType &structure, StageIo &side) {
    const Declaration *owner = analysis_.names().owner(structure.name);
    NodeList nodes = owner != nullptr ? owner->tree.parts(owner->tree.root) : NodeList();
    side.isComplete &= !structure.isIncomplete && nodes.size() == structure.members.size();
    if (nodes.size() != structure.members.size())
      return;
    for (auto [node, member] : llvm::zip(nodes, structure.members))
      add(declared(shader_, *owner, node, member.type), member.type, member.io, side);
  }

  void addVarying(const Declared &value, TypeId type, const IoAttributes &io, StageIo &side) const {
    TypeKind scalar = types_.kind(types_.scalarOf(type));
    if (!isScalar(scalar)) {
      side.isComplete = false;
      return;
    }
    Interpolation interpolation = io.interpolation.value_or(
        isFloat(scalar) ? Interpolation::Perspective : Interpolation::Flat);
    Sampling usual = interpolation == Interpolation::Flat ? Sampling::First : Sampling::Center;
    Scalar integer = scalar == TypeKind::I32 ? Scalar::Sint : Scalar::Uint;
    side.varyings.push_back({value, *io.location, io.blendSource,
                             isFloat(scalar) ? Scalar::Float : integer, types_.scalarCount(type),
                             interpolation, io.sampling.value_or(usual)});
  }

  Shader &shader_;
  const Analysis &analysis_;
  const TypeStore &types_;
  const Declaration &entry_;
  llvm::DenseMap<const Declaration *, size_t> indices_;
  EntryInterface result_;
};

} // namespace

SourceNote Declared::note() const { return {place(), format("`{0}` is declared here", name)}; }

std::string ResourceVariable::explainSize() const {
  const Stores &stores = shader->analysis().stores();
  const Type &type = stores.types[storedType];
  TypeId innermost = storedType;
  while (stores.types.kind(innermost) == TypeKind::Array)
    innermost = stores.types[innermost].element;

  std::string text = format("`{0}` takes {1}{2}", typeName, countOf(type.size, "byte"),
                            type.has(Trait::RuntimeSized) ? " with one element" : "");
  if (type.is(TypeKind::Array))
    text +=
        format(", as its elements are {0} apart", countOf(stores.types.stride(storedType), "byte"));
  if (stores.types.kind(innermost) == TypeKind::Struct)
    text +=
        format("{0} has this layout:\n{1}",
               innermost == storedType ? ", and" : format("; `{0}`", stores.types.name(innermost)),
               layoutTable(stores.types, stores.symbols, innermost));
  else if (const Type &matrix = stores.types[innermost]; matrix.is(TypeKind::Matrix))
    text += format("; each column takes {0} bytes", matrix.size / matrix.count);
  return fromView(std::move(text));
}

const Varying *StageIo::at(uint64_t location) const {
  auto found = llvm::find_if(varyings, [&](const Varying &each) {
    return each.location == location && each.blendSource != 1;
  });
  return found != varyings.end() ? &*found : nullptr;
}

const ResourceVariable *EntryInterface::at(Binding binding) const {
  auto found = std::ranges::find(resources, binding, &ResourceVariable::binding);
  return found != resources.end() ? &*found : nullptr;
}

EntryInterface interfaceOf(Shader &shader, const Declaration &entryPoint) {
  return InterfaceReader(shader, entryPoint).read();
}

std::optional<ResourceVariable> resourceAt(Shader &shader, const Declaration &variable,
                                           Binding binding) {
  const TypeStore &types = shader.analysis().stores().types;
  TypeId reference = variable.checked.interface.type;
  std::optional<BindingLayout> layout = layoutFor(types, reference);
  if (!layout)
    return std::nullopt;
  if (layout->minBindingSize && isSizeUncertain(shader.analysis(), variable))
    layout->minBindingSize = {};
  TypeId stored = types[reference].element;
  return ResourceVariable{declared(shader, variable, variable.tree.root, stored), binding,
                          std::move(*layout), stored};
}

std::vector<ResourceVariable> resourcesOf(Shader &shader) {
  std::vector<ResourceVariable> found;
  for (const Declaration &each : shader.analysis().outline().all())
    if (each.checked.role.binding)
      if (std::optional<ResourceVariable> resource = resourceOf(shader, each))
        found.push_back(std::move(*resource));
  return found;
}

const EntryInterface *Interfaces::of(const Stage &stage) {
  Shader &shader = *stage.shader;
  if (shader.trust() != Trust::Exact || shader.isConditional() || stage.entryPoint.isUnknown())
    return nullptr;
  std::vector<Diagnostic> problems;
  const Declaration *entry = chooseEntryPoint(
      shader.analysis(), {.entryPoint = stage.entryPoint.known, .stage = stage.kind}, problems);
  if (entry == nullptr)
    return nullptr;
  auto [known, isNew] = known_.try_emplace(entry);
  if (isNew)
    known->second = interfaceOf(shader, *entry);
  return &known->second;
}

} // namespace wgsld::pipeline
