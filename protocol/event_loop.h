#pragma once

#include "protocol/dispatcher.h"

#include "llvm/ADT/ArrayRef.h"

namespace wgsld::protocol {

/// Waits for some bytes, stores them and returns their number; zero at the end of input.
using ByteSource = std::function<size_t(llvm::MutableArrayRef<char>)>;

/// For a thread that analyses. Some systems give a new one too little for the deepest syntax.
constexpr std::optional<unsigned> analysisStackSize = 16 << 20;

/// The native transport. It feeds `dispatcher` with the messages from `input` until `exit` comes,
/// the input ends or the client's process dies.
///
/// Each of the two is used by one new thread. If the client dies, a thread is left waiting in
/// `input`; and if a handler then does not return, the whole process ends with status 1.
void runEventLoop(ByteSource input, Dispatcher &dispatcher);

} // namespace wgsld::protocol
