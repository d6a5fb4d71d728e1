// The ways of making a value that C and GLSL have beside WGSL's `Type(parts)`.

#include "analysis/base/wording.h"
#include "analysis/habits/remedies.h"
#include "analysis/habits/written_type.h"

namespace wgsld::habits {
namespace {

/// The end of the name, literal or parenthesis at a token, with any accesses and calls after it.
size_t endOfOperand(const Passage &passage, size_t first) {
  using enum TokenKind;
  return passage.skipForward(first, [&](size_t index) {
    if (index == first || passage.kindAt(index - 1) == Dot)
      return !passage.isAnyOf(index, {Identifier, IntLiteral, FloatLiteral, LeftParen});
    bool opensCall = passage.kindAt(index - 1) == Identifier && passage.kindAt(index) == LeftParen;
    return !opensCall && !passage.isAnyOf(index, {Dot, LeftBracket});
  });
}

} // namespace

MaybeRemedy rewriteCast(const Passage &passage, size_t error) {
  using enum TokenKind;
  std::optional<size_t> open =
      passage.kindAt(error - 1) == RightParen ? passage.partnerOf(error - 1) : std::nullopt;
  if (!open || passage.isAnyOf(*open - 1, {Identifier, TemplateClose, If, While, Switch}))
    return std::nullopt;
  std::optional<WrittenType> type = readType(passage, *open + 1);
  TokenRange operand{error, endOfOperand(passage, error)};
  if (!type || type->isGuessed || type->spelling.empty() || type->end != error - 1 ||
      operand.empty())
    return std::nullopt;
  // What follows may belong to the operand, as in `(float)(int)x` or `(float)i++`.
  if (passage.isAnyOf(operand.end, {Identifier, IntLiteral, FloatLiteral, LeftParen, TemplateOpen,
                                    PlusPlus, MinusMinus}))
    return Remedy{"WGSL has no casts; call the type, as in `f32(x)`"};

  bool hasParentheses = passage.partnerOf(operand.begin) == operand.end - 1;
  std::string call =
      format(hasParentheses ? "{0}{1}" : "{0}({1})", type->spelling, passage.textOf(operand));
  bool touchesKeyword = isKeyword(passage.kindAt(*open - 1)) &&
                        passage[*open - 1].span.end == passage[*open].span.begin;
  Remedy remedy =
      propose(passage, "WGSL has no casts", {*open, operand.end}, call, type->isCertain);
  if (remedy.fix && touchesKeyword)
    remedy.fix->text.insert(0, " ");
  return remedy;
}

MaybeRemedy rewriteArrayConstructor(const Passage &passage, size_t error) {
  using enum TokenKind;
  // Of `float[](…)` the parser refuses the `]`, and of `float[2](…)` the `(`.
  size_t close = passage.kindAt(error) == RightBracket ? error : error - 1;
  std::optional<size_t> open = passage.partnerOf(close);
  if (passage.kindAt(close) != RightBracket || passage.kindAt(close + 1) != LeftParen || !open ||
      passage.kindAt(*open - 2) == Dot)
    return std::nullopt;
  std::optional<WrittenType> element = readType(passage, *open - 1);
  size_t given = passage.argumentsIn(close + 1).size();
  if (!element || element->spelling.empty() || given == 0)
    return std::nullopt;
  TokenRange size{*open + 1, close};
  std::string type = format("array<{0}, {1}>", element->spelling,
                            size.empty() ? std::to_string(given) : passage.textOf(size).str());
  return propose(passage, "an array is made by calling its type", {*open - 1, close + 1}, type,
                 element->isCertain && !element->isGuessed);
}

MaybeRemedy rewriteInitializerList(const Passage &passage, size_t error) {
  using enum TokenKind;
  if (passage.kindAt(error) != LeftBrace || passage.kindAt(error - 1) != Equal)
    return std::nullopt;
  constexpr llvm::StringLiteral rule = "WGSL has no lists in braces";
  size_t close = passage.skipForward(error + 1);
  size_t typeBegin =
      passage.skipBackward(error - 1, [&](size_t index) { return passage.kindAt(index) == Colon; });
  if (passage.kindAt(typeBegin - 1) != Colon || passage.kindAt(close) != RightBrace)
    return Remedy{format("{0}; call the value's type, as in `array(1, 2)`", rule)};
  llvm::StringRef parts =
      passage.textOf(Span{passage[error].span.end, passage[close].span.begin}).ltrim(' ');
  // A line break keeps its indentation.
  if (!passage[close].startsLine())
    parts = parts.rtrim(' ');
  std::string call = format("{0}({1})", passage.textOf(TokenRange{typeBegin, error - 1}), parts);
  return {{format("{0}; write `{1}`", rule, excerpt(call)),
           Fix::certain(passage.spanOf({error, close + 1}), call)}};
}

} // namespace wgsld::habits
