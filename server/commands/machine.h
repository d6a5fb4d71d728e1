#pragma once

#include "analysis/files/file_system.h"
#include "server/commands/console.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>

namespace wgsld {

/// For a user who has started the server at a terminal.
constexpr llvm::StringLiteral waitingForEditor =
    "wgsld: waiting for an editor to speak LSP; see `wgsld --help` for commands";

/// All that the commands need of what they run on: an operating system, or JavaScript.
class Machine {
public:
  virtual ~Machine() = default;

  virtual FileSystem &disk() = 0;
  /// Gives a file new contents, which are whole on disk whenever the program may stop. The file
  /// keeps its permissions, its owners, and the links of both kinds that lead to it.
  virtual std::error_code replaceFile(llvm::StringRef path, llvm::StringRef contents) = 0;
  /// Stops once it has more than `limit` bytes, so that even an endless stream gets a verdict.
  virtual llvm::ErrorOr<std::string> readStandardInput(size_t limit) = 0;

  virtual size_t threads() = 0;
  /// Calls `body` for each index, on all threads. If a call throws, so does this, once none runs.
  virtual void forEach(size_t count, llvm::function_ref<void(size_t)> body) = 0;

  virtual void sleep(std::chrono::milliseconds duration) = 0;

  /// Speaks LSP on standard input and output.
  virtual ExitStatus serve(const Console &console) = 0;

  /// Spells a path of the user's as analysis does. An empty one stays empty, and names nothing.
  std::string absolutePath(llvm::StringRef written);
  UserFolders userFolders();

protected:
  /// Makes a path absolute, with `/` between its parts. It may keep `.` and `..`.
  virtual std::string completePath(llvm::StringRef written) = 0;
  // These are empty if there is none.
  virtual std::string homeFolder() = 0;
  virtual std::string environmentVariable(llvm::StringRef name) = 0;
};

} // namespace wgsld
