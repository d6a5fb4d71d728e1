#include "analysis/project/pipeline_problems.h"

#include <map>
#include <set>

namespace wgsld {
namespace {

using Devices = std::vector<pipeline::Ref<pipeline::Device>>;

/// Those that a product requests, and any other script of the project around a file.
Devices devicesAround(Project &project, const Product &own, FileId file) {
  Devices devices = own.program.all<pipeline::Device>();
  for (FileId host : project.layout().shaderHostsAround(file))
    if (project.textOf(host).contains("requestDevice"))
      llvm::append_range(devices, project.productOf({host})->program.all<pipeline::Device>());
  return devices;
}

/// For a device that is not known: whether none that the project requests may have what is needed.
bool isLackedBy(const Devices &devices, const pipeline::Need &need) {
  // A library asks its users for a feature on purpose, but may pass a limit unawares.
  if (devices.empty())
    return need.value.has_value();
  return llvm::none_of(devices, [&](const auto &device) { return mayMeet(*device, need); });
}

/// One number in a shader may pass two limits, and the first tells enough.
bool isSameExcess(const SourceDiagnostic &first, const SourceDiagnostic &second) {
  return first.kind == DiagnosticKind::PipelineLimit && second.kind == first.kind &&
         first.place == second.place && !first.notes.empty() && first.notes == second.notes;
}

} // namespace

std::vector<PipelineProblem> pipelineProblems(Project &project, const Product &product) {
  std::vector<PipelineProblem> found;
  std::map<FileId, Devices> devicesByFile;
  auto devicesFor = [&](FileId file) -> const Devices & {
    auto [entry, isNew] = devicesByFile.try_emplace(file);
    if (isNew)
      entry->second = devicesAround(project, product, file);
    return entry->second;
  };
  for (pipeline::Problem &problem : pipeline::check(product.program)) {
    if (problem.need && !isLackedBy(devicesFor(problem.diagnostic.place.file), *problem.need))
      continue;
    if (found.empty() || !isSameExcess(found.back().diagnostic, problem.diagnostic))
      found.push_back({std::move(problem), &product});
  }
  for (const pipeline::Material &material : product.program.materials)
    if (std::vector<Shader *> shaders = project.shadersOf(material.shader); !shaders.empty())
      for (pipeline::Problem &problem :
           pipeline::check(material, *shaders.front(), project.textOf(material.shader)))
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
