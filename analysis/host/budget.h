// Bounds the work of an evaluator, whatever language it reads.

#pragma once

#include "analysis/host/value.h"

namespace wgsld::host {

class Budget {
public:
  /// Counts one step and one level of recursion. If it is false, the answer must be "unknown".
  class Step {
  public:
    explicit Step(Budget &budget) : budget_(budget) {
      ++budget.depth_;
      ++budget.steps_;
      if (!*this && budget.limitMet_.empty())
        budget.limitMet_ =
            budget.depth_ < maxDepth ? "200,000 steps for one call" : "150 levels of evaluation";
    }
    Step(const Step &) = delete;
    ~Step() { --budget_.depth_; }
    explicit operator bool() const {
      return budget_.depth_ < maxDepth && budget_.steps_ < budget_.lastStep_;
    }

  private:
    Budget &budget_;
  };

  /// Each question gets its own share of work, so that a runaway does not silence the others.
  void startQuestion();
  bool isExhausted() const { return steps_ >= maxStepsInAll; }
  /// A limit that has left something unknown in this question, in words. Otherwise empty.
  llvm::StringRef limitMet() const { return limitMet_; }

  void spend(size_t steps) { steps_ += steps; }
  /// Copying text is work too.
  Value finish(TextBuilder builder);

private:
  static constexpr unsigned maxDepth = 150;
  static constexpr size_t maxStepsOfQuestion = 200'000;
  static constexpr size_t maxStepsInAll = 5'000'000;

  unsigned depth_ = 0;
  size_t steps_ = 0;
  size_t lastStep_ = 0;
  llvm::StringRef limitMet_;
};

} // namespace wgsld::host
