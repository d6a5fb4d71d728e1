#pragma once

#include "protocol/cancellation.h"
#include "protocol/framing.h"
#include "protocol/message.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <vector>

namespace wgsld::protocol {

/// Messages that came together. Nothing is checked between them, so their edits are checked once.
struct Burst {
  std::vector<Message> messages;
  /// Roughly the memory that the messages take.
  size_t bytes = 0;
  /// Whether `exit` or the end of the input follows them.
  bool isLast = false;
};

/// In bytes of unhandled messages. Past this, a transport leaves a flood to wait in the client.
constexpr size_t largestBacklog = 4 << 20;

/// Turns bytes into messages. It carries out `$/cancelRequest` as it reads, so that a cancellation
/// overtakes the messages that wait to be handled.
class MessageReader {
public:
  /// The messages that this piece of a stream completes. An empty piece ends the stream.
  Burst readStream(llvm::StringRef bytes);
  /// For a transport that keeps messages apart by itself.
  Burst readBody(std::string body);

private:
  void add(llvm::function_ref<std::optional<std::string>()> nextBody, Burst &burst);

  FrameDecoder frames_;
  CancellationTracker cancellations_;
};

} // namespace wgsld::protocol
