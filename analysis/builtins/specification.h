#pragma once

#include "analysis/builtins/predeclared.h"

namespace wgsld {

/// The address of a builtin function's or type's section in the WGSL specification. Empty for a
/// name that has none, such as one of wgpu's.
std::string specificationLink(llvm::StringRef name, const Predeclared &predeclared);

} // namespace wgsld
