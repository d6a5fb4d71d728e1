#include "analysis/project/descriptor_edits.h"

#include "analysis/rust/name_uses.h"

#include <set>

namespace wgsld {
namespace {

using llvm::StringRef;

/// Whether every pipeline that a host makes of a declaration is known as far as the name goes.
bool knowsEveryPipeline(const Product &host, PipelineName name) {
  bool hasStage = false;
  for (const host::PipelineStage &stage : host.stages) {
    if (!stage.shader->map().fromSource(name.declaration.start()))
      continue;
    if (name.isKey ? stage.mayHaveMoreSettings : !stage.isEntryPointKnown)
      return false;
    hasStage = true;
  }
  return hasStage;
}

/// A stage that could take a declaration, and whose entry point or constants are unknown wherever
/// it is called from. They may be computed, or come from a file that is not read.
std::optional<SourceSpan> findBlindStage(llvm::ArrayRef<std::shared_ptr<Product>> hosts,
                                         PipelineName name) {
  std::map<SourceSpan, bool> isEverKnown;
  for (const std::shared_ptr<Product> &host : hosts) {
    for (const host::PipelineStage &stage : host->stages) {
      std::optional<uint32_t> offset = stage.shader->map().fromSource(name.declaration.start());
      if (!offset)
        continue;
      const Declaration &declaration = stage.shader->analysis().outline().at(*offset + 1);
      if (name.isKey)
        isEverKnown[stage.place] |= stage.dictionary || !stage.mayHaveMoreSettings;
      else if (declaration.checked.role.stage == stage.stage)
        isEverKnown[stage.place] |= stage.isEntryPointKnown;
    }
  }
  for (auto [place, isKnown] : isEverKnown)
    if (!isKnown)
      return place;
  return std::nullopt;
}

std::optional<SourceSpan> findUnfollowedUse(const Product &host, PipelineName name,
                                            StringRef spelling,
                                            const std::set<SourceSpan> &followed) {
  bool isKnown = knowsEveryPipeline(host, name);
  for (const std::shared_ptr<const SourceFile> &file : host.sources.files())
    if (file && isHost(file->language()))
      for (host::NameUse use : file->language() == Language::Rust
                                   ? rust::findNameUses(*file, spelling)
                                   : host::findNameUses(*file, spelling, name.isKey))
        if ((use.isInDescriptor || !isKnown) && !followed.contains(use.place))
          return use.place;
  return std::nullopt;
}

/// The object that holds a key may be passed to any script of its host, or be imported.
std::optional<SourceSpan> findKeyRead(Project &project, const DescriptorWord &key,
                                      const std::set<SourceSpan> &respelt) {
  FileId writer = key.mention->property.file;
  if (!isScript(project.read(writer)->language()))
    return std::nullopt;
  std::vector<FileId> readers = project.layout().hostsAround(writer);
  llvm::append_range(readers, std::array{writer, key.stage->place.file});
  for (FileId file : readers) {
    std::shared_ptr<const SourceFile> reader = project.read(file);
    if (!reader || !reader->text().contains(key.text) ||
        !host::Script::isWorthParsing(reader->text()))
      continue;
    for (SourceSpan read :
         host::findKeyReads(reader->parsed<host::Script>(),
                            project.read(writer)->parsed<host::Script>(), *key.mention, key.text))
      if (!respelt.contains(read))
        return read;
  }
  return std::nullopt;
}

/// The descriptors of a crate's shaders may be in its files that name no shader of their own.
void addRestOfCrate(Project &project, FileId host, std::set<FileId> &hosts) {
  for (FileId file : project.layout().hostsAround(host))
    if (StringRef text = project.textOf(file);
        text.contains("entry_point") && !text.contains(".wgsl\"") && !text.contains(".wesl\""))
      hosts.insert(file);
}

/// Those that read the shader's file, and those that merely name it: for an engine that loads it,
/// or through a linker.
std::vector<std::shared_ptr<Product>> hostsOf(Project &project, PipelineName name) {
  std::vector<FileId> files{name.declaration.file};
  if (name.isKey)
    llvm::append_range(files, project.importersOf(name.declaration.file));

  std::set<FileId> namers;
  for (FileId file : files) {
    project.layout().finishSearch(file);
    bool isPlain = project.layout().setupOf(file).dialect == imports::Dialect::Wgsl;
    for (FileId host : std::vector(project.layout().usersOf(file).hosts)) {
      Language language = project.read(host)->language();
      if ((!isScript(language) || !isPlain) && namers.insert(host).second &&
          language == Language::Rust)
        addRestOfCrate(project, host, namers);
    }
  }
  std::vector<std::shared_ptr<Product>> hosts = project.productsOf(name.declaration.file);
  for (FileId host : namers)
    hosts.push_back(project.productOf({host}));
  return hosts;
}

} // namespace

llvm::Expected<std::vector<SourceEdit>> respell(Project &project, const Refusals &refusals,
                                                llvm::ArrayRef<DescriptorWord> words,
                                                StringRef newName) {
  std::map<SourceSpan, std::vector<const host::Mention *>> bySpelling;
  for (const DescriptorWord &word : words) {
    if (!word.mention->spelling)
      return refuse("The name is computed by {0}, so it cannot be changed there.",
                    refusals.quote(word.mention->word));
    bySpelling[*word.mention->spelling].push_back(word.mention);
  }

  std::set<SourceSpan> respelt;
  for (const DescriptorWord &word : words)
    respelt.insert(word.place());

  std::vector<SourceEdit> edits;
  for (const auto &[spelling, mentions] : bySpelling) {
    std::shared_ptr<const SourceFile> speller = project.read(spelling.file);
    if (std::optional<SourceSpan> use =
            speller->language() == Language::Rust
                ? rust::findOtherUse(mentions, crateAround(project, spelling.file))
                : host::findOtherUse(speller->parsed<host::Script>(), mentions))
      return refuse(mentions.front()->read ? "{0} reads this key, and would no longer find it."
                                           : "{0} may use this string for something else.",
                    refusals.quote(*use));
    edits.push_back({spelling, mentions.front()->isShorthand
                                   ? format("{0}: {1}", newName, words.front().text)
                                   : newName.str()});
  }
  for (const DescriptorWord &word : words)
    if (std::optional<SourceSpan> read =
            word.setting != nullptr ? findKeyRead(project, word, respelt) : std::nullopt)
      return refuse("{0} may read this key, and would no longer find it.", refusals.quote(*read));
  return edits;
}

std::vector<std::shared_ptr<const SourceFile>> crateAround(Project &project, FileId file) {
  std::vector<std::shared_ptr<const SourceFile>> crate{project.read(file)};
  for (FileId other : project.layout().hostsAround(file))
    if (std::shared_ptr<const SourceFile> source = project.read(other); source && other != file)
      crate.push_back(std::move(source));
  return crate;
}

llvm::Error unlessNamedUnseen(Project &project, const Refusals &refusals, PipelineName name) {
  std::set<SourceSpan> followed;
  for (const DescriptorWord &word : descriptorWords(project, name.declaration.file))
    followed.insert(word.place());
  std::string spelling =
      name.id ? std::to_string(*name.id) : project.textOf(name.declaration).str();
  std::vector<std::shared_ptr<Product>> hosts = hostsOf(project, name);
  for (const std::shared_ptr<Product> &host : hosts)
    if (std::optional<SourceSpan> use = findUnfollowedUse(*host, name, spelling, followed))
      return refuse("{0} may name it for a pipeline that cannot be followed, so change that first.",
                    refusals.quote(*use));
  if (std::optional<SourceSpan> stage = findBlindStage(hosts, name))
    return refuse("It cannot be told which {0} {1} is given.",
                  name.isKey ? "constants" : "entry point", refusals.quote(*stage));
  return llvm::Error::success();
}

} // namespace wgsld
