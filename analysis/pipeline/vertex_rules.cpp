// WebGPU § validating GPUVertexState.

#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {
namespace {

class VertexCheck {
public:
  VertexCheck(Judge &judge, const Pipeline &pipeline)
      : judge_(judge), pipeline_(pipeline), buffers_(pipeline.render->buffers),
        stage_(judge.layouts.interfaceOf(pipeline, ShaderStage::Vertex)) {}

  void check() {
    size_t count = buffers_.elements.size();
    judge_.requireLimit(pipeline_, buffers_.place, format("there are {0} vertex buffers", count),
                        limit::vertexBuffers, count);
    areAllKnown_ = buffers_.isFullyKnown();
    for (const Field<VertexBuffer> &buffer : buffers_.knownElements())
      checkBuffer(*buffer);
    if (stage_ != nullptr && areAllKnown_)
      checkInputs();
  }

private:
  void checkBuffer(const VertexBuffer &buffer) {
    const Count &stride = buffer.arrayStride;
    judge_.checkGiven(stride);
    judge_.checkWord(buffer.stepMode, {"vertex", "instance"});
    if (stride && *stride % 4 != 0)
      judge_.report(DiagnosticKind::PipelineDescriptor, stride.place,
                    "`{0}` must be a multiple of 4, but is {1}", stride.key, *stride);
    else if (stride)
      judge_.requireLimit(pipeline_, stride.place, format("the stride is {0}", *stride),
                          limit::vertexStride, *stride);
    areAllKnown_ &= buffer.attributes.isFullyKnown();
    for (const Field<VertexAttribute> &attribute : buffer.attributes.knownElements()) {
      const VertexFormat *found =
          attribute->format ? findVertexFormat(*attribute->format) : nullptr;
      if (found == nullptr && !attribute->format.isUnknown())
        judge_.checkWord(attribute->format, vertexFormatNames());
      judge_.checkGiven(attribute->offset);
      if (found != nullptr && attribute->offset)
        checkOffset(attribute->offset, *found, stride);
      checkLocation(*attribute, found);
    }
  }

  void checkOffset(const Count &offset, const VertexFormat &found, const Count &stride) {
    uint64_t alignment = std::min(found.bytes, 4U);
    uint64_t end = *offset + found.bytes;
    if (*offset % alignment != 0)
      judge_.report(DiagnosticKind::PipelineDescriptor, offset.place,
                    "the offset of a `{0}` must be a multiple of {1}, but is {2}",
                    judge_.say.word(found.name), alignment, *offset);
    else if (stride.isNot(0U) && end > *stride)
      judge_
          .report(DiagnosticKind::PipelineDescriptor, offset.place,
                  "a `{0}` at offset {1} ends at byte {2}, past the stride of {3}",
                  judge_.say.word(found.name), *offset, end, *stride)
          .note({stride.place, "the stride is set here"});
    else if (stride.is(0U))
      judge_.requireLimit(pipeline_, offset.place, format("the attribute ends at byte {0}", end),
                          limit::vertexStride, end);
  }

  void checkLocation(const VertexAttribute &attribute, const VertexFormat *found) {
    const Count &location = attribute.shaderLocation;
    judge_.checkGiven(location);
    areAllKnown_ &= bool(location);
    if (!location)
      return;
    judge_.requireLimit(pipeline_, location.place, format("this is location {0}", *location),
                        limit::vertexAttributes, *location + 1);
    if (auto [first, isNew] = locations_.emplace(*location, location.place); !isNew)
      judge_
          .report(DiagnosticKind::PipelineDescriptor, location.place,
                  "another attribute already has location {0}", *location)
          .note({first->second, "that is here"});

    const Varying *input = stage_ != nullptr ? stage_->inputs.at(*location) : nullptr;
    if (input == nullptr || found == nullptr || input->scalar == found->scalar)
      return;
    const std::string &fitting = plainVertexFormat(input->scalar, input->components).name;
    judge_
        .report(DiagnosticKind::PipelineVertex, attribute.format.place, input,
                "`{0}` is a `{1}`, but the format `{2}` gives `{3}`", input->name, input->typeName,
                judge_.say.word(found->name), nameOf(found->scalar))
        .advise(format("`{0}` would fit", judge_.say.word(fitting)))
        .offer(remedy::Set{attribute.format, fitting});
  }

  void checkInputs() {
    std::vector<const Varying *> missing;
    for (const Varying &input : stage_->inputs.varyings)
      if (!locations_.contains(input.location))
        missing.push_back(&input);
    if (missing.empty())
      return;
    const Varying &first = *missing.front();
    Problem &problem =
        judge_
            .report(DiagnosticKind::PipelineVertex, buffers_.place, &first,
                    "`{0}` takes `{1}` at `@location({2})`, but no vertex buffer has an attribute "
                    "for it",
                    stage_->function.name, first.name, first.location)
            .advise(format("add one with `{0}: {1}` and a format such as `{2}`",
                           judge_.say.name("shaderLocation"), first.location,
                           judge_.say.word(plainVertexFormat(first.scalar, first.components).name)))
            .offer(supply(missing));
    for (const Varying *other : llvm::drop_begin(missing))
      problem.note({other->place(), format("nor has any for `{0}` at `@location({1})`", other->name,
                                           other->location)});
  }

  /// Puts them into the one buffer if it has room at its end, and otherwise into a new buffer.
  remedy::AddAttributes supply(llvm::ArrayRef<const Varying *> inputs) const {
    auto pack = [&](uint64_t &offset) {
      std::vector<VertexAttribute> attributes;
      for (const Varying *input : inputs) {
        const VertexFormat &fitting = plainVertexFormat(input->scalar, input->components);
        attributes.push_back(
            {known(fitting.name), known(offset), known<uint64_t>(input->location)});
        offset += fitting.bytes;
      }
      return attributes;
    };
    if (buffers_.elements.size() == 1 && buffers_.elements.front()) {
      const VertexBuffer &only = *buffers_.elements.front();
      if (std::optional<uint64_t> end = usedBytesOf(only)) {
        std::vector<VertexAttribute> attributes = pack(*end);
        if (only.arrayStride.known >= end)
          return {only.attributes, only.attributes.literal, attributes};
      }
    }
    uint64_t stride = 0;
    std::vector<VertexAttribute> attributes = pack(stride);
    return {buffers_, buffers_.literal, attributes, stride};
  }

  static std::optional<uint64_t> usedBytesOf(const VertexBuffer &buffer) {
    uint64_t end = 0;
    for (const Field<VertexAttribute> &attribute : buffer.attributes.knownElements()) {
      const VertexFormat *found =
          attribute->format ? findVertexFormat(*attribute->format) : nullptr;
      if (found == nullptr || !attribute->offset)
        return std::nullopt;
      end = std::max(end, *attribute->offset + found->bytes);
    }
    return llvm::alignTo(end, 4);
  }

  Judge &judge_;
  const Pipeline &pipeline_;
  const List<VertexBuffer> &buffers_;
  /// Null if it is not known.
  const EntryInterface *stage_;
  std::map<uint64_t, SourceSpan> locations_;
  bool areAllKnown_ = true;
};

} // namespace

void checkVertexState(Judge &judge, const Pipeline &pipeline) {
  VertexCheck(judge, pipeline).check();
}

} // namespace wgsld::pipeline
