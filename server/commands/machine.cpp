#include "server/commands/machine.h"

#include "analysis/files/paths.h"

namespace wgsld {

std::string Machine::absolutePath(llvm::StringRef written) {
  if (written.empty())
    return "";
  std::string whole = completePath(written) + "/";
  // After a symbolic link, `..` leads to the folder around its target.
  constexpr llvm::StringLiteral up = "/../";
  if (size_t last = whole.rfind(up); last != std::string::npos)
    if (llvm::ErrorOr<std::string> real = disk().realPath(whole.substr(0, last + up.size())))
      return joinPath(*real, whole.substr(last + up.size()));
  return normalPath(whole);
}

UserFolders Machine::userFolders() {
  UserFolders folders{.home = absolutePath(homeFolder()),
                      .cargoHome = absolutePath(environmentVariable("CARGO_HOME"))};
  if (folders.cargoHome.empty() && !folders.home.empty())
    folders.cargoHome = joinPath(folders.home, ".cargo");
  return folders;
}

} // namespace wgsld
