#include "analysis/base/wording.h"
#include "server/commands/commands.h"
#include "server/report/report.h"
#include "server/workspace/disk.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

#include <charconv>

namespace wgsld {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

PipelineConstant parseConstant(StringRef assignment) {
  auto [key, text] = assignment.split('=');
  if (key.empty() || text.empty())
    throw UsageError("`--constant` takes KEY=VALUE, not `" + assignment + "`");
  if (text == "true" || text == "false")
    return {key.str(), text == "true" ? 1.0 : 0.0};

  double value = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end())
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

bool wantsColor(StringRef choice, const llvm::raw_ostream &out) {
  if (choice != "auto")
    return choice == "always";
  return out.has_colors() && llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

bool isError(const Diagnostic &diagnostic) { return diagnostic.severity == Severity::Error; }

/// One run of the command. A path that cannot be read does not stop the others.
class Check {
public:
  Check(const Console &console, Report &report, std::optional<PipelineRequest> pipeline)
      : console_(console), report_(report), pipeline_(std::move(pipeline)) {}

  void checkPath(StringRef path) {
    if (path == "-")
      checkDocument("<stdin>", readStandardInput(Report::encoding));
    else if (fs::is_directory(path))
      checkFolder(path);
    else
      checkFile(path);
  }

  void printSummary() const {
    if (files_ > 0)
      console_.remark("Checked " + countOf(files_, "file") + ": " + countOf(errors_, "error") +
                      (warnings_ > 0 ? ", " + countOf(warnings_, "warning") : "") + ".");
  }

  ExitStatus status() const {
    if (failed_)
      return ExitStatus::Failure;
    return errors_ > 0 ? ExitStatus::ErrorsFound : ExitStatus::Success;
  }

private:
  void checkFolder(StringRef folder) {
    FolderContents contents = findShaders(folder);
    for (const auto &[path, reason] : contents.unreadable)
      failToRead(path, reason);
    // Passing would hide a wrong path in a CI script.
    if (contents.shaders.empty() && contents.unreadable.empty())
      fail("no .wgsl files in `" + folder + "`");
    for (const std::string &path : contents.shaders)
      checkFile(path);
  }

  void checkFile(StringRef path) {
    fs::UniqueID id{};
    if (std::error_code error = fs::getUniqueID(path, id))
      failToRead(path, error);
    else if (seen_.insert(id).second)
      checkDocument(path, readFile(path, Report::encoding));
  }

  void checkDocument(StringRef name, llvm::ErrorOr<Document> document) {
    if (!document) {
      failToRead(name, document.getError());
      return;
    }
    document->update();
    std::vector<Diagnostic> diagnostics = document->diagnostics();
    if (pipeline_ && llvm::none_of(diagnostics, isError))
      llvm::append_range(diagnostics, document->checkPipeline(*pipeline_));

    ++files_;
    for (const Diagnostic &diagnostic : diagnostics) {
      report_.add(name, *document, diagnostic);
      errors_ += isError(diagnostic);
      warnings_ += diagnostic.severity == Severity::Warning;
    }
  }

  void failToRead(StringRef path, std::error_code reason) {
    fail("cannot read `" + path + "`: " + reason.message());
  }

  void fail(const llvm::Twine &reason) {
    console_.fail(reason);
    failed_ = true;
  }

  const Console &console_;
  Report &report_;
  std::optional<PipelineRequest> pipeline_;
  llvm::DenseSet<fs::UniqueID> seen_;
  size_t files_ = 0;
  size_t errors_ = 0;
  size_t warnings_ = 0;
  bool failed_ = false;
};

} // namespace

ExitStatus runCheck(Arguments &arguments, const Console &console) {
  bool isJson = arguments.takeChoice("--format", {"text", "json"}) == "json";
  StringRef color = arguments.takeChoice("--color", {"auto", "always", "never"});
  std::optional<PipelineRequest> pipeline = takePipeline(arguments);
  std::vector<StringRef> paths = arguments.takeOperands();
  if (paths.empty())
    throw UsageError("`check` needs a file, a folder, or `-` for standard input");
  if (pipeline && (paths.size() > 1 || fs::is_directory(paths.front())))
    throw UsageError("`--entry` and `--constant` describe the pipeline of a single file");

  console.out.enable_colors(wantsColor(color, console.out));
  std::unique_ptr<Report> report =
      isJson ? makeJsonReport(console.out) : makeTextReport(console.out);
  Check check(console, *report, std::move(pipeline));
  for (StringRef path : paths)
    check.checkPath(path);
  report->finish();
  if (!isJson)
    check.printSummary();
  return check.status();
}

} // namespace wgsld
