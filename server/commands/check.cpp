#include "analysis/base/decimal.h"
#include "server/commands/check_run.h"
#include "server/commands/commands.h"

namespace wgsld {
namespace {

using llvm::StringRef;

PipelineConstant parseConstant(StringRef assignment) {
  auto [key, text] = assignment.split('=');
  if (key.empty() || text.empty())
    throw UsageError("`--constant` takes KEY=VALUE, not `" + assignment + "`");
  if (text == "true" || text == "false")
    return {key.str(), text == "true" ? 1.0 : 0.0};

  std::optional<double> value = parseDecimal(text);
  if (!value)
    throw UsageError("the value of `" + key +
                     "` must be `true`, `false` or a decimal number that a double holds, not `" +
                     text + "`");
  return {key.str(), value};
}

std::optional<PipelineRequest> takePipeline(Arguments &arguments) {
  PipelineRequest request;
  if (std::optional<StringRef> entryPoint = arguments.takeValue("--entry"))
    request.entryPoint = entryPoint->str();
  for (StringRef assignment : arguments.takeValues("--constant")) {
    PipelineConstant constant = parseConstant(assignment);
    // The last value for a key wins, as in a JavaScript object.
    std::erase_if(request.constants, [&](const auto &other) { return other.key == constant.key; });
    request.constants.push_back(std::move(constant));
  }
  if (!request.entryPoint && request.constants.empty())
    return std::nullopt;
  return request;
}

std::unique_ptr<Report> makeReport(StringRef format, llvm::raw_ostream &out, Locator locator) {
  auto *make = format == "json"     ? makeJsonReport
               : format == "sarif"  ? makeSarifReport
               : format == "github" ? makeGithubReport
                                    : makeTextReport;
  return make(out, std::move(locator));
}

} // namespace

ExitStatus runCheck(Arguments &arguments, const Console &console, Machine &machine) {
  StringRef format = arguments.takeChoice("--format", {"text", "json", "sarif", "github"});
  StringRef color = arguments.takeChoice("--color", {"auto", "always", "never"});
  bool deniesWarnings = arguments.takeFlag("--deny-warnings");
  bool deniesUnchecked = arguments.takeFlag("--deny-unchecked");
  bool listsUnchecked = arguments.takeFlag("--coverage") || deniesUnchecked;
  std::optional<PipelineRequest> pipeline = takePipeline(arguments);
  std::optional<StringRef> stdinPath = arguments.takeValue("--stdin-path");
  std::vector<StringRef> paths = arguments.takeOperands();
  if (stdinPath && paths != std::vector<StringRef>{"-"})
    throw UsageError("`--stdin-path` goes with `-` alone");
  if (paths.empty())
    throw UsageError("`check` needs a file, a folder, or `-` for standard input");
  Inputs inputs(console, machine);
  if (pipeline &&
      (paths.size() > 1 || inputs.isFolder(paths.front()) || isHost(chooseLanguage(paths.front()))))
    throw UsageError("`--entry` and `--constant` describe the pipeline of a single file");

  console.out.enable_colors(color == "auto" ? wantsColor(console.out) : color == "always");
  std::unique_ptr<Report> report = makeReport(format, console.out, inputs.locator());
  CheckRun check(console, inputs, *report, std::move(pipeline), listsUnchecked);
  if (stdinPath)
    check.runOnUnsaved(*stdinPath);
  else
    check.run(paths);
  report->finish(check.shaderCounts());
  if (format == "text" || format == "github")
    check.printSummary();
  return check.status(deniesWarnings, deniesUnchecked);
}

} // namespace wgsld
