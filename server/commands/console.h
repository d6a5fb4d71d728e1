#pragma once

#include "server/report/terminal_text.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

namespace wgsld {

enum class ExitStatus : uint8_t {
  Success = 0,
  /// A shader has errors, or a client left without `shutdown`.
  ErrorsFound = 1,
  /// The job could not be done.
  Failure = 2,
};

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
