// All that the flow of a caller depends on. While it stays the same, callers need no new analysis.

#pragma once

#include "analysis/base/diagnostic.h"
#include "analysis/base/enum_set.h"

#include "llvm/ADT/SmallVector.h"

namespace wgsld {

struct MemoryUse {
  bool isRead = false;
  bool isWritten = false;

  void add(MemoryUse other) {
    isRead |= other.isRead;
    isWritten |= other.isWritten;
  }
  friend bool operator==(MemoryUse, MemoryUse) = default;
};

/// The invocations among which something is uniform. A draw call counts as a workgroup.
enum class UniformityScope : uint8_t { Workgroup, Subgroup };
using UniformityScopes = EnumSet<UniformityScope>;

/// Something that a caller supplies, and that may or may not be uniform.
struct CallInput {
  enum class Kind : uint8_t { ControlFlow, Argument, Pointee };

  Kind kind = Kind::ControlFlow;
  uint32_t parameter = 0;

  friend bool operator==(CallInput, CallInput) = default;
};

struct UniformityNeed {
  CallInput input;
  UniformityScope scope{};
  Severity severity{};

  friend bool operator==(UniformityNeed, UniformityNeed) = default;
};

/// What a value that a call leaves behind is computed from.
struct Dependence {
  llvm::SmallVector<CallInput, 2> inputs;
  /// Where it may vary even if its inputs do not.
  UniformityScopes variesIn;

  friend bool operator==(const Dependence &, const Dependence &) = default;
};

/// What a function does through one pointer parameter.
struct PointerEffect {
  MemoryUse use;
  /// The size that its views need a buffer to have.
  uint64_t bytesViewed = 0;
  /// Of memory in the `function` address space, after the call.
  Dependence pointee;

  friend bool operator==(const PointerEffect &, const PointerEffect &) = default;
};

struct Summary {
  /// One for each parameter, or none at all if nothing is known.
  std::vector<PointerEffect> parameters;
  std::vector<UniformityNeed> needs;
  Dependence result;

  friend bool operator==(const Summary &, const Summary &) = default;
};

} // namespace wgsld
