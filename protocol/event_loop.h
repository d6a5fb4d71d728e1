#pragma once

#include "protocol/dispatcher.h"
#include "protocol/framing.h"

namespace wgsld::protocol {

/// Feeds `dispatcher` with the messages from `input` until `exit` comes, the input ends or the
/// client's process dies.
///
/// Both are called on other threads, one at a time. If the client dies, a thread is left waiting in
/// `input`.
void runEventLoop(FrameReader::Source input, Dispatcher &dispatcher);

} // namespace wgsld::protocol
