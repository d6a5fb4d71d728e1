#include "analysis/project/project.h"

#include "llvm/ADT/MapVector.h"

#include <set>

namespace wgsld {
namespace {

using llvm::StringRef;

bool isWritten(const TextView::Segment &segment) {
  return segment.kind == TextView::Segment::Kind::Verbatim && !segment.view.empty();
}

bool shows(const Shader &shader, StringRef path) {
  return llvm::any_of(shader.view().segments(), [&](const TextView::Segment &segment) {
    return segment.kind == TextView::Segment::Kind::Verbatim && segment.source.file == path;
  });
}

/// A snippet adds nothing if all its pieces are seen where they end up.
void dropKnownSnippets(std::vector<Shader *> &shaders) {
  std::set<std::pair<StringRef, uint32_t>> ends;
  for (const Shader *shader : shaders)
    if (shader->trust() == Shader::Trust::Exact)
      for (const TextView::Segment &segment : shader->view().segments())
        ends.emplace(segment.source.file, segment.source.span.end);
  std::erase_if(shaders, [&](const Shader *shader) {
    return shader->trust() != Shader::Trust::Exact &&
           llvm::all_of(shader->view().segments(), [&](const TextView::Segment &segment) {
             return !isWritten(segment) ||
                    ends.contains({segment.source.file, segment.source.span.end});
           });
  });
}

} // namespace

struct Project::Unit final : Sources {
  Unit(Project &project, StringRef path) : project(project), path(path) {}

  const SourceFile *read(StringRef wanted) override {
    auto &entry = *project.known_.try_emplace(wanted).first;
    auto [held, isNew] = files.try_emplace(entry.first());
    if (!isNew)
      return held->second.get();
    entry.second.readers.insert(this);
    held->second = entry.second.contents.lock();
    if (!held->second)
      if (std::optional<std::string> text = project.files_.read(wanted))
        entry.second.contents = held->second =
            std::make_shared<SourceFile>(entry.first(), std::move(*text));
    return held->second.get();
  }

  Project &project;
  StringRef path;
  /// Null for one that is missing.
  llvm::MapVector<StringRef, std::shared_ptr<const SourceFile>> files;
  host::Findings findings;
  bool isStale = true;
};

Project::Project(Files &files) : files_(files) {}
Project::~Project() = default;

void Project::addHost(StringRef path) {
  auto &entry = *known_.try_emplace(path).first;
  if (std::unique_ptr<Unit> &unit = entry.second.unit; !unit) {
    unit = std::make_unique<Unit>(*this, entry.first());
    stale_.push_back(unit.get());
  }
}

void Project::invalidate(StringRef path) {
  auto file = known_.find(path);
  if (file == known_.end())
    return;
  file->second.contents.reset();
  for (Unit *reader : file->second.readers)
    if (!std::exchange(reader->isStale, true))
      stale_.push_back(reader);
}

bool Project::update(llvm::function_ref<bool()> cancelled) {
  while (!stale_.empty()) {
    if (cancelled && cancelled())
      return false;
    Unit &unit = *stale_.back();
    stale_.pop_back();
    search(unit);
  }
  return true;
}

void Project::search(Unit &unit) {
  unit.isStale = false;
  // These keep alive the parsed files and analyses that can be used again.
  auto formerFiles = std::exchange(unit.files, {});
  host::Findings former = std::exchange(unit.findings, {});
  for (StringRef path : llvm::make_first_range(formerFiles))
    known_[path].readers.remove(&unit);

  if (const SourceFile *file = unit.read(unit.path);
      file != nullptr && host::mayHoldShaders(file->text()))
    unit.findings = host::search(*file, unit);
  for (auto [shader, predecessor] : llvm::zip(unit.findings.shaders, former.shaders))
    shader->succeed(*predecessor);
  if (unit.findings.shaders.empty())
    for (auto &[path, file] : unit.files)
      file.reset();
}

llvm::ArrayRef<Project::Unit *> Project::readersOf(StringRef path) const {
  auto file = known_.find(path);
  return file == known_.end() ? llvm::ArrayRef<Unit *>() : file->second.readers.getArrayRef();
}

std::vector<Shader *> Project::shadersOf(StringRef path) const {
  std::vector<Shader *> shaders;
  for (const Unit *unit : readersOf(path))
    for (const std::unique_ptr<Shader> &shader : unit->findings.shaders)
      if (shows(*shader, path))
        shaders.push_back(shader.get());
  dropKnownSnippets(shaders);
  std::ranges::stable_sort(shaders, {}, [](const Shader *shader) {
    return std::pair(shader->trust(), shader->view().hasHoles());
  });
  return shaders;
}

std::vector<const host::PipelineStage *> Project::stagesOf(StringRef path) const {
  std::vector<const host::PipelineStage *> stages;
  for (const Unit *unit : readersOf(path))
    llvm::append_range(stages, llvm::make_pointer_range(unit->findings.stages));
  return stages;
}

bool Project::isFragment(StringRef path) const {
  return llvm::any_of(shadersOf(path), [](const Shader *shader) {
    return shader->trust() != Shader::Trust::Exact || shader->view().segments().size() > 1;
  });
}

std::vector<StringRef> Project::relatedFiles(StringRef path) const {
  llvm::SetVector<StringRef> related;
  for (const Unit *unit : readersOf(path))
    for (StringRef other : llvm::make_first_range(unit->files))
      related.insert(other);
  return {related.begin(), related.end()};
}

StringRef Project::textOf(SourceSpan place) const {
  for (const Unit *unit : readersOf(place.file))
    if (std::shared_ptr<const SourceFile> file = unit->files.lookup(place.file))
      return file->text().slice(place.span.begin, place.span.end);
  return "";
}

} // namespace wgsld
