#include "server/workspace/workspace.h"

#include "protocol/uri.h"
#include "server/workspace/disk.h"

#include "llvm/Support/FileSystem.h"

namespace wgsld {

void Workspace::open(const std::string &uri, std::optional<int32_t> version, std::string text) {
  auto document = std::make_shared<Document>(std::move(text), encoding_);
  open_[protocol::documentKey(uri)] = {uri, version, std::move(document)};
}

void Workspace::close(llvm::StringRef uri) { open_.erase(protocol::documentKey(uri)); }

OpenDocument *Workspace::findOpen(llvm::StringRef uri) {
  auto entry = open_.find(protocol::documentKey(uri));
  return entry == open_.end() ? nullptr : &entry->second;
}

std::shared_ptr<Document> Workspace::find(llvm::StringRef uri) {
  if (OpenDocument *open = findOpen(uri))
    return open->document;
  std::optional<std::string> path = protocol::pathOfUri(uri);
  // Reading a pipe or a device could block the server for good.
  if (!path || !llvm::sys::fs::is_regular_file(*path))
    return nullptr;
  llvm::ErrorOr<Document> file = readFile(*path, encoding_);
  return file ? std::make_shared<Document>(std::move(*file)) : nullptr;
}

} // namespace wgsld
