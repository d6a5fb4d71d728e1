#include "server/commands/run.h"
#include "server/native/native_machine.h"
#include "server/native/system.h"

#include "llvm/Support/ConvertUTF.h"

#include <vector>

namespace {

int runProgram(llvm::ArrayRef<llvm::StringRef> arguments) {
  wgsld::os::prepareStandardStreams();
  wgsld::os::keepFreedMemory();
  wgsld::Console console{llvm::outs(), llvm::errs()};
  wgsld::NativeMachine machine;
  wgsld::ExitStatus status = wgsld::run(arguments, console, machine);

  llvm::outs().flush();
  if (llvm::outs().has_error())
    status = console.fail("cannot write the output: " + llvm::outs().error().message());
  // LLVM aborts at exit for a stream whose error was not cleared.
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return static_cast<int>(status);
}

} // namespace

#ifdef _WIN32

/// Only the wide arguments can hold any name.
extern "C" int wmain(int argc, wchar_t **argv) {
  std::vector<std::string> arguments(argc - 1);
  for (int index = 1; index < argc; ++index)
    llvm::convertWideToUTF8(argv[index], arguments[index - 1]);
  return runProgram(std::vector<llvm::StringRef>(arguments.begin(), arguments.end()));
}

#else

int main(int argc, char **argv) {
  return runProgram(std::vector<llvm::StringRef>(argv + 1, argv + argc));
}

#endif
