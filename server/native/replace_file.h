#pragma once

#include "llvm/ADT/StringRef.h"

#include <system_error>

namespace wgsld {

/// As `Machine::replaceFile` has it.
std::error_code replaceNativeFile(llvm::StringRef path, llvm::StringRef contents);

} // namespace wgsld
