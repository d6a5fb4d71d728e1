#include "analysis/base/wording.h"
#include "analysis/module/reach.h"
#include "analysis/project/queries.h"
#include "server/commands/commands.h"
#include "server/commands/inputs.h"
#include "server/reflect/reflection_output.h"

namespace wgsld {

ExitStatus runReflect(Arguments &arguments, const Console &console, Machine &machine) {
  bool wantsTypeScript = arguments.takeFlag("--typescript");
  bool wantsRust = arguments.takeFlag("--rust");
  if (wantsTypeScript && wantsRust)
    throw UsageError("`reflect` takes only one of `--typescript` and `--rust`");
  std::vector<llvm::StringRef> operands = arguments.takeOperands();
  if (operands.size() != 1)
    throw UsageError("`reflect` takes one file, or `-` for standard input");

  Inputs inputs(console, machine);
  std::optional<Input> input = inputs.findFile(operands.front());
  std::shared_ptr<const SourceFile> source = input ? inputs.read(*input) : nullptr;
  if (!source)
    return ExitStatus::Failure;
  std::unique_ptr<Report> report = makeTextReport(console.err, inputs.locator());
  if (source->language() == Language::Wgsl && source->refusal()) {
    report->add(SourceDiagnostic::in(input->file, *source->refusal()));
    return ExitStatus::ErrorsFound;
  }
  llvm::Expected<Shader &> module = wholeModuleOf(inputs.workspace().project, input->file);
  if (!module)
    return console.fail("cannot reflect `" + operands.front() +
                        "`: " + llvm::toString(module.takeError()));

  std::vector<SourceDiagnostic> verdict = verdictOf(*module);
  for (const SourceDiagnostic &diagnostic : verdict)
    report->add(diagnostic);
  if (llvm::any_of(verdict, std::mem_fn(&SourceDiagnostic::isError)))
    return ExitStatus::ErrorsFound;

  // Each may reach all of the module.
  constexpr size_t mostEntryPoints = 2000;
  if (entryPoints(module->analysis()).size() > mostEntryPoints)
    return console.fail(
        format("cannot reflect `{0}`: it has more than the limit of {1:N} entry points",
               operands.front(), mostEntryPoints));
  Reflection reflection = fromView(reflect(module->module()));
  if (wantsTypeScript)
    printAsTypeScript(reflection, *module, console.out);
  else if (wantsRust)
    printAsRust(reflection, *module, console.out);
  else
    printAsJson(reflection, console.out);
  return ExitStatus::Success;
}

} // namespace wgsld
