#pragma once

#include "server/commands/machine.h"
#include "server/native/native_file_system.h"

namespace wgsld {

class NativeMachine final : public Machine {
public:
  FileSystem &disk() override { return disk_; }
  std::error_code replaceFile(llvm::StringRef path, llvm::StringRef contents) override;
  llvm::ErrorOr<std::string> readStandardInput(size_t limit) override;
  size_t threads() override;
  void forEach(size_t count, llvm::function_ref<void(size_t)> body) override;
  void sleep(std::chrono::milliseconds duration) override;
  ExitStatus serve(const Console &console) override;

private:
  std::string completePath(llvm::StringRef written) override;
  std::string homeFolder() override;
  std::string environmentVariable(llvm::StringRef name) override;

  NativeFileSystem disk_;
};

} // namespace wgsld
