#include "analysis/files/paths.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace wgsld {
namespace {

using llvm::StringRef;
using llvm::sys::path::Style;

/// `c:` or `//server`. Empty for a path that is relative, or not of Windows.
StringRef deviceOf(StringRef path) {
  if (path.size() >= 2 && llvm::isAlpha(path[0]) && path[1] == ':' &&
      (path.size() == 2 || path[2] == '/'))
    return path.take_front(2);
  if (path.size() > 2 && path.starts_with("//") && path[2] != '/')
    return path.take_front(path.find('/', 2));
  return "";
}

/// Empty for a relative path.
StringRef topFolderOf(StringRef path) {
  StringRef device = deviceOf(path);
  if (device.empty())
    return path.take_front(path.starts_with('/') ? 1 : 0);
  size_t slash = device.starts_with('/') ? path.find('/', device.size() + 1) : device.size();
  return slash == StringRef::npos ? path : path.take_front(slash + 1);
}

} // namespace

StringRef folderOf(StringRef path) {
  StringRef top = topFolderOf(path);
  size_t slash = path.rfind('/');
  if (path == top || slash == StringRef::npos)
    return "";
  return slash < top.size() ? top : path.take_front(slash);
}

StringRef fileNameOf(StringRef path) { return llvm::sys::path::filename(path, Style::posix); }

std::string normalPath(StringRef path) { return joinPath(path, ""); }

std::string joinPath(StringRef folder, const llvm::Twine &relative) {
  StringRef top = topFolderOf(folder);
  // With one slash in front, `..` stops at the top.
  llvm::SmallString<256> below(top.empty() ? "" : "/");
  llvm::sys::path::append(below, Style::posix, folder.drop_front(top.size()), relative);
  while (below.starts_with("//"))
    below.erase(below.begin());
  llvm::sys::path::remove_dots(below, /*remove_dot_dot=*/true, Style::posix);

  StringRef device = deviceOf(top);
  StringRef share = top.drop_front(device.size()).rtrim('/');
  return device.lower().append(share).append(below.str());
}

std::string resolvePath(StringRef folder, StringRef written) {
  if (topFolderOf(folder) == "/")
    return joinPath(written.starts_with('/') ? "/" : folder, written);

  std::string path = llvm::sys::path::convert_to_slash(written, Style::windows);
  StringRef device = deviceOf(path);
  if (device.ends_with(":") || (!device.empty() && device.equals_insensitive(deviceOf(folder))))
    return normalPath(path);
  return joinPath(path.starts_with('/') ? topFolderOf(folder) : folder, path);
}

} // namespace wgsld
