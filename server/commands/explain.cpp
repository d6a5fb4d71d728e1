#include "analysis/base/diagnostic_kind.h"
#include "analysis/base/wording.h"
#include "server/commands/commands.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

using llvm::StringRef;

constexpr size_t proseWidth = 100;

constexpr llvm::StringLiteral manualIntroduction = R"(# Diagnostics

Each diagnostic has a stable code, and `wgsld explain CODE` prints its section of this page. Where an
example starts with a `wgsld check` comment, the problem appears when that pipeline is created.

`wgsld explain --markdown` generates this page from `analysis/base/diagnostic_kinds.def`.
)";

void printWrapped(StringRef prose, llvm::raw_ostream &out) {
  for (StringRef rest : llvm::split(prose, '\n')) {
    while (rest.size() > proseWidth) {
      size_t space = rest.rfind(' ', proseWidth + 1);
      if (space == StringRef::npos)
        break;
      out << rest.take_front(space) << '\n';
      rest = rest.drop_front(space + 1);
    }
    out << rest << '\n';
  }
}

void printExplanation(const DiagnosticDescription &description, llvm::raw_ostream &out) {
  auto printExample = [&](StringRef title, StringRef code) {
    if (code.empty())
      return;
    out << '\n' << title << ":\n\n";
    for (StringRef line : llvm::split(code.trim('\n'), '\n'))
      out.indent(line.empty() ? 0 : 4) << line << '\n';
  };
  out << description.code << "\n\n";
  printWrapped(description.rule, out);
  printExample("Wrong", description.wrong);
  printExample("Fixed", description.fixed);
}

/// That of a host begins with the name of its file.
StringRef languageOfExample(StringRef code) {
  return code.consume_front("// main.") ? code.split('\n').first : "wgsl";
}

void printManual(llvm::raw_ostream &out) {
  auto printExample = [&](StringRef title, StringRef code) {
    if (!code.empty())
      out << '\n'
          << title << ":\n\n```" << languageOfExample(code) << '\n'
          << code.trim('\n') << "\n```\n";
  };
  out << manualIntroduction;
  for (const DiagnosticDescription &description : allDiagnosticKinds()) {
    out << "\n## " << description.code << "\n\n" << description.rule << '\n';
    printExample("Wrong", description.wrong);
    printExample("Fixed", description.fixed);
  }
}

std::vector<StringRef> sortedCodes() {
  std::vector<StringRef> codes;
  for (const DiagnosticDescription &description : allDiagnosticKinds())
    codes.push_back(description.code);
  llvm::sort(codes);
  return codes;
}

} // namespace

ExitStatus runExplain(Arguments &arguments, const Console &console, Machine & /*machine*/) {
  bool wantsManual = arguments.takeFlag("--markdown");
  std::vector<StringRef> operands = arguments.takeOperands();
  if (operands.size() > (wantsManual ? 0 : 1))
    throw UsageError("`explain` takes one code, or `--markdown`, or nothing");

  if (wantsManual) {
    printManual(console.out);
    return ExitStatus::Success;
  }
  if (operands.empty()) {
    console.out << llvm::join(sortedCodes(), "\n") << '\n';
    return ExitStatus::Success;
  }

  StringRef code = operands.front();
  SpellingCorrector spelling(code);
  for (const DiagnosticDescription &description : allDiagnosticKinds()) {
    if (description.code == code) {
      printExplanation(description, console.out);
      return ExitStatus::Success;
    }
    spelling.consider(description.code);
  }
  std::string advice = spelling.best().empty() ? "`wgsld explain` lists all codes"
                                               : format("did you mean `{0}`?", spelling.best());
  return console.fail("unknown diagnostic code `" + code + "`; " + advice);
}

} // namespace wgsld
