// Lines, as editors count them: each ends in LF, CR or both.

#pragma once

#include "analysis/base/span.h"

#include "llvm/ADT/StringRef.h"

namespace wgsld {

/// It stands before the first line of some files, and is no part of it.
constexpr llvm::StringLiteral utf8ByteOrderMark = "\xEF\xBB\xBF";

/// Without the line ending.
Span lineAt(llvm::StringRef text, uint32_t offset);

/// From 1. Takes time in proportion to the offset.
size_t lineNumber(llvm::StringRef text, uint32_t offset);

/// That of the first line, or else LF.
llvm::StringRef lineEnding(llvm::StringRef text);

/// Widens a span to its whole lines with their endings, if nothing else stands on them.
Span withOwnLines(llvm::StringRef text, Span span);

} // namespace wgsld
