#include "analysis/base/wording.h"
#include "server/report/report.h"
#include "server/report/terminal_text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace wgsld {
namespace {

using llvm::StringRef;

/// Keeps a user's text from ending the command, starting another, or commanding the log's viewer.
std::string escape(StringRef text, StringRef special) {
  std::string escaped;
  while (!text.empty()) {
    StringRef plain = text.take_front(text.find_first_of(special));
    escaped += printable(plain);
    text = text.drop_front(plain.size());
    if (!text.empty())
      escaped.append("%").append(llvm::toHex(text.take_front()));
    text = text.substr(1);
  }
  return escaped;
}

std::string escapeMessage(StringRef text) { return escape(text, "%\r\n"); }
std::string escapeProperty(StringRef text) { return escape(text, "%\r\n:,"); }

class GithubReport final : public Report {
public:
  using Report::Report;

  void add(const SourceDiagnostic &diagnostic) override {
    auto [start, end] = positions().rangeOf(diagnostic.place);
    out_ << "::"
         << (diagnostic.severity > Severity::Warning ? "notice" : spelling(diagnostic.severity))
         << " file=" << escapeProperty(pathOf(diagnostic.place)) << ",line=" << start.line + 1
         << ",endLine=" << end.line + 1;
    // GitHub takes columns only within one line.
    if (start.line == end.line)
      out_ << ",col=" << start.character + 1 << ",endColumn=" << end.character + 1;

    std::string message = diagnostic.message;
    for (const SourceNote &note : diagnostic.notes)
      message += format("\n{0}:{1}: note: {2}", pathOf(note.place),
                        positions().rangeOf(note.place).start.line + 1, note.message);
    if (!diagnostic.help.empty())
      message += format("\nhelp: {0}", diagnostic.help);
    out_ << ",title=" << describe(diagnostic.kind).code << "::" << escapeMessage(message) << '\n';
  }

private:
  std::string pathOf(SourceSpan place) const {
    namespace paths = llvm::sys::path;
    return paths::convert_to_slash(paths::remove_leading_dotslash(nameOf(place.file)));
  }
};

} // namespace

std::unique_ptr<Report> makeGithubReport(llvm::raw_ostream &out, Locator locator) {
  return std::make_unique<GithubReport>(out, std::move(locator));
}

} // namespace wgsld
