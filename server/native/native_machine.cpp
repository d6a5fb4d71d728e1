#include "server/native/native_machine.h"

#include "protocol/event_loop.h"
#include "protocol/framing.h"
#include "server/lsp/language_server.h"
#include "server/native/replace_file.h"
#include "server/native/system.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

#include <thread>

namespace wgsld {
namespace {

using llvm::StringRef;

/// A failed read counts as the end of input: either way the client is gone.
size_t readFromClient(llvm::MutableArrayRef<char> buffer) {
  namespace fs = llvm::sys::fs;
  return llvm::expectedToOptional(fs::readNativeFile(fs::getStdinHandle(), buffer)).value_or(0);
}

} // namespace

std::error_code NativeMachine::replaceFile(StringRef path, StringRef contents) {
  return replaceNativeFile(path, contents);
}

llvm::ErrorOr<std::string> NativeMachine::readStandardInput(size_t limit) {
  return readFrom(llvm::sys::fs::getStdinHandle(), limit);
}

size_t NativeMachine::threads() { return llvm::hardware_concurrency().compute_thread_count(); }

/// Neither Asio's pool nor LLVM's lets the size of a thread's stack be chosen.
void NativeMachine::forEach(size_t count, llvm::function_ref<void(size_t)> body) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<size_t> next = 0;
  auto work = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        body(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
  };

  std::vector<llvm::thread> helpers;
  while (helpers.size() + 1 < std::min(count, threads()))
    helpers.emplace_back(protocol::analysisStackSize, work);
  work();
  for (llvm::thread &helper : helpers)
    helper.join();
  for (const std::exception_ptr &failure : failures)
    if (failure)
      std::rethrow_exception(failure);
}

void NativeMachine::sleep(std::chrono::milliseconds duration) {
  std::this_thread::sleep_for(duration);
}

ExitStatus NativeMachine::serve(const Console &console) {
  if (llvm::sys::Process::StandardInIsUserInput())
    console.remark(waitingForEditor);
  os::surviveBrokenPipes();

  auto writeToClient = [&](StringRef body) {
    console.out << protocol::frame(body);
    console.out.flush();
  };
  protocol::Dispatcher dispatcher(writeToClient, console.err);
  LanguageServer server(dispatcher, disk_, userFolders());
  protocol::runEventLoop(readFromClient, dispatcher);
  return dispatcher.wasShutDown() ? ExitStatus::Success : ExitStatus::ErrorsFound;
}

std::string NativeMachine::completePath(StringRef written) { return os::completePath(written); }

std::string NativeMachine::homeFolder() {
  llvm::SmallString<256> home;
  return llvm::sys::path::home_directory(home) ? home.str().str() : "";
}

std::string NativeMachine::environmentVariable(StringRef name) {
  return llvm::sys::Process::GetEnv(name).value_or("");
}

} // namespace wgsld
