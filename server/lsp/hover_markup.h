#pragma once

#include "analysis/ide/hover.h"
#include "protocol/types.h"

#include <string>

namespace wgsld {

/// The declaration, the user's comment, our facts and the layout table, in that order. Nothing
/// that the user wrote can act as Markdown.
std::string renderHover(const Hover &hover, protocol::MarkupKind kind);

} // namespace wgsld
