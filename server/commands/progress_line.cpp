#include "server/commands/progress_line.h"

#include "analysis/base/wording.h"

namespace wgsld {

void ProgressLine::show(size_t done, size_t total) {
  if (!isEnabled_ || Clock::now() < nextTime_)
    return;
  nextTime_ = Clock::now() + interval;
  std::string line = format("Checking: {0} of {1}", done, countOf(total, "file"));
  width_ = line.size();
  terminal_ << line.insert(0, 1, '\r');
}

void ProgressLine::clear() {
  // Spaces work even on a terminal that knows no escape sequences.
  if (width_ > 0)
    terminal_ << format("\r{0}\r", std::string(std::exchange(width_, 0), ' '));
}

} // namespace wgsld
