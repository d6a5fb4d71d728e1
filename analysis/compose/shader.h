#pragma once

#include "analysis/compose/holes.h"
#include "analysis/module/module.h"

namespace wgsld {

/// Where two files declare one name, this and a number tell the declarations apart. It is a
/// variation selector, which WGSL allows in a name and nobody types.
constexpr llvm::StringLiteral linkMark = "\U000E01EF";
/// For any text that the user is to see.
void removeLinkMarks(std::string &text);

/// A module whose text is put together from pieces of files. It is analysed on demand.
class Shader {
public:
  /// How nearly the text is what a compiler gets, its holes aside.
  enum class Trust : uint8_t {
    Exact,
    /// Whole declarations, to which others may be added.
    Part,
    /// It is known to be WGSL, but not what becomes of it. It may be a few statements, or hold
    /// placeholders.
    Snippet,
    /// Something rewrites it. It serves editor features, and gets no diagnostics.
    None,
  };

  Shader(const TextView &view, Trust trust, Target target = Target::Browser);
  Shader(const Shader &) = delete;
  virtual ~Shader() = default;

  const TextView &view() const { return view_; }
  Trust trust() const { return trust_; }
  virtual bool isFullyKnown() const { return trust_ == Trust::Exact && !view_.hasHoles(); }

  /// Takes over the analysis of a shader that this one replaces, to check only what differs.
  void succeed(Shader &former) { module_ = std::move(former.module_); }

  const Module &module();
  const Analysis &analysis() { return module().analysis(); }

  /// Those that hold whatever the unknown parts are, in offsets of the view.
  virtual std::vector<Diagnostic> diagnostics();
  SourceDiagnostic toSource(Diagnostic diagnostic) const;
  /// Whether the real module may have module-scope declarations that this one lacks.
  bool mayDeclareMore();

private:
  TextView view_;
  Trust trust_;
  Target target_;
  std::unique_ptr<Module> module_;
  /// Set once the module is up to date.
  std::optional<Doubts> doubts_;
  std::optional<Diagnostic> refusal_;
};

} // namespace wgsld
