#include "analysis/project/descriptor_slots.h"
#include "analysis/project/descriptor_words.h"
#include "analysis/project/file_completion.h"
#include "analysis/project/flag_words.h"
#include "analysis/project/import_completion.h"
#include "analysis/project/queries.h"

namespace wgsld {

namespace {

Completions completeCode(Project &project, SourceOffset at) {
  for (ViewOffset each : project.viewOffsets(at)) {
    Completions found = complete(each.module(), each.offset);
    if (!each.shader->map().toVerbatimSource(found.replaced))
      continue;
    found.replaced = {at.offset - found.replaced.size(), at.offset};
    found.items = fromView(std::move(found.items));
    addImportable(project, at.file, found);
    return found;
  }
  return {.replaced = {at.offset, at.offset}};
}

} // namespace

Completions complete(Project &project, SourceOffset at, llvm::StringRef trigger) {
  Completions nothing{.replaced = {at.offset, at.offset}};
  if (trigger == ":" && !project.textOf(at.file).take_front(at.offset).ends_with("::"))
    return nothing;
  for (auto *completeWord :
       {completeDescriptor, completeSlot, completeFileName, completeFlag, completePath})
    if (std::optional<Completions> words = completeWord(project, at))
      return *words;
  // A list that opened at every division would be in the way.
  return llvm::is_contained({"", ".", "@"}, trigger) ? completeCode(project, at) : nothing;
}

std::optional<SignatureHelp> signatureHelp(Project &project, SourceOffset at) {
  for (ViewOffset each : project.viewOffsets(at))
    if (std::optional<SignatureHelp> found = signatureHelp(each.module(), each.offset))
      return fromView(std::move(*found));
  return std::nullopt;
}

} // namespace wgsld
