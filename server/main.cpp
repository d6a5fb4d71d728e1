#include "server/commands/run.h"

#include <vector>

int main(int argc, char **argv) {
  std::vector<llvm::StringRef> arguments(argv + 1, argv + argc);
  wgsld::Console console{llvm::outs(), llvm::errs()};
  wgsld::ExitStatus status = wgsld::run(arguments, console);

  llvm::outs().flush();
  if (llvm::outs().has_error())
    status = console.fail("cannot write the output: " + llvm::outs().error().message());
  // LLVM aborts at exit for a stream whose error was not cleared.
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return static_cast<int>(status);
}
