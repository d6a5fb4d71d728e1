// Operators of C that WGSL lacks.

#include "analysis/base/wording.h"
#include "analysis/habits/remedies.h"

namespace wgsld::habits {
namespace {

bool isQuestionMark(const Passage &passage, size_t index) { return passage.textAt(index) == "?"; }

bool precedesCondition(const Passage &passage, size_t index) {
  using enum TokenKind;
  TokenKind kind = passage.kindAt(index);
  bool isComparison = passage.isAnyOf(index, {EqualEqual, BangEqual, LessEqual, GreaterEqual});
  bool isAssignment = spelling(kind).ends_with("=") && !isComparison;
  return isAssignment || kind == Comma || kind == Colon || isQuestionMark(passage, index) ||
         (isKeyword(kind) && kind != True && kind != False);
}

/// The end of the branch that begins at a token. A `?` within it claims the next `:`.
size_t endOfBranch(const Passage &passage, size_t begin) {
  unsigned nested = 0;
  return passage.skipForward(begin, [&](size_t index) {
    nested += isQuestionMark(passage, index);
    if (passage.kindAt(index) == TokenKind::Colon)
      return nested-- == 0;
    return passage.kindAt(index) == TokenKind::Comma;
  });
}

bool hasAngle(const Passage &passage, TokenRange range, TokenKind angle) {
  return passage.skipForward(
             range.begin, [&](size_t index) { return passage.kindAt(index) == angle; }) < range.end;
}

/// Parentheses around a whole argument go, unless they keep its `<` from opening a template list.
std::string asArgument(const Passage &passage, TokenRange range, bool isLast) {
  if (passage.kindAt(range.begin) == TokenKind::LeftParen &&
      passage.partnerOf(range.begin) == range.end - 1 && range.end - range.begin > 2)
    range = {range.begin + 1, range.end - 1};
  bool needsParentheses = !isLast && hasAngle(passage, range, TokenKind::Less);
  return format(needsParentheses ? "({0})" : "{0}", passage.textOf(range));
}

} // namespace

MaybeRemedy rewriteConditional(const Passage &passage, size_t error) {
  if (!isQuestionMark(passage, error))
    return std::nullopt;
  TokenRange condition{
      passage.skipBackward(error, std::bind_front(precedesCondition, std::cref(passage))), error};
  TokenRange ifTrue{error + 1, endOfBranch(passage, error + 1)};
  if (passage.kindAt(ifTrue.end) != TokenKind::Colon)
    return std::nullopt;
  TokenRange ifFalse{ifTrue.end + 1, endOfBranch(passage, ifTrue.end + 1)};
  TokenRange whole{condition.begin, ifFalse.end};
  if (condition.empty() || ifTrue.empty() || ifFalse.empty() || passage.hasComment(whole))
    return std::nullopt;

  std::string call = format("select({0}, {1}, {2})", asArgument(passage, ifFalse, /*isLast=*/false),
                            asArgument(passage, ifTrue, /*isLast=*/false),
                            asArgument(passage, condition, /*isLast=*/true));
  return Remedy{
      format("WGSL has no conditional operator; write `{0}`\n`select` takes the false side first, "
             "and evaluates both",
             excerpt(call)),
      Fix(passage.spanOf(whole), call, !passage.mayHaveEffects({ifTrue.begin, ifFalse.end}))};
}

MaybeRemedy rewritePrefixIncrement(const Passage &passage, size_t error) {
  using enum TokenKind;
  if (!passage.isAnyOf(error, {PlusPlus, MinusMinus}) || passage.skipBackward(error) != error ||
      passage.kindAt(error - 1) == LeftParen || passage.kindAt(error - 1) == LeftBracket)
    return std::nullopt;
  auto endsTarget = [&](size_t index) {
    return !passage.isAnyOf(index, {Identifier, Dot, LeftBracket});
  };
  TokenRange target{error + 1, passage.skipForward(error + 1, endsTarget)};
  if (target.empty() || !passage.isAnyOf(target.end, {Semicolon, RightParen}))
    return std::nullopt;
  std::string statement = (passage.textOf(target) + passage.textAt(error)).str();
  return Remedy{format("write `{0}`", excerpt(statement)),
                Fix::certain(passage.spanOf({error, target.end}), statement)};
}

} // namespace wgsld::habits
