#pragma once

#include "server/commands/run.h"
#include "server/native/native_machine.h"

namespace wgsld::testing {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

inline Outcome runCommand(llvm::ArrayRef<llvm::StringRef> words) {
  Outcome outcome;
  llvm::raw_string_ostream out(outcome.out);
  llvm::raw_string_ostream err(outcome.err);
  NativeMachine machine;
  outcome.status = static_cast<int>(run(words, {out, err}, machine));
  return outcome;
}

} // namespace wgsld::testing
