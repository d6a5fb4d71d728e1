#include "analysis/files/encoding.h"
#include "analysis/project/neighbours.h"
#include "analysis/project/pipeline_problems.h"
#include "analysis/project/queries.h"

namespace wgsld {
namespace {

bool isProblem(const SourceDiagnostic &diagnostic) {
  return diagnostic.severity <= Severity::Warning;
}

/// Merges what several shaders say of one file.
class Merger {
public:
  explicit Merger(FileId file) : file_(file) {}

  void add(Shader &shader) {
    shaders_.push_back(&shader);
    for (const SourceDiagnostic &problem : shader.problemsOutsideView())
      add(problem, shader);
    for (const Diagnostic &diagnostic : shader.diagnostics())
      add(fromView(shader, diagnostic), shader);
    for (const Diagnostic &advice : shader.advice())
      add(fromView(shader, advice), shader);
  }

  std::vector<SourceDiagnostic> finish() && {
    if (shaders_.size() > 1)
      std::erase_if(found_,
                    [&](const SourceDiagnostic &diagnostic) { return !stands(diagnostic); });
    return std::move(found_);
  }

private:
  struct Reports {
    llvm::SmallVector<const Shader *, 1> shaders;
    /// Only the first shader's are shown.
    std::vector<std::string> messages;
  };

  Reports &reportsOf(const SourceDiagnostic &diagnostic) {
    return reports_[{diagnostic.place.span, diagnostic.kind}];
  }

  /// A piece is wrong if any shader makes it so, but unused only if all do. A branch of a piece may
  /// be meant for only some of the shaders that paste it, so it is right if it fits one of those.
  bool stands(const SourceDiagnostic &diagnostic) {
    SourceOffset at = diagnostic.place.start();
    const auto &reporters = reportsOf(diagnostic).shaders;
    auto disagrees = [&](const Shader *shader) {
      return !llvm::is_contained(reporters, shader) && shader->map().fromSource(at);
    };
    if (!isProblem(diagnostic))
      return llvm::none_of(shaders_, disagrees);

    auto hasItInBranch = [&](const Shader *shader) {
      std::optional<uint32_t> offset = shader->map().fromSource(at);
      return offset && shader->isConditionalAt(*offset);
    };
    return !llvm::all_of(reporters, hasItInBranch) ||
           llvm::none_of(shaders_, [&](const Shader *shader) {
             return !shader->origin().isRedundant && disagrees(shader) && hasItInBranch(shader);
           });
  }

  void add(SourceDiagnostic diagnostic, const Shader &shader) {
    if (diagnostic.place.file != file_)
      return;
    Reports &reports = reportsOf(diagnostic);
    if (reports.shaders.empty() || reports.shaders.back() != &shader)
      reports.shaders.push_back(&shader);
    if (reports.shaders.size() > 1 || llvm::is_contained(reports.messages, diagnostic.message))
      return;
    reports.messages.push_back(diagnostic.message);
    found_.push_back(std::move(diagnostic));
  }

  FileId file_;
  std::vector<const Shader *> shaders_;
  std::map<std::pair<Span, DiagnosticKind>, Reports> reports_;
  std::vector<SourceDiagnostic> found_;
};

/// What is said of the file as a whole, and of its imports and conditions.
std::vector<Diagnostic> outsideShaders(Project &project, const SourceFile &file) {
  std::vector<Diagnostic> found = project.productOf({file.id()})->refusals;
  llvm::append_range(found, project.productOf({file.id()})->missingFiles);
  if (file.language() != Language::Wgsl)
    return found;
  if (file.refusal())
    return {*file.refusal()};
  if (file.hasByteOrderMark())
    found.push_back(byteOrderMarkWarning());
  if (imports::LinkedShader *link = project.linkOf(file.id())) {

    llvm::append_range(found, link->inactiveCode());
  } else if (const Join &join = project.layout().joinOf(file.id()); !join.empty()) {
    llvm::append_range(found, project.productOf({.join = join})->refusals);
  }
  return found;
}

} // namespace

std::vector<SourceDiagnostic> diagnostics(Project &project, FileId file) {
  std::shared_ptr<const SourceFile> source = project.read(file);
  if (!source)
    return {};
  std::vector<SourceDiagnostic> found;
  for (const Diagnostic &diagnostic : outsideShaders(project, *source))
    found.push_back(SourceDiagnostic::in(file, diagnostic));

  Merger merger(file);
  for (Shader *shader : project.shadersOf(file))
    merger.add(*shader);
  llvm::append_range(found, std::move(merger).finish());
  for (PipelineProblem &problem : pipelineProblems(project, file))
    found.push_back(std::move(problem.diagnostic));

  std::erase_if(found, [&](const SourceDiagnostic &each) {
    return !isProblem(each) && project.layout().silences(file, each.kind);
  });
  std::ranges::stable_sort(found, {}, [](const auto &each) { return each.place.span.begin; });
  explainByNeighbour(project, file, found);
  llvm::append_range(found, coverageHints(project, file));
  return found;
}

std::vector<SourceDiagnostic> problemsAround(Project &project, FileId file) {
  // A script may give a shader a number, which leaves no trace in its map.
  bool isScript = isHost(project.read(file)->language());
  auto hasPart = [&](const Shader &shader) { return isScript || shader.map().shows(file); };

  std::vector<SourceDiagnostic> found;
  for (const std::shared_ptr<Product> &product : project.productsOf(file)) {
    for (const std::unique_ptr<Shader> &shader : product->shaders) {
      // What a piece would be alone does not matter.
      bool isSuperseded = !isScript && product == project.productOf({file}) &&
                          !llvm::is_contained(project.shadersOf(file), shader.get());
      if (!hasPart(*shader) || isSuperseded)
        continue;
      for (const Diagnostic &diagnostic : shader->diagnostics())
        // A piece that has imports, or is seen better elsewhere, is not judged by this shader.
        if (SourceDiagnostic placed = fromView(*shader, diagnostic);
            project.linkOf(placed.place.file) == nullptr &&
            (shader->trust() == Trust::Exact ||
             llvm::is_contained(project.shadersOf(placed.place.file), shader.get())))
          found.push_back(std::move(placed));
    }
    for (PipelineProblem &problem : pipelineProblems(project, *product))
      if (isScript || (problem.shader != nullptr && hasPart(*problem.shader)))
        found.push_back(std::move(problem.diagnostic));
  }
  std::erase_if(found, std::not_fn(isProblem));
  return found;
}

} // namespace wgsld
