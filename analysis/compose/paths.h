// Paths as analysis has them: absolute, with `/` between their parts, and without `.` or `..`.

#pragma once

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace wgsld {

inline llvm::StringRef folderOf(llvm::StringRef path) {
  return llvm::sys::path::parent_path(path, llvm::sys::path::Style::posix);
}

inline std::string joinPath(llvm::StringRef folder, const llvm::Twine &relative) {
  llvm::SmallString<256> path = folder;
  llvm::sys::path::append(path, llvm::sys::path::Style::posix, relative);
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true, llvm::sys::path::Style::posix);
  return path.str().str();
}

} // namespace wgsld
