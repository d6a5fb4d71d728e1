// What a rename must know of the strings of a Rust file. These answer as `host/name_uses.h` does.

#pragma once

#include "analysis/host/name_uses.h"
#include "analysis/rust/file.h"

namespace wgsld::rust {

std::vector<host::NameUse> findNameUses(const SourceFile &host, llvm::StringRef name);
std::optional<SourceSpan> findOtherUse(llvm::ArrayRef<const host::Mention *> mentions, Crate crate);

} // namespace wgsld::rust
