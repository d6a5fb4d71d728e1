// What an entry point needs of its pipeline, and gives to it.

#pragma once

#include "analysis/pipeline/description.h"
#include "analysis/pipeline/formats.h"

namespace wgsld::pipeline {

/// A variable, parameter or member.
struct Declared {
  SourceSpan place() const { return shader->map().toSource(span); }
  /// "`light` is declared here".
  SourceNote note() const;

  std::string name;
  std::string typeName;
  Shader *shader = nullptr;
  /// Of its name, in the view.
  Span span;
};

/// A variable with `@group` and `@binding`.
struct ResourceVariable : Declared {
  /// For a buffer that is too small: its type's size, and the padding in it.
  std::string explainSize() const;

  Binding binding;
  BindingLayout layout;
  TypeId storedType;
};

/// An input or output with `@location`.
struct Varying : Declared {
  uint32_t location = 0;
  std::optional<uint32_t> blendSource;
  Scalar scalar{};
  unsigned components = 1;
  Interpolation interpolation{};
  Sampling sampling{};
};

/// The inputs or the outputs.
struct StageIo {
  const Varying *at(uint64_t location) const;

  std::vector<Varying> varyings;
  std::map<BuiltinValue, Declared> builtins;
  /// Otherwise there may be more.
  bool isComplete = true;
};

struct EntryInterface {
  const ResourceVariable *at(Binding binding) const;

  ShaderStage stage{};
  Declared function;
  /// Those that it statically uses, in the order of the text.
  std::vector<ResourceVariable> resources;
  /// Otherwise an unknown part of the shader may use more.
  bool hasAllResources = true;
  /// The textures and samplers that meet in a call, as indices into `resources`.
  std::vector<std::pair<size_t, size_t>> sampled;
  /// The `immediate` variable that it uses, and its size.
  std::optional<std::pair<Declared, uint64_t>> immediate;
  StageIo inputs;
  StageIo outputs;
};

/// Works out each interface once.
class Interfaces {
public:
  /// Null if the entry point is not known, or if flags or choices decide what it uses.
  const EntryInterface *of(const Stage &stage);

private:
  std::map<const Declaration *, EntryInterface> known_;
};

EntryInterface interfaceOf(Shader &shader, const Declaration &entryPoint);
/// As if it had this binding. None if WebGPU cannot bind it.
std::optional<ResourceVariable> resourceAt(Shader &shader, const Declaration &variable,
                                           Binding binding);
/// All of a shader's, whether or not they are used.
std::vector<ResourceVariable> resourcesOf(Shader &shader);

} // namespace wgsld::pipeline
