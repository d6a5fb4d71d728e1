#pragma once

#include "server/report/terminal_text.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace wgsld {

enum class ExitStatus : uint8_t {
  Success = 0,
  /// A shader has errors, or a client left without `shutdown`.
  ErrorsFound = 1,
  /// The job could not be done.
  Failure = 2,
};

inline bool wantsColor(const llvm::raw_ostream &stream) {
  return stream.has_colors() && llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

/// Where a command writes.
struct Console {
  llvm::raw_ostream &out;
  llvm::raw_ostream &err;

  /// Writes a line that is no part of the command's result.
  void remark(const llvm::Twine &message) const {
    out.flush();
    err << printable(message.str()) + "\n";
  }

  ExitStatus fail(const llvm::Twine &reason) const {
    remark("wgsld: " + reason);
    return ExitStatus::Failure;
  }
};

} // namespace wgsld
