#pragma once

#include "server/commands/machine.h"
#include "server/report/report.h"
#include "server/workspace/workspace.h"

namespace wgsld {

struct Input {
  /// As the user gave it, or as a search came to it.
  std::string name;
  FileId file;
  /// Otherwise a search of a folder found it.
  bool isNamed = false;
  bool isStandardInput = false;
};

/// The files that a command works on, in their workspace. A path that cannot be read does not stop
/// the others.
class Inputs {
public:
  Inputs(const Console &console, Machine &machine) : console_(console), machine_(machine) {}

  /// The files that the operands name or hold, each once. `-` is standard input.
  std::vector<Input> find(llvm::ArrayRef<llvm::StringRef> written, bool wantsHosts);
  std::optional<Input> findFile(llvm::StringRef operand);
  /// Takes standard input for the contents of a path.
  std::optional<Input> readStandardInputAs(llvm::StringRef path);
  bool isFolder(llvm::StringRef operand);

  /// Null after a failure.
  std::shared_ptr<const SourceFile> read(const Input &input);
  Machine &machine() { return machine_; }
  Workspace &workspace() { return workspace_; }
  Locator locator();

  void fail(const llvm::Twine &reason);
  bool hasFailed() const { return hasFailed_; }

private:
  std::optional<Input> adoptStream(Input input, const std::string &path,
                                   llvm::ErrorOr<std::string> bytes);
  std::vector<std::string> expandWildcards(llvm::StringRef operand);
  std::vector<Input> search(llvm::StringRef folder, bool wantsHosts);
  std::string nameOf(FileId file);
  void failToRead(llvm::StringRef name, std::error_code reason);

  const Console &console_;
  Machine &machine_;
  FileSystem &disk_ = machine_.disk();
  Workspace workspace_{disk_, machine_.userFolders(), Report::encoding};
  llvm::DenseMap<FileId, std::string> names_;
  bool hasFailed_ = false;
};

} // namespace wgsld
