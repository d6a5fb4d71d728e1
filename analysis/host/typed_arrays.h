// The sizes of typed arrays. What they hold is never known.

#pragma once

#include "analysis/host/value.h"

namespace wgsld::host {

/// For a global such as `Float32Array`. Otherwise none.
std::optional<unsigned> elementSizeOf(llvm::StringRef type);

/// What `new type(…)` gives, if that is a typed array, a `DataView` or an `ArrayBuffer`.
std::optional<Bytes> constructBytes(llvm::StringRef type, llvm::ArrayRef<Value> arguments);

/// As in `Float32Array.from(list)`. `type` must be a typed array.
Value callTypedArrayClass(llvm::StringRef type, llvm::StringRef method,
                          llvm::ArrayRef<Value> arguments);
Value propertyOf(const Bytes &bytes, llvm::StringRef key);

} // namespace wgsld::host
