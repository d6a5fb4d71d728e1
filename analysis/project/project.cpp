#include "analysis/project/project.h"

#include "analysis/base/wording.h"
#include "analysis/host/rust.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"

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

  std::string whyUnread(StringRef wanted) override {
    std::string refusal = read(wanted) == nullptr ? project.files_.refusalOf(wanted) : "";
    return refusal.empty() ? ""
                           : format("in `{0}`, {1}", llvm::sys::path::filename(wanted), refusal);
  }

  /// The result keeps alive the parsed files, so that they can be used again.
  [[nodiscard]] auto forgetFiles() {
    for (StringRef read : llvm::make_first_range(files))
      project.known_[read].readers.remove(this);
    isStale = false;
    return std::exchange(files, {});
  }

  Project &project;
  StringRef path;
  /// Null for one that is missing.
  llvm::MapVector<StringRef, std::shared_ptr<const SourceFile>> files;
  host::Findings findings;
  /// The first is under the configured flags.
  std::vector<std::unique_ptr<imports::LinkedShader>> links;
  bool isLink = false;
  bool isStale = true;
};

Project::Project(Files &files) : files_(files) {}
Project::~Project() = default;

void Project::add(StringRef path) {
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
    markStale(*reader);
  if (file->second.links)
    markStale(*file->second.links);
}

void Project::markStale(Unit &unit) {
  if (!std::exchange(unit.isStale, true) && !unit.isLink)
    stale_.push_back(&unit);
}

void Project::invalidateSetups() {
  for (const auto &entry : known_)
    for (Unit *unit : {entry.second.unit.get(), entry.second.links.get()})
      if (unit != nullptr && !host::Script::isScriptPath(entry.first()))
        markStale(*unit);
}

bool Project::update(llvm::function_ref<bool()> cancelled) {
  constexpr size_t mostLinksKept = 8;
  for (Unit *unit : explored_.takeVector())
    if (unit->links.size() > mostLinksKept)
      unit->links.resize(1);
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
  auto formerFiles = unit.forgetFiles();
  host::Findings former = std::exchange(unit.findings, {});
  if (unit.path.ends_with_insensitive(".wgsl")) {
    join(unit);
  } else if (const SourceFile *file = unit.read(unit.path);
             file != nullptr && unit.path.ends_with_insensitive(".rs")) {
    for (const TextView &view : host::findConcatenations(*file, unit))
      unit.findings.shaders.push_back(
          std::make_unique<Shader>(view, Shader::Trust::Exact, files_.setupOf(unit.path).target));
  } else if (file != nullptr && host::mayHoldShaders(file->text())) {
    unit.findings = host::search(*file, unit);
  }
  for (auto [shader, predecessor] : llvm::zip(unit.findings.shaders, former.shaders))
    shader->succeed(*predecessor);
  if (unit.findings.shaders.empty())
    for (auto &[path, file] : unit.files)
      file.reset();
}

void Project::join(Unit &unit) {
  TextView view;
  for (const std::string &path : files_.joinedWith(unit.path)) {
    if (const SourceFile *file = unit.read(path)) {
      auto end = static_cast<uint32_t>(file->text().size());
      view.appendVerbatim(file->text(), file->path(), 0);
      view.appendDerived("\n", {file->path(), {end, end}});
    } else {
      std::string reason = unit.whyUnread(path);
      unit.findings.refusals.push_back(
          {.kind = DiagnosticKind::InvalidSetting,
           .severity = Severity::Info,
           .message = format("the settings join `{0}` to this file, but it cannot be read",
                             llvm::sys::path::filename(path)),
           .help = reason.empty() ? "paths in `prelude` and `modules` are relative to `wgsld.toml`"
                                  : reason});
    }
  }
  if (!view.segments().empty())
    unit.findings.shaders.push_back(
        std::make_unique<Shader>(view, Shader::Trust::Exact, files_.setupOf(unit.path).target));
}

imports::LinkedShader *Project::linkOf(StringRef path) {
  if (!path.ends_with_insensitive(".wgsl") && !path.ends_with_insensitive(".wesl"))
    return nullptr;
  auto &entry = *known_.try_emplace(path).first;
  std::unique_ptr<Unit> &unit = entry.second.links;
  if (!unit)
    (unit = std::make_unique<Unit>(*this, entry.first()))->isLink = true;
  if (unit->isStale) {
    auto formerFiles = unit->forgetFiles();
    auto former = std::exchange(unit->links, {});
    imports::Setup setup = files_.setupOf(path);
    if (const SourceFile *file =
            setup.dialect != imports::Dialect::Wgsl ? unit->read(path) : nullptr) {
      imports::Assignment flags{
          file->parsed<imports::DialectFile>(setup.dialect).withDefines(setup.flags)};
      unit->links.push_back(
          imports::LinkedShader::make(*unit, path, std::move(setup), std::move(flags)));
      if (!former.empty())
        unit->links.front()->succeed(*former.front());
    }
  }
  return unit->links.empty() ? nullptr : unit->links.front().get();
}

std::vector<imports::LinkedShader *> Project::linksAt(StringRef path, uint32_t offset) {
  imports::LinkedShader *configured = linkOf(path);
  if (configured == nullptr)
    return {};
  Unit &unit = *known_[path].links;
  explored_.insert(&unit);
  std::vector<imports::LinkedShader *> found;
  for (bool areUnsetFlagsTrue : {false, true}) {
    imports::Assignment start = configured->resolver().assignment();
    start.areUnsetFlagsTrue = areUnsetFlagsTrue;
    imports::Assignment wanted = imports::activate(configured->root().file.branches, offset, start);
    auto known = llvm::find_if(
        unit.links, [&](const auto &link) { return link->resolver().assignment() == wanted; });
    found.push_back((known != unit.links.end()
                         ? *known
                         : unit.links.emplace_back(imports::LinkedShader::make(
                               unit, path, configured->resolver().setup(), wanted)))
                        .get());
  }
  return found;
}

std::vector<StringRef> Project::modulesMentioning(StringRef path, StringRef word) {
  std::vector<StringRef> found;
  std::shared_ptr<const imports::Catalog> catalog = files_.catalogFor(path);
  for (StringRef module : catalog->files())
    if (files_.read(module).value_or("").find(word) != std::string::npos)
      found.push_back(known_.try_emplace(module).first->first());
  return found;
}

llvm::ArrayRef<Project::Unit *> Project::readersOf(StringRef path) const {
  auto file = known_.find(path);
  return file == known_.end() ? llvm::ArrayRef<Unit *>() : file->second.readers.getArrayRef();
}

std::vector<Shader *> Project::shadersOf(StringRef path) {
  if (Shader *linked = linkOf(path))
    return {linked};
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

llvm::ArrayRef<Diagnostic> Project::refusalsIn(StringRef path) const {
  auto file = known_.find(path);
  if (file == known_.end() || !file->second.unit)
    return {};
  return file->second.unit->findings.refusals;
}

bool Project::isFragment(StringRef path) {
  return linkOf(path) != nullptr || llvm::any_of(shadersOf(path), [](const Shader *shader) {
           return shader->trust() != Shader::Trust::Exact || shader->view().segments().size() > 1;
         });
}

std::vector<StringRef> Project::relatedFiles(StringRef path) const {
  llvm::SetVector<StringRef> related;
  for (const Unit *unit : readersOf(path))
    if (!unit->isLink || unit->path == path)
      for (StringRef other : llvm::make_first_range(unit->files))
        related.insert(other);
  return {related.begin(), related.end()};
}

StringRef Project::textOf(SourceSpan place) const {
  for (const Unit *unit : readersOf(place.file))
    if (std::shared_ptr<const SourceFile> file =
            unit->isStale ? nullptr : unit->files.lookup(place.file))
      return file->text().slice(place.span.begin, place.span.end);
  return "";
}

} // namespace wgsld
