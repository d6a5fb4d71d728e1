#pragma once

#include "analysis/compose/shader.h"
#include "analysis/imports/link.h"

namespace wgsld::imports {

/// A WESL or naga_oil file with all that it uses, under one assignment of the flags.
class LinkedShader final : public Shader {
public:
  /// Null if the file cannot be read. The sources must outlive the result.
  static std::unique_ptr<LinkedShader> make(Sources &sources, llvm::StringRef path, Setup setup,
                                            Assignment assignment);

  const Variant &root() const { return root_; }
  Resolver &resolver() { return *resolver_; }

  /// Inactive code may use what seems unused.
  bool isFullyKnown() const override {
    return root_.file.branches.empty() && Shader::isFullyKnown();
  }
  /// Only those in the root file, since each other file reports its own.
  std::vector<Diagnostic> diagnostics() override;
  /// Of imports and conditions, in the root file's own offsets, with a hint for each inactive part.
  std::vector<Diagnostic> dialectDiagnostics() const;

  /// The word at an offset of an import, or before the last of a path, and where it leads.
  std::optional<std::pair<Span, SourceSpan>> pathTargetAt(uint32_t offset);

private:
  LinkedShader(std::unique_ptr<Resolver> resolver, const Variant &root, Link link);

  std::unique_ptr<Resolver> resolver_;
  const Variant &root_;
  std::vector<Diagnostic> problems_;
};

} // namespace wgsld::imports
