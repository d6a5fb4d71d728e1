#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace wgsld::testing {

/// Takes any bytes. It throws if a property does not hold, and the sanitizers see to the rest.
struct FuzzTarget {
  llvm::StringRef name;
  void (*run)(llvm::StringRef bytes);
};

llvm::ArrayRef<FuzzTarget> fuzzTargets();

} // namespace wgsld::testing
