#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace wgsld::protocol {

/// The path that a `file:` URI names, with forward slashes and any drive or server in lower case.
std::optional<std::string> pathOfUri(llvm::StringRef uri);

/// The `file:` URI of an absolute path.
std::string uriOfPath(llvm::StringRef path);

/// Escapes all that is not safe in the path of a URI.
std::string percentEncode(llvm::StringRef path);

/// Equal for all spellings of one URI. Clients disagree on what to escape, and in which case.
std::string documentKey(llvm::StringRef uri);
std::string documentKeyOfPath(llvm::StringRef path);

} // namespace wgsld::protocol
