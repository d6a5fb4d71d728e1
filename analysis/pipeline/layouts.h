// Finds what a bind group's layout holds, whether the host wrote it or `'auto'` derives it.

#pragma once

#include "analysis/pipeline/interface.h"

namespace wgsld::pipeline {

/// The layout of one group.
struct GroupLayout {
  /// Null if it has none that is known.
  const LayoutEntry *at(uint64_t binding) const;
  bool isEmpty() const { return isComplete && entries.empty(); }

  /// Those whose binding is known.
  std::vector<LayoutEntry> entries;
  /// Otherwise it may have more.
  bool isComplete = false;
  /// Where the host wrote it. Null for a default layout, and for one that is left out.
  const BindGroupLayout *written = nullptr;
  /// Of a default layout: the only pipeline that it fits.
  const Pipeline *owner = nullptr;
};

/// A layout's place in a pipeline.
struct GroupUse {
  const Pipeline *pipeline = nullptr;
  uint32_t group = 0;
};

class Layouts {
public:
  explicit Layouts(const Program &program);

  const GroupLayout &of(const BindGroupLayout &layout);
  const GroupLayout &of(const Pipeline &pipeline, uint64_t group);
  /// What `'auto'` gives the pipeline, or would.
  const GroupLayout &derivedFor(const Pipeline &pipeline, uint64_t group);

  /// Of the stages of a pipeline, those that are known.
  std::vector<const EntryInterface *> interfacesOf(const Pipeline &pipeline);
  const EntryInterface *interfaceOf(const Pipeline &pipeline, ShaderStage kind);

  /// The variables that a layout serves in the pipelines that are known, and the stages use.
  std::vector<const ResourceVariable *> variablesOf(const BindGroupLayout &layout);
  /// The first of them at a binding, or null.
  const ResourceVariable *variableAt(const BindGroupLayout &layout, uint64_t binding);

  /// Notes that an answer depends on a shader, or on those of a pipeline.
  void consult(const Shader *shader);
  void consult(const Pipeline &pipeline);
  /// Those that the answers have depended on since the last call.
  Clearances::Shaders takeConsulted() { return std::exchange(consulted_, {}); }

private:
  GroupLayout derive(const Pipeline &pipeline, uint64_t group);
  std::vector<GroupUse> usesOf(const BindGroupLayout &layout) const;

  Interfaces interfaces_;
  Clearances::Shaders consulted_;
  std::map<const BindGroupLayout *, GroupLayout> written_;
  std::map<std::pair<const Pipeline *, uint64_t>, GroupLayout> derived_;
  std::map<const BindGroupLayout *, std::vector<GroupUse>> uses_;
};

} // namespace wgsld::pipeline
