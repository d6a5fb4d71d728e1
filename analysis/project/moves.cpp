// A shader file is named by a quoted path, or in WESL by a module path that follows from its place.

#include "analysis/base/wording.h"
#include "analysis/files/paths.h"
#include "analysis/project/module_moves.h"
#include "analysis/project/queries.h"

#include "llvm/ADT/SetVector.h"

namespace wgsld {
namespace {

using llvm::StringRef;
using NewPaths = llvm::DenseMap<FileId, StringRef>;

/// The text within quotes that begins like the path of a shader file. A bundler's `?raw` may
/// follow.
std::vector<Span> quotedShaderPaths(StringRef text) {
  constexpr size_t longestPath = 1024;
  constexpr StringRef quotes = "\"'`";
  std::vector<Span> found;
  for (size_t dot = text.find(".w"); dot != StringRef::npos; dot = text.find(".w", dot + 1)) {
    StringRef rest = text.drop_front(dot);
    if ((!rest.consume_front(".wgsl") && !rest.consume_front(".wesl")) ||
        rest.find_first_of("\"'`?") != 0)
      continue;
    StringRef before = text.take_front(dot).take_back(longestPath);
    size_t quote = before.find_last_of("\"'`\r\n");
    if (quote != StringRef::npos && quotes.contains(before[quote]))
      found.push_back({static_cast<uint32_t>(dot - before.size() + quote + 1),
                       static_cast<uint32_t>(text.size() - rest.size())});
  }
  return found;
}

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
  std::optional<std::string> respell(StringRef written) {
    StringRef folder = folderOf(user_.path());
    if (FileId target = files_.find(joinPath(folder, written)))
      return respellRelative(written, target);
    // Engines and preprocessors also look in the folders above, and Bevy in their `assets`.
    for (; !folder.empty() && !written.starts_with("."); folder = folderOf(folder))
      for (const std::string &base : {folder.str(), joinPath(folder, "assets")})
        if (FileId target = files_.find(joinPath(base, written)))
          return newPaths_.contains(target) ? relativePath(base, newPathOf(target)) : written.str();
    return std::nullopt;
  }

private:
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
  for (Span span : quotedShaderPaths(user.text())) {
    StringRef written = user.text().slice(span.begin, span.end);
    std::optional<std::string> path =
        written.starts_with("/") ? std::nullopt : follower.respell(written);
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
  for (const auto &[file, newPath] : moves) {
    newPaths[file] = newPath;
    layout.finishSearch(file);
    // The files of one project have the same neighbours.
    if (users.insert(file))
      for (const std::vector<FileId> &around :
           {layout.shaderFilesAround(file), layout.shaderHostsAround(file)})
        users.insert(around.begin(), around.end());
    const std::vector<FileId> &hosts = layout.usersOf(file).hosts;
    users.insert(hosts.begin(), hosts.end());
  }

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
