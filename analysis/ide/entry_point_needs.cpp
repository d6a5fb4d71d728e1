#include "analysis/ide/entry_point_needs.h"

#include "analysis/module/pipeline_evaluation.h"

namespace wgsld {

EntryPointNeeds needsOf(const Analysis &analysis, const Declaration &entryPoint) {
  const TypeStore &types = analysis.stores().types;
  EntryPointNeeds needs;
  Reach reach = reachUsed(analysis, &entryPoint);
  for (const Declaration *used : inTextOrder(llvm::make_first_range(reach))) {
    const Interface &interface = used->checked.interface;
    if (used->checked.role.binding)
      needs.bindings.push_back(used);
    else if (used->kind() == NodeKind::Override)
      needs.overrides.push_back(used);
    else if (interface.sizingOverride && interface.entity == Entity::Var)
      needs.workgroupBytes.reset();
    else if (needs.workgroupBytes)
      *needs.workgroupBytes += workgroupBytes(types, interface);
  }
  return needs;
}

} // namespace wgsld
