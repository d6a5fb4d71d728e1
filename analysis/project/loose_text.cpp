#include "analysis/project/loose_text.h"

#include "analysis/host/name_uses.h"
#include "analysis/ide/classify.h"

#include <set>

namespace wgsld {
namespace {

bool knowsWhatBecomesOf(const Product &host, FileId file) {
  bool isShown = false;
  for (const std::unique_ptr<Shader> &shader : host.shaders) {
    if (!shader->map().shows(file))
      continue;
    if (!shader->isFullyKnown())
      return false;
    isShown = true;
  }
  return isShown;
}

/// Whether some shader tells what the word means.
bool isUnderstood(const Product &host, SourceSpan place) {
  return llvm::any_of(host.shaders, [&](const std::unique_ptr<Shader> &shader) {
    std::optional<uint32_t> offset = shader->map().fromSource(place.start());
    if (!offset || shader->isFullyKnown())
      return offset.has_value();

    std::optional<Word> word = wordAt(shader->analysis(), *offset);
    if (word && word->kind() == NodeKind::Name &&
        word->tree().kind(word->parent) == NodeKind::MemberAccess)
      return accessedType(shader->analysis(), word->with(word->parent)) != errorType;
    return !word || word->kind() != NodeKind::Identifier ||
           declarationOf(shader->analysis(), *word).has_value();
  });
}

std::vector<std::shared_ptr<Product>> hostsThatLose(Project &project, FileId file) {
  std::vector<std::shared_ptr<Product>> hosts;
  for (FileId user : std::vector(project.layout().usersOf(file).hosts)) {
    std::shared_ptr<Product> host = project.productOf({user});
    Language language = project.read(user)->language();
    if (isHost(language) && (!isScript(language) || host->sources.hasRead(file)) &&
        !knowsWhatBecomesOf(*host, file))
      hosts.push_back(std::move(host));
  }
  return hosts;
}

/// Whether a host's string declares it for any other string that is joined to that one.
bool isOpenToOtherStrings(Project &project, SourceSpan declared) {
  auto isOpen = [](ViewOffset at) {
    std::optional<Word> word = wordAt(at.shader->analysis(), at.offset);
    bool isShared = word && (word->parent == word->tree().root ||
                             word->declaration->kind() == NodeKind::Struct);
    return isShared && at.shader->mayDeclareMore();
  };
  return isHost(project.read(declared.file)->language()) &&
         llvm::any_of(project.viewOffsets(declared.start()), isOpen);
}

class LooseTextSearch {
public:
  LooseTextSearch(Project &project, const Occurrences &found) : project_(project), found_(found) {
    for (const Reference &word : found.words)
      known_.insert(word.place);
  }

  std::optional<SourceSpan> inHostsOfFiles() const {
    std::set<FileId> files;
    for (SourceSpan word : known_)
      if (!found_.isLocal && !isHost(project_.read(word.file)->language()))
        files.insert(word.file);
    for (FileId file : files)
      for (const std::shared_ptr<Product> &host : hostsThatLose(project_, file))
        for (const std::shared_ptr<const SourceFile> &source : host->sources.files())
          if (source && isHost(source->language()))
            if (std::optional<SourceSpan> use = inStrings(*source, *host))
              return use;
    return std::nullopt;
  }

  std::optional<SourceSpan> inOtherStrings() const {
    auto declared = std::ranges::find(found_.words, Reference::Role::Declaration, &Reference::role);
    if (declared == found_.words.end() || !isOpenToOtherStrings(project_, declared->place))
      return std::nullopt;
    for (FileId host : project_.layout().shaderHostsAround(declared->place.file))
      if (std::shared_ptr<const SourceFile> source = project_.read(host);
          source && isEvaluated(source->language()) && source->text().contains(found_.name))
        if (std::optional<SourceSpan> use = inStrings(*source, *project_.productOf({host})))
          return use;
    return std::nullopt;
  }

private:
  std::optional<SourceSpan> inStrings(const SourceFile &source, const Product &host) const {
    for (SourceSpan use : host::findInCodeStrings(source, found_.name))
      if (!known_.contains(use) && !isUnderstood(host, use))
        return use;
    return std::nullopt;
  }

  Project &project_;
  const Occurrences &found_;
  std::set<SourceSpan> known_;
};

} // namespace

std::optional<SourceSpan> findUseInLooseText(Project &project, const Occurrences &found) {
  LooseTextSearch search(project, found);
  std::optional<SourceSpan> use = search.inHostsOfFiles();
  return use ? use : search.inOtherStrings();
}

} // namespace wgsld
