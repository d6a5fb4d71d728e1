#include "analysis/base/wording.h"
#include "analysis/imports/formatting.h"
#include "server/commands/commands.h"
#include "server/commands/inputs.h"

#include "llvm/Support/Program.h"

namespace wgsld {
namespace {

using llvm::StringRef;

/// One run of the command.
class Format {
public:
  Format(const Console &console, bool onlyChecks) : console_(console), onlyChecks_(onlyChecks) {}

  ExitStatus run(llvm::ArrayRef<StringRef> operands) {
    std::vector<std::pair<std::string, FormatOptions>> jobs;
    for (const std::string &path : inputs_.find(operands, {Language::Wgsl}))
      jobs.emplace_back(path, inputs_.settingsFor(path).format);
    // Going on would rewrite every file in a style that the user has not chosen.
    if (hasBadSettings_)
      return console_.fail("nothing was formatted, because of the settings above");

    for (const auto &[path, options] : jobs)
      formatFile(path, options);
    if (files_ > 0 && (onlyChecks_ || operands != llvm::ArrayRef<StringRef>("-")))
      console_.remark(format(onlyChecks_ ? "{0} of {1} would change." : "Changed {0} of {1}.",
                             changed_, countOf(files_, "file")));
    if (inputs_.hasFailed())
      return ExitStatus::Failure;
    return onlyChecks_ && changed_ > 0 ? ExitStatus::ErrorsFound : ExitStatus::Success;
  }

private:
  void formatFile(StringRef path, const FormatOptions &options) {
    llvm::ErrorOr<FileRef> file = readFile(path, Report::encoding);
    if (!file) {
      inputs_.failToRead(path, file.getError());
      return;
    }
    const Document &document = (*file)->document;
    if (!document.module()) {
      inputs_.fail(format("cannot format `{0}`: {1}", (*file)->name,
                          document.language() == Language::Wgsl
                              ? document.diagnostics().front().message
                              : "it is not a WGSL file"));
      return;
    }

    std::string formatted = applyEdits(
        document.text(),
        imports::formatDialect(document.text(), inputs_.project().dialectOf(**file), options));
    bool differs = formatted != document.text();
    formatted.insert(0, document.byteOrderMark());
    if (onlyChecks_) {
      if (differs)
        console_.out << printable((*file)->name) << '\n';
    } else if (path == "-") {
      console_.out << formatted;
    } else if (std::error_code error = differs ? replaceFile(path, formatted) : std::error_code()) {
      inputs_.fail("cannot write `" + path + "`: " + error.message());
      return;
    }
    ++files_;
    changed_ += differs;
  }

  const Console &console_;
  bool onlyChecks_;
  std::unique_ptr<Report> problems_ = makeTextReport(console_.err);
  Inputs inputs_{console_, [this](const FileDiagnostic &problem) {
                   problems_->add(problem);
                   hasBadSettings_ = true;
                 }};
  bool hasBadSettings_ = false;
  size_t files_ = 0;
  size_t changed_ = 0;
};

} // namespace

ExitStatus runFormat(Arguments &arguments, const Console &console) {
  bool onlyChecks = arguments.takeFlag("--check");
  std::vector<StringRef> operands = arguments.takeOperands();
  if (operands.empty())
    throw UsageError("`format` needs a file, a folder, or `-` for standard input");
  if (llvm::sys::ChangeStdoutToBinary())
    return console.fail("cannot switch standard output to binary");
  return Format(console, onlyChecks).run(operands);
}

} // namespace wgsld
