#include "analysis/pipeline/device.h"

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;

/// WebGPU § Feature Index.
bool implies(StringRef requested, StringRef feature) {
  constexpr std::pair<StringRef, StringRef> implications[] = {
      {"texture-formats-tier2", "texture-formats-tier1"},
      {"texture-formats-tier1", "rg11b10ufloat-renderable"},
      {"subgroup-size-control", "subgroups"}};
  return requested == feature || llvm::any_of(implications, [&](const auto &each) {
           return each.first == requested && implies(each.second, feature);
         });
}

bool mayHaveFeature(const Device &device, StringRef feature) {
  return !device.features.isFullyKnown() ||
         llvm::any_of(device.features.knownElements(),
                      [&](const EnumField &requested) { return implies(*requested, feature); });
}

/// Raising a limit of one stage raises that of all: `max…InVertexStage` and `max…PerShaderStage`.
bool raises(StringRef requested, StringRef name) {
  return requested == name || (name.consume_back("PerShaderStage") &&
                               requested.consume_front(name) && requested.starts_with("In"));
}

} // namespace

bool mayMeet(const Device &device, const Need &need) {
  if (!need.value)
    return mayHaveFeature(device, need.name);
  if (device.limits.isUnknown() || device.hasUnknownLimits)
    return true;
  return device.limits && llvm::any_of(*device.limits, [&](const auto &each) {
           const auto &[name, value] = each;
           return raises(name, need.name) &&
                  (!value || (need.isAlignment ? *value <= *need.value : *value >= *need.value));
         });
}

StringRef featureOf(Extension extension) {
  switch (extension) {
  case Extension::F16:
    return "shader-f16";
  case Extension::ClipDistances:
    return "clip-distances";
  case Extension::DualSourceBlending:
    return "dual-source-blending";
  case Extension::Subgroups:
    return "subgroups";
  case Extension::PrimitiveIndex:
    return "primitive-index";
  case Extension::SubgroupSizeControl:
    return "subgroup-size-control";
  case Extension::AtomicVec2uMinMax:
    break;
  }
  return "";
}

} // namespace wgsld::pipeline
