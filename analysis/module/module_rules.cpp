#include "analysis/module/module_rules.h"

#include "analysis/base/limits.h"
#include "analysis/module/reach.h"
#include "analysis/module/resolve_finding.h"

#include <map>

namespace wgsld {
namespace {

using Declarations = std::vector<const Declaration *>;
using Diagnostics = std::vector<Diagnostic>;

/// Those that a walk came to by way of a declaration that flags may change, or that are such.
llvm::DenseSet<const Declaration *> reachedUnderFlags(const Reach &reach) {
  llvm::DenseSet<const Declaration *> found;
  for (auto [declaration, from] : reach)
    if (declaration->isConditional() || found.contains(from))
      found.insert(declaration);
  return found;
}

void checkOverrideIds(const Analysis &analysis, llvm::ArrayRef<const Declaration *> owners,
                      Diagnostics &found) {
  auto idSpan = [&](const Declaration &declaration) {
    return analysis.span(declaration,
                         findAttribute(analysis.source(declaration), declaration.tree.root, "id"));
  };
  llvm::DenseMap<uint32_t, const Declaration *> byId;
  for (const Declaration *declaration : owners) {
    std::optional<uint32_t> id = declaration->checked.role.overrideId;
    if (!id || declaration->isConditional())
      continue;
    if (auto [first, isNew] = byId.try_emplace(*id, declaration); !isNew)
      found.push_back({.kind = DiagnosticKind::OverrideId,
                       .span = idSpan(*declaration),
                       .message = format("`@id({0})` is already the key of `{1}`", *id,
                                         analysis.spelling(first->second->name)),
                       .notes = {{idSpan(*first->second), "it is first used here"}}});
  }
}

void checkStage(const Analysis &analysis, Declarations entries, ShaderStage stage,
                Diagnostics &found) {
  llvm::erase_if(entries, [&](const Declaration *entry) {
    return entry->checked.role.stage != stage && entry->checked.role.wgpuStage != stage;
  });
  Reach reach = reachUsed(analysis, entries);
  llvm::DenseSet<const Declaration *> conditional = reachedUnderFlags(reach);
  // A wrong stage attribute is one slip, however much it forbids.
  llvm::SmallPtrSet<const Declaration *, 4> reportedEntries;
  llvm::DenseMap<const Declaration *, const Declaration *> entryOf;
  for (auto [function, caller] : reach) {
    const Declaration *entry = caller == nullptr ? function : entryOf.lookup(caller);
    entryOf[function] = entry;
    if (!function->flow.facts.forbiddenStages.contains(stage) ||
        found.size() > limits::diagnostics || conditional.contains(function) ||
        reportedEntries.contains(entry))
      continue;
    Diagnostic &diagnostic = found.emplace_back(resolveFinding(
        analysis, *function,
        explainForbiddenStage(analysis.source(*function), function->checked, analysis.stores(),
                              stage, analysis.environment().conventions)));
    if (diagnostic.severity == Severity::Error)
      reportedEntries.insert(entry);
    diagnostic.notes = describePath(analysis, pathTo(reach, *function));
    diagnostic.notes.insert(
        diagnostic.notes.begin(),
        {analysis.nameSpan(*entry),
         format("`{0}` is a {1} entry point", analysis.spelling(entry->name), nameOf(stage))});
  }
}

/// What an entry point may use only one of: a binding, or else the immediate data.
using Slot = std::optional<Binding>;

Diagnostic reportCollision(const Analysis &analysis, const Reach &reach, const Declaration &first,
                           const Declaration &second, Slot slot) {
  Declarations path = pathTo(reach, second);
  Diagnostic diagnostic{
      .kind = DiagnosticKind::BindingCollision,
      .span = analysis.nameSpan(second),
      .message = format("`{0}` and `{1}` are both {2}, and `{3}` uses both",
                        analysis.spelling(second.name), analysis.spelling(first.name),
                        slot ? format("at `@group({0}) @binding({1})`", slot->group, slot->binding)
                             : "`immediate`",
                        analysis.spelling(path.front()->name)),
      .notes = {{analysis.nameSpan(first),
                 format("`{0}` is declared here", analysis.spelling(first.name))}},
      .help = slot ? "give one of them another `@binding`" : "put both into one struct"};
  llvm::append_range(diagnostic.notes, describePath(analysis, pathTo(reach, first)));
  llvm::append_range(diagnostic.notes, describePath(analysis, path));
  return diagnostic;
}

/// The variables whose slot is also another's, by slot.
Declarations sharingSlots(const Analysis &analysis, llvm::ArrayRef<const Declaration *> owners) {
  llvm::SmallVector<const Declaration *, 32> bound;
  for (const Declaration *declaration : owners) {
    const Type &type = analysis.stores().types[declaration->checked.interface.type];
    if (declaration->checked.role.binding ||
        (type.is(TypeKind::Reference) && type.space == AddressSpace::Immediate))
      bound.push_back(declaration);
  }
  std::ranges::sort(bound, {}, [](const Declaration *each) {
    return std::pair(each->checked.role.binding, each->position);
  });
  auto slotAt = [&](size_t index) -> Slot { return bound[index]->checked.role.binding; };
  Declarations sharing;
  for (size_t i = 0; i < bound.size(); ++i)
    if ((i > 0 && slotAt(i - 1) == slotAt(i)) ||
        (i + 1 < bound.size() && slotAt(i) == slotAt(i + 1)))
      sharing.push_back(bound[i]);
  return sharing;
}

void checkBindings(const Analysis &analysis, llvm::ArrayRef<const Declaration *> owners,
                   llvm::ArrayRef<const Declaration *> entries, Diagnostics &found) {
  Reach relevant = reachUsers(analysis, sharingSlots(analysis, owners));
  llvm::SmallPtrSet<const Declaration *, 4> reported;
  for (const Declaration *entry : entries) {
    if (!relevant.contains(entry))
      continue;
    Reach reach = reachUsed(analysis, entry, &relevant);
    llvm::DenseSet<const Declaration *> conditional = reachedUnderFlags(reach);
    std::map<Slot, const Declaration *> taken;
    for (const Declaration *used : inTextOrder(llvm::make_first_range(reach))) {
      if (used->kind() != NodeKind::Var || relevant.lookup(used) != nullptr ||
          conditional.contains(used))
        continue;
      auto [first, isNew] = taken.try_emplace(used->checked.role.binding, used);
      if (!isNew && found.size() <= limits::diagnostics && reported.insert(used).second)
        found.push_back(reportCollision(analysis, reach, *first->second, *used, first->first));
    }
  }
}

/// The functions that write a variable, and those that use it at all, each with their callers.
struct Accessors {
  Reach writers;
  Reach all;
};

Accessors findAccessors(const Analysis &analysis, Symbol variable) {
  Declarations writers;
  Declarations all;
  for (const Declaration *user : inTextOrder(analysis.names().users(variable))) {
    for (auto [name, use] : user->flow.facts.variables) {
      if (name == variable && use.isWritten)
        writers.push_back(user);
      if (name == variable && use != MemoryUse())
        all.push_back(user);
    }
  }
  return {reachUsers(analysis, writers), reachUsers(analysis, all)};
}

void checkAliasing(const Analysis &analysis, llvm::ArrayRef<const Declaration *> owners,
                   Diagnostics &found) {
  llvm::MapVector<Symbol, std::vector<std::pair<const Declaration *, size_t>>> hazardsByVariable;
  for (const Declaration *function : owners)
    for (auto [index, hazard] : llvm::enumerate(function->flow.facts.hazards))
      hazardsByVariable[hazard.variable].emplace_back(function, index);

  for (const auto &[variable, hazards] : hazardsByVariable) {
    Accessors accessors = findAccessors(analysis, variable);
    for (auto [function, index] : hazards) {
      AliasHazard hazard = function->flow.facts.hazards[index];
      const Declaration *callee = analysis.names().owner(hazard.callee);
      bool writesByName = accessors.writers.contains(callee);
      const Reach &reach =
          writesByName || !hazard.use.isWritten ? accessors.writers : accessors.all;
      if (!reach.contains(callee) || found.size() > limits::diagnostics)
        continue;
      Declarations path = pathTo(reach, *callee);
      std::ranges::reverse(path);
      path.push_back(analysis.names().owner(variable));
      found.push_back(
          {.kind = DiagnosticKind::Aliasing,
           .span = analysis.span(*function, function->flow.hazardousArguments[index]),
           .message =
               format("`{0}` {1} `{2}` through this pointer, and also {3} it by name",
                      analysis.spelling(hazard.callee), hazard.use.isWritten ? "writes" : "reads",
                      analysis.spelling(variable), writesByName ? "writes" : "reads"),
           .notes = describePath(analysis, path),
           .help = "pass a pointer to a copy, or reach the variable in one way only"});
    }
  }
}

} // namespace

std::vector<Diagnostic> checkModuleRules(const Analysis &analysis) {
  Declarations owners;
  owners.reserve(llvm::size(analysis.outline().all()));
  for (const Declaration &declaration : analysis.outline().all())
    if (analysis.names().isOwner(declaration))
      owners.push_back(&declaration);
  Declarations entries;
  ShaderStages stages;
  ShaderStages forbiddenSomewhere;
  for (const Declaration *declaration : owners) {
    const PipelineRole &role = declaration->checked.role;
    if (std::optional<ShaderStage> stage = role.stage ? role.stage : role.wgpuStage) {
      entries.push_back(declaration);
      stages.insert(*stage);
    }
    forbiddenSomewhere |= declaration->flow.facts.forbiddenStages;
  }

  Diagnostics found;
  checkOverrideIds(analysis, owners, found);
  for (ShaderStages left = stages & forbiddenSomewhere; !left.empty();
       left = left - ShaderStages{left.first()})
    checkStage(analysis, entries, left.first(), found);
  checkBindings(analysis, owners, entries, found);
  checkAliasing(analysis, owners, found);
  return found;
}

} // namespace wgsld
