#include "analysis/project/file_completion.h"

#include "analysis/base/lines.h"
#include "analysis/files/paths.h"

namespace wgsld {
namespace {

/// Bevy names a file from its folder `assets`.
llvm::StringRef importRoot(llvm::StringRef folder) {
  for (llvm::StringRef above = folder; !above.empty(); above = folderOf(above))
    if (fileNameOf(above) == "assets")
      return above;
  return folder;
}

} // namespace

std::optional<Completions> completeFileName(Project &project, SourceOffset at) {
  std::shared_ptr<const SourceFile> source = project.read(at.file);
  if (!source || source->language() != Language::Wgsl || source->path().empty())
    return std::nullopt;
  llvm::StringRef line =
      source->text().slice(lineAt(source->text(), at.offset).begin, at.offset).ltrim();
  auto [directive, written] = line.split('"');
  bool isImport = directive.rtrim() == "#import";
  if (line.count('"') != 1 || (!isImport && directive.rtrim() != "#include"))
    return std::nullopt;

  size_t nameStart = written.rfind('/') + 1;
  llvm::StringRef base = isImport ? importRoot(folderOf(source->path())) : folderOf(source->path());
  std::string folder = joinPath(base, written.take_front(nameStart));
  Completions found{{static_cast<uint32_t>(at.offset - (written.size() - nameStart)), at.offset}};
  FileTable &files = project.files();
  for (const FolderEntry &entry : files.list(files.idOf(folder))) {
    bool isShader = languageOfPath(entry.name) == Language::Wgsl &&
                    joinPath(folder, entry.name) != source->path();
    if (!entry.name.starts_with('.') && (isShader || entry.kind == FileKind::Folder))
      found.items.push_back({entry.name, NameKind::Module});
  }
  return found;
}

} // namespace wgsld
