#include "analysis/ide/reflection.h"

#include "analysis/ide/entry_point_needs.h"
#include "analysis/ide/struct_layout.h"
#include "analysis/module/pipeline_constants.h"
#include "analysis/module/reach.h"

namespace wgsld {
namespace {

using Names = std::vector<std::string>;

Names namesOf(const Analysis &analysis, llvm::ArrayRef<const Declaration *> declarations) {
  Names names;
  for (const Declaration *declaration : declarations)
    names.push_back(analysis.spelling(declaration->name).str());
  return names;
}

ReflectedEntryPoint reflectEntryPoint(const Analysis &analysis, const Declaration &entry,
                                      const EntryPointNeeds &needs) {
  ShaderStage stage = *entry.checked.role.stage;
  return {.name = analysis.spelling(entry.name).str(),
          .stage = nameOf(stage).str(),
          .workgroupSize = stage == ShaderStage::Compute
                               ? std::optional(entry.checked.workgroupSize)
                               : std::nullopt,
          .workgroupBytes = needs.workgroupBytes,
          .overrides = namesOf(analysis, needs.overrides),
          .bindings = namesOf(analysis, needs.bindings)};
}

ReflectedOverride reflectOverride(const Analysis &analysis, const Declaration &override,
                                  Names users) {
  const Stores &stores = analysis.stores();
  const NodeInfo &info = override.checked[override.tree.root];
  ReflectedOverride reflected{.name = analysis.spelling(override.name).str(),
                              .key = pipelineKey(analysis, override),
                              .id = override.checked.role.overrideId,
                              .type = stores.types.name(info.type)};
  if (NodeId initializer = override.tree.variable(override.tree.root).initializer)
    reflected.defaultExpression = analysis.source(override).spelling(initializer).str();
  else
    reflected.requiredBy = std::move(users);
  if (info.value && isScalar(stores.types.kind(info.type)))
    reflected.defaultValue = stores.constants.number(info.value).asReal();
  return reflected;
}

ReflectedBinding reflectBinding(const Analysis &analysis, const Declaration &resource) {
  const TypeStore &types = analysis.stores().types;
  const Type &reference = types[resource.checked.interface.type];
  const Type &stored = types[reference.element];
  bool isStorageTexture = stored.is(TypeKind::Texture) && isStorage(stored.texture);
  return {.name = analysis.spelling(resource.name).str(),
          .group = resource.checked.role.binding->group,
          .binding = resource.checked.role.binding->binding,
          .addressSpace = nameOf(reference.space).str(),
          .access = nameOf(isStorageTexture ? stored.access : reference.access).str(),
          .type = types.name(reference.element),
          .minimumSize = stored.isHandle() ? std::nullopt : std::optional(stored.size)};
}

ReflectedStruct reflectStruct(const Analysis &analysis, TypeId type) {
  const TypeStore &types = analysis.stores().types;
  ReflectedStruct reflected{types.name(type), types[type].size, types[type].alignment};
  for (const Member &member : types.structOf(type).members)
    reflected.members.push_back({analysis.spelling(member.name).str(), types.name(member.type),
                                 member.offset, member.size, member.alignment,
                                 types.kind(member.type) == TypeKind::Array
                                     ? std::optional(types.stride(member.type))
                                     : std::nullopt});
  return reflected;
}

} // namespace

Reflection reflect(const Module &module) {
  const Analysis &analysis = module.analysis();
  const TypeStore &types = analysis.stores().types;
  Reflection reflection;
  llvm::DenseMap<const Declaration *, Names> users;
  for (const Declaration *entry : entryPoints(analysis)) {
    EntryPointNeeds needs = needsOf(analysis, *entry);
    reflection.entryPoints.push_back(reflectEntryPoint(analysis, *entry, needs));
    for (const Declaration *override : needs.overrides)
      users[override].push_back(reflection.entryPoints.back().name);
  }
  for (const Declaration &declaration : analysis.outline().all()) {
    TypeId type = declaration.checked.interface.type;
    if (!analysis.names().isOwner(declaration) || type == errorType)
      continue;
    if (declaration.kind() == NodeKind::Override)
      reflection.overrides.push_back(
          reflectOverride(analysis, declaration, users.lookup(&declaration)));
    else if (declaration.checked.role.binding)
      reflection.bindings.push_back(reflectBinding(analysis, declaration));
    else if (declaration.kind() == NodeKind::Struct && hasLayout(types[type]))
      reflection.structs.push_back(reflectStruct(analysis, type));
  }
  return reflection;
}

} // namespace wgsld
