// A shader file is named by a quoted path, or in WESL by a module path that follows from its place.

#include "analysis/base/wording.h"
#include "analysis/files/paths.h"
#include "analysis/project/module_moves.h"
#include "analysis/project/queries.h"
#include "analysis/project/quoted_paths.h"

#include "llvm/ADT/SetVector.h"

namespace wgsld {
namespace {

using llvm::StringRef;
using NewPaths = llvm::DenseMap<FileId, StringRef>;

std::string relativePath(StringRef folder, StringRef path) {
  std::string up;
  for (; !folder.empty() && !isWithin(folder, path); folder = folderOf(folder))
    up += "../";
  return up + pathWithin(folder, path).value_or(path).str();
}

class QuotedPathFollower {
public:
  QuotedPathFollower(FileTable &files, const NewPaths &newPaths, const SourceFile &user)
      : files_(files), newPaths_(newPaths), user_(user) {}

  /// None unless the path leads to a file. It is as written if it needs no change.
  std::optional<std::string> respell(StringRef written, QuotedPath::Base base) {
    using enum QuotedPath::Base;
    // A page is taken to stand beside its script, which says nothing once that has moved.
    if (base == Page && newPaths_.contains(user_.id()))
      return std::nullopt;
    StringRef folder = folderOf(user_.path());
    if (FileId target = base == Assets ? FileId() : files_.find(joinPath(folder, written)))
      return respellRelative(written, target);
    if (base == File || base == Page || written.starts_with("."))
      return std::nullopt;
    for (; !folder.empty(); folder = folderOf(folder)) {
      if (auto path = base == Search ? respellWithin(folder, written) : std::nullopt)
        return path;
      if (auto path = respellWithin(joinPath(folder, "assets"), written))
        return path;
    }
    return std::nullopt;
  }

private:
  /// For a folder that is searched. It may be moved itself, and then the path still holds.
  std::optional<std::string> respellWithin(StringRef folder, StringRef written) const {
    FileId target = files_.find(joinPath(folder, written));
    if (!target)
      return std::nullopt;
    StringRef newPath = newPathOf(target);
    bool movesWithFolder = !isWithin(folder, newPath) && newPath.ends_with("/" + written.str());
    return movesWithFolder || !newPaths_.contains(target) ? written.str()
                                                          : relativePath(folder, newPath);
  }

  StringRef newPathOf(FileId file) const {
    return newPaths_.contains(file) ? newPaths_.lookup(file) : files_.pathOf(file);
  }

  std::string respellRelative(StringRef written, FileId target) const {
    StringRef newFolder = folderOf(newPathOf(user_.id()));
    bool isAffected = newPaths_.contains(target) || newPaths_.contains(user_.id());
    if (!isAffected || joinPath(newFolder, written) == newPathOf(target))
      return written.str();
    std::string path = relativePath(newFolder, newPathOf(target));
    // JavaScript takes a path without a dot for the name of a package.
    return written.starts_with(".") && !path.starts_with("../") ? "./" + path : path;
  }

  FileTable &files_;
  const NewPaths &newPaths_;
  const SourceFile &user_;
};

void followQuotedPaths(FileTable &files, const NewPaths &newPaths, const SourceFile &user,
                       std::vector<SourceEdit> &edits) {
  QuotedPathFollower follower(files, newPaths, user);
  for (auto [span, base] : quotedShaderPaths(user)) {
    StringRef written = user.text().slice(span.begin, span.end);
    std::optional<std::string> path =
        written.starts_with("/") ? std::nullopt : follower.respell(written, base);
    // A file's name must not end the string that it is written into.
    if (path && *path != written && path->find_first_of("\"'`\\$\r\n") == std::string::npos)
      edits.push_back({{user.id(), span}, std::move(*path)});
  }
}

} // namespace

std::vector<SourceEdit> followMoves(Project &project, llvm::ArrayRef<FileMove> moves) {
  ProjectLayout &layout = project.layout();
  NewPaths newPaths;
  llvm::SetVector<FileId> users;
  std::vector<FileId> movedHosts;
  for (const auto &[file, newPath] : moves) {
    newPaths[file] = newPath;
    if (languageOfPath(project.files().pathOf(file)) != Language::Wgsl) {
      movedHosts.push_back(file);
      continue;
    }
    layout.finishSearch(file);
    // The files of one project have the same neighbours.
    if (users.insert(file))
      for (const std::vector<FileId> &around :
           {layout.shaderFilesAround(file), layout.shaderHostsAround(file)})
        users.insert(around.begin(), around.end());
    const std::vector<FileId> &hosts = layout.usersOf(file).hosts;
    users.insert(hosts.begin(), hosts.end());
  }
  users.insert(movedHosts.begin(), movedHosts.end());

  std::vector<SourceEdit> edits;
  ModuleMoves modules(project.files(), newPaths);
  for (FileId file : users) {
    std::shared_ptr<const SourceFile> user = project.read(file);
    if (!user || user->refusal() || user->path().empty() ||
        layout.isDependency(file, moves.front().file))
      continue;
    followQuotedPaths(project.files(), newPaths, *user, edits);
    if (user->language() != Language::Wgsl)
      continue;
    if (const imports::Setup &setup = layout.setupOf(file);
        setup.dialect == imports::Dialect::Wesl && setup.catalog)
      modules.follow(*user, *setup.catalog, edits);
  }
  std::ranges::sort(edits, {}, &SourceEdit::place);
  return edits;
}

} // namespace wgsld
