#include "analysis/imports/conditions.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace wgsld::imports {
namespace {

using Kind = ConditionStep::Kind;

std::string textOf(const ConditionStep &test) {
  return test.comparison.empty() ? test.flag.str()
                                 : format("{0}{1}{2}", test.flag, test.comparison, test.number);
}

bool isMet(const Branch &branch, const Assignment &assignment) {
  llvm::SmallVector<bool> stack;
  for (const ConditionStep &step : branch.condition) {
    if (step.kind == Kind::Test || step.kind == Kind::True) {
      stack.push_back(step.kind == Kind::True || assignment.holds(step));
    } else if (step.kind == Kind::Not) {
      stack.back() = !stack.back();
    } else {
      bool right = stack.pop_back_val();
      stack.back() = step.kind == Kind::And ? stack.back() && right : stack.back() || right;
    }
  }
  return stack.empty() || stack.back();
}

} // namespace

bool Assignment::holds(const ConditionStep &test) const {
  if (auto verdict = forced.empty() ? forced.end() : forced.find(textOf(test));
      verdict != forced.end())
    return verdict->second;
  auto flag = flags.find(std::string_view(test.flag));
  if (flag == flags.end())
    return areUnsetFlagsTrue;
  auto [value, isBoolean] = flag->second;
  if (test.comparison.empty())
    return !isBoolean || value != 0;
  if (test.comparison == "!=")
    return value != test.number;
  return test.comparison.contains(value == test.number ? '=' : value < test.number ? '<' : '>');
}

llvm::BitVector activeBranches(llvm::ArrayRef<Branch> branches, const Assignment &assignment) {
  llvm::BitVector active(branches.size());
  llvm::BitVector settled(branches.size());
  for (auto [index, branch] : llvm::enumerate(branches)) {
    bool isTooLate = branch.previous != Branch::none && settled[branch.previous];
    settled[index] = isTooLate || isMet(branch, assignment);
    active[index] =
        !isTooLate && settled[index] && (branch.parent == Branch::none || active[branch.parent]);
  }
  return active;
}

llvm::BitVector undecidedBranches(llvm::ArrayRef<Branch> branches, const Flags &flags) {
  llvm::BitVector undecided(branches.size());
  for (auto [index, branch] : llvm::enumerate(branches))
    undecided[index] =
        (branch.previous != Branch::none && undecided[branch.previous]) ||
        llvm::any_of(branch.condition, [&](const ConditionStep &step) {
          return step.kind == Kind::Test && !flags.contains(std::string_view(step.flag));
        });
  return undecided;
}

Assignment activate(llvm::ArrayRef<Branch> branches, uint32_t offset, Assignment assignment) {
  // Only the tests on the way to the offset are tried, and of those only so many.
  constexpr size_t mostTests = 12;
  std::vector<std::pair<const Branch *, bool>> demands;
  std::map<std::string, bool> tests;
  for (const Branch &around : branches) {
    if (!around.body.touches(offset))
      continue;
    for (const Branch *branch = &around; demands.size() < 4 * mostTests;
         branch = &branches[branch->previous]) {
      demands.emplace_back(branch, branch == &around);
      for (const ConditionStep &step : branch->condition)
        if (step.kind == Kind::Test && tests.size() < mostTests)
          tests.try_emplace(textOf(step), assignment.holds(step));
      if (branch->previous == Branch::none)
        break;
    }
  }

  Assignment trial = assignment;
  for (int changes = 0; std::cmp_less_equal(changes, tests.size()); ++changes) {
    for (uint32_t flipped = 0; flipped < 1U << tests.size(); ++flipped) {
      if (std::popcount(flipped) != changes)
        continue;
      trial.forced = assignment.forced;
      for (auto [index, test] : llvm::enumerate(tests))
        if ((flipped >> index & 1) != 0)
          trial.forced[test.first] = !test.second;
      if (llvm::all_of(demands,
                       [&](auto demand) { return isMet(*demand.first, trial) == demand.second; }))
        return trial;
    }
  }
  return assignment;
}

} // namespace wgsld::imports
