#include "analysis/base/wording.h"
#include "server/commands/commands.h"
#include "server/commands/inputs.h"
#include "server/commands/progress_line.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

#include "llvm/Support/Threading.h"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <charconv>
#include <future>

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

std::unique_ptr<Report> makeReport(StringRef format, llvm::raw_ostream &out) {
  if (format == "json")
    return makeJsonReport(out);
  if (format == "sarif")
    return makeSarifReport(out);
  return format == "github" ? makeGithubReport(out) : makeTextReport(out);
}

using Verdict = llvm::ErrorOr<FileRef>;

/// Shares nothing with any other call, and so may run on any thread.
Verdict analyseAlone(const std::string &path, Target target) {
  llvm::ErrorOr<FileRef> file = readFile(path, Report::encoding);
  if (file) {
    (*file)->document.setTarget(target);
    (*file)->document.refreshAdvice();
  }
  return file;
}

/// One run of the command. Files are checked on all cores, and reported in order.
class Check {
public:
  Check(const Console &console, Report &report, std::optional<PipelineRequest> pipeline)
      : console_(console), report_(report), pipeline_(std::move(pipeline)) {}

  void run(llvm::ArrayRef<StringRef> operands) {
    std::vector<std::string> paths =
        inputs_.find(operands, hostLanguages | Languages{Language::Wgsl});
    for (const std::string &path : paths)
      inputs_.project().add(absolutePath(path));
    size_t threads =
        std::clamp<size_t>(paths.size(), 1, llvm::hardware_concurrency().compute_thread_count());
    boost::asio::thread_pool pool(threads);
    // A verdict keeps its file in memory, so the workers may not get far ahead.
    std::deque<std::future<Verdict>> verdicts;
    for (size_t done = 0, started = 0; done < paths.size(); ++done) {
      for (; started < paths.size() && verdicts.size() < 8 * threads; ++started) {
        std::packaged_task<Verdict()> task(
            std::bind_front(analyseAlone, paths[started], targetOf(paths[started])));
        verdicts.push_back(task.get_future());
        boost::asio::post(pool, [task = std::move(task)]() mutable { task(); });
      }
      finishFile(paths[done], verdicts.front().get());
      verdicts.pop_front();
      progress_.show(done + 1, paths.size());
    }
    progress_.clear();
    if (files_ == 0 && !inputs_.hasFailed() && fs::is_directory(operands.front()))
      inputs_.fail("no .wgsl files in `" + operands.front() + "`, and no shaders in other files");
  }

  void runOnUnsaved(StringRef path) {
    Verdict file = readStandardInputAs(path, Report::encoding);
    if (file) {
      inputs_.workspace().overlay(*file);
      (*file)->document.setTarget(targetOf(path));
      (*file)->document.refreshAdvice();
    }
    finishFile(path, file);
  }

  void printSummary() const {
    if (files_ > 0)
      console_.remark("Checked " + countOf(files_, "file") + ": " + countOf(errors_, "error") +
                      (warnings_ > 0 ? ", " + countOf(warnings_, "warning") : "") + ".");
  }

  ExitStatus status(bool deniesWarnings) const {
    if (inputs_.hasFailed())
      return ExitStatus::Failure;
    return errors_ > 0 || (deniesWarnings && warnings_ > 0) ? ExitStatus::ErrorsFound
                                                            : ExitStatus::Success;
  }

private:
  Target targetOf(StringRef path) {
    return chooseLanguage(path) == Language::Wgsl ? inputs_.project().targetOf(absolutePath(path))
                                                  : Target::Browser;
  }

  void finishFile(StringRef path, Verdict verdict) {
    if (!verdict) {
      progress_.clear();
      inputs_.failToRead(path, verdict.getError());
      return;
    }
    const FileRef &file = *verdict;
    Language language = file->document.language();
    std::vector<FileDiagnostic> found = inputs_.project().diagnose(file, Patience::Full);
    if (pipeline_ && llvm::none_of(found, isError)) {
      for (const Diagnostic &diagnostic : file->document.checkPipeline(*pipeline_)) {
        if (diagnostic.kind == DiagnosticKind::PipelineModule)
          inputs_.failAsFragment(path);
        else
          found.push_back(placeDiagnostic(diagnostic, file));
      }
    }
    files_ +=
        !hostLanguages.contains(language) || !found.empty() || inputs_.project().isInvolved(file);
    // A settings file has been reported on already, when it was found above itself.
    if (language != Language::Settings)
      for (const FileDiagnostic &diagnostic : found)
        if (diagnostic.kind != DiagnosticKind::InactiveCode)
          add(diagnostic);
  }

  void add(const FileDiagnostic &diagnostic) {
    progress_.clear();
    report_.add(diagnostic);
    errors_ += isError(diagnostic);
    warnings_ += diagnostic.severity == Severity::Warning;
  }

  const Console &console_;
  Report &report_;
  std::optional<PipelineRequest> pipeline_;
  ProgressLine progress_{console_.err};
  Inputs inputs_{console_, [this](const FileDiagnostic &problem) { add(problem); }};
  size_t files_ = 0;
  size_t errors_ = 0;
  size_t warnings_ = 0;
};

} // namespace

ExitStatus runCheck(Arguments &arguments, const Console &console) {
  StringRef format = arguments.takeChoice("--format", {"text", "json", "sarif", "github"});
  StringRef color = arguments.takeChoice("--color", {"auto", "always", "never"});
  bool deniesWarnings = arguments.takeFlag("--deny-warnings");
  std::optional<PipelineRequest> pipeline = takePipeline(arguments);
  std::optional<StringRef> stdinPath = arguments.takeValue("--stdin-path");
  std::vector<StringRef> paths = arguments.takeOperands();
  if (stdinPath && paths != std::vector<StringRef>{"-"})
    throw UsageError("`--stdin-path` goes with `-` alone");
  if (paths.empty())
    throw UsageError("`check` needs a file, a folder, or `-` for standard input");
  if (pipeline && (paths.size() > 1 || fs::is_directory(paths.front()) ||
                   hostLanguages.contains(chooseLanguage(paths.front()))))
    throw UsageError("`--entry` and `--constant` describe the pipeline of a single file");

  console.out.enable_colors(color == "auto" ? wantsColor(console.out) : color == "always");
  std::unique_ptr<Report> report = makeReport(format, console.out);
  Check check(console, *report, std::move(pipeline));
  if (stdinPath)
    check.runOnUnsaved(*stdinPath);
  else
    check.run(paths);
  report->finish();
  if (format == "text" || format == "github")
    check.printSummary();
  return check.status(deniesWarnings);
}

} // namespace wgsld
