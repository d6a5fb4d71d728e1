#include "server/workspace/places.h"

#include "analysis/files/paths.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {

using llvm::StringRef;

llvm::ArrayRef<std::string> Places::shownFolders() {
  shownFact_.noteRead();
  return shown_;
}

void Places::setShownFolders(std::vector<std::string> folders) {
  shown_ = std::move(folders);
  shownFact_.noteChange();
}

std::optional<std::pair<StringRef, StringRef>> Places::inShownFolder(StringRef path) {
  for (StringRef folder : shownFolders())
    for (StringRef spelling : {folder, files_.pathOf(files_.idOf(folder))})
      if (std::optional<StringRef> relative = pathWithin(spelling, path))
        return std::pair(folder, *relative);
  return std::nullopt;
}

const std::map<FileId, std::string> &Places::givenFiles() {
  givenFact_.noteRead();
  return given_;
}

void Places::give(FileId file, std::string path) {
  given_[file] = std::move(path);
  givenFact_.noteChange();
}

void Places::takeBack(FileId file) {
  if (given_.erase(file) > 0)
    givenFact_.noteChange();
}

std::string Places::findHome(FileId file) {
  if (auto given = givenFiles().find(file); given != given_.end())
    return given->second;
  if (!files_.pathOf(file).empty() || shownFolders().empty())
    return files_.pathOf(file).str();
  return joinPath(shownFolders().front(), "untitled");
}

bool Places::holds(StringRef folder, StringRef name) {
  return files_.kindAt(joinPath(folder, name)) != FileKind::Missing;
}

StringRef Places::nearestWith(StringRef folder, StringRef name) {
  while (!folder.empty() && !holds(folder, name))
    folder = folderOf(folder);
  return folder;
}

Root Places::findRoot(StringRef start) {
  constexpr StringRef markers[] = {".git",      "Cargo.toml",    "package.json",
                                   "deno.json", "deno.jsonc",    "pyproject.toml",
                                   "wesl.toml", settingsFileName};
  if (start.empty())
    return {.isLoose = true};
  Root root{files_.idOf(start), /*isLoose=*/true};
  for (StringRef folder = start; !folder.empty(); folder = folderOf(folder)) {
    FileId id = files_.idOf(folder);
    bool isShown =
        llvm::any_of(shownFolders(), [&](StringRef each) { return files_.idOf(each) == id; });
    // A stray manifest or a repository of dotfiles does not make one project of all the user has.
    bool isHome = !user_.home.empty() && id == files_.idOf(user_.home);
    bool isTooWide = isHome || folderOf(folder).empty();
    if (isShown ||
        (!isTooWide && llvm::any_of(markers, [&](StringRef name) { return holds(folder, name); })))
      root = {id};
    if (holds(folder, ".git"))
      break;
  }
  return root;
}

Root Places::rootOf(FileId file) { return rootAround(folderOf(homeOf(file))); }

std::vector<Root> Places::shownRoots() {
  std::vector<Root> roots;
  for (StringRef folder : shownFolders())
    if (Root root = rootAround(folder); !llvm::is_contained(roots, root))
      roots.push_back(root);
  return roots;
}

} // namespace wgsld
