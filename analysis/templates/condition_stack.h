// Follows `#if`, `#else` and `#endif` through a text that is being expanded, with the flags that
// decide them. The branches of one `#if` are a *chain*.

#pragma once

#include "analysis/templates/expansion.h"
#include "analysis/templates/guarded_text.h"

#include <deque>

namespace wgsld::templates {

class ConditionStack {
public:
  ConditionStack(const Expander &expander, const Choices &choices)
      : expander_(expander), choices_(choices), flags_(expander.setup.flags) {}

  /// How many chains are open.
  size_t depth() const { return chains_.size(); }
  /// Where the innermost begins.
  SourceSpan opener() const { return chains_.back().opener; }
  /// Whether the text at hand is ruled out.
  bool isSkipping() const { return !chains_.empty() && chains_.back().isSkipping; }
  /// Whether no undecided branch is around it.
  bool isCertain() const { return currentBranch_ == imports::Branch::none; }
  /// The innermost undecided branch around it, or `Branch::none`.
  uint32_t currentBranch() const { return currentBranch_; }
  /// Those that are undecided, in the order of the view.
  llvm::ArrayRef<OpenBranch> branches() const { return branches_; }

  // Each offset is how far the view has got.
  void beginChain(SourceSpan opener);
  /// `next` is the markup that follows, or null.
  void openBranch(const TextView &text, const Markup &markup, const Markup *next, uint32_t offset);
  void closeBranch(uint32_t offset);
  void endChain() { chains_.pop_back(); }

  /// Null if it is not set.
  const imports::Flag *findFlag(llvm::StringRef name) const;
  /// For a `#define` or `#undef`. No value stands for one that is neither a number nor a boolean.
  void setFlag(llvm::StringRef name, std::optional<imports::Flag> value);

private:
  using Condition = std::vector<imports::ConditionStep>;

  struct Chain {
    SourceSpan opener;
    /// No later branch can be taken.
    bool isSettled = false;
    bool isSkipping = false;
    /// Its last branch that is undecided.
    uint32_t branch = imports::Branch::none;
  };

  Condition conditionOf(const TextView &text, const Markup &markup, const Markup *next);
  Condition opaqueCondition(const TextView &text, const Markup &markup);
  void noteIncludeGuard(const TextView &text, const Markup &markup, const Markup *next);
  void setApartRedefinedFlags(Condition &condition);
  std::optional<bool> decide(const Condition &condition, const Markup &markup) const;

  const Expander &expander_;
  const Choices &choices_;
  imports::Flags flags_;
  /// By test: how often its verdict may have changed in a way that is unknown.
  llvm::StringMap<size_t> redefinitions_;
  std::vector<Chain> chains_;
  std::vector<OpenBranch> branches_;
  uint32_t currentBranch_ = imports::Branch::none;
  /// The texts that conditions point into.
  std::deque<std::string> tests_;
};

} // namespace wgsld::templates
