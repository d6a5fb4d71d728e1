#pragma once

#include "analysis/base/text_edit.h"
#include "analysis/module/module.h"

#include <llvm/Support/Error.h>

#include <vector>

namespace wgsld {

// An error holds a sentence for the user, which says why not.

/// The word at an offset, if it can be renamed.
llvm::Expected<Span> prepareRename(const Module &module, uint32_t offset);
/// Refuses a name that would change what any word of the module means.
llvm::Expected<std::vector<TextEdit>> rename(const Module &module, uint32_t offset,
                                             llvm::StringRef newName);

} // namespace wgsld
