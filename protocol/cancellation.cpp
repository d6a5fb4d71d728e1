#include "protocol/cancellation.h"

#include <algorithm>

namespace wgsld::protocol {

void CancellationTracker::observe(const Message &message) {
  // Nearly all requests are answered in order, so the finished ones are at the front.
  while (!pending_.empty() && pending_.front().cancelled.expired())
    pending_.pop_front();

  if (const auto *request = std::get_if<Request>(&message))
    pending_.push_back({request->id, request->cancelled});

  const auto *notification = std::get_if<Notification>(&message);
  std::optional<RequestId> id = notification ? cancelledRequest(*notification) : std::nullopt;
  if (!id)
    return;
  auto target = std::ranges::find(pending_.rbegin(), pending_.rend(), *id, &Pending::id);
  if (target == pending_.rend())
    return;
  if (auto cancelled = target->cancelled.lock())
    *cancelled = true;
}

} // namespace wgsld::protocol
