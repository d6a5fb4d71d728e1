// WebGPU § validating GPURenderPipelineDescriptor: all but the vertex buffers and the targets.

#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;

constexpr StringRef comparisons[] = {"never",   "less",      "equal",         "less-equal",
                                     "greater", "not-equal", "greater-equal", "always"};
constexpr StringRef stencilOperations[] = {
    "keep",           "zero",          "replace", "invert", "increment-clamp", "decrement-clamp",
    "increment-wrap", "decrement-wrap"};

class RenderCheck {
public:
  RenderCheck(Judge &judge, const Pipeline &pipeline)
      : judge_(judge), pipeline_(pipeline), state_(*pipeline.render),
        vertex_(judge.layouts.interfaceOf(pipeline, ShaderStage::Vertex)),
        fragment_(judge.layouts.interfaceOf(pipeline, ShaderStage::Fragment)) {}

  void check() {
    checkPrimitive();
    checkMultisample();
    checkAttachments();
    if (state_.depthStencil)
      checkDepthStencil(*state_.depthStencil);
    checkVaryingCounts();
    if (vertex_ != nullptr && fragment_ != nullptr)
      for (const Varying &input : fragment_->inputs.varyings)
        checkFragmentInput(input);
  }

private:
  template <typename... Arguments>
  Problem &report(const FieldSite &field, const char *pattern, const Arguments &...arguments) {
    return judge_.report(DiagnosticKind::PipelineDescriptor, field.place, pattern, arguments...);
  }

  /// Null unless the fragment stage is known to have it.
  const Declared *fragmentOutput(BuiltinValue builtin) const {
    if (fragment_ == nullptr || !fragment_->outputs.builtins.contains(builtin))
      return nullptr;
    return &fragment_->outputs.builtins.at(builtin);
  }

  SourceSpan placeOf(ShaderStage stage) const {
    return std::ranges::find(pipeline_.stages, stage, &Stage::kind)->place;
  }

  void checkPrimitive() {
    judge_.checkWord(state_.frontFace, {"ccw", "cw"});
    judge_.checkWord(state_.cullMode, {"none", "front", "back"});
    bool isTopology = judge_.checkWord(state_.topology, {"point-list", "line-list", "line-strip",
                                                         "triangle-list", "triangle-strip"});
    if (state_.stripIndexFormat &&
        judge_.checkWord(state_.stripIndexFormat, {"uint16", "uint32"}) && isTopology &&
        !state_.topology->ends_with("strip"))
      report(state_.stripIndexFormat, "`{0}` is only for strips, but the topology is `{1}`",
             state_.stripIndexFormat.key, judge_.say.word(*state_.topology));
    if (state_.unclippedDepth.is(true))
      judge_.requireFeature(pipeline_, state_.unclippedDepth.place, "`unclippedDepth`",
                            "depth-clip-control");
  }

  void checkMultisample() {
    const Count &count = state_.sampleCount;
    if (count.isNot(1U) && count.isNot(4U) && judge_.isForBrowser())
      report(count, "the sample count must be 1 or 4, but is {0}", *count);
    const Switch &coverage = state_.alphaToCoverage;
    if (!coverage.is(true) || !judge_.isForBrowser())
      return;
    if (count.is(1U))
      report(coverage, "`alphaToCoverageEnabled` needs a `count` of 4");
    if (const Declared *mask = fragmentOutput(BuiltinValue::SampleMask))
      judge_.report(DiagnosticKind::PipelineTarget, coverage.place, mask,
                    "`alphaToCoverageEnabled` cannot go with the output `@builtin(sample_mask)`");
    if (lacksFirstAlpha())
      report(coverage,
             "`alphaToCoverageEnabled` needs a first target that has an alpha and can be blended");
  }

  bool lacksFirstAlpha() const {
    if (!state_.targets)
      return state_.targets.isLeftOut;
    if (state_.targets->elements.empty())
      return state_.targets->isLengthKnown;
    const Field<ColorTarget> &first = state_.targets->elements.front();
    const TextureFormat *found =
        first && first->format ? findTextureFormat(*first->format) : nullptr;
    return first.isLeftOut ||
           (found != nullptr && (found->components < 4 || !found->blending.isPossible));
  }

  void checkAttachments() {
    if (!state_.depthStencil.isLeftOut)
      return;
    if (const Declared *depth = fragmentOutput(BuiltinValue::FragDepth))
      judge_.report(DiagnosticKind::PipelineTarget, placeOf(ShaderStage::Fragment), depth,
                    "the fragment stage writes `@builtin(frag_depth)`, but the pipeline has no "
                    "`{0}`",
                    state_.depthStencil.key);
    else if (state_.targets.isLeftOut || (state_.targets && state_.targets->isFullyKnown() &&
                                          state_.targets->knownElements().empty()))
      report(state_.targets ? static_cast<const FieldSite &>(*state_.targets) : state_.targets,
             "a render pipeline needs a colour target or a `{0}`", state_.depthStencil.key);
  }

  void checkDepthStencil(const DepthStencil &state) {
    if (state.depthCompare)
      judge_.checkWord(state.depthCompare, comparisons);
    bool isFlat = state_.topology &&
                  (state_.topology->starts_with("point") || state_.topology->starts_with("line"));
    for (const Field<double> &bias : state.biases)
      if (isFlat && bias.isNot(0))
        report(bias, "`{0}` is only for triangles, but the topology is `{1}`", bias.key,
               *state_.topology);

    const TextureFormat *found = judge_.checkFormat(state.format, pipeline_);
    if (found != nullptr && !found->isDepthOrStencil()) {
      report(state.format, "`{0}` is not a depth or stencil format", judge_.say.word(found->name));
      return;
    }
    for (const Field<StencilFace> &face : state.faces)
      if (face)
        checkStencil(*face, found);
    if (found != nullptr && found->hasDepth)
      checkDepth(state);
    else if (found != nullptr)
      checkNoDepth(state, *found);
  }

  void checkStencil(const StencilFace &face, const TextureFormat *found) {
    auto checkField = [&](const EnumField &field, llvm::ArrayRef<StringRef> choices,
                          StringRef usual) {
      if (judge_.checkWord(field, choices) && field.isNot(usual) && found != nullptr &&
          !found->hasStencil)
        report(field, "this uses a stencil, but the format `{0}` has none", found->name)
            .advise("`depth24plus-stencil8` has one");
    };
    checkField(face.compare, comparisons, "always");
    for (const EnumField *operation : {&face.failOp, &face.depthFailOp, &face.passOp})
      checkField(*operation, stencilOperations, "keep");
  }

  void checkDepth(const DepthStencil &state) {
    if (state.depthWriteEnabled.isLeftOut)
      report(state.depthWriteEnabled, "a format with depth needs `{0}`",
             state.depthWriteEnabled.key)
          .offer(remedy::Set{state.depthWriteEnabled, true});
    bool isTestUsed = state.depthWriteEnabled.is(true) ||
                      llvm::any_of(state.faces, [](const Field<StencilFace> &face) {
                        return face && face->depthFailOp.isNot("keep");
                      });
    if (state.depthCompare.isLeftOut && isTestUsed)
      report(state.depthCompare, "the depth test is used, so it needs `{0}`",
             state.depthCompare.key)
          .offer(remedy::Set{state.depthCompare, "less"});
  }

  void checkNoDepth(const DepthStencil &state, const TextureFormat &found) {
    constexpr const char *pattern = "this uses depth, but the format `{0}` has none";
    if (state.depthWriteEnabled.is(true))
      report(state.depthWriteEnabled, pattern, judge_.say.word(found.name));
    if (state.depthCompare.isNot("always"))
      report(state.depthCompare, pattern, judge_.say.word(found.name));
    if (const Declared *depth = fragmentOutput(BuiltinValue::FragDepth))
      judge_.report(
          DiagnosticKind::PipelineTarget, state.format.place, depth,
          "the fragment stage writes `@builtin(frag_depth)`, but the format `{0}` has no depth",
          found.name);
  }

  // WebGPU § validating inter-stage interfaces.

  void checkVaryingCounts() {
    auto require = [&](const EntryInterface &stage, const StageIo &side, uint64_t others) {
      uint64_t needed = side.varyings.size() + others;
      for (const Varying &varying : side.varyings)
        needed = std::max(needed, varying.location + uint64_t{1});
      std::string what = format("`{0}` needs {1} places for values between the stages",
                                stage.function.name, needed);
      if (Problem *problem = judge_.requireLimit(pipeline_, placeOf(stage.stage), what,
                                                 limit::interStageVariables, needed))
        problem->note(stage.function.note()).shader = stage.function.shader;
    };
    if (vertex_ != nullptr)
      require(*vertex_, vertex_->outputs,
              state_.topology.is("point-list") +
                  vertex_->outputs.builtins.count(BuiltinValue::ClipDistances));
    if (fragment_ != nullptr)
      require(*fragment_, fragment_->inputs,
              fragment_->inputs.builtins.size() -
                  fragment_->inputs.builtins.count(BuiltinValue::Position));
  }

  /// wgpu lets an input take only the first components of an output.
  bool feeds(const Varying &output, const Varying &input) const {
    if (judge_.isForBrowser())
      return output.typeName == input.typeName;
    return output.scalar == input.scalar && output.components >= input.components;
  }

  void checkFragmentInput(const Varying &input) {
    const Varying *output = vertex_->outputs.at(input.location);
    auto reportInput = [&](const std::string &fault) {
      judge_
          .report(DiagnosticKind::PipelineInterStage, placeOf(ShaderStage::Fragment), &input,
                  "`{0}` takes `{1}` at `@location({2})`{3}", fragment_->function.name, input.name,
                  input.location, fault)
          .note(output != nullptr ? output->note() : vertex_->function.note());
    };
    auto interpolationOf = [](const Varying &varying) {
      return format("`@interpolate({0}, {1})`", wgsld::nameOf(varying.interpolation),
                    wgsld::nameOf(varying.sampling));
    };
    const std::string &giver = vertex_->function.name;
    if (output == nullptr) {
      if (vertex_->outputs.isComplete)
        reportInput(format(", but `{0}` has no such output", giver));
    } else if (!feeds(*output, input)) {
      reportInput(
          format(" as a `{0}`, but `{1}` gives a `{2}`", input.typeName, giver, output->typeName));
    } else if (output->interpolation != input.interpolation || output->sampling != input.sampling) {
      reportInput(format(" with {0}, but `{1}` gives it with {2}", interpolationOf(input), giver,
                         interpolationOf(*output)));
    }
  }

  Judge &judge_;
  const Pipeline &pipeline_;
  const RenderState &state_;
  // These are null if they are not known.
  const EntryInterface *vertex_;
  const EntryInterface *fragment_;
};

} // namespace

void checkRenderState(Judge &judge, const Pipeline &pipeline) {
  RenderCheck(judge, pipeline).check();
}

} // namespace wgsld::pipeline
