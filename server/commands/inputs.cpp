#include "server/commands/inputs.h"

#include "llvm/Support/FileSystem.h"

namespace wgsld {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

/// For a file that the user has not named.
std::string relativeIfNear(StringRef path) {
  StringRef relative = path;
  bool isNear = relative.consume_front(absolutePath(".")) && relative.consume_front("/");
  return (isNear ? relative : path).str();
}

} // namespace

Inputs::Inputs(const Console &console, std::function<void(const FileDiagnostic &)> onProblem)
    : console_(console), workspace_(Report::encoding, relativeIfNear),
      settings_(workspace_, [onProblem = std::move(onProblem)](
                                const FileRef &file, llvm::ArrayRef<Diagnostic> problems) {
        for (const Diagnostic &problem : problems)
          onProblem(placeDiagnostic(problem, file));
      }) {}

std::vector<std::string> Inputs::find(llvm::ArrayRef<StringRef> operands, Languages languages) {
  std::vector<std::string> paths;
  llvm::DenseSet<fs::UniqueID> seen;
  auto add = [&](StringRef path, std::error_code error) {
    fs::UniqueID id{};
    if (!error && path != "-")
      error = fs::getUniqueID(path, id);
    if (error)
      failToRead(path, error);
    else if (seen.insert(id).second)
      paths.push_back(path.str());
  };

  for (StringRef operand : operands) {
    if (operand == "-" || !fs::is_directory(operand)) {
      add(operand, {});
      continue;
    }
    auto isExcluded = [this](StringRef path) { return settings_.excludes(absolutePath(path)); };
    std::vector<FolderWalk::Entry> entries =
        FolderWalk(operand.str(), languages, isExcluded).finish();
    // Passing would hide a wrong path in a CI script.
    if (entries.empty())
      fail("no .wgsl files in `" + operand + "`");
    for (const auto &[path, error] : entries)
      add(path, error);
  }
  return paths;
}

Settings Inputs::settingsFor(StringRef path) { return settings_.settingsFor(absolutePath(path)); }

void Inputs::failToRead(StringRef path, std::error_code reason) {
  fail("cannot read `" + path + "`: " + reason.message());
}

void Inputs::failAsFragment(llvm::StringRef path) {
  fail("`" + path + "` needs other files or a preprocessor, and this takes only a whole module");
}

void Inputs::fail(const llvm::Twine &reason) {
  console_.fail(reason);
  hasFailed_ = true;
}

} // namespace wgsld
