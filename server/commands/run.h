#pragma once

#include "server/commands/machine.h"

#include "llvm/ADT/ArrayRef.h"

namespace wgsld {

/// Carries out a command line, given without the program's name.
ExitStatus run(llvm::ArrayRef<llvm::StringRef> words, const Console &console, Machine &machine);

} // namespace wgsld
