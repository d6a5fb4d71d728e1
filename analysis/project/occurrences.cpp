#include "analysis/project/occurrences.h"

#include "analysis/project/descriptor_slots.h"
#include "analysis/project/word_scan.h"

#include "llvm/ADT/SetVector.h"

namespace wgsld {
namespace {

std::optional<WrittenName> nameInPath(const imports::DialectFile &file, uint32_t offset) {
  std::optional<WrittenName> found;
  auto consider = [&](llvm::ArrayRef<imports::WrittenName> words) {
    for (const imports::WrittenName &word : words)
      if (word.span.touches(offset))
        found = {{file.id, word.span}, word.text.str()};
  };
  for (const imports::Import &import : file.imports) {
    consider(import.path);
    consider(import.name);
  }
  for (const imports::Path &path : file.paths)
    consider(path);
  return found;
}

std::optional<WrittenName> nameInView(Project &project, ViewOffset at) {
  const Analysis &analysis = at.shader->analysis();
  std::optional<Word> word = wordAt(analysis, at.offset);
  if (!word)
    return std::nullopt;
  if (std::optional<SourceSpan> written = at.shader->map().toVerbatimSource(word->span))
    return WrittenName{*written, project.textOf(*written).str()};
  SourceSpan place = at.shader->map().toSource(word->span);
  llvm::StringRef spelling = analysis.spelling(word->symbol());
  return WrittenName{place, (hasHole(spelling) ? project.textOf(place) : spelling).str()};
}

/// With the words of descriptors.
std::vector<Reference> allWords(Project &project, const Occurrences &found,
                                llvm::ArrayRef<SourceSpan> slots = {}) {
  std::vector<Reference> words = found.words;
  for (const DescriptorWord &mention : found.mentions)
    words.push_back({mention.place(), Reference::Role::Read});
  for (SourceSpan slot : slots)
    words.push_back({slot, Reference::Role::Read});
  std::ranges::stable_sort(words, {}, [&](const Reference &word) {
    return std::tuple(project.files().pathOf(word.place.file), word.place);
  });
  words.erase(std::ranges::unique(words, {}, &Reference::place).begin(), words.end());
  return words;
}

} // namespace

std::optional<WrittenName> nameAt(Project &project, SourceOffset at) {
  if (imports::LinkedShader *link = project.linkOf(at.file))
    if (std::optional<WrittenName> name = nameInPath(link->root().file, at.offset))
      return name;
  if (std::optional<DescriptorWord> word = descriptorWordAt(project, at))
    return nameInView(project, {word->stage->shader, word->target()->begin});
  for (ViewOffset each : project.viewOffsets(at))
    if (std::optional<WrittenName> name = nameInView(project, each))
      return name;
  return std::nullopt;
}

Occurrences findOccurrences(Project &project, const WrittenName &name, SearchExtent extent) {
  WordScan scan(project, name.text, extent);
  llvm::SetVector<FileId> files;
  files.insert(name.place.file);
  llvm::DenseSet<FileId> exporters;

  for (size_t scanned = 0; scanned < files.size();) {
    while (scanned < files.size())
      scan.scanFile(files[scanned++]);
    if (extent == SearchExtent::File)
      break;

    // A piece may be in more shaders, and a module does not know who imports it.
    std::vector<FileId> newExporters;
    for (const Ties::Node &node : scan.ties.tiedTo(Ties::Node::word(name.place))) {
      files.insert(node.place.file);
      if (!node.isWord() && exporters.insert(node.place.file).second)
        newExporters.push_back(node.place.file);
    }
    for (FileId importer : project.importersOf(newExporters))
      if (!files.contains(importer) &&
          !imports::findWords(project.textOf(importer), {name.text}).empty())
        files.insert(importer);
  }
  return scan.collect(name.place);
}

References references(Project &project, SourceOffset at) {
  project.layout().finishSearch(at.file);
  std::optional<WrittenName> name = nameAt(project, at);
  if (std::optional<SlotTarget> slot = name ? std::nullopt : slotTargetAt(project, at))
    name = nameInView(project, slot->name);
  if (!name)
    return {};
  Occurrences found = findOccurrences(project, *name, SearchExtent::Project);
  std::vector<SourceSpan> slots;
  for (const Reference &word : found.words)
    if (word.role == Reference::Role::Declaration)
      llvm::append_range(slots, slotsLeadingTo(project, word.place));
  return {allWords(project, found, slots), found.shortfall};
}

std::vector<Reference> highlights(Project &project, SourceOffset at) {
  std::optional<WrittenName> name = nameAt(project, at);
  if (!name)
    return {};
  std::vector<Reference> words =
      allWords(project, findOccurrences(project, *name, SearchExtent::File));
  std::erase_if(words, [&](const Reference &word) { return word.place.file != at.file; });
  return words;
}

} // namespace wgsld
