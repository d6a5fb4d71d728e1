#include "analysis/habits/written_type.h"

#include "analysis/habits/table.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::habits {
namespace {

bool looksLikeWgslType(llvm::StringRef word) {
  return llvm::is_contained({"bool", "i32", "u32", "f32", "f16", "array"}, word) ||
         ((word.starts_with("vec") || word.starts_with("mat")) && word.size() > 3 &&
          llvm::isDigit(word[3]));
}

} // namespace

std::optional<WrittenType> readType(const Passage &passage, size_t first) {
  using enum TokenKind;
  llvm::StringRef word = passage.textAt(first);
  size_t last = passage.kindAt(first + 1) == TemplateOpen
                    ? passage.partnerOf(first + 1).value_or(first)
                    : first;
  // To the parser, `const float` or the parameter `float x` has declared the name `float`.
  bool isAuthors =
      passage.isDeclared(word) && !passage.isAnyOf(first - 1, {Const, LeftParen, Comma});
  const Habit *habit = last == first && !isAuthors ? findHabit(Habit::Kind::Type, word) : nullptr;
  if (habit != nullptr && habit->spelling.empty() && word != "void")
    return std::nullopt;
  if (habit != nullptr)
    return WrittenType{spellingFor(*habit, word), last + 1, !habit->differs};

  std::string written = passage.textOf(TokenRange{first, last + 1}).str();
  if (looksLikeWgslType(word))
    return WrittenType{written, last + 1};
  if (passage.isWord(first) && llvm::isUpper(word.front()))
    return WrittenType{written, last + 1, passage.isDeclared(word), /*isGuessed=*/true};
  return std::nullopt;
}

} // namespace wgsld::habits
