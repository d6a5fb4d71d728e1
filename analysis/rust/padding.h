#pragma once

#include "analysis/files/sources.h"
#include "analysis/rust/file.h"

namespace wgsld::rust {

/// Adds fields that fill some gaps to a struct, and to each expression in its crate that makes one.
/// There is a gap before each field, and one after the last. None if some use of the struct might
/// then fail to compile.
std::optional<std::vector<SourceEdit>> addPadding(Node structure, llvm::ArrayRef<uint64_t> gaps,
                                                  Crate crate, Sources &sources);

} // namespace wgsld::rust
