#include "protocol/stepped_loop.h"

namespace wgsld::protocol {

void SteppedLoop::receive(Burst burst) {
  if (hasInputEnded_)
    return;
  std::ranges::move(burst.messages, std::back_inserter(waiting_));
  backlog_ += burst.bytes;
  hasInputEnded_ = burst.isLast;
}

std::optional<SteppedLoop::Duration> SteppedLoop::step() {
  Clock::time_point deadline = Clock::now() + slice_;
  if (!waiting_.empty()) {
    dispatchUntil(deadline);
    nextQuiet_ = Clock::now() + quietSpell;
    // Newer edits may have come meanwhile, which would make checking these a waste.
    if (!waiting_.empty() || Clock::now() >= deadline)
      return Duration::zero();
  } else if (Clock::now() >= nextQuiet_) {
    dispatcher_.quiet();
    nextQuiet_ = Clock::now() + quietSpell;
  }
  backlog_ = 0;

  if (!idleUntil(deadline))
    return Duration::zero();
  if (hasInputEnded_)
    return std::nullopt;
  return std::max(std::chrono::ceil<Duration>(nextQuiet_ - Clock::now()), Duration::zero());
}

void SteppedLoop::dispatchUntil(Clock::time_point deadline) {
  do {
    dispatcher_.dispatch(waiting_.front());
    waiting_.pop_front();
  } while (!waiting_.empty() && Clock::now() < deadline);
}

bool SteppedLoop::idleUntil(Clock::time_point deadline) {
  // Taking the work up again may itself fill the slice, so a few more pieces are always allowed.
  // That also spares most of the calls to the clock, which are slow in WebAssembly.
  constexpr unsigned piecesBetweenLooks = 16;
  unsigned pieces = 0;
  bool isInterrupted = false;
  dispatcher_.idle([&] {
    if (++pieces % piecesBetweenLooks == 0)
      isInterrupted = Clock::now() >= deadline;
    return isInterrupted;
  });
  return !isInterrupted;
}

} // namespace wgsld::protocol
