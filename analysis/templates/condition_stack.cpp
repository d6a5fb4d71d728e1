#include "analysis/templates/condition_stack.h"

#include "analysis/templates/condition_parser.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::templates {
namespace {

using imports::Branch;
using llvm::StringRef;

/// Makes a test that reads the same to the user, but is another for each number.
std::string setApart(StringRef test, size_t number) {
  std::string distinct = test.str();
  for (; number > 0; number /= 2)
    distinct += number % 2 == 0 ? ' ' : '\t';
  return distinct;
}

/// Why a branch that begins with this markup is undecided.
Cause causeOfBranch(const Markup &markup) {
  if (markup.syntax == Markup::Syntax::Choice)
    return Cause::Choice;
  return markup.syntax == Markup::Syntax::Jinja ? Cause::Placeholder : Cause::Flag;
}

} // namespace

const imports::Flag *ConditionStack::findFlag(StringRef name) const {
  auto found = flags_.find(std::string_view(name));
  return found != flags_.end() ? &found->second : nullptr;
}

void ConditionStack::setFlag(StringRef name, std::optional<imports::Flag> value) {
  if (value && isCertain()) {
    flags_[name.str()] = *value;
    return;
  }
  flags_.erase(name.str());
  ++redefinitions_[name];
}

/// One test that is never decided, and that is named by the text which its user wrote.
ConditionStack::Condition ConditionStack::opaqueCondition(const TextView &text,
                                                          const Markup &markup) {
  bool isChoice = markup.syntax == Markup::Syntax::Choice;
  StringRef written =
      conditionTextAt(text.toSource(isChoice ? markup.span : markup.argument), expander_.sources);
  // Each call of a helper makes its own choice.
  bool isOfHelper = isChoice && markup.kind == Markup::Kind::Undecidable;
  size_t number = isOfHelper ? ++redefinitions_[written] : 0;
  return {{.flag = tests_.emplace_back(setApart(written, number))}};
}

/// `#ifndef A`, `#define A` keeps a file from being pasted twice. So at first `A` is not defined.
void ConditionStack::noteIncludeGuard(const TextView &text, const Markup &markup,
                                      const Markup *next) {
  StringRef name = markup.argumentIn(text.text());
  bool isGuard = markup.kind == Markup::Kind::IfNotDefined && next != nullptr &&
                 next->kind == Markup::Kind::Define && next->argumentIn(text.text()) == name;
  if (isGuard && isCertain() && !redefinitions_.contains(name))
    flags_.try_emplace(name.str(), imports::Flag{0});
}

/// After a `#define` that may or may not happen, a flag says nothing of its earlier tests.
void ConditionStack::setApartRedefinedFlags(Condition &condition) {
  for (imports::ConditionStep &step : condition)
    if (size_t count = redefinitions_.lookup(step.flag);
        count > 0 && findFlag(step.flag) == nullptr)
      step.flag = tests_.emplace_back(setApart(step.flag, count));
}

ConditionStack::Condition ConditionStack::conditionOf(const TextView &text, const Markup &markup,
                                                      const Markup *next) {
  using enum Markup::Kind;
  if (markup.kind == Else)
    return {};
  // A byte that is not ASCII may be a hole, or a part of a choice.
  StringRef argument = markup.argumentIn(text.text());
  if (markup.kind == Undecidable || markup.syntax == Markup::Syntax::Choice ||
      !llvm::isASCII(argument))
    return opaqueCondition(text, markup);

  noteIncludeGuard(text, markup, next);
  StringRef prefix = markup.kind == IfDefined      ? "ifdef "
                     : markup.kind == IfNotDefined ? "ifndef "
                                                   : "";
  Condition condition = parseCondition(tests_.emplace_back((prefix + argument).str()));
  setApartRedefinedFlags(condition);
  return condition;
}

std::optional<bool> ConditionStack::decide(const Condition &condition, const Markup &markup) const {
  if (markup.syntax == Markup::Syntax::Choice && !condition.empty()) {
    auto choice = choices_.find(condition.front().flag.str());
    return choice == choices_.end() ? std::nullopt : std::optional(choice->second);
  }
  if (expander_.areUnsetFlagsFalse && markup.syntax == Markup::Syntax::Directive)
    return imports::activeBranches(Branch{.condition = condition}, {flags_})[0];
  return imports::decide(condition, flags_);
}

void ConditionStack::beginChain(SourceSpan opener) {
  // Within text that is ruled out, no branch is taken.
  chains_.push_back({.opener = opener, .isSettled = isSkipping()});
}

void ConditionStack::openBranch(const TextView &text, const Markup &markup, const Markup *next,
                                uint32_t offset) {
  Chain &chain = chains_.back();
  if (chain.isSettled) {
    chain.isSkipping = true;
    return;
  }
  Condition condition = conditionOf(text, markup, next);
  std::optional<bool> verdict = decide(condition, markup);
  chain.isSkipping = verdict == false;
  chain.isSettled = verdict == true;
  // A condition that holds still leaves its branch open if an earlier one is, as an `#else` does.
  bool isDecided = chain.isSkipping || (chain.isSettled && chain.branch == Branch::none);
  if (isDecided)
    return;

  Branch branch{.body = {offset, offset},
                .condition = chain.isSettled ? Condition() : std::move(condition),
                .parent = currentBranch_,
                .previous = chain.branch};
  currentBranch_ = chain.branch = branches_.size();
  branches_.push_back({std::move(branch), text.toSource(markup.span), causeOfBranch(markup)});
}

void ConditionStack::closeBranch(uint32_t offset) {
  uint32_t branch = chains_.back().branch;
  if (branch == Branch::none || branch != currentBranch_)
    return;
  branches_[branch].branch.body.end = offset;
  currentBranch_ = branches_[branch].branch.parent;
}

} // namespace wgsld::templates
