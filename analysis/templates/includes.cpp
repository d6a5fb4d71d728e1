#include "analysis/templates/includes.h"

#include "analysis/files/paths.h"
#include "analysis/imports/catalog.h"
#include "analysis/templates/markup.h"

namespace wgsld::templates {
namespace {

using llvm::StringRef;

/// A name may leave out `.wgsl`, and a Jinja loader may give it a prefix, as in `pygfx.std.wgsl`.
llvm::SmallVector<std::string, 2> spellingsOf(StringRef name) {
  if (!name.ends_with_insensitive(".wgsl"))
    return {(name + ".wgsl").str(), name.str()};
  StringRef unprefixed = name.split('.').second;
  if (name.contains('/') || !unprefixed.contains('.'))
    return {name.str()};
  return {name.str(), unprefixed.str()};
}

std::vector<std::string> foldersToSearch(StringRef name, StringRef includer,
                                         const imports::Setup &setup) {
  constexpr unsigned mostAncestors = 8;
  std::vector<std::string> folders{folderOf(includer).str()};
  llvm::append_range(folders, setup.includeFolders);
  if (name.starts_with("./") || name.starts_with("../"))
    return folders;
  StringRef folder = folderOf(includer);
  for (unsigned count = 0; count < mostAncestors && !folder.empty();
       ++count, folder = folderOf(folder)) {
    folders.push_back(folder.str());
    if (name.contains('/'))
      folders.push_back(joinPath(folder, "node_modules"));
  }
  return folders;
}

size_t sharedFolders(StringRef first, StringRef second) {
  return first.take_front(std::ranges::mismatch(first, second).in1 - first.begin()).count('/');
}

std::vector<FileId> findAnywhere(StringRef name, FileId includer, Sources &sources,
                                 const imports::Catalog &catalog) {
  std::string ending = joinPath("/", name);
  std::vector<FileId> nearest;
  size_t mostShared = 0;
  for (FileId file : catalog.files()) {
    if (file == includer || !sources.pathOf(file).ends_with(ending))
      continue;
    size_t shared = sharedFolders(sources.pathOf(file), sources.pathOf(includer));
    if (shared > mostShared)
      nearest.clear();
    if (shared >= mostShared)
      nearest.push_back(file);
    mostShared = std::max(mostShared, shared);
  }
  return nearest;
}

} // namespace

std::vector<FileId> findIncluded(StringRef name, FileId includer, Sources &sources,
                                 const imports::Setup &setup) {
  StringRef path = sources.pathOf(includer);
  if (path.empty() || name.empty())
    return {};
  for (const std::string &spelling : spellingsOf(name)) {
    for (const std::string &folder : foldersToSearch(name, path, setup))
      // `#import config` in `config.wgsl` means another file of that name.
      if (FileId file = sources.find(joinPath(folder, spelling)); file && file != includer)
        return {file};
    if (setup.catalog && !name.starts_with("."))
      if (std::vector<FileId> found = findAnywhere(spelling, includer, sources, *setup.catalog);
          !found.empty())
        return found;
  }
  return {};
}

bool namesIncluder(StringRef name, FileId includer, Sources &sources) {
  StringRef path = sources.pathOf(includer);
  return !path.empty() && sources.find(joinPath(folderOf(path), name)) == includer;
}

std::vector<std::string> includedFileEndings(StringRef text) {
  std::vector<std::string> endings;
  if (!text.contains("include") && !text.contains("#import"))
    return endings;
  for (const Markup &markup : scanMarkup(text, ScanMode::Template))
    if (StringRef name = text.slice(markup.argument.begin, markup.argument.end);
        markup.kind == Markup::Kind::Include && !name.contains("::"))
      for (const std::string &spelling : spellingsOf(name))
        endings.push_back(fileNameOf(spelling).lower());
  return endings;
}

} // namespace wgsld::templates
