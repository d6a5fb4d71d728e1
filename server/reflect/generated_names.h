// The names of the types that `reflect` generates, in any language.

#pragma once

#include "analysis/module/analysis.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace wgsld {

using StructNames = llvm::MapVector<TypeId, std::string>;

// Each gives names that are not `taken`, and adds them to it.

/// Of the structs that a buffer can hold.
StructNames nameStructs(const Analysis &analysis, llvm::StringSet<> &taken);
/// `vs_main` gives `VsMainConstants`, and then `vsMain` gives `VsMainConstants2`.
std::string nameConstantsType(llvm::StringRef entryPoint, llvm::StringSet<> &taken);

} // namespace wgsld
