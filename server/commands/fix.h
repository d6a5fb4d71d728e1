#pragma once

#include "server/commands/inputs.h"

namespace wgsld {

/// Makes the fixes that have only one reading, until none is left, and writes each file once.
void fixFiles(llvm::ArrayRef<Input> files, Inputs &inputs, const Console &console);

} // namespace wgsld
