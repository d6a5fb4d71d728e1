// The edits that move a declaration between `const`, `override`, `let` and `var`. Whether the
// result is valid is for a trial to say.

#pragma once

#include "analysis/ide/words.h"

namespace wgsld {

/// In the order of the text.
using Edits = std::vector<TextEdit>;

/// Also drops the attributes, which suit no other keyword. A `type` is written out unless the
/// declaration has one.
Edits changeKeyword(const Analysis &analysis, NodeRef declaration, llvm::StringRef keyword,
                    TypeId type = {});

/// Keeps the override's concrete type, which a `const` would not infer.
Edits demote(const Analysis &analysis, NodeRef override);

/// The type of a `const` or override, even if it is one that an override cannot have.
TypeId intendedType(const Analysis &analysis, NodeRef declaration);

/// Declares an override for each component of a vector `const` or override, and rewrites its uses.
Edits splitIntoOverrides(const Analysis &analysis, NodeRef vector);

/// The lowest `@id`s that no override has.
std::vector<uint32_t> freeOverrideIds(const Analysis &analysis, size_t count);

} // namespace wgsld
