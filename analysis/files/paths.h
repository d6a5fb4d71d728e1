// Paths as analysis has them: absolute, with `/` between their parts, and without `.` or `..`.
//
// A path starts with a top folder, which is `/`, or on Windows one like `c:/` or `//server/share/`.
// The drive and the server are in lower case. Only a top folder ends with `/`.

#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <optional>
#include <string>

namespace wgsld {

/// Empty for a top folder.
llvm::StringRef folderOf(llvm::StringRef path);
llvm::StringRef fileNameOf(llvm::StringRef path);

/// Spells a path as above. It must already have `/` between its parts.
std::string normalPath(llvm::StringRef path);

/// The result has the top folder of `folder`, whatever `relative` starts with.
std::string joinPath(llvm::StringRef folder, const llvm::Twine &relative);

/// For a path in a manifest or in settings, which may be absolute. It never leads to another
/// server, since a project's files must not make us open a connection.
std::string resolvePath(llvm::StringRef folder, llvm::StringRef written);

/// The way from a folder to a path below it. None for any other path.
inline std::optional<llvm::StringRef> pathWithin(llvm::StringRef folder, llvm::StringRef path) {
  if (path.consume_front(folder.rtrim('/')) && path.consume_front("/"))
    return path;
  return std::nullopt;
}

inline bool isWithin(llvm::StringRef folder, llvm::StringRef path) {
  return pathWithin(folder, path).has_value();
}

} // namespace wgsld
