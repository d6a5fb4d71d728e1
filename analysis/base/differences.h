// Reads the table of differences between a browser and naga, which is differences.def.

#pragma once

#include "analysis/base/conventions.h"
#include "analysis/base/diagnostic.h"

#include "llvm/ADT/StringRef.h"

namespace wgsld {

enum class Difference : uint8_t {
#define NAGA_REJECTS(name, ...) name,
#define NAGA_ALLOWS(name, ...) name,
#include "analysis/base/differences.def"
};

struct NagaVersions {
  bool contains(unsigned version) const { return first <= version && version <= last; }

  unsigned first = 0;
  unsigned last = 0;
};

struct DifferenceRow {
  NagaVersions versions;
  /// Both are empty for what naga allows.
  llvm::StringRef what;
  llvm::StringRef help;
};
const DifferenceRow &rowOf(Difference difference);

/// Whether the target is a naga that differs from a browser in this way.
inline bool holds(Difference difference, const Conventions &conventions) {
  return conventions.target == Target::Wgpu &&
         rowOf(difference).versions.contains(conventions.nagaVersion);
}

/// For a `Diagnostic` or `Finding` that a browser would give. If the target's naga allows that,
/// says so and makes it advice, unless the module must be portable. Returns whether naga allows it.
bool excuse(auto &problem, Difference difference, const Conventions &conventions) {
  constexpr llvm::StringLiteral prefix = "in a browser, ";
  if (!holds(difference, conventions))
    return false;
  if (problem.severity == Severity::Error && !problem.message.starts_with(prefix))
    problem.message.insert(0, prefix);
  if (!conventions.isPortable)
    problem.severity = Severity::Info;
  return true;
}

/// A builtin that naga cannot compute while it compiles.
struct UnevaluatedRow {
  llvm::StringRef word;
  unsigned lastVersion = 0;
  bool rejectsAbstract = false;
};
/// Null if that naga can.
const UnevaluatedRow *findUnevaluated(llvm::StringRef builtin, unsigned nagaVersion);

/// Where a word stands. A `Name` is predeclared.
enum class WordKind : uint8_t { Enable, Requires, Attribute, BuiltinValue, Interpolation, Name };

struct WordRow {
  WordKind kind{};
  llvm::StringRef word;
  bool isInBrowser = false;
  NagaVersions versions;
  llvm::StringRef extension;
  unsigned needsExtensionFrom = 0;
};
/// For a word that we know. Null if browsers and every naga have it.
const WordRow *findWordRow(WordKind kind, llvm::StringRef word);

/// Whether the target accepts a word that we know, perhaps after an `enable`.
bool isAccepted(WordKind kind, llvm::StringRef word, const Conventions &conventions);

} // namespace wgsld
