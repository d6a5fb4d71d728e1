#pragma once

#include "protocol/session_types.h"
#include "server/workspace/file.h"

namespace wgsld {

/// Notes become related information, or lines of the message for a client that would not show
/// that. Help always ends the message.
protocol::Diagnostic toProtocol(const FileDiagnostic &diagnostic,
                                const protocol::ClientCapabilities &client);

} // namespace wgsld
