#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace wgsld {

enum class DiagnosticKind : uint8_t {
#define DIAGNOSTIC(Name, ...) Name,
#include "analysis/base/diagnostic_kinds.def"
};

/// What `wgsld explain` and docs/diagnostics.md say of one kind.
struct DiagnosticDescription {
  DiagnosticKind kind;
  /// Stable: users' scripts and settings name it.
  llvm::StringRef code;
  llvm::StringRef rule;
  /// A module that has this problem, and the same module mended. A first line such as
  /// `// wgsld check --entry main --constant N=0` gives the pipeline to create. Both are empty
  /// where the problem cannot be shown in a few lines of text.
  llvm::StringRef wrong;
  llvm::StringRef fixed;
};

llvm::ArrayRef<DiagnosticDescription> allDiagnosticKinds();

inline const DiagnosticDescription &describe(DiagnosticKind kind) {
  return allDiagnosticKinds()[static_cast<size_t>(kind)];
}

} // namespace wgsld
