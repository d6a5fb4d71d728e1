// WebGPU § validating GPUFragmentState.

#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;

constexpr StringRef blendFactors[] = {"zero",
                                      "one",
                                      "src",
                                      "one-minus-src",
                                      "src-alpha",
                                      "one-minus-src-alpha",
                                      "dst",
                                      "one-minus-dst",
                                      "dst-alpha",
                                      "one-minus-dst-alpha",
                                      "src-alpha-saturated",
                                      "constant",
                                      "one-minus-constant",
                                      "src1",
                                      "one-minus-src1",
                                      "src1-alpha",
                                      "one-minus-src1-alpha"};

class FragmentCheck {
public:
  FragmentCheck(Judge &judge, const Pipeline &pipeline)
      : judge_(judge), pipeline_(pipeline), targets_(*pipeline.render->targets),
        stage_(judge.layouts.interfaceOf(pipeline, ShaderStage::Fragment)) {}

  void check() {
    size_t count = targets_.elements.size();
    judge_.requireLimit(pipeline_, targets_.place, format("there are {0} targets", count),
                        limit::colorAttachments, count);
    for (auto [index, target] : llvm::enumerate(targets_.elements))
      if (target)
        checkTarget(index, target);
    judge_.requireLimit(pipeline_, targets_.place,
                        format("the targets take {0} bytes for each sample", bytesPerSample_),
                        limit::colorBytesPerSample, bytesPerSample_);
  }

private:
  void checkTarget(size_t index, const Field<ColorTarget> &target) {
    const Varying *output = stage_ != nullptr ? stage_->outputs.at(index) : nullptr;
    const Count &mask = target->writeMask;
    if (mask && *mask > flags::allColors.bit)
      judge_.report(DiagnosticKind::PipelineDescriptor, mask.place,
                    "`writeMask` has bits that are no `GPUColorWrite`");
    if (output == nullptr && stage_ != nullptr && stage_->outputs.isComplete && mask.isNot(0U) &&
        judge_.isForBrowser())
      judge_
          .report(DiagnosticKind::PipelineTarget, target.place, &stage_->function,
                  "`{0}` has no output at `@location({1})` for this target", stage_->function.name,
                  index)
          .advise("add that output, or give the target `writeMask: 0`");
    if (target->blend)
      checkBlend(*target->blend, output);
    if (const TextureFormat *found = judge_.checkFormat(target->format, pipeline_))
      checkFormat(*target, *found, output);
  }

  void checkFormat(const ColorTarget &target, const TextureFormat &found, const Varying *output) {
    SourceSpan place = target.format.place;
    std::string name = found.name == canvasFormat
                           ? found.name.str()
                           : format("the format `{0}`", judge_.say.word(found.name));
    if (!found.rendering.isPossible && (judge_.isForBrowser() || found.isDepthOrStencil())) {
      judge_
          .report(DiagnosticKind::PipelineDescriptor, place, "{0} cannot be a colour target", name)
          .advise(found.isDepthOrStencil()
                      ? format("it belongs in `{0}`", judge_.say.name("depthStencil"))
                      : "");
      return;
    }
    bytesPerSample_ = llvm::alignTo(bytesPerSample_, found.targetAlignment) + found.targetCost;
    judge_.requireFeature(pipeline_, place, "rendering to " + name, found.rendering.feature);
    if (target.blend && found.scalar != Scalar::Float)
      judge_.report(DiagnosticKind::PipelineDescriptor, target.blend.place,
                    "{0} holds integers, which cannot be blended", name);
    else if (target.blend && found.blending.feature != found.rendering.feature)
      judge_.requireFeature(pipeline_, target.blend.place, "blending " + name,
                            found.blending.feature);

    if (output == nullptr ||
        (output->scalar == found.scalar && output->components >= found.components))
      return;
    std::string fitting = found.components == 1
                              ? nameOf(found.scalar).str()
                              : format("vec{0}<{1}>", found.components, nameOf(found.scalar));
    judge_.report(DiagnosticKind::PipelineTarget, place, output,
                  "{0} needs a `{1}`, but `{2}` gives a `{3}`", name, fitting, output->name,
                  output->typeName);
  }

  void checkBlend(const Blend &blend, const Varying *output) {
    for (const Field<BlendComponent> *component : {&blend.color, &blend.alpha}) {
      judge_.checkGiven(*component);
      if (!*component)
        continue;
      const auto &[operation, source, destination] = **component;
      judge_.checkWord(operation, {"add", "subtract", "reverse-subtract", "min", "max"});
      for (const EnumField *factor : {&source, &destination}) {
        if (!judge_.checkWord(*factor, blendFactors))
          continue;
        if ((operation.is("min") || operation.is("max")) && factor->isNot("one"))
          judge_
              .report(DiagnosticKind::PipelineDescriptor, factor->place,
                      "with the operation `{0}`, `{1}` must be `one`", *operation, factor->key)
              .offer(remedy::Set{*factor, "one"});
        if (StringRef(**factor).contains("src1"))
          checkSecondSource(*factor);
        bool readsAlpha =
            StringRef(**factor).contains("src") && StringRef(**factor).contains("alpha");
        if (readsAlpha && component == &blend.color && output != nullptr && output->components < 4)
          judge_.report(DiagnosticKind::PipelineTarget, factor->place, output,
                        "`{0}` reads an alpha, but `{1}` gives a `{2}`, which has none", **factor,
                        output->name, output->typeName);
      }
    }
  }

  void checkSecondSource(const EnumField &factor) {
    auto isSecond = [](const Varying &output) { return output.blendSource == 1; };
    if (targets_.elements.size() > 1)
      judge_.report(DiagnosticKind::PipelineDescriptor, factor.place,
                    "`{0}` blends with a second source, which allows only one target", *factor);
    else if (stage_ != nullptr && stage_->outputs.isComplete &&
             llvm::none_of(stage_->outputs.varyings, isSecond))
      judge_.report(
          DiagnosticKind::PipelineTarget, factor.place, &stage_->function,
          "`{0}` blends with a second source, but `{1}` has no output with `@blend_src(1)`",
          *factor, stage_->function.name);
    else
      judge_.requireFeature(pipeline_, factor.place, format("the factor `{0}`", *factor),
                            featureOf(Extension::DualSourceBlending));
  }

  Judge &judge_;
  const Pipeline &pipeline_;
  const List<ColorTarget> &targets_;
  /// Null if it is not known.
  const EntryInterface *stage_;
  uint64_t bytesPerSample_ = 0;
};

} // namespace

void checkFragmentState(Judge &judge, const Pipeline &pipeline) {
  if (pipeline.render->targets)
    FragmentCheck(judge, pipeline).check();
}

} // namespace wgsld::pipeline
