// The numbers in descriptors that stand for something in a shader: `binding` and `shaderLocation`.

#pragma once

#include "analysis/pipeline/interface.h"

namespace wgsld::pipeline {

/// A declaration, with the number that leads to it.
struct Numbered {
  uint64_t number = 0;
  Declared declared;
};

/// One such field, with all that it could name.
struct Slot {
  /// Null if it names nothing.
  const Declared *target() const;

  Count field;
  std::vector<Numbered> choices;
};

/// Those that are written in the host, and that `isWanted` takes.
std::vector<Slot> findSlots(const Program &program,
                            llvm::function_ref<bool(const Count &)> isWanted);

} // namespace wgsld::pipeline
