// Turns the calls of wgpu into a `pipeline::Program`. A descriptor is taken for wgpu's only if its
// type has wgpu's name, since engines have methods of the same names. A field that some versions
// lack is unknown there. Its parts are in the files named below.

#pragma once

#include "analysis/rust/fields.h"
#include "analysis/rust/wgpu.h"

namespace wgsld::rust {

class DescriptorReader {
public:
  DescriptorReader(Evaluator &evaluator, host::Findings &found) : reader_(evaluator, found) {}

  /// Adds what a call does to the findings, with the objects that it uses. Of one that
  /// `mayNotBeMade`, only the stages are kept, since edits must know those.
  void visit(Term call, bool mayNotBeMade);
  const host::Describer &describer() const { return reader_; }

private:
  template <typename Object>
  using Ref = pipeline::Ref<Object>;

  /// Reads an object at most once. Null if the value is another thing, or is unknown.
  template <typename Object>
  Ref<Object> objectOf(const Value &value) {
    const auto *object = value.as<GpuObject>();
    if (object == nullptr)
      return nullptr;
    Term call = object->creation;
    return reader_.once<Object>(call.node, call.frame,
                                [&](Object &made) { return read(call, made); });
  }

  template <typename Object>
  pipeline::Field<Ref<Object>> fieldOf(const Given &given) {
    Ref<Object> object = objectOf<Object>(given.value);
    return object ? pipeline::Field<Ref<Object>>{given.site, object}
                  : reader_.without<Ref<Object>>(given);
  }

  /// None if a call is of another kind, or is given a descriptor of another type.
  std::optional<Given> descriptorOf(Term call, GpuCall kind, llvm::StringRef type);
  static pipeline::Created created(Term call);

  // descriptors.cpp. Each is false for a call that is not the object's.
  bool read(Term call, pipeline::Buffer &buffer);
  bool read(Term call, pipeline::Texture &texture);
  bool read(Term call, pipeline::BindGroupLayout &layout);
  bool read(Term call, pipeline::PipelineLayout &layout);
  bool read(Term call, pipeline::BindGroup &group);
  pipeline::Field<pipeline::Resource> readResource(const Given &given);
  pipeline::BufferBinding readBufferBinding(const Given &given);
  pipeline::TextureView readView(const Given &given);
  pipeline::Sampler readSampler(const Given &given);
  void readWrite(Term call);

  // pipelines.cpp
  bool read(Term call, pipeline::Pipeline &result);
  std::optional<Given> readStages(Term call, pipeline::Pipeline &result);

  // passes.cpp
  void readRun(Term call);
  void applyToPass(Term use, bool isCertain, pipeline::Run &run);

  FieldReader reader_;
};

// layout_entries.cpp
pipeline::LayoutEntry readLayoutEntry(FieldReader &reader, const Given &entry);
// render_state.cpp
pipeline::RenderState readRenderState(FieldReader &reader, const Given &descriptor);

} // namespace wgsld::rust
