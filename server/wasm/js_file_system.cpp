#include "server/wasm/js_file_system.h"

#include "analysis/files/paths.h"

namespace wgsld {
namespace {

using llvm::StringRef;

FileKind kindNamed(StringRef name) {
  return llvm::StringSwitch<FileKind>(name)
      .Case("file", FileKind::File)
      .Case("folder", FileKind::Folder)
      .Case("link", FileKind::Missing)
      .Default(FileKind::Other);
}

} // namespace

FileStatus JsFileSystem::status(StringRef path) {
  llvm::ErrorOr<JsValue> found = valueOf(disk_.call<JsValue>("status", path.str()));
  if (!found)
    return {};
  const JsValue &status = *found;
  std::chrono::nanoseconds modified(status["modified"].as<int64_t>());
  return {.kind = kindNamed(status["kind"].as<std::string>()),
          .identity = {status["device"].as<uint64_t>(), status["inode"].as<uint64_t>()},
          .modified = modified.count(),
          .size = status["size"].as<uint64_t>(),
          .isSettled = isLongPast(std::chrono::sys_time<std::chrono::nanoseconds>(modified))};
}

llvm::ErrorOr<std::string> JsFileSystem::realPath(StringRef path) {
  llvm::ErrorOr<std::string> real = textOf(disk_.call<JsValue>("realPath", path.str()));
  return real ? normalPath(*real) : real;
}

llvm::ErrorOr<std::string> JsFileSystem::read(StringRef path, size_t limit) {
  return textOf(disk_.call<JsValue>("read", path.str(), limit));
}

llvm::ErrorOr<std::vector<FolderEntry>> JsFileSystem::list(StringRef folder) {
  llvm::ErrorOr<JsValue> found = valueOf(disk_.call<JsValue>("list", folder.str()));
  if (!found)
    return found.getError();
  std::vector<FolderEntry> entries;
  for (const JsValue &entry : emscripten::vecFromJSArray<JsValue>(*found)) {
    auto kind = entry["kind"].as<std::string>();
    entries.push_back({entry["name"].as<std::string>(), kindNamed(kind), kind == "link"});
  }
  return entries;
}

std::error_code JsFileSystem::replace(StringRef path, StringRef contents) {
  return valueOf(disk_.call<JsValue>("replace", path.str(), bytesOf(contents))).getError();
}

} // namespace wgsld
