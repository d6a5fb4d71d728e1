#include "analysis/base/decimal.h"
#include "server/commands/check_run.h"
#include "server/commands/commands.h"
#include "server/commands/fix.h"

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

struct CheckRequest {
  StringRef format;
  StringRef color;
  bool deniesWarnings = false;
  bool deniesUnchecked = false;
  bool fixes = false;
  bool watches = false;
  CheckOptions options;
  std::optional<StringRef> stdinPath;
  std::vector<StringRef> paths;
};

CheckRequest takeRequest(Arguments &arguments) {
  CheckRequest request{.format =
                           arguments.takeChoice("--format", {"text", "json", "sarif", "github"}),
                       .color = arguments.takeChoice("--color", {"auto", "always", "never"}),
                       .deniesWarnings = arguments.takeFlag("--deny-warnings"),
                       .deniesUnchecked = arguments.takeFlag("--deny-unchecked"),
                       .fixes = arguments.takeFlag("--fix"),
                       .watches = arguments.takeFlag("--watch")};
  request.options.listsUnchecked = arguments.takeFlag("--coverage") || request.deniesUnchecked;
  request.options.holdsHintsBack = !arguments.takeFlag("--hints") && request.format == "text";
  request.options.pipeline = takePipeline(arguments);
  request.stdinPath = arguments.takeValue("--stdin-path");
  request.paths = arguments.takeOperands();

  if (request.stdinPath && request.paths != std::vector<StringRef>{"-"})
    throw UsageError("`--stdin-path` goes with `-` alone");
  if (request.paths.empty())
    throw UsageError("`check` needs a file, a folder, or `-` for standard input");
  if ((request.fixes || request.watches) && llvm::is_contained(request.paths, "-"))
    throw UsageError("`--fix` and `--watch` work on files, not on standard input");
  return request;
}

ExitStatus checkOnce(const CheckRequest &request, Inputs &inputs, const Console &console) {
  StringRef first = request.paths.front();
  if (request.options.pipeline &&
      (request.paths.size() > 1 || inputs.isFolder(first) || isHost(chooseLanguage(first))))
    throw UsageError("`--entry` and `--constant` describe the pipeline of a single file");

  std::unique_ptr<Report> report = makeReport(request.format, console.out, inputs.locator());
  CheckRun check(console, inputs, *report, request.options);
  if (request.stdinPath) {
    check.runOnUnsaved(*request.stdinPath);
  } else {
    std::vector<Input> files = inputs.find(request.paths, /*wantsHosts=*/true);
    if (request.fixes)
      fixFiles(files, inputs, console);
    check.run(files, first);
  }
  check.finishReport();
  if (request.format == "text" || request.format == "github")
    check.printSummary();
  return check.status(request.deniesWarnings, request.deniesUnchecked);
}

/// The file table knows every file, folder and missing path that the check has depended on.
void waitForChange(FileTable &files, Machine &machine) {
  constexpr std::chrono::milliseconds betweenLooks{250};
  // An editor's save may take several steps, between which the file is empty or gone.
  constexpr std::chrono::milliseconds untilSettled{50};
  while (!files.recheckAll())
    machine.sleep(betweenLooks);
  machine.sleep(untilSettled);
}

} // namespace

ExitStatus runCheck(Arguments &arguments, const Console &console, Machine &machine) {
  CheckRequest request = takeRequest(arguments);
  console.out.enable_colors(request.color == "auto" ? wantsColor(console.out)
                                                    : request.color == "always");
  while (true) {
    Inputs inputs(console, machine);
    ExitStatus status = checkOnce(request, inputs, console);
    if (!request.watches)
      return status;
    console.remark("Watching for changes. Press Ctrl+C to stop.");
    waitForChange(inputs.workspace().files, machine);
    console.remark("");
  }
}

} // namespace wgsld
