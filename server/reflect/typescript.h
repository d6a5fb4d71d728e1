// The parts of `reflect --typescript`.

#pragma once

#include "analysis/compose/shader.h"

#include "llvm/Support/raw_ostream.h"

namespace wgsld {

/// TypeScript's tables of Unicode letters depend on its version and target, so such a key is
/// quoted.
std::string propertyName(llvm::StringRef key);

/// For each struct that a buffer can hold: its layout, the type of its values, and a writer.
void printStructs(Shader &shader, llvm::raw_ostream &out);

/// A function that gives the descriptors of the bind group layouts for some entry points.
void printLayouts(Shader &shader, llvm::raw_ostream &out);

} // namespace wgsld
