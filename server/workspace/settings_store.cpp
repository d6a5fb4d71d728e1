#include "server/workspace/settings_store.h"

#include "analysis/compose/paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace wgsld {
namespace {

using llvm::StringRef;
using llvm::sys::path::parent_path;

bool excludesWithin(const SettingsLayer &layer, StringRef folder, StringRef path) {
  return path.consume_front(folder.rtrim('/')) && path.consume_front("/") && layer.excludes(path);
}

} // namespace

SettingsFile readSettings(const File &file) {
  if (std::vector<Diagnostic> refusal = file.document.diagnostics(); !refusal.empty())
    return {.problems = std::move(refusal)};
  return parseSettingsFile(file.document.text());
}

void SettingsStore::setEditorLayer(SettingsLayer layer) {
  editorLayer_ = std::move(layer);
  ++revision_;
}

Settings SettingsStore::settingsFor(StringRef path, Settings defaults) {
  editorLayer_.applyTo(defaults);
  if (const Found *found = nearestTo(path))
    found->layer.applyTo(defaults);
  return defaults;
}

bool SettingsStore::excludes(StringRef path) {
  const Found *found = nearestTo(path);
  return (found && excludesWithin(found->layer, parent_path(found->file->path), path)) ||
         llvm::any_of(workspace_.folders,
                      [&](StringRef folder) { return excludesWithin(editorLayer_, folder, path); });
}

std::vector<std::string> SettingsStore::joinedWith(StringRef path) {
  auto within = [&](const SettingsLayer &layer, StringRef folder) {
    StringRef relative = path;
    std::vector<std::string> files;
    if (relative.consume_front(folder.rtrim('/')) && relative.consume_front("/"))
      for (const std::string &file : layer.joinedWith(relative))
        files.push_back(joinPath(folder, file));
    return files;
  };
  const Found *found = nearestTo(path);
  std::vector<std::string> files =
      found ? within(found->layer, parent_path(found->file->path)) : std::vector<std::string>();
  for (StringRef folder : workspace_.folders)
    if (files.empty())
      files = within(editorLayer_, folder);
  return files;
}

FileRef SettingsStore::fileFor(StringRef path) {
  const Found *found = nearestTo(path);
  return found ? found->file : nullptr;
}

const SettingsStore::Found *SettingsStore::nearestTo(StringRef path) {
  StringRef folder = parent_path(path);
  if (path.empty() && !workspace_.folders.empty())
    folder = workspace_.folders.front();
  for (; !folder.empty(); folder = parent_path(folder)) {
    llvm::SmallString<256> candidate = folder;
    llvm::sys::path::append(candidate, llvm::sys::path::Style::posix, settingsFileName);
    FileRef file = workspace_.fileAt(candidate);
    if (!file) {
      revision_ += found_.erase(folder);
      continue;
    }
    Found &found = found_[folder];
    if (found.file != file || found.revision != file->document.revision()) {
      SettingsFile read = readSettings(*file);
      found = {file, file->document.revision(), std::move(read.layer)};
      ++revision_;
      if (!read.problems.empty())
        onProblems_(file, read.problems);
    }
    return &found;
  }
  return nullptr;
}

} // namespace wgsld
