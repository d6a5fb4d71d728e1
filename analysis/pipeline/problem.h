// What is wrong with a program, and how it could be mended. A remedy says what a field should be,
// and leaves it to the host's language to write that.

#pragma once

#include "analysis/pipeline/device.h"
#include "analysis/pipeline/flags.h"

namespace wgsld::pipeline {

namespace remedy {

struct Set {
  FieldSite field;
  std::variant<std::string, uint64_t, bool> value;
};

struct AddFlag {
  FieldSite field;
  FlagBit flag;
};

/// Replaces the member of a layout's entry that says what is bound.
struct SetBindingLayout {
  FieldSite field;
  BindingLayout layout;
};

struct AddLayoutEntry {
  SourceSpan list;
  LayoutEntry entry;
};

/// Adds attributes to a vertex buffer, or else a buffer with them to the stage.
struct AddAttributes {
  /// A list of attributes, or with `stride` the field `buffers`.
  FieldSite field;
  std::optional<SourceSpan> list;
  std::vector<VertexAttribute> attributes;
  std::optional<uint64_t> stride;
};

struct RemoveElement {
  SourceSpan list;
  SourceSpan element;
};

struct Request {
  Ref<Device> device;
  Need need;
};

/// Puts padding into a struct of the host's.
struct Pad {
  /// Of the struct's name.
  SourceSpan structure;
  /// How many bytes go before each member, and then how many after the last.
  std::vector<uint64_t> gaps;
};

// These are about stages, which they name by `Stage::id`.

struct MendKey {
  size_t stage = 0;
  size_t constant = 0;
};

struct MendEntryPoint {
  size_t stage = 0;
};

struct AddKeys {
  size_t stage = 0;
  std::vector<const Declaration *> overrides;
};

struct ShareConstants {
  size_t vertex = 0;
  size_t fragment = 0;
};

} // namespace remedy

using Remedy =
    std::variant<remedy::Set, remedy::AddFlag, remedy::SetBindingLayout, remedy::AddLayoutEntry,
                 remedy::AddAttributes, remedy::RemoveElement, remedy::Request, remedy::Pad,
                 remedy::MendKey, remedy::MendEntryPoint, remedy::AddKeys, remedy::ShareConstants>;

struct Problem {
  Problem &note(SourceNote added) {
    diagnostic.notes.push_back(std::move(added));
    return *this;
  }
  Problem &advise(std::string help) {
    diagnostic.help = std::move(help);
    return *this;
  }
  Problem &offer(Remedy remedy) {
    remedies.push_back(std::move(remedy));
    return *this;
  }

  SourceDiagnostic diagnostic;
  /// The shader that has a part in it, if one has.
  const Shader *shader = nullptr;
  std::vector<Remedy> remedies;
  /// Of a warning about a device that is not known: what that device must have.
  std::optional<Need> need;
};

/// A call that is seen several times gives its problems several times.
std::vector<Problem> check(const Program &program);
/// `text` is that of the material's shader file, which `shader` shows.
std::vector<Problem> check(const Material &material, Shader &shader, llvm::StringRef text);

} // namespace wgsld::pipeline
