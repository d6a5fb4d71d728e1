// What the chosen part of LLVM Support refers to in the rest. Defining these here keeps out its
// signal handlers and its options, and the twenty files that they need.

#include "llvm/Support/Signals.h"

/// A fatal error calls this, to remove files that wgsld never registers.
void llvm::sys::RunInterruptHandlers() {}
