#include "analysis/project/pipeline_problems.h"

#include <set>

namespace wgsld {
namespace {

/// Whether a device that is requested anywhere around a file may have what is needed.
bool isRequestedSomewhere(Project &project, const Product &own, FileId file,
                          const pipeline::Need &need) {
  auto requests = [&](const Product &product) {
    return llvm::any_of(product.program.all<pipeline::Device>(),
                        [&](const auto &device) { return mayMeet(*device, need); });
  };
  return requests(own) || llvm::any_of(project.layout().shaderHostsAround(file), [&](FileId host) {
           return project.textOf(host).contains("requestDevice") &&
                  requests(*project.productOf({host}));
         });
}

} // namespace

std::vector<PipelineProblem> pipelineProblems(Project &project, const Product &product) {
  std::vector<PipelineProblem> found;
  for (pipeline::Problem &problem : pipeline::check(product.program))
    if (!problem.need ||
        !isRequestedSomewhere(project, product, problem.diagnostic.place.file, *problem.need))
      found.push_back({std::move(problem), &product});
  return found;
}

std::vector<PipelineProblem> pipelineProblems(Project &project, FileId file) {
  std::vector<PipelineProblem> found;
  if (!isHost(project.read(file)->language()))
    return found;
  std::set<std::pair<Span, std::string>> seen;
  for (const std::shared_ptr<Product> &product : project.productsOf(file)) {
    for (PipelineProblem &problem : pipelineProblems(project, *product)) {
      const auto &[kind, severity, place, message, notes, help] = problem.diagnostic;
      bool isOfKey = kind == DiagnosticKind::PipelineKey;
      if (place.file == file && seen.emplace(place.span, isOfKey ? "" : message).second)
        found.push_back(std::move(problem));
    }
  }
  return found;
}

} // namespace wgsld
