#include "server/workspace/user_index.h"

#include "analysis/files/paths.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace wgsld {
namespace {

using llvm::StringRef;

bool isImportable(std::optional<Language> language) {
  return language == Language::Script || language == Language::Rust;
}

} // namespace

std::vector<std::pair<StringRef, Search>> UserIndex::foldersFor(Root root) {
  std::vector<Root> roots = places_.shownRoots();
  if (!llvm::is_contained(roots, root))
    roots.push_back(root);
  std::vector<std::pair<StringRef, Search>> folders;
  folders.reserve(roots.size());
  for (auto [folder, isLoose] : roots)
    folders.emplace_back(files_.pathOf(folder), isLoose ? Search::WantedAtTop : Search::Wanted);
  // The project around a shown folder may ignore it.
  for (StringRef shown : places_.shownFolders())
    if (FileId folder = files_.idOf(shown); folder != places_.rootAround(shown).folder)
      folders.emplace_back(files_.pathOf(folder), Search::Wanted);
  return folders;
}

host::Glance UserIndex::glanceAt(FileId file) {
  // A declaration file holds no values, and half the files of a package may be such.
  if (files_.pathOf(file).ends_with(".d.ts"))
    return {};
  std::shared_ptr<const SourceFile> source = files_.readOnce(file);
  if (source && source->language() == Language::Wgsl && files_.isOpen(file) &&
      plainFiles_.contains(file))
    return {};
  return source && (isHost(source->language()) || source->language() == Language::Wgsl)
             ? host::glanceAt(*source)
             : host::Glance();
}

std::vector<FoundFile> UserIndex::findStrays(Root root) {
  std::map<FileId, std::string> unfound = places_.givenFiles();
  for (auto [folder, search] : foldersFor(root))
    for (const FoundFile &found : folders_.filesUnder(folder, search))
      if (auto given = unfound.find(found.file);
          given != unfound.end() && given->second == found.path)
        unfound.erase(given);
  std::vector<FoundFile> strays;
  for (const auto &[file, path] : unfound)
    if (std::optional<Language> language = languageOfPath(path))
      strays.push_back({path, file, *language});
  std::ranges::sort(strays, {}, &FoundFile::path);
  return strays;
}

void UserIndex::addJoins(llvm::ArrayRef<const FoundFile *> shaders, Index &index) {
  std::set<Join> joins;
  for (const FoundFile *shader : shaders)
    joins.insert(settings_.joinAt(shader->path, settings_.nearestTo(folderOf(shader->path))));
  for (const Join &join : joins)
    for (const std::string &path : join)
      index.joins[files_.idOf(path)].push_back(join);
}

UserIndex::Index UserIndex::build(Root root) {
  std::vector<const FoundFile *> all;
  for (auto [folder, search] : foldersFor(root))
    llvm::append_range(all, llvm::make_pointer_range(folders_.filesUnder(folder, search)));
  llvm::append_range(all, llvm::make_pointer_range(strays_(root)));

  Index index;
  std::vector<const FoundFile *> shaders;
  std::vector<FileId> callersOfWebGpu;
  for (const FoundFile *found : all) {
    if (!found->file)
      continue;
    if (found->path != files_.pathOf(found->file))
      index.otherPaths.emplace(found->file, found->path);
    if (found->language == Language::Wgsl)
      shaders.push_back(found);
    else if (!isHost(found->language))
      continue;

    const host::Glance &glance = glances_(found->file);
    for (const std::string &name : glance.scripts)
      index.importers[name].push_back(found->file);
    for (const std::string &ending : glance.shaderEndings)
      index.readers[ending].push_back(found->file);
    if (glance.mayHoldShaders)
      index.shaderHosts.push_back(found->file);
    if (glance.hasShaderText)
      index.makers.insert(found->file);
    if (glance.callsWebGpu)
      callersOfWebGpu.push_back(found->file);
  }

  for (FileId host : withImporters(std::move(callersOfWebGpu), index))
    if (glances_(host).mayHoldShaders)
      index.makers.insert(host);
  addJoins(shaders, index);
  return index;
}

std::vector<StringRef> UserIndex::pathsOf(FileId file, const Index &index) const {
  std::vector<StringRef> paths{files_.pathOf(file)};
  for (const auto &[same, path] : llvm::make_range(index.otherPaths.equal_range(file)))
    paths.emplace_back(path);
  return paths;
}

std::vector<FileId> UserIndex::withImporters(std::vector<FileId> scripts,
                                             const Index &index) const {
  llvm::SetVector<FileId> reached(scripts.begin(), scripts.end());
  llvm::StringSet<> followed;
  for (size_t next = 0; next < reached.size(); ++next)
    for (StringRef path : pathsOf(reached[next], index))
      if (isImportable(languageOfPath(path)))
        for (const std::string &name : host::importNames(path))
          if (auto importers = index.importers.find(name);
              importers != index.importers.end() && followed.insert(name).second)
            reached.insert(importers->second.begin(), importers->second.end());
  return {reached.begin(), reached.end()};
}

std::vector<FileId> UserIndex::withReaders(FileId file, const Index &index) const {
  llvm::SetVector<FileId> reached;
  reached.insert(file);
  // A shader file that includes it may be read in its turn.
  for (size_t next = 0; next < reached.size(); ++next) {
    for (StringRef path : pathsOf(reached[next], index)) {
      std::string name = languageOfPath(path) == Language::Wgsl ? fileNameOf(path).lower() : "";
      for (StringRef ending = name; !ending.empty(); ending = ending.drop_front())
        if (auto readers = index.readers.find(ending); readers != index.readers.end())
          reached.insert(readers->second.begin(), readers->second.end());
    }
  }
  return {reached.begin(), reached.end()};
}

ProjectLayout::Users UserIndex::findUsers(FileId file) {
  std::optional<Language> language = languageOfPath(files_.pathOf(file));
  if (language != Language::Wgsl && !isImportable(language))
    return {};
  Root root = places_.rootOf(file);
  searchedFact_.noteRead();
  if (!searched_.contains(root)) {
    startSearch(root);
    return {};
  }

  const Index &index = indexes_(root);
  ProjectLayout::Users users{withImporters(withReaders(file, index), index)};
  std::erase_if(users.hosts, [&](FileId host) { return !index.makers.contains(host); });
  std::ranges::sort(users.hosts, {}, [&](FileId host) { return files_.pathOf(host); });
  if (auto joins = index.joins.find(file); joins != index.joins.end())
    users.joins = joins->second;
  return users;
}

std::vector<FileId> UserIndex::hostsAround(FileId host) {
  StringRef path = files_.pathOf(host);
  if (languageOfPath(path) == Language::Script)
    return withImporters({host}, indexes_(places_.rootOf(host)));
  size_t sources = path.rfind("/src/");
  if (languageOfPath(path) != Language::Rust || sources == StringRef::npos)
    return {};
  std::vector<FileId> crate;
  for (const FoundFile &found :
       folders_.filesUnder(joinPath(path.take_front(sources + 1), "src"), Search::Wanted))
    if (found.file && found.language == Language::Rust)
      crate.push_back(found.file);
  return crate;
}

void UserIndex::startSearch(Root root) {
  if (llvm::any_of(searches_, [&](const FirstSearch &search) { return search.root == root; }))
    return;
  FirstSearch &search = searches_.emplace_back(FirstSearch{root});
  for (auto [folder, kind] : foldersFor(root))
    search.walks.emplace_back(folders_, folder, kind);
}

bool UserIndex::search(llvm::function_ref<bool()> interrupted) {
  while (!searches_.empty()) {
    if (interrupted())
      return false;
    auto &[root, walks, unread] = searches_.front();
    if (!unread.empty()) {
      if (unread.back().file &&
          (isHost(unread.back().language) || unread.back().language == Language::Wgsl))
        glances_(unread.back().file);
      unread.pop_back();
    } else if (!walks.empty() && !walks.back().isDone()) {
      walks.back().step(unread);
    } else if (!walks.empty()) {
      walks.pop_back();
    } else {
      searched_.insert(root);
      searchedFact_.noteChange();
      searches_.pop_front();
    }
  }
  return true;
}

} // namespace wgsld
