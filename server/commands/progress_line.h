#pragma once

#include "llvm/Support/raw_ostream.h"

#include <chrono>

namespace wgsld {

/// A line on a terminal that counts the files done. It appears only once a job has taken long
/// enough to wait for.
class ProgressLine {
public:
  explicit ProgressLine(llvm::raw_ostream &terminal)
      : terminal_(terminal), isEnabled_(terminal.is_displayed()) {}
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;
  ~ProgressLine() { clear(); }

  void show(size_t done, size_t total);
  /// To be called before anything else is printed.
  void clear();

private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{100};

  llvm::raw_ostream &terminal_;
  bool isEnabled_;
  Clock::time_point nextTime_ = Clock::now() + interval;
  size_t width_ = 0;
};

} // namespace wgsld
