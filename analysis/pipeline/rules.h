// What the rules share. They follow the validation steps of the WebGPU specification, and each is
// skipped only if a field that it reads is unknown.

#pragma once

#include "analysis/base/wording.h"
#include "analysis/pipeline/layouts.h"
#include "analysis/pipeline/notation.h"
#include "analysis/pipeline/problem.h"

#include <deque>

namespace wgsld::pipeline {

class Judge {
public:
  explicit Judge(const Program &program) : program(program), say{program.api}, layouts(program) {}

  /// Some rules do not hold for wgpu, or are lifted by features of its own.
  bool isForBrowser() const { return program.api == Api::WebGpu; }

  Problem &add(SourceDiagnostic diagnostic) {
    return problems.emplace_back(Problem{std::move(diagnostic)});
  }

  template <typename... Arguments>
  Problem &report(DiagnosticKind kind, SourceSpan place, const char *pattern,
                  const Arguments &...arguments) {
    return add({kind, Severity::Error, place, format(pattern, arguments...)});
  }

  /// The same, with a note on what the shader declares, if that is not null.
  template <typename... Arguments>
  Problem &report(DiagnosticKind kind, SourceSpan place, const Declared *declared,
                  const char *pattern, const Arguments &...arguments) {
    Problem &problem = report(kind, place, pattern, arguments...);
    problem.shader = declared != nullptr ? declared->shader : nullptr;
    return declared != nullptr ? problem.note(declared->note()) : problem;
  }

  /// False for a word that is unknown, and for one that WebGPU lacks, which is reported.
  bool checkWord(const EnumField &word, llvm::ArrayRef<llvm::StringRef> choices);
  /// Likewise. It also asks for the feature that the format may need.
  const TextureFormat *checkFormat(const EnumField &name, const Created &owner);
  /// Reports a field that is left out. Rust's compiler sees to that for wgpu.
  template <typename Value>
  void checkGiven(const Field<Value> &field) {
    if (field.isLeftOut && !field && isForBrowser())
      report(DiagnosticKind::PipelineDescriptor, field.place, "`{0}` is required here", field.key);
  }

  // `what` is the subject of a message. These give null if the device has, or may have, enough.
  Problem *requireFeature(const Created &owner, SourceSpan place, const std::string &what,
                          llvm::StringRef feature);
  Problem *requireLimit(const Created &owner, SourceSpan place, const std::string &what,
                        const Limit &limit, uint64_t value);
  Problem *require(const Created &owner, const Need &need, SourceDiagnostic diagnostic);

  const Program &program;
  Notation say;
  Layouts layouts;
  /// References to these stay valid.
  std::deque<Problem> problems;
};

/// "`light`", or else "binding 2".
std::string nameOfBinding(const ResourceVariable *variable, uint64_t binding);

// creation_rules.cpp
void checkModule(Judge &judge, const ShaderModule &module);
void checkBuffer(Judge &judge, const Buffer &buffer);
void checkTexture(Judge &judge, const Texture &texture);

// layout_rules.cpp
void checkGroupLayout(Judge &judge, const BindGroupLayout &layout);
void checkPipelineLayout(Judge &judge, const PipelineLayout &layout);
void checkStorageTextureLayout(Judge &judge, const Created &owner, const BindingLayout &layout);

// binding_rules.cpp
void checkBindings(Judge &judge, const Pipeline &pipeline);

// constant_rules.cpp
void checkEntryPointsAndConstants(Judge &judge, const Pipeline &pipeline);

// vertex_rules.cpp, fragment_rules.cpp and render_rules.cpp
void checkVertexState(Judge &judge, const Pipeline &pipeline);
void checkFragmentState(Judge &judge, const Pipeline &pipeline);
void checkRenderState(Judge &judge, const Pipeline &pipeline);

// bind_group_rules.cpp
void checkBindGroup(Judge &judge, const BindGroup &group);

// resource_rules.cpp
void checkResource(Judge &judge, const BindGroup &group, const BindGroupEntry &entry,
                   const Field<BindingLayout> &layout);
/// The bytes that are bound.
std::optional<uint64_t> sizeOf(const BufferBinding &binding);
/// For a binding that has fewer than `needed` bytes.
Problem &reportTooSmall(Judge &judge, const BufferBinding &binding, uint64_t needed,
                        const ResourceVariable *variable, uint64_t number);

// struct_rules.cpp
/// Compares the host's structs that a buffer is given with the variable that it is bound to.
void checkContents(Judge &judge, const BufferBinding &binding, const ResourceVariable &variable);

// command_rules.cpp
void checkRun(Judge &judge, const Run &run);
void checkWrite(Judge &judge, const BufferWrite &write);

} // namespace wgsld::pipeline
