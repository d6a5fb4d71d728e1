// Matches the keys and values of a `constants` dictionary to a module's overrides.

#pragma once

#include "analysis/module/analysis.h"
#include "analysis/module/pipeline.h"

namespace wgsld {

/// The value given to each override. It is none where that is unknown, or has been reported.
using OverrideValues = llvm::DenseMap<const Declaration *, ConstantId>;

/// Its `@id` in decimal, or else its name.
std::string pipelineKey(const Analysis &analysis, const Declaration &override);

bool hasDefault(const Declaration &override);

class OverrideKeys {
public:
  explicit OverrideKeys(const Analysis &analysis);

  /// In the order of the text.
  llvm::ArrayRef<llvm::StringRef> all() const { return keys_; }
  const Declaration *find(llvm::StringRef key) const { return overrides_.lookup(key); }
  /// For a wrong key: the override of that name, or else with the nearest key. May be null.
  const Declaration *meantBy(llvm::StringRef key) const;

  /// Adds a constant to `values`, and gives its problem if it has one.
  std::optional<Diagnostic> bind(const PipelineConstant &constant, Span entryPoint,
                                 OverrideValues &values) const;

private:
  const Declaration *named(llvm::StringRef name) const;
  Diagnostic reportUnknown(const PipelineConstant &constant, Span entryPoint) const;

  const Analysis &analysis_;
  llvm::StringMap<const Declaration *> overrides_;
  std::vector<llvm::StringRef> keys_;
};

/// A key that matches nothing is reported at `entryPoint`.
OverrideValues bindConstants(const Analysis &analysis, llvm::ArrayRef<PipelineConstant> constants,
                             Span entryPoint, std::vector<Diagnostic> &found);

} // namespace wgsld
