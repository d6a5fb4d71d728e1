#pragma once

#include "protocol/dispatcher.h"
#include "protocol/message_reader.h"

#include <deque>

namespace wgsld::protocol {

/// The transport where there are no threads, as in WebAssembly. Its driver hands in messages, and
/// calls `step` when it is due. A step is short, so new messages are seen soon: an edit ends the
/// check of the older text, and a cancellation reaches a request that is still waiting.
class SteppedLoop {
public:
  using Duration = std::chrono::milliseconds;

  /// A step ends soon after `slice`, except that one message is always handled to its end.
  explicit SteppedLoop(Dispatcher &dispatcher, Duration slice = Duration(20))
      : dispatcher_(dispatcher), slice_(slice) {}

  /// A step is then due at once.
  void receive(Burst burst);
  /// Whether the driver should stop reading for now.
  bool isFlooded() const { return backlog_ >= largestBacklog; }

  /// Does some work, and tells how soon the next step is due. None once the conversation is over.
  std::optional<Duration> step();

private:
  using Clock = std::chrono::steady_clock;

  void dispatchUntil(Clock::time_point deadline);
  /// Tells whether all the work is done.
  bool idleUntil(Clock::time_point deadline);

  Dispatcher &dispatcher_;
  Duration slice_;
  std::deque<Message> waiting_;
  /// The bytes of all that has come since nothing was waiting.
  size_t backlog_ = 0;
  bool hasInputEnded_ = false;
  Clock::time_point nextQuiet_ = Clock::now() + quietSpell;
};

} // namespace wgsld::protocol
