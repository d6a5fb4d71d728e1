#pragma once

#include "protocol/types.h"
#include "server/workspace/document.h"

#include "llvm/ADT/ArrayRef.h"

namespace wgsld {

/// Notes become related information, or lines of the message for a client that would not show
/// that. Help always ends the message.
std::vector<protocol::Diagnostic> toProtocol(llvm::ArrayRef<Diagnostic> diagnostics,
                                             const Document &document, const std::string &uri,
                                             const protocol::ClientCapabilities &client);

} // namespace wgsld
