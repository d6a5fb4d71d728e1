// Puts the table's spellings in the place of words and calls.

#include "analysis/base/wording.h"
#include "analysis/habits/remedies.h"
#include "analysis/habits/table.h"
#include "analysis/types/shader_io.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::habits {
namespace {

using llvm::StringRef;

/// "`word` is from GLSL; `advice`", with the habit's remark on a line of its own.
std::string teach(const Habit &habit, StringRef word, StringRef advice = "") {
  std::string origin = format("`{0}` is from {1}; ", word, habit.language);
  if (advice.empty() || habit.remark.empty())
    return origin + (advice.empty() ? habit.remark : advice).str();
  return format("{0}{1}\n{2}", origin, advice, habit.remark);
}

/// A spelling would mean something else where the author has taken one of its words.
bool usesDeclaredName(const Passage &passage, StringRef spelling) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(spelling, words, " (){}<>,");
  return llvm::any_of(words, passage.isDeclared);
}

Remedy replaceBy(const Passage &passage, const Habit &habit, StringRef word, Fix fix) {
  if (usesDeclaredName(passage, habit.spelling))
    return {teach(
        habit, word,
        format("WGSL has `{0}`, but a declaration here hides a name in it", excerpt(fix.text)))};
  fix.isCertain &= !habit.differs;
  return {teach(habit, word, format("in WGSL write `{0}`", excerpt(fix.text))), std::move(fix)};
}

Remedy replaceWord(const Passage &passage, const Habit &habit, size_t word) {
  StringRef text = passage.textAt(word);
  if (habit.spelling.empty())
    return {teach(habit, text)};
  return replaceBy(passage, habit, text,
                   Fix::certain(passage[word].span, spellingFor(habit, text)));
}

bool isWholeNumber(StringRef text) { return llvm::all_of(text.ltrim("- "), llvm::isDigit); }

/// Fills the pattern of a habit with the arguments of a call.
class CallRewriter {
public:
  CallRewriter(const Passage &passage, const Habit &habit) : passage_(passage), habit_(habit) {}

  bool fits(size_t callee) const {
    if (passage_.textAt(callee) != habit_.word ||
        passage_.kindAt(callee + 1) != TokenKind::LeftParen)
      return false;
    llvm::SmallVector<TokenRange> arguments = passage_.argumentsIn(callee + 1);
    size_t wanted = habit_.spelling.contains("{1}") ? 2 : 1;
    return arguments.size() == wanted && llvm::none_of(arguments, std::mem_fn(&TokenRange::empty));
  }

  std::string rewrite(size_t callee, unsigned depth = 0) const {
    llvm::SmallVector<TokenRange> arguments = passage_.argumentsIn(callee + 1);
    std::string result;
    for (StringRef rest = habit_.spelling; !rest.empty();) {
      auto [before, placeholder] = rest.split('{');
      result += before;
      if (placeholder.empty())
        break;
      TokenRange argument = arguments[placeholder.front() - '0'];
      rest = placeholder.drop_front(2);
      bool standsAlone = (before.ends_with("(") || before.ends_with(", ") || before == "_ = ") &&
                         (rest.empty() || rest.starts_with(")") || rest.starts_with(","));
      std::string text = rewriteWithin(argument, depth);
      if (habit_.takesFloats && isWholeNumber(text))
        text += ".0";
      result += standsAlone || !hasOperator(argument) ? text : "(" + text + ")";
    }
    return result;
  }

private:
  /// One error stands for all the calls of a declaration, so those in an argument go too.
  std::string rewriteWithin(TokenRange argument, unsigned depth) const {
    // A pattern that repeats an argument doubles it at each level.
    constexpr unsigned deepest = 3;
    std::string result;
    uint32_t copied = passage_[argument.begin].span.begin;
    for (size_t index = argument.begin; index < argument.end && depth < deepest; ++index) {
      if (!fits(index))
        continue;
      result += passage_.textOf(Span{copied, passage_[index].span.begin});
      result += rewrite(index, depth + 1);
      index = *passage_.partnerOf(index + 1);
      copied = passage_[index].span.end;
    }
    return result + passage_.textOf(Span{copied, passage_.spanOf(argument).end}).str();
  }

  bool hasOperator(TokenRange range) const {
    return passage_.skipForward(range.begin, [&](size_t index) {
      using enum TokenKind;
      return !passage_.isAnyOf(index, {Identifier, ReservedWord, IntLiteral, FloatLiteral, Dot,
                                       LeftParen, LeftBracket, TemplateOpen});
    }) < range.end;
  }

  const Passage &passage_;
  const Habit &habit_;
};

bool isWholeExpression(const Passage &passage, TokenRange range) {
  using enum TokenKind;
  if (passage.kindAt(range.end) == Semicolon)
    return passage.isAnyOf(range.begin - 1, {Equal, Return});
  return passage.kindAt(range.begin - 1) == LeftParen && passage.kindAt(range.end) == RightParen;
}

MaybeRemedy replaceCall(const Passage &passage, const Habit &habit, size_t callee) {
  CallRewriter rewriter(passage, habit);
  if (!rewriter.fits(callee))
    return std::nullopt;
  TokenRange call{callee, *passage.partnerOf(callee + 1) + 1};
  std::string text = rewriter.rewrite(callee);
  if (habit.spelling.starts_with("(") && isWholeExpression(passage, call))
    text = text.substr(1, text.size() - 2);

  Remedy remedy = replaceBy(passage, habit, habit.word, Fix::certain(passage.spanOf(call), text));
  bool repeatsEffect = habit.spelling.count("{0}") > 1 && passage.mayHaveEffects(call);
  if (repeatsEffect)
    remedy.help += "\nthat evaluates the arguments twice, so first keep their values in a `let`";
  if (repeatsEffect || passage.hasComment(call))
    remedy.fix.reset();
  return remedy;
}

MaybeRemedy replace(const Passage &passage, const Habit &habit, size_t word) {
  return habit.isPattern() ? replaceCall(passage, habit, word) : replaceWord(passage, habit, word);
}

/// The editor's fix for an input adds the parameter, which takes more than one edit.
Remedy explainVariable(const Passage &passage, const Habit &habit, size_t word) {
  bool isInAttribute = passage.textAt(word - 2) == "builtin";
  if (isInAttribute || habit.spelling.empty())
    return replaceWord(passage, habit, word);
  StringRef type = rulesOf(*findTerm<BuiltinValue>(habit.spelling)).type;
  return {teach(habit, habit.word,
                format(habit.kind == Habit::Kind::Input
                           ? "give the entry point the parameter `@builtin({0}) {0}: {1}`"
                           : "have the entry point return `@builtin({0}) {1}`",
                       habit.spelling, type))};
}

/// A variable may well be called `half`.
bool standsAsType(const Passage &passage, size_t word) {
  using enum TokenKind;
  return passage.isAnyOf(word - 1, {Colon, Arrow, TemplateOpen}) || passage.kindAt(0) == Alias ||
         passage.isAnyOf(word + 1, {LeftParen, TemplateOpen}) ||
         (passage.kindAt(word - 1) == RightParen && passage.kindAt(word + 1) == LeftBrace);
}

MaybeRemedy explainType(const Passage &passage, const Habit &habit, size_t word) {
  if (passage.kindAt(word + 1) != TokenKind::TemplateOpen || habit.spelling.empty())
    return replaceWord(passage, habit, word);
  // `vec3<…>` is WGSL, and its arguments are at fault.
  if (habit.word == "vec#" || habit.word == "mat#x#")
    return std::nullopt;
  // `mat4<f32>` and `Texture2D<float4>` say more than the table's spelling, which must not win.
  StringRef text = passage.textAt(word);
  return Remedy{
      teach(habit, text, format("WGSL has types such as `{0}`", spellingFor(habit, text)))};
}

} // namespace

MaybeRemedy respellName(const Passage &passage, size_t word) {
  using enum Habit::Kind;
  StringRef text = passage.textAt(word);
  if (passage.kindAt(word - 1) == TokenKind::At) {
    const Habit *attribute = findHabit(Attribute, text);
    return attribute != nullptr ? replace(passage, *attribute, word) : std::nullopt;
  }
  if (passage.isDeclared(text))
    return std::nullopt;
  if (const Habit *type = findHabit(Type, text); type != nullptr && standsAsType(passage, word))
    return explainType(passage, *type, word);
  if (const Habit *function = findHabit(Function, text);
      function != nullptr && passage.kindAt(word + 1) == TokenKind::LeftParen)
    return replace(passage, *function, word);
  for (Habit::Kind kind : {Input, Output})
    if (const Habit *variable = findHabit(kind, text))
      // An older name of a `@builtin` is a likely name for a variable too.
      if (text.lower() != text || passage.textAt(word - 2) == "builtin")
        return explainVariable(passage, *variable, word);
  return std::nullopt;
}

MaybeRemedy respellCall(const Passage &passage, size_t callee) {
  const Habit *habit = findHabit(Habit::Kind::Function, passage.textAt(callee));
  MaybeRemedy remedy = habit != nullptr && !passage.isDeclared(habit->word)
                           ? replaceCall(passage, *habit, callee)
                           : std::nullopt;
  if (remedy)
    remedy->help.insert(
        0, format("with {0}, ", countOf(passage.argumentsIn(callee + 1).size(), "argument")));
  return remedy;
}

MaybeRemedy respellMethod(const Passage &passage, size_t error) {
  using enum TokenKind;
  const Habit *habit = findHabit(Habit::Kind::Method, passage.textAt(error - 1));
  if (habit == nullptr || passage.kindAt(error) != LeftParen || passage.kindAt(error - 2) != Dot)
    return std::nullopt;
  if (habit->spelling.empty())
    return Remedy{teach(*habit, habit->word)};
  TokenRange head{error - 3, error + 1};
  bool isObjectOneWord = passage.isWord(head.begin) && passage.kindAt(head.begin - 1) != Dot;
  if (!isObjectOneWord || passage.hasComment(head))
    return Remedy{teach(*habit, habit->word, format("pass the texture to `{0}`", habit->spelling))};
  std::string call = format("{0}({1},{2}", habit->spelling, passage.textAt(head.begin),
                            passage[head.end].startsLine() ? "" : " ");
  return replaceBy(passage, *habit, habit->word, Fix::certain(passage.spanOf(head), call));
}

MaybeRemedy respellKeyword(const Passage &passage, size_t error) {
  using enum TokenKind;
  size_t part =
      passage.skipBackward(error, [&](size_t index) { return passage.kindAt(index) == Comma; });
  const Habit *habit = findHabit(Habit::Kind::Keyword, passage.textAt(part));
  if (habit == nullptr ||
      !passage.isAnyOf(part + 1, {Identifier, ReservedWord, LeftParen, LeftBrace}))
    return std::nullopt;
  return replaceWord(passage, *habit, part);
}

} // namespace wgsld::habits
