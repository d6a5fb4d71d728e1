#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/imports/formatting.h"
#include "analysis/project/queries.h"
#include "server/commands/commands.h"
#include "server/commands/inputs.h"

#include "llvm/ADT/SetVector.h"

namespace wgsld {
namespace {

using llvm::StringRef;

/// One run of the command.
class Format {
public:
  Format(const Console &console, Machine &machine, bool onlyChecks)
      : console_(console), machine_(machine), onlyChecks_(onlyChecks) {}

  ExitStatus run(llvm::ArrayRef<StringRef> operands, bool wantsScripts) {
    std::vector<Input> files = inputs_.find(operands, wantsScripts);
    std::erase_if(files, [](const Input &input) {
      Language language = chooseLanguage(input.name);
      return !input.isNamed && isHost(language) && !isScript(language);
    });
    // Going on would rewrite every file in a style that the user has not chosen.
    if (reportBadSettings(files))
      return console_.fail("nothing was formatted, because of the settings above");
    for (const Input &input : files) {
      formatFile(input);
      // A script's shaders depend on other scripts, and the next one's most often on the same.
      constexpr size_t bytesKept = 4 << 20;
      workspace_.project.trimAllButUsers();
      workspace_.files.release(bytesKept);
    }

    if (files_ > 0 && (onlyChecks_ || operands != llvm::ArrayRef<StringRef>("-")))
      console_.remark(format(onlyChecks_ ? "{0} of {1} would change." : "Changed {0} of {1}.",
                             changed_, countOf(files_, "file")));
    if (inputs_.hasFailed())
      return ExitStatus::Failure;
    return onlyChecks_ && changed_ > 0 ? ExitStatus::ErrorsFound : ExitStatus::Success;
  }

private:
  bool reportBadSettings(llvm::ArrayRef<Input> files) {
    std::unique_ptr<Report> report = makeTextReport(console_.err, inputs_.locator());
    llvm::SetVector<FileId> settingsFiles;
    for (const Input &input : files)
      settingsFiles.insert(workspace_.settings.nearestTo(input.file).file);
    bool hasProblems = false;
    for (FileId file : settingsFiles) {
      for (const Diagnostic &problem : workspace_.settings.parsed(file).problems) {
        report->add(SourceDiagnostic::in(file, problem));
        hasProblems = true;
      }
    }
    return hasProblems;
  }

  void formatFile(const Input &input) {
    const std::string &path = input.name;
    std::shared_ptr<const SourceFile> source = inputs_.read(input);
    if (!source)
      return;
    bool isShaderFile = source->language() == Language::Wgsl;
    if ((!isShaderFile && !isScript(source->language())) || source->refusal()) {
      inputs_.fail(format("cannot format `{0}`: {1}", path,
                          source->refusal() ? source->refusal()->message
                                            : "it is not a WGSL file or a script"));
      return;
    }
    const FormatOptions &options = workspace_.settings.settingsFor(input.file).format;
    std::string formatted = applyEdits(
        source->text(),
        isShaderFile ? imports::formatDialect(*source, workspace_.dialectOf(input.file), options)
                     : formatTemplates(workspace_.project, input.file, options));
    bool differs = formatted != source->text();
    if (source->hasByteOrderMark())
      formatted.insert(0, utf8ByteOrderMark);

    if (onlyChecks_) {
      if (differs)
        console_.out << printable(path) << '\n';
    } else if (input.isStandardInput) {
      console_.out << formatted;
    } else if (std::error_code error =
                   differs ? machine_.replaceFile(machine_.absolutePath(path), formatted)
                           : std::error_code()) {
      inputs_.fail("cannot write `" + path + "`: " + error.message());
      return;
    }
    ++files_;
    changed_ += differs;
  }

  const Console &console_;
  Machine &machine_;
  bool onlyChecks_;
  Inputs inputs_{console_, machine_};
  Workspace &workspace_ = inputs_.workspace();
  size_t files_ = 0;
  size_t changed_ = 0;
};

} // namespace

ExitStatus runFormat(Arguments &arguments, const Console &console, Machine &machine) {
  bool onlyChecks = arguments.takeFlag("--check");
  bool wantsScripts = arguments.takeFlag("--scripts");
  std::vector<StringRef> operands = arguments.takeOperands();
  if (operands.empty())
    throw UsageError("`format` needs a file, a folder, or `-` for standard input");
  return Format(console, machine, onlyChecks).run(operands, wantsScripts);
}

} // namespace wgsld
