#include "analysis/files/memory_file_system.h"

#include "analysis/files/paths.h"

namespace wgsld {

using llvm::StringRef;

MemoryFileSystem::Nodes::value_type *MemoryFileSystem::resolve(StringRef path,
                                                               unsigned linksFollowed) {
  constexpr unsigned mostLinks = 16;
  std::string real = path.str();
  if (StringRef folder = folderOf(path); !folder.empty()) {
    Nodes::value_type *parent = resolve(folder, linksFollowed);
    if (parent == nullptr)
      return nullptr;
    real = joinPath(parent->first, fileNameOf(path));
  }
  auto found = nodes_.find(real);
  if (found == nodes_.end() || linksFollowed > mostLinks)
    return nullptr;
  return found->second.isLink ? resolve(found->second.contents, linksFollowed + 1) : &*found;
}

void MemoryFileSystem::put(StringRef path, Node node) {
  if (folderOf(path).empty()) {
    nodes_.try_emplace(path.str());
    return;
  }
  if (resolve(folderOf(path)) == nullptr)
    put(folderOf(path), {});
  auto &[folderPath, folder] = *resolve(folderOf(path));
  node.modified = ++clock_;
  if (nodes_.insert_or_assign(joinPath(folderPath, fileNameOf(path)), std::move(node)).second)
    folder.modified = clock_;
}

MemoryFileSystem::Nodes MemoryFileSystem::take(StringRef path) {
  Nodes taken;
  for (auto node = nodes_.begin(); node != nodes_.end();) {
    auto current = node++;
    if (current->first == path || isWithin(path, current->first))
      taken.insert(nodes_.extract(current));
  }
  if (Nodes::value_type *folder = resolve(folderOf(path)))
    folder->second.modified = ++clock_;
  return taken;
}

void MemoryFileSystem::write(StringRef path, std::string bytes) {
  Nodes::value_type *existing = resolve(path);
  put(existing != nullptr ? existing->first : path.str(), {FileKind::File, std::move(bytes)});
}

void MemoryFileSystem::link(StringRef path, StringRef target) {
  put(path, {FileKind::Missing, target.str(), /*isLink=*/true});
}

void MemoryFileSystem::remove(StringRef path) { take(path); }

void MemoryFileSystem::move(StringRef from, StringRef to) {
  Nodes moved = take(from);
  remove(to);
  for (auto &[path, node] : moved)
    put(to.str() + path.substr(from.size()), std::move(node));
}

FileStatus MemoryFileSystem::status(StringRef path) {
  Nodes::value_type *found = resolve(path);
  if (found == nullptr)
    return {};
  const Node &node = found->second;
  return {node.kind, {0, reinterpret_cast<uintptr_t>(&node)}, node.modified, node.contents.size()};
}

llvm::ErrorOr<std::string> MemoryFileSystem::realPath(StringRef path) {
  if (Nodes::value_type *found = resolve(path))
    return found->first;
  return std::errc::no_such_file_or_directory;
}

llvm::ErrorOr<std::string> MemoryFileSystem::read(StringRef path, size_t limit) {
  Nodes::value_type *found = resolve(path);
  if (found == nullptr || found->second.kind != FileKind::File)
    return std::errc::no_such_file_or_directory;
  return found->second.contents.substr(0, limit + 1);
}

llvm::ErrorOr<std::vector<FolderEntry>> MemoryFileSystem::list(StringRef folder) {
  Nodes::value_type *found = resolve(folder);
  if (found == nullptr || found->second.kind != FileKind::Folder)
    return std::errc::not_a_directory;
  std::string prefix = (StringRef(found->first).rtrim('/') + "/").str();
  std::vector<FolderEntry> entries;
  for (auto node = nodes_.upper_bound(prefix);
       node != nodes_.end() && node->first.starts_with(prefix); ++node)
    if (StringRef name = StringRef(node->first).substr(prefix.size()); !name.contains('/'))
      entries.push_back({name.str(), node->second.kind, node->second.isLink});
  return entries;
}

} // namespace wgsld
