#pragma once

#include "analysis/eval/number.h"

namespace wgsld {

/// The value of a literal that the lexer has accepted. Throws if its type cannot hold it.
Number evaluateLiteral(TokenKind kind, llvm::StringRef text);

} // namespace wgsld
