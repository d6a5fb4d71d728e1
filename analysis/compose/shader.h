#pragma once

#include "analysis/compose/advice_cache.h"
#include "analysis/compose/text_view.h"
#include "analysis/files/source_file.h"
#include "analysis/module/analysis.h"

namespace wgsld {

/// How nearly a text is what a compiler gets, its holes aside.
enum class Trust : uint8_t {
  Exact,
  /// Whole declarations, to which others may be added.
  Part,
  /// It is marked as WGSL, but what becomes of it is unknown. It may be a few statements.
  Snippet,
  /// The same, but it is not marked, or an engine joins it to text that is out of sight.
  Chunk,
  /// Something rewrites it. It serves editor features, and gets no diagnostics.
  None,
};

/// A directive that pastes a file.
struct Inclusion {
  SourceSpan name;
  /// Several if it is ambiguous, and then none is pasted.
  std::vector<FileId> files;
};

/// What a shader is made from.
struct ShaderText {
  TextView view;
  Conventions conventions;
  Trust trust = Trust::Exact;
  /// A script hands it to the browser with no build step in between.
  bool isPassedAsIs = false;
  /// Other shaders check the same text, and count for it in a report of coverage.
  bool isRedundant = false;
  /// The function of a host that it is given to, if what that does is unknown.
  std::string receiver;
  /// Those of the text that the view leaves out, such as directives.
  std::vector<SourceDiagnostic> problems;
  std::vector<Inclusion> inclusions;
  /// Declarations that come after the view, and after its frame if it is a fragment.
  TextView appendix;
};

/// A part of a shader that is unknown.
struct UnknownPart {
  Cause cause{};
  SourceSpan place;
};

/// A view that is checked as one module, on demand. Analysing it touches nothing outside it, so
/// different shaders may be analysed on different threads.
class Shader {
public:
  explicit Shader(ShaderText text);
  /// A plain file, whose view is the identity. It takes over from `former`, if that is not null,
  /// and then costs only as much as the edits since.
  Shader(const SourceFile &file, Conventions conventions, Shader *former);
  Shader(const Shader &) = delete;
  virtual ~Shader() = default;

  const SourceMap &map() const { return map_; }
  llvm::StringRef text() const { return module_ && !refusal_ ? module_->text() : text_; }
  Trust trust() const { return origin_.trust; }
  /// Without its view.
  const ShaderText &origin() const { return origin_; }
  virtual bool isFullyKnown() const { return trust() == Trust::Exact && map_.isExact(); }
  bool isSameAs(const Shader &other) const {
    return trust() == other.trust() && map_ == other.map_ && text() == other.text();
  }
  /// Where a directive such as `enable` would be written.
  virtual SourceOffset placeForDirectives() const { return map_.toSource(Span()).start(); }

  /// Takes over the analysis of a shader that this one replaces, to check only what differs.
  void succeed(Shader &former);
  /// Turns into its own successor, so that what refers to it stays valid.
  void become(Shader &&successor);
  /// For an edit that leaves its text alone.
  void shift(const Shift &shift);

  /// Returns false if `cancelled` stopped it. The next call goes on from there.
  bool analyse(llvm::function_ref<bool()> cancelled = nullptr);
  const Module &module();
  const Analysis &analysis() { return module().analysis(); }

  /// Those of the text that the view leaves out, such as imports.
  virtual std::vector<SourceDiagnostic> problemsOutsideView() const { return origin_.problems; }
  /// In the order of the view.
  std::vector<UnknownPart> unknownParts();

  // Spans are in the view.
  /// Those that hold for this text, whatever its unknown parts are.
  std::vector<Diagnostic> verdict();
  /// Those of the verdict that the user is to see.
  virtual std::vector<Diagnostic> diagnostics() { return verdict(); }
  /// In a large shader, it lags behind the edits until `settleAdvice`.
  llvm::ArrayRef<Diagnostic> advice();
  /// Tells whether the advice was behind.
  bool settleAdvice();

  /// Whether the real module may have module-scope declarations that this one lacks.
  bool mayDeclareMore();
  /// Whether flags or choices that are unknown decide what it holds.
  bool isConditional() const { return text().contains(guardByte); }

  /// Whether they decide if the code at an offset exists.
  bool isConditionalAt(uint32_t offset) const;

private:
  Shader &operator=(Shader &&) noexcept = default;

  bool canSucceed(const Shader &former) const;
  void takeModule(Shader &former, llvm::StringRef text, UnchangedEnds unchanged);

  /// The module has the text instead, once there is one.
  std::string text_;
  SourceMap map_;
  ShaderText origin_;
  /// Of a plain file.
  std::optional<uint64_t> revision_;

  std::unique_ptr<Module> module_;
  AdviceCache advice_;
  bool isUpToDate_ = false;
  std::optional<Diagnostic> refusal_;
};

} // namespace wgsld
