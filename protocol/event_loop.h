#pragma once

#include "protocol/dispatcher.h"
#include "protocol/framing.h"

namespace wgsld::protocol {

/// Feeds `dispatcher`, on the calling thread, with the messages from `input` until `exit` comes,
/// the input ends or the client's process dies.
///
/// `input` is called on another thread. If the client dies, that thread is left waiting in it.
void runEventLoop(FrameReader::Source input, Dispatcher &dispatcher);

} // namespace wgsld::protocol
