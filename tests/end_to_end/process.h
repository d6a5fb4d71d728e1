#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

#include <sys/types.h>

namespace wgsld::testing {

/// A child process with pipes for its standard input and output. Its standard error goes to a
/// file, and so can never block it. It is killed if it outlives this object.
class Process {
public:
  explicit Process(std::vector<std::string> command);
  Process(const Process &) = delete;
  Process &operator=(const Process &) = delete;
  ~Process();

  pid_t id() const { return id_; }

  void write(llvm::StringRef bytes) const;
  void closeInput();

  /// Waits for some output; returns 0 at its end. Fails the test if the process hangs.
  size_t read(llvm::MutableArrayRef<char> buffer) const;

  struct Outcome {
    /// As a shell gives it: 128 plus the number of a fatal signal.
    int status = 0;
    std::string out;
    std::string err;
  };

  /// Waits for the process to end, and collects the output that is not yet read.
  Outcome finish();

private:
  pid_t id_ = 0;
  int input_ = -1;
  int output_ = -1;
  std::string errorFile_;
};

} // namespace wgsld::testing
