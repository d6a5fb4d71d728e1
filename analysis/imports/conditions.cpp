#include "analysis/imports/conditions.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld::imports {
namespace {

using StepKind = ConditionStep::Kind;

std::string textOf(const ConditionStep &test) {
  return test.comparison.empty() ? test.flag.str()
                                 : format("{0}{1}{2}", test.flag, test.comparison, test.number);
}

std::optional<bool> verdictOf(const ConditionStep &test, const Flags &flags) {
  auto flag = flags.find(std::string_view(test.flag));
  if (flag == flags.end())
    return std::nullopt;
  auto [value, isBoolean, isDefined] = flag->second;
  if (test.comparison.empty())
    return isDefined || !isBoolean || value != 0;
  if (test.comparison == "!=")
    return value != test.number;
  return test.comparison.contains(value == test.number ? '=' : value < test.number ? '<' : '>');
}

/// Logic in which "and" is the lesser of two values, and "or" the greater.
enum class Truth : uint8_t { False, Open, True };

Truth truthOf(bool value) { return value ? Truth::True : Truth::False; }
Truth negate(Truth truth) { return truth == Truth::Open ? truth : truthOf(truth == Truth::False); }

using TruthOfTest = llvm::function_ref<Truth(const ConditionStep &test)>;

Truth evaluate(llvm::ArrayRef<ConditionStep> condition, TruthOfTest truthOfTest) {
  llvm::SmallVector<Truth> stack;
  for (const ConditionStep &step : condition) {
    if (step.kind == StepKind::Test || step.kind == StepKind::True) {
      stack.push_back(step.kind == StepKind::True ? Truth::True : truthOfTest(step));
    } else if (step.kind == StepKind::Not) {
      stack.back() = negate(stack.back());
    } else {
      Truth right = stack.pop_back_val();
      stack.back() = step.kind == StepKind::And ? std::min(stack.back(), right)
                                                : std::max(stack.back(), right);
    }
  }
  return stack.empty() ? Truth::True : stack.back();
}

bool isMet(const Branch &branch, const Assignment &assignment) {
  return evaluate(branch.condition, [&](const ConditionStep &test) {
           return truthOf(assignment.holds(test));
         }) == Truth::True;
}

/// A branch is active if its condition holds, those of the alternatives before it do not, and the
/// branch around it is active.
Truth evaluate(const Demand &demand, TruthOfTest truthOfTest) {
  Truth isActive = Truth::True;
  for (uint32_t own = demand.branch; own != Branch::none && isActive != Truth::False;
       own = demand.branches[own].parent) {
    isActive = std::min(isActive, evaluate(demand.branches[own].condition, truthOfTest));
    for (uint32_t earlier = demand.branches[own].previous;
         earlier != Branch::none && isActive != Truth::False;
         earlier = demand.branches[earlier].previous)
      isActive =
          std::min(isActive, negate(evaluate(demand.branches[earlier].condition, truthOfTest)));
  }
  return demand.isActive ? isActive : negate(isActive);
}

Truth evaluate(llvm::ArrayRef<Demand> demands, TruthOfTest truthOfTest) {
  Truth all = Truth::True;
  for (const Demand &demand : demands)
    all = std::min(all, evaluate(demand, truthOfTest));
  return all;
}

/// Decides one test after another, trying first the verdict that it has.
class Solver {
public:
  Solver(llvm::ArrayRef<Demand> demands, Assignment start)
      : demands_(demands), assignment_(std::move(start)) {}

  std::optional<Assignment> run() && {
    if (!search())
      return std::nullopt;
    return std::move(assignment_);
  }

private:
  bool search() {
    constexpr size_t mostDecided = 256;
    constexpr size_t mostWork = 200'000;
    const ConditionStep *open = nullptr;
    Truth truth = evaluate(demands_, [&](const ConditionStep &test) {
      ++work_;
      if (auto verdict = decided_.find(textOf(test)); verdict != decided_.end())
        return truthOf(verdict->second);
      open = open != nullptr ? open : &test;
      return Truth::Open;
    });
    if (truth != Truth::Open || decided_.size() == mostDecided || work_ > mostWork)
      return truth == Truth::True;

    std::string test = textOf(*open);
    bool usual = decided_[test] = assignment_.holds(*open);
    if (search())
      return true;
    decided_[test] = !usual;
    if (search()) {
      assignment_.forced[test] = !usual;
      return true;
    }
    decided_.erase(test);
    return false;
  }

  llvm::ArrayRef<Demand> demands_;
  Assignment assignment_;
  std::map<std::string, bool> decided_;
  size_t work_ = 0;
};

} // namespace

std::optional<Flag> parseFlag(llvm::StringRef text) {
  if (text.empty() || text == "true" || text == "false")
    return Flag{text != "false"};
  int64_t number = 0;
  return text.rtrim('u').getAsInteger(10, number) ? std::nullopt
                                                  : std::optional(Flag{number, false});
}

std::string spell(Flag flag) {
  if (flag.isBoolean)
    return flag.value != 0 ? "true" : "false";
  return std::to_string(flag.value);
}

bool Assignment::holds(const ConditionStep &test) const {
  if (auto verdict = forced.empty() ? forced.end() : forced.find(textOf(test));
      verdict != forced.end())
    return verdict->second;
  return verdictOf(test, flags).value_or(areUnsetFlagsTrue);
}

std::optional<bool> decide(llvm::ArrayRef<ConditionStep> condition, const Flags &flags) {
  Truth truth = evaluate(condition, [&](const ConditionStep &test) {
    std::optional<bool> verdict = verdictOf(test, flags);
    return verdict ? truthOf(*verdict) : Truth::Open;
  });
  return truth == Truth::Open ? std::nullopt : std::optional(truth == Truth::True);
}

std::string describe(llvm::ArrayRef<ConditionStep> condition) {
  llvm::SmallVector<std::string> stack;
  for (const ConditionStep &step : condition) {
    if (step.kind == StepKind::Test || step.kind == StepKind::True) {
      stack.push_back(step.kind == StepKind::True ? "true" : textOf(step));
    } else if (step.kind == StepKind::Not) {
      stack.back() =
          stack.back().starts_with('!') ? stack.back().substr(1) : format("!{0}", stack.back());
    } else {
      std::string right = stack.pop_back_val();
      stack.back() =
          format("({0} {1} {2})", stack.back(), step.kind == StepKind::And ? "&&" : "||", right);
    }
  }
  return stack.empty() ? "true" : stack.back();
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
          return step.kind == StepKind::Test && !flags.contains(std::string_view(step.flag));
        });
  return undecided;
}

uint32_t branchAt(llvm::ArrayRef<Branch> branches, uint32_t offset) {
  const auto *later = llvm::partition_point(
      branches, [&](const Branch &branch) { return branch.body.begin <= offset; });
  uint32_t branch = later == branches.begin() ? Branch::none : later - branches.begin() - 1;
  while (branch != Branch::none && !branches[branch].body.touches(offset))
    branch = branches[branch].parent;
  return branch;
}

bool meets(const Assignment &assignment, llvm::ArrayRef<Demand> demands) {
  return evaluate(demands, [&](const ConditionStep &test) {
           return truthOf(assignment.holds(test));
         }) == Truth::True;
}

std::optional<Assignment> satisfy(llvm::ArrayRef<Demand> demands, Assignment start) {
  return Solver(demands, std::move(start)).run();
}

} // namespace wgsld::imports
