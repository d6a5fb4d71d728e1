#include "server/commands/run.h"

#include "analysis/base/wording.h"
#include "server/commands/commands.h"
#include "server/version.h"

namespace wgsld {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral usage = R"(wgsld: a language server and checker for WGSL

Usage:
  wgsld [--stdio]                 Serve an editor: LSP on standard input and output
  wgsld check [OPTIONS] PATH...   Check files, folders, or standard input as -
  wgsld format [OPTIONS] PATH...  Format files in place
  wgsld reflect [--typescript | --rust] FILE
                                  Print entry points, overrides, bindings and layouts
  wgsld explain [CODE]            Explain a diagnostic code, or list all codes
  wgsld explain --markdown        Explain all codes, as Markdown
  wgsld --help | --version

Options of check:
  --format text|json|sarif|github How to print diagnostics (default: text)
  --fix                           First make the fixes that have only one reading
  --watch                         Check again after each change, until interrupted
  --hints                         Show hints even if there are errors
  --deny-warnings                 Fail on warnings too
  --coverage                      List the shaders that are not checked fully, and why
  --deny-unchecked                The same, and fail if there are any
  --color auto|always|never       When to use colour (default: auto, on a terminal)
  --stdin-path PATH               Check standard input as if it were saved at this path
  --entry NAME                    Also check the pipeline made from this entry point
  --constant KEY=VALUE            Give that pipeline's override a value; may be repeated

Options of format:
  --check                         Only list the files that would change
  --scripts                       Also format the shaders in the scripts of a folder

Settings are read from the nearest wgsld.toml above each file.
Exit status: 0 no error found, 1 errors found, 2 could not do the job.
)";

struct Command {
  llvm::StringLiteral name;
  ExitStatus (*run)(Arguments &, const Console &, Machine &);
};

constexpr Command commands[] = {
    {"check", runCheck}, {"format", runFormat}, {"reflect", runReflect}, {"explain", runExplain}};

ExitStatus runServer(Arguments &arguments, const Console &console, Machine &machine) {
  arguments.takeFlag("--stdio"); // The only transport, but some clients ask for it.
  if (std::vector<StringRef> operands = arguments.takeOperands(); !operands.empty())
    throw UsageError("unexpected argument `" + operands.front() + "`");
  return machine.serve(console);
}

ExitStatus dispatch(llvm::ArrayRef<StringRef> words, const Console &console, Machine &machine) {
  bool namesCommand = !words.empty() && !words.front().starts_with("-");
  Arguments arguments(namesCommand ? words.drop_front() : words);
  if (arguments.takeFlag("--help") || arguments.takeFlag("-h")) {
    console.out << usage;
    return ExitStatus::Success;
  }
  if (arguments.takeFlag("--version")) {
    console.out << programName << ' ' << programVersion << '\n';
    return ExitStatus::Success;
  }
  if (!namesCommand)
    return runServer(arguments, console, machine);

  std::vector<StringRef> names;
  for (const Command &command : commands) {
    if (command.name == words.front())
      return command.run(arguments, console, machine);
    names.push_back(command.name);
  }
  throw UsageError("unknown command `" + words.front() + "`; " +
                   suggestAmong(words.front(), names));
}

} // namespace

ExitStatus run(llvm::ArrayRef<StringRef> words, const Console &console, Machine &machine) {
  console.err.enable_colors(wantsColor(console.err));
  try {
    return dispatch(words, console, machine);
  } catch (const UsageError &error) {
    console.fail(error.what());
    console.remark("Run `wgsld --help` for usage.");
    return ExitStatus::Failure;
  } catch (const std::bad_alloc &) {
    return console.fail("out of memory");
  } catch (const std::exception &failure) {
    return console.fail(llvm::Twine("internal error: ") + failure.what());
  }
}

} // namespace wgsld
