#include "analysis/base/wording.h"
#include "analysis/module/reach.h"
#include "server/commands/commands.h"
#include "server/commands/inputs.h"
#include "server/reflect/reflection_output.h"
#include "server/report/report.h"
#include "server/workspace/disk.h"

namespace wgsld {

ExitStatus runReflect(Arguments &arguments, const Console &console) {
  bool wantsTypeScript = arguments.takeFlag("--typescript");
  std::vector<llvm::StringRef> operands = arguments.takeOperands();
  if (operands.size() != 1)
    throw UsageError("`reflect` takes one file, or `-` for standard input");

  llvm::ErrorOr<FileRef> file = readFile(operands.front(), Report::encoding);
  if (!file)
    return console.fail("cannot read `" + operands.front() + "`: " + file.getError().message());
  Document &document = (*file)->document;
  if (document.language() != Language::Wgsl)
    return console.fail("cannot reflect `" + operands.front() + "`: it is not a WGSL file");

  Inputs inputs(console, [](const FileDiagnostic &) {});
  std::string path = absolutePath(operands.front());
  document.setTarget(inputs.project().targetOf(path));
  document.update();
  bool hasErrors = llvm::any_of(document.diagnostics(), [](const Diagnostic &diagnostic) {
    return diagnostic.severity == Severity::Error;
  });
  inputs.project().add(path);
  if (hasErrors && llvm::none_of(inputs.project().diagnose(*file, Patience::Full), isError)) {
    inputs.failAsFragment(operands.front());
    return ExitStatus::Failure;
  }

  std::unique_ptr<Report> report = makeTextReport(console.err);
  for (const Diagnostic &diagnostic : document.diagnostics())
    report->add(placeDiagnostic(diagnostic, *file));
  if (hasErrors)
    return ExitStatus::ErrorsFound;
  // Each may reach all of the module.
  constexpr size_t mostEntryPoints = 2000;
  if (entryPoints(document.module()->analysis()).size() > mostEntryPoints)
    return console.fail(
        format("cannot reflect `{0}`: it has more than the limit of {1:N} entry points",
               operands.front(), mostEntryPoints));
  (wantsTypeScript ? printAsTypeScript : printAsJson)(reflect(*document.module()), console.out);
  return ExitStatus::Success;
}

} // namespace wgsld
