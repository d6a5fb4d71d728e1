// Declarations that are written as in C, or as in older WGSL.

#include "analysis/base/wording.h"
#include "analysis/habits/remedies.h"
#include "analysis/habits/table.h"
#include "analysis/habits/written_type.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::habits {
namespace {

/// `const float name[3]`.
struct Declarator {
  TokenRange tokens;
  llvm::StringRef name;
  /// As WGSL spells it. Empty for `void`.
  std::string type;
  bool isConst = false;
  bool isStatic = false;
  /// The type is known, and means the same in WGSL.
  bool isCertain = true;
};

bool isQualifier(llvm::StringRef word) {
  return llvm::is_contained({"const", "static", "inline", "in", "highp", "mediump", "lowp"}, word);
}

std::optional<Declarator> readDeclarator(const Passage &passage, size_t begin) {
  Declarator declarator;
  size_t index = begin;
  for (; isQualifier(passage.textAt(index)); ++index) {
    declarator.isConst |= passage.kindAt(index) == TokenKind::Const;
    declarator.isStatic |= passage.textAt(index) == "static";
  }
  std::optional<WrittenType> type = readType(passage, index);
  if (!type || !passage.isWord(type->end) || passage[type->end].startsLine())
    return std::nullopt;
  declarator.type = type->spelling;
  declarator.isCertain = type->isCertain;
  index = type->end;
  declarator.name = passage.textAt(index++);
  if (passage.kindAt(index) == TokenKind::LeftBracket) {
    size_t close = passage.partnerOf(index).value_or(index);
    // Neither `a[]` nor `a[2][3]` is worth the trouble.
    if (close <= index + 1 || passage.kindAt(close + 1) == TokenKind::LeftBracket)
      return std::nullopt;
    declarator.type =
        format("array<{0}, {1}>", declarator.type, passage.textOf(TokenRange{index + 1, close}));
    index = close + 1;
  }
  declarator.tokens = {begin, index};
  return declarator;
}

std::string asTypedName(const Declarator &declarator) {
  return format("{0}: {1}", declarator.name, declarator.type);
}

Remedy rewriteFunction(const Passage &passage, const Declarator &function) {
  constexpr llvm::StringLiteral rule =
      "a function is declared as `fn name(parameter: Type) -> Result`";
  size_t open = function.tokens.end;
  size_t close = passage.partnerOf(open).value_or(open);
  if (passage.kindAt(close + 1) != TokenKind::LeftBrace)
    return {rule.str()};
  bool isCertain = function.isCertain;
  llvm::SmallVector<std::string> parameters;
  for (TokenRange written : passage.argumentsIn(open)) {
    if (passage.textAt(written.begin) == "void")
      continue;
    std::optional<Declarator> parameter = readDeclarator(passage, written.begin);
    if (!parameter || parameter->tokens.end != written.end) {
      const Habit *qualifier = findHabit(Habit::Kind::Keyword, passage.textAt(written.begin));
      if (qualifier == nullptr || qualifier->word == "in")
        return {rule.str()};
      return {format("{0}\nWGSL has no `{1}`; {2}", rule, qualifier->word, qualifier->remark)};
    }
    isCertain &= parameter->isCertain;
    parameters.push_back(asTypedName(*parameter));
  }
  std::string header = format("fn {0}({1}){2}{3}", function.name, llvm::join(parameters, ", "),
                              function.type.empty() ? "" : " -> ", function.type);
  return propose(passage, "a function begins with `fn`", {function.tokens.begin, close + 1}, header,
                 isCertain);
}

bool namesValue(const Passage &passage, TokenRange initializer) {
  for (size_t index = initializer.begin; index < initializer.end; ++index)
    if (passage.isWord(index) && (passage.kindAt(index + 1) != TokenKind::LeftParen ||
                                  passage.isDeclared(passage.textAt(index))))
      return true;
  return false;
}

Remedy rewriteVariable(const Passage &passage, const Declarator &variable, bool isLocal) {
  constexpr llvm::StringLiteral rule =
      "a declaration begins with `var`, `let` or `const`, and the type follows the name";
  auto isComma = [&](size_t index) { return passage.kindAt(index) == TokenKind::Comma; };
  TokenRange initializer{variable.tokens.end, passage.skipForward(variable.tokens.end, isComma)};
  if (isComma(initializer.end))
    return {format("{0}; it declares only one name", rule)};

  if (isLocal && variable.isStatic && !variable.isConst)
    return {
        format("to keep its value between calls, declare `var<private> {0}` outside the function",
               asTypedName(variable))};

  llvm::StringRef keyword = isLocal ? "var" : "var<private>";
  // In a function, C's `const` may get its value as the shader runs.
  if (variable.isConst)
    keyword = isLocal && namesValue(passage, initializer) ? "let" : "const";
  // HLSL takes a bare module-scope variable for a uniform.
  bool mayBeUniform = !isLocal && initializer.empty();
  return propose(passage, rule, variable.tokens, format("{0} {1}", keyword, asTypedName(variable)),
                 variable.isCertain && !mayBeUniform);
}

Remedy rewriteMemberOrParameter(const Passage &passage, const Declarator &part) {
  constexpr llvm::StringLiteral rule = "WGSL puts the name first";
  if (passage.kindAt(part.tokens.end) == TokenKind::Colon)
    return {format("{0}, and has `@location` and `@builtin` in the place of semantics", rule)};
  if (passage.kind == NodeKind::Struct && passage.kindAt(part.tokens.end) == TokenKind::Comma &&
      !readDeclarator(passage, part.tokens.end + 1) && passage.isWord(part.tokens.end + 1))
    return {format("{0}, and gives each member a type of its own", rule)};
  bool endsInSemicolon = passage.kindAt(part.tokens.end) == TokenKind::Semicolon;
  return propose(passage, rule, {part.tokens.begin, part.tokens.end + endsInSemicolon},
                 asTypedName(part) + (endsInSemicolon ? "," : ""), part.isCertain);
}

bool isInBody(const Passage &passage, size_t token) {
  for (size_t index = 0; index < token; ++index)
    if (passage.kindAt(index) == TokenKind::LeftBrace)
      return true;
  return false;
}

} // namespace

MaybeRemedy rewriteDeclaration(const Passage &passage, size_t error) {
  using enum TokenKind;
  size_t begin = passage.skipBackward(error, [&](size_t index) {
    return passage.isAnyOf(index, {Comma, RightParen}) || passage[index + 1].startsLine();
  });
  std::optional<Declarator> declarator = readDeclarator(passage, begin);
  if (!declarator || error > declarator->tokens.end)
    return std::nullopt;

  bool isInFunction = passage.kind == NodeKind::Function;
  if (begin == 0 && passage.kindAt(declarator->tokens.end) == LeftParen)
    return rewriteFunction(passage, *declarator);
  if (declarator->type.empty())
    return std::nullopt;
  if (passage.kind == NodeKind::Struct || (isInFunction && !isInBody(passage, begin)))
    return rewriteMemberOrParameter(passage, *declarator);
  bool beginsStatement =
      passage.skipBackward(begin) == begin &&
      (passage.kindAt(begin - 1) != LeftParen || passage.kindAt(begin - 2) == For);
  if (!beginsStatement || !passage.isAnyOf(declarator->tokens.end, {Equal, Semicolon, Comma}))
    return std::nullopt;
  return rewriteVariable(passage, *declarator, isInFunction);
}

MaybeRemedy rewriteMemberSemicolons(const Passage &passage, size_t error) {
  using enum TokenKind;
  bool followsMember = passage.isAnyOf(error - 1, {Identifier, TemplateClose}) &&
                       passage.kindAt(error - 2) != LeftBrace;
  if (passage.kind != NodeKind::Struct || passage.kindAt(error) != Semicolon || !followsMember)
    return std::nullopt;
  // Only the first is reported, so the fix takes them all.
  size_t last = error;
  while (passage.kindAt(passage.skipForward(last + 1)) == Semicolon)
    last = passage.skipForward(last + 1);
  Span span = passage.spanOf({error, last + 1});
  std::string text = passage.textOf(span).str();
  for (size_t index = error; index <= last; ++index)
    if (passage.kindAt(index) == Semicolon)
      text[passage[index].span.begin - span.begin] = ',';
  return Remedy{"put `,` after each member", Fix::certain(span, text)};
}

MaybeRemedy rewriteAttributeList(const Passage &passage, size_t error) {
  using enum TokenKind;
  // The error is on the previous line if the list begins one.
  size_t open =
      passage.kindAt(error) != LeftBracket && passage[error + 1].startsLine() ? error + 1 : error;
  std::optional<size_t> close = passage.partnerOf(open);
  if (passage.kindAt(open) != LeftBracket || passage.kindAt(open + 1) != LeftBracket || !close ||
      passage.partnerOf(open + 1) != *close - 1)
    return std::nullopt;

  llvm::SmallVector<std::string> attributes;
  for (TokenRange written : passage.argumentsIn(open + 1))
    if (!written.empty() && passage.textOf(written) != "block")
      attributes.push_back(format("@{0}", passage.textOf(written)));
  TokenRange list{open, *close + 1};
  if (attributes.empty())
    return Remedy{"this is from older WGSL; remove it", Fix::certain(passage.spanOf(list), "")};
  return propose(passage, "double brackets are from older WGSL", list, llvm::join(attributes, " "),
                 /*isCertain=*/true);
}

} // namespace wgsld::habits
