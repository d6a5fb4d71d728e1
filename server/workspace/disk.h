#pragma once

#include "server/workspace/document.h"

#include "llvm/Support/ErrorOr.h"

#include <string>
#include <system_error>
#include <vector>

namespace wgsld {

/// Both stop reading at the limit on a document's size, so even an endless stream gets a verdict.
llvm::ErrorOr<Document> readFile(llvm::StringRef path, protocol::PositionEncoding encoding);
llvm::ErrorOr<Document> readStandardInput(protocol::PositionEncoding encoding);

struct UnreadablePath {
  std::string path;
  std::error_code reason;
};

struct FolderContents {
  std::vector<std::string> shaders;
  std::vector<UnreadablePath> unreadable;
};

/// The `.wgsl` files under `folder`, sorted. It follows symbolic links but enters each folder once,
/// and skips hidden names, `node_modules` and `target`.
FolderContents findShaders(llvm::StringRef folder);

} // namespace wgsld
