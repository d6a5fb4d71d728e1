#include "server/commands/fix.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/project/queries.h"

namespace wgsld {
namespace {

/// Each fix is tried on a copy of its file, so these bound the time that a ruined file takes.
constexpr size_t largestFile = 1 << 20;
constexpr size_t mostFixes = 5000;
constexpr size_t mostBytesTried = 32 << 20;

size_t mostFixesIn(const SourceFile &file) {
  size_t size = file.text().size();
  return size > largestFile ? 0 : std::min(mostFixes, mostBytesTried / (size + 1));
}

struct Batch {
  std::vector<SourceEdit> edits;
  size_t fixes = 0;
};

/// Fixes that meet were tried apart, so the later waits for the next round.
Batch chooseCompatible(llvm::ArrayRef<SourceAction> fixes, FileId file) {
  Batch batch;
  auto isInTheWay = [&](const SourceEdit &edit) {
    return edit.place.file != file || llvm::any_of(batch.edits, [&](const SourceEdit &chosen) {
             return chosen.place.meets(edit.place);
           });
  };
  for (const SourceAction &fix : fixes) {
    if (llvm::any_of(fix.edits, isInTheWay))
      continue;
    llvm::append_range(batch.edits, fix.edits);
    ++batch.fixes;
  }
  std::ranges::stable_sort(batch.edits, {}, &SourceEdit::place);
  return batch;
}

/// Edits the file as an open document, and tells how many fixes that took.
size_t fixInMemory(Workspace &workspace, const SourceFile &original) {
  FileId file = original.id();
  size_t fixes = 0;
  // A fix often brings the next error to light.
  while (fixes < mostFixesIn(original)) {
    Batch batch = chooseCompatible(certainFixes(workspace.project, file), file);
    if (batch.fixes == 0)
      break;
    if (!workspace.files.isOpen(file))
      workspace.open(SourceFile(file, original.path(), original.language(), original.text().str()),
                     original.path());
    for (const auto &[place, text] : llvm::reverse(batch.edits))
      workspace.files.edit(file, place.span, text);
    fixes += batch.fixes;
  }
  return fixes;
}

size_t fixFile(const Input &input, Inputs &inputs, const Console &console) {
  Workspace &workspace = inputs.workspace();
  std::shared_ptr<const SourceFile> original = workspace.files.read(input.file);
  if (!original || original->refusal())
    return 0;
  workspace.finishSearch(input.file);
  size_t fixes = fixInMemory(workspace, *original);
  if (mostFixesIn(*original) == 0 && (input.isNamed || !isHost(original->language())))
    console.remark(format("{0} is past the limit of 1 MiB for `--fix`.", input.name));
  if (fixes == 0)
    return 0;
  if (fixes >= mostFixesIn(*original))
    console.remark(format("{0} may need more fixes than one run makes. Run it again.", input.name));
  std::string fixed = (original->hasByteOrderMark() ? utf8ByteOrderMark.str() : "") +
                      workspace.project.textOf(input.file).str();
  workspace.close(input.file);

  workspace.files.recheck(original->path());
  std::shared_ptr<const SourceFile> onDisk = workspace.files.read(input.file);
  if (!onDisk || onDisk->bytes() != original->bytes()) {
    inputs.fail("`" + input.name + "` was left alone, because it changed while it was being fixed");
    return 0;
  }
  if (std::error_code error = inputs.machine().replaceFile(original->path(), fixed)) {
    inputs.fail("cannot write `" + input.name + "`: " + error.message());
    return 0;
  }
  workspace.files.recheck(original->path());
  return fixes;
}

} // namespace

void fixFiles(llvm::ArrayRef<Input> files, Inputs &inputs, const Console &console) {
  for (const Input &input : files) {
    inputs.workspace().project.trimAllButUsers();
    if (size_t fixes = fixFile(input, inputs, console))
      console.remark(format("Fixed {0} in {1}.", countOf(fixes, "error"), input.name));
  }
}

} // namespace wgsld
