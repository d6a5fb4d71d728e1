#include "analysis/base/wording.h"
#include "server/report/report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace wgsld {
namespace {

using llvm::StringRef;

/// Keeps a user's text from ending the command, or starting another.
std::string escape(StringRef text, StringRef special) {
  std::string escaped;
  for (char byte : text) {
    if (special.contains(byte))
      escaped.append("%").append(llvm::toHex(StringRef(&byte, 1)));
    else
      escaped += byte;
  }
  return escaped;
}

std::string escapeMessage(StringRef text) { return escape(text, "%\r\n"); }
std::string escapeProperty(StringRef text) { return escape(text, "%\r\n:,"); }

StringRef pathOf(const FileSpan &place) {
  return llvm::sys::path::remove_leading_dotslash(place.file->name);
}

class GithubReport final : public Report {
public:
  explicit GithubReport(llvm::raw_ostream &out) : out_(out) {}

  void add(const FileDiagnostic &diagnostic) override {
    auto [start, end] = diagnostic.place.range();
    out_ << "::"
         << (diagnostic.severity > Severity::Warning ? "notice" : nameOf(diagnostic.severity))
         << " file=" << escapeProperty(pathOf(diagnostic.place)) << ",line=" << start.line + 1
         << ",endLine=" << end.line + 1;
    // GitHub takes columns only within one line.
    if (start.line == end.line)
      out_ << ",col=" << start.character + 1 << ",endColumn=" << end.character + 1;

    std::string message = diagnostic.message;
    for (const FileNote &note : diagnostic.notes)
      message += format("\n{0}:{1}: note: {2}", pathOf(note.place),
                        note.place.range().start.line + 1, note.message);
    if (!diagnostic.help.empty())
      message += format("\nhelp: {0}", diagnostic.help);
    out_ << ",title=" << describe(diagnostic.kind).code << "::" << escapeMessage(message) << '\n';
  }

private:
  llvm::raw_ostream &out_;
};

} // namespace

std::unique_ptr<Report> makeGithubReport(llvm::raw_ostream &out) {
  return std::make_unique<GithubReport>(out);
}

} // namespace wgsld
