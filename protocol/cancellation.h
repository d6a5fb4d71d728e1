#pragma once

#include "protocol/message.h"

#include <deque>

namespace wgsld::protocol {

/// Carries out `$/cancelRequest`. It belongs to the thread that reads messages, so that a
/// cancellation overtakes the queue and reaches even the request that is running.
class CancellationTracker {
public:
  /// To be shown every message, in order.
  void observe(const Message &message);

private:
  struct Pending {
    RequestId id;
    /// Expires when the request has been answered.
    std::weak_ptr<std::atomic<bool>> cancelled;
  };

  std::deque<Pending> pending_;
};

} // namespace wgsld::protocol
