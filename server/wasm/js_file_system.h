#pragma once

#include "analysis/files/file_system.h"
#include "server/wasm/js_values.h"

namespace wgsld {

/// Asks a `Disk` of JavaScript's.
class JsFileSystem final : public FileSystem {
public:
  explicit JsFileSystem(JsValue disk) : disk_(std::move(disk)) {}

  FileStatus status(llvm::StringRef path) override;
  llvm::ErrorOr<std::string> realPath(llvm::StringRef path) override;
  llvm::ErrorOr<std::string> read(llvm::StringRef path, size_t limit) override;
  llvm::ErrorOr<std::vector<FolderEntry>> list(llvm::StringRef folder) override;
  std::error_code replace(llvm::StringRef path, llvm::StringRef contents);

private:
  JsValue disk_;
};

} // namespace wgsld
