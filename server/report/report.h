#pragma once

#include "server/workspace/file.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <memory>

namespace wgsld {

/// Prints diagnostics for the command line, in one format. Lines and columns count from 1.
class Report {
public:
  /// Documents must count positions this way, which makes a column one Unicode character.
  static constexpr auto encoding = protocol::PositionEncoding::Utf32;

  virtual ~Report() = default;

  virtual void add(const FileDiagnostic &diagnostic) = 0;
  virtual void finish() {}
};

/// For people: with source excerpts, and in colour if `out` has colours enabled.
std::unique_ptr<Report> makeTextReport(llvm::raw_ostream &out);

/// For programs: one array, with an object on each line.
std::unique_ptr<Report> makeJsonReport(llvm::raw_ostream &out);

/// For code scanners: one SARIF 2.1.0 log.
std::unique_ptr<Report> makeSarifReport(llvm::raw_ostream &out);

/// For GitHub Actions: a workflow command on each line.
std::unique_ptr<Report> makeGithubReport(llvm::raw_ostream &out);

inline llvm::StringRef nameOf(Severity severity) {
  switch (severity) {
  case Severity::Error:
    return "error";
  case Severity::Warning:
    return "warning";
  case Severity::Info:
    return "info";
  case Severity::Hint:
    return "hint";
  }
  llvm_unreachable("unknown severity");
}

} // namespace wgsld
