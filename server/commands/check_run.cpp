#include "server/commands/check_run.h"

#include "analysis/base/wording.h"
#include "analysis/project/queries.h"

namespace wgsld {
namespace {

using llvm::StringRef;

/// Coverage is reported for each shader instead, and only on request.
bool isOnlyForEditors(DiagnosticKind kind) {
  return kind == DiagnosticKind::InactiveCode || kind == DiagnosticKind::PartlyChecked ||
         kind == DiagnosticKind::NotChecked;
}

} // namespace

void CheckRun::analyseInBatches(llvm::ArrayRef<Input> files,
                                llvm::function_ref<void(const Input &)> finish) {
  // A batch is in memory all at once, and its analysis takes some thirty times its text.
  constexpr size_t filesForThread = 32;
  constexpr size_t bytesInBatch = 4 << 20;
  Machine &machine = inputs_.machine();
  size_t filesInBatch = filesForThread * machine.threads();

  for (size_t done = 0; done < files.size();) {
    std::vector<FileId> batch;
    for (size_t bytes = 0; done + batch.size() < files.size() && batch.size() < filesInBatch &&
                           bytes < bytesInBatch;) {
      FileId file = batch.emplace_back(files[done + batch.size()].file);
      bytes += workspace_.project.textOf(file).size();
      workspace_.finishSearch(file);
    }
    workspace_.project.analyse(batch, std::bind_front(&Machine::forEach, &machine));
    for (const Input &input : files.slice(done, batch.size())) {
      finish(input);
      progress_.show(++done, files.size());
    }
    workspace_.project.trimAllButUsers();
    workspace_.positions.trim();
    workspace_.files.release(bytesInBatch);
  }
  progress_.clear();
}

void CheckRun::run(llvm::ArrayRef<Input> files, StringRef operand) {
  for (const Input &input : files)
    checked_.insert(input.file);
  analyseInBatches(files, [this](const Input &input) { reportFile(input); });
  reportUsers(files);
  if (files_ == 0 && !inputs_.hasFailed() && inputs_.isFolder(operand))
    inputs_.fail("no .wgsl files in `" + operand + "`, and no shaders in other files");
}

void CheckRun::runOnUnsaved(StringRef path) {
  if (std::optional<Input> input = inputs_.readStandardInputAs(path))
    analyseInBatches(*input, [this](const Input &each) { reportFile(each); });
}

void CheckRun::reportFile(const Input &input) {
  Project &project = workspace_.project;
  if (!project.read(input.file))
    progress_.clear();
  std::shared_ptr<const SourceFile> source = inputs_.read(input);
  if (!source)
    return;
  for (const SourceDiagnostic &problem : workspace_.configurationProblems(input.file))
    addOnce(problem);

  std::vector<SourceDiagnostic> found = diagnostics(project, input.file);
  bool makesShaders =
      isHost(source->language()) && (!project.productOf({input.file})->shaders.empty() ||
                                     !project.productOf({input.file})->descriptors.empty());
  files_ += !isHost(source->language()) || !found.empty() || makesShaders ||
            !project.shadersOf(input.file).empty() || !project.stagesOf(input.file).empty();
  for (const SourceDiagnostic &diagnostic : found)
    if (!isOnlyForEditors(diagnostic.kind))
      add(diagnostic);
  if (makesShaders && !input.isNamed && !input.isStandardInput)
    reportUnsearchedPieces(input.file);
  reportCoverage(input.file);
  if (options_.pipeline && llvm::none_of(found, std::mem_fn(&SourceDiagnostic::isError)))
    reportPipeline(input);
}

/// A host may take its shader from outside the folder, or from a file that Git ignores. That shader
/// counts as checked, so its errors must be told.
void CheckRun::reportUnsearchedPieces(FileId host) {
  for (const SourceDiagnostic &problem : problemsAround(workspace_.project, host))
    if (FileId piece = problem.place.file; !checked_.contains(piece) &&
                                           !workspace_.isDependency(piece, host) &&
                                           !workspace_.isExcluded(piece, host))
      addOnce(problem);
}

void CheckRun::reportCoverage(FileId file) {
  if (options_.listsUnchecked)
    for (const SourceDiagnostic &hint : descriptorCoverage(workspace_.project, file))
      addOnce(hint);
  for (const Coverage &shader : coverage(workspace_.project, file)) {
    if (!counted_.insert(shader.identity).second)
      continue;
    shaders_.fully += shader.level == Coverage::Level::Full;
    shaders_.partly += shader.level == Coverage::Level::Part;
    shaders_.notAtAll += shader.level == Coverage::Level::None;
    if (shader.cause && options_.listsUnchecked)
      addOnce(*shader.cause);
  }
}

void CheckRun::reportPipeline(const Input &input) {
  llvm::Expected<Shader &> module = wholeModuleOf(workspace_.project, input.file);
  if (!module) {
    inputs_.fail("cannot check a pipeline of `" + input.name +
                 "`: " + llvm::toString(module.takeError()));
    return;
  }
  // The module may have errors in its other files, or under its flags as they are.
  std::vector<SourceDiagnostic> found = verdictOf(*module);
  std::erase_if(found, std::not_fn(&SourceDiagnostic::isError));
  if (found.empty())
    found = checkPipeline(workspace_.project, input.file, *options_.pipeline);
  for (const SourceDiagnostic &diagnostic : found)
    addOnce(diagnostic);
}

/// A change to a named file may break the shaders and pipelines that it is part of, which is what a
/// hook before a commit needs to hear.
void CheckRun::reportUsers(llvm::ArrayRef<Input> files) {
  Project &project = workspace_.project;
  std::vector<FileId> named;
  for (const Input &input : files)
    if (input.isNamed && project.read(input.file))
      named.push_back(input.file);

  for (FileId file : named)
    if (isHost(project.read(file)->language()) || !project.usersOf(file).empty() ||
        workspace_.setupOf(file).dialect == imports::Dialect::Template)
      for (const SourceDiagnostic &problem : problemsAround(project, file))
        if (!checked_.contains(problem.place.file))
          addOnce(problem);

  std::vector<Input> importers;
  for (FileId file : project.importersOf(named))
    if (!checked_.contains(file) && !workspace_.isDependency(file, named.front()))
      importers.push_back({workspace_.files.pathOf(file).str(), file});
  std::ranges::sort(importers, {}, &Input::name);
  analyseInBatches(importers, [&](const Input &importer) {
    for (const SourceDiagnostic &diagnostic : diagnostics(project, importer.file))
      if (diagnostic.severity <= Severity::Warning)
        addOnce(diagnostic);
  });
}

void CheckRun::add(const SourceDiagnostic &diagnostic) {
  // The hints about coverage come only on request.
  if (options_.holdsHintsBack && diagnostic.severity == Severity::Hint &&
      !isOnlyForEditors(diagnostic.kind)) {
    heldHints_.push_back(diagnostic);
    return;
  }
  progress_.clear();
  report_.add(diagnostic);
  errors_ += diagnostic.isError();
  warnings_ += diagnostic.severity == Severity::Warning;
}

void CheckRun::addOnce(const SourceDiagnostic &diagnostic) {
  if (reported_.emplace(diagnostic.place, diagnostic.kind, diagnostic.message).second)
    add(diagnostic);
}

void CheckRun::finishReport() {
  if (errors_ == 0)
    for (const SourceDiagnostic &hint : std::exchange(heldHints_, {}))
      report_.add(hint);
  report_.finish(shaders_);
}

void CheckRun::printSummary() const {
  if (files_ == 0)
    return;
  console_.remark("Checked " + countOf(files_, "file") + ": " + countOf(errors_, "error") +
                  (warnings_ > 0 ? ", " + countOf(warnings_, "warning") : "") + ".");
  bool hasMoreToTell = shaders_.partly + shaders_.notAtAll > 0 && !options_.listsUnchecked;
  console_.remark(format("Shaders: {0} checked fully, {1} partly, {2} not at all.{3}",
                         shaders_.fully, shaders_.partly, shaders_.notAtAll,
                         hasMoreToTell ? " `--coverage` says why." : ""));
  if (!heldHints_.empty())
    console_.remark(format("Not shown while there are errors: {0}. `--hints` shows all.",
                           countOf(heldHints_.size(), "hint")));
}

ExitStatus CheckRun::status(bool deniesWarnings, bool deniesUnchecked) const {
  if (inputs_.hasFailed())
    return ExitStatus::Failure;
  bool isDenied = (deniesWarnings && warnings_ > 0) ||
                  (deniesUnchecked && shaders_.partly + shaders_.notAtAll > 0);
  return errors_ > 0 || isDenied ? ExitStatus::ErrorsFound : ExitStatus::Success;
}

} // namespace wgsld
