// Turns a script's calls of WebGPU into a `pipeline::Program`. Its parts are in the files named
// below.

#pragma once

#include "analysis/host/dictionary.h"

namespace wgsld::host {

class DescriptorReader {
public:
  DescriptorReader(Evaluator &evaluator, Findings &found) : reader_(evaluator, found) {}

  /// Adds what a call does to the findings, with the objects that it uses. Of one that
  /// `mayNotBeMade`, only the stages are kept, since edits must know those.
  void visit(Closure call, bool mayNotBeMade);
  const Describer &describer() const { return reader_; }

private:
  template <typename Object>
  using Ref = pipeline::Ref<Object>;

  /// Reads an object at most once. Null if the value is another thing, or is unknown.
  template <typename Object>
  Ref<Object> objectOf(const Value &value) {
    const auto *object = value.as<GpuObject>();
    if (object == nullptr)
      return nullptr;
    Closure call = object->creation;
    return reader_.once<Object>(call.node, call.frame,
                                [&](Object &made) { return read(call, made); });
  }

  template <typename Object>
  pipeline::Field<Ref<Object>> fieldOf(const Given &given) {
    Ref<Object> object = objectOf<Object>(given.value);
    return object ? pipeline::Field<Ref<Object>>{given.site, object}
                  : reader_.without<Ref<Object>>(given);
  }
  Dictionary descriptorOf(Closure call) {
    return {reader_, reader_.argument(call, 0, "descriptor")};
  }
  Value receiver(Closure call) {
    return reader_.evaluator.evaluate(call.with(receiverOf(call.node)));
  }

  // descriptors.cpp
  pipeline::Created created(Closure call);

  // Each is false for a call that is not the object's, or that has another library's arguments.
  bool read(Closure call, pipeline::Device &device);
  bool read(Closure call, pipeline::Buffer &buffer);
  bool read(Closure call, pipeline::Texture &texture);
  bool read(Closure call, pipeline::BindGroupLayout &layout);
  bool read(Closure call, pipeline::PipelineLayout &layout);
  bool read(Closure call, pipeline::BindGroup &group);
  pipeline::Field<pipeline::Resource> readResource(const Given &given);
  pipeline::TextureView readView(const Value &texture, const Dictionary &descriptor);
  void readWrite(Closure call);

  // pipeline_descriptors.cpp
  bool read(Closure call, pipeline::Pipeline &result);
  void visitStages(Closure call);
  void readStages(Closure call, const Dictionary &descriptor, pipeline::Pipeline &result);

  // passes.cpp
  void readRun(Closure call);
  void applyToPass(Closure use, bool isCertain, pipeline::Run &run);

  FieldReader reader_;
};

} // namespace wgsld::host
