#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {

using llvm::StringRef;

bool Judge::checkWord(const EnumField &word, llvm::ArrayRef<StringRef> choices) {
  checkGiven(word);
  if (!word || llvm::is_contained(choices, *word))
    return bool(word);
  Problem &problem = report(DiagnosticKind::PipelineDescriptor, word.place,
                            "`{0}` is not a value of `{1}`", excerpt(*word), word.key)
                         .advise(suggestAmong(*word, choices));
  SpellingCorrector corrector(*word);
  for (StringRef choice : choices)
    corrector.consider(choice);
  if (!corrector.best().empty())
    problem.offer(remedy::Set{word, corrector.best().str()});
  return false;
}

const TextureFormat *Judge::checkFormat(const EnumField &name, const Created &owner) {
  const TextureFormat *found = name ? findTextureFormat(*name) : nullptr;
  if (found != nullptr)
    requireFeature(owner, name.place, format("the format `{0}`", found->name), found->feature);
  else if (!name.isUnknown())
    checkWord(name, textureFormatNames());
  return found;
}

Problem *Judge::require(const Created &owner, const Need &need, SourceDiagnostic diagnostic) {
  if (owner.isAfterAsking || (owner.device && mayMeet(*owner.device, need)))
    return nullptr;
  diagnostic.severity = owner.device ? Severity::Error : Severity::Warning;
  Problem &problem = add(std::move(diagnostic));
  problem.advise(
      need.value
          ? format("request the device with `{0}: {1}` in `requiredLimits`, if the adapter allows "
                   "that",
                   need.name, *need.value)
          : format("request the device with `'{0}'` in `requiredFeatures`, if the adapter has it",
                   need.name));
  if (owner.device)
    problem.note({owner.device->place, "the device is requested here"})
        .offer(remedy::Request{owner.device, need});
  else
    problem.need = need;
  return &problem;
}

Problem *Judge::requireFeature(const Created &owner, SourceSpan place, const std::string &what,
                               StringRef feature) {
  if (feature.empty())
    return nullptr;
  return require(owner, {feature},
                 {.kind = DiagnosticKind::DeviceFeature,
                  .place = place,
                  .message = format("{0} needs the feature `{1}`", what, feature)});
}

Problem *Judge::requireLimit(const Created &owner, SourceSpan place, const std::string &what,
                             const Limit &limit, uint64_t value) {
  if (limit.isAlignment ? value >= limit.byDefault : value <= limit.byDefault)
    return nullptr;
  return require(
      owner, {limit.name, value, limit.isAlignment},
      {.kind = DiagnosticKind::PipelineLimit,
       .place = place,
       .message = format("{0}, but `{1}` is {2} by default", what, limit.name, limit.byDefault)});
}

std::string nameOfBinding(const ResourceVariable *variable, uint64_t binding) {
  return variable != nullptr ? format("`{0}`", variable->name) : format("binding {0}", binding);
}

namespace {

void checkModuleOf(Judge &judge, const ShaderModule &module) {
  judge.layouts.consult(module.shader);
  checkModule(judge, module);
}

void checkPipeline(Judge &judge, const Pipeline &pipeline) {
  judge.layouts.consult(pipeline);
  checkEntryPointsAndConstants(judge, pipeline);
  checkBindings(judge, pipeline);
  if (!pipeline.render)
    return;
  checkVertexState(judge, pipeline);
  checkFragmentState(judge, pipeline);
  checkRenderState(judge, pipeline);
}

} // namespace

std::vector<Problem> check(const Program &program) {
  Judge judge(program);
  auto &clearances = program.clearances.byObject;
  size_t number = 0;
  auto checkEach = [&](const auto &objects, auto rule) {
    for (const auto &object : objects) {
      auto &clearance = number < clearances.size() ? clearances[number] : clearances.emplace_back();
      ++number;
      if (clearance)
        continue;
      size_t earlier = judge.problems.size();
      rule(judge, *object);
      Clearances::Shaders consulted = judge.layouts.takeConsulted();
      if (judge.problems.size() == earlier)
        clearance = std::move(consulted);
    }
  };
  checkEach(program.all<ShaderModule>(), checkModuleOf);
  // With its own features, wgpu allows any usage that an adapter can serve.
  if (judge.isForBrowser()) {
    checkEach(program.all<Buffer>(), checkBuffer);
    checkEach(program.all<Texture>(), checkTexture);
  }
  checkEach(program.all<BindGroupLayout>(), checkGroupLayout);
  checkEach(program.all<PipelineLayout>(), checkPipelineLayout);
  checkEach(program.all<Pipeline>(), checkPipeline);
  checkEach(program.all<BindGroup>(), checkBindGroup);
  checkEach(llvm::make_pointer_range(program.runs), checkRun);
  checkEach(llvm::make_pointer_range(program.writes), checkWrite);
  return {std::make_move_iterator(judge.problems.begin()),
          std::make_move_iterator(judge.problems.end())};
}

} // namespace wgsld::pipeline
