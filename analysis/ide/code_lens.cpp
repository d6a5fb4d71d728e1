#include "analysis/ide/code_lens.h"

#include "analysis/base/wording.h"
#include "analysis/ide/entry_point_needs.h"
#include "analysis/module/pipeline_constants.h"
#include "analysis/module/reach.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

std::string shortList(llvm::ArrayRef<std::string> items) {
  constexpr size_t mostShown = 6;
  std::string list = llvm::join(items.take_front(mostShown), ", ");
  return items.size() > mostShown ? format("{0} and {1} more", list, items.size() - mostShown)
                                  : list;
}

std::string describeBindings(const Analysis &analysis, std::vector<const Declaration *> resources) {
  auto slot = [](const Declaration *resource) { return *resource->checked.role.binding; };
  std::ranges::stable_sort(resources, {}, slot);
  llvm::SmallVector<std::string> items;
  for (const Declaration *resource : resources)
    items.push_back(format("{0} ({1}:{2})", analysis.spelling(resource->name), slot(resource).group,
                           slot(resource).binding));
  return items.empty() ? "no bindings" : format("binds {0}", shortList(items));
}

std::string describeNeeds(const Analysis &analysis, const EntryPointNeeds &needs) {
  std::string title = describeBindings(analysis, needs.bindings);
  if (!needs.workgroupBytes)
    title += " · workgroup memory sized by an override";
  else if (*needs.workgroupBytes > 0)
    title += format(" · {0} bytes of workgroup memory", *needs.workgroupBytes);

  llvm::SmallVector<std::string> required;
  for (const Declaration *override : needs.overrides) {
    if (hasDefault(*override))
      continue;
    required.push_back(analysis.spelling(override->name).str());
    if (std::optional<uint32_t> id = override->checked.role.overrideId)
      required.back() += format(" (id {0})", *id);
  }
  return required.empty() ? title : format("{0} · requires {1}", title, shortList(required));
}

} // namespace

std::vector<CodeLens> codeLenses(const Module &module) {
  const Analysis &analysis = module.analysis();
  std::vector<CodeLens> lenses;
  // Each may reach all of the module.
  constexpr size_t mostLenses = 500;
  std::vector<const Declaration *> entries = entryPoints(analysis);
  for (const Declaration *entry : llvm::ArrayRef(entries).take_front(mostLenses))
    lenses.push_back({analysis.span(*entry, entry->tree.root).through(analysis.nameSpan(*entry)),
                      describeNeeds(analysis, needsOf(analysis, *entry))});
  return lenses;
}

} // namespace wgsld
