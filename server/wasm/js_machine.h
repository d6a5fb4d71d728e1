#pragma once

#include "analysis/files/memory_file_system.h"
#include "server/commands/machine.h"
#include "server/wasm/js_file_system.h"

namespace wgsld {

/// Runs on a `Host` of JavaScript's. Unless that brings a disk, the files are in memory.
class JsMachine final : public Machine {
public:
  explicit JsMachine(JsValue host);

  Console console() { return {out_, err_}; }
  MemoryFileSystem &memory() { return memory_; }

  FileSystem &disk() override;
  std::error_code replaceFile(llvm::StringRef path, llvm::StringRef contents) override;
  llvm::ErrorOr<std::string> readStandardInput(size_t limit) override;
  size_t threads() override { return 1; }
  void forEach(size_t count, llvm::function_ref<void(size_t)> body) override;
  void sleep(std::chrono::milliseconds duration) override;
  /// Only tells the host to begin, since nothing may wait here. The host sets the exit status.
  ExitStatus serve(const Console &console) override;

private:
  std::string completePath(llvm::StringRef written) override;
  std::string homeFolder() override;
  std::string environmentVariable(llvm::StringRef name) override;

  JsValue host_;
  JsStream out_{host_["out"]};
  JsStream err_{host_["err"]};
  std::optional<JsFileSystem> hostDisk_;
  MemoryFileSystem memory_;
};

} // namespace wgsld
