// Runs the target that $WGSLD_FUZZ_TARGET names. See `./dev fuzz`.

#include "tests/fuzz/targets.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Process.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  static const std::string name = llvm::sys::Process::GetEnv("WGSLD_FUZZ_TARGET").value_or("");
  for (const wgsld::testing::FuzzTarget &target : wgsld::testing::fuzzTargets()) {
    if (target.name == name) {
      target.run({data, size});
      return 0;
    }
  }
  llvm::report_fatal_error("there is no such target");
}
