#include "analysis/project/descriptor_slots.h"
#include "analysis/project/descriptor_words.h"
#include "analysis/project/flag_words.h"
#include "analysis/project/import_completion.h"
#include "analysis/project/queries.h"

namespace wgsld {

Completions complete(Project &project, SourceOffset at) {
  if (std::optional<Completions> words = completeDescriptor(project, at))
    return *words;
  if (std::optional<Completions> numbers = completeSlot(project, at))
    return *numbers;
  if (std::optional<Completions> words = completeFlag(project, at))
    return *words;
  if (std::optional<Completions> words = completePath(project, at))
    return *words;

  for (ViewOffset each : project.viewOffsets(at)) {
    Completions found = complete(each.module(), each.offset);
    if (!each.shader->map().toVerbatimSource(found.replaced))
      continue;
    found.replaced = {at.offset - found.replaced.size(), at.offset};
    found.items = fromView(std::move(found.items));
    return found;
  }
  return {.replaced = {at.offset, at.offset}};
}

std::optional<SignatureHelp> signatureHelp(Project &project, SourceOffset at) {
  for (ViewOffset each : project.viewOffsets(at))
    if (std::optional<SignatureHelp> found = signatureHelp(each.module(), each.offset))
      return fromView(std::move(*found));
  return std::nullopt;
}

} // namespace wgsld
