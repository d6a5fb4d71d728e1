#include "analysis/host/describer.h"

namespace wgsld::host {
namespace {

/// What the rules need of a stage.
pipeline::Stage describe(const PipelineStage &stage) {
  pipeline::Stage described{.kind = stage.stage,
                            .shader = stage.shader,
                            .place = stage.place,
                            .mayHaveMoreConstants = stage.mayHaveMoreSettings};
  described.entryPoint = {{stage.entryPointMention.property, stage.entryPointMention.word},
                          stage.entryPoint,
                          /*isLeftOut=*/stage.isEntryPointKnown && !stage.entryPoint};
  for (const auto &[constant, mention] : stage.settings)
    described.constants.push_back({constant, mention.word, mention.property});
  return described;
}

} // namespace

void Describer::addStage(PipelineStage stage, pipeline::Pipeline &described) {
  std::vector<pipeline::Stage> &stages = described.stages;
  pipeline::Stage added = describe(stage);
  added.id = found_.stages.size();
  added.sharesModule = !stages.empty() && stages.back().shader == stage.shader &&
                       found_.stages[stages.back().id].creation == stage.creation;
  stages.push_back(std::move(added));
  found_.stages.push_back(std::move(stage));
}

void Describer::noteCall(SourceSpan place) {
  auto [noted, isNew] = unknownOfCall_.try_emplace(place, firstUnknown);
  if (!firstUnknown)
    noted->second.reset();
}

std::vector<DescriptorCall> Describer::calls() const {
  std::vector<DescriptorCall> calls;
  calls.reserve(unknownOfCall_.size());
  for (const auto &[place, unknown] : unknownOfCall_)
    calls.push_back({place, unknown});
  return calls;
}

SourceSpan shortPlaceOf(Node whole, Node head) {
  bool isOneLine = whole.text().find_first_of("\r\n") == llvm::StringRef::npos;
  return (isOneLine || !head ? whole : head).place();
}

} // namespace wgsld::host
