#include "server/report/terminal_text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

#include <algorithm>

namespace wgsld {
namespace {

using llvm::StringRef;

constexpr size_t tabWidth = 4;
constexpr size_t maxExcerptCharacters = 160;
constexpr size_t charactersBeforeMark = 60;

/// Builds a printable line from valid UTF-8, and measures it in terminal columns.
class TerminalLine {
public:
  void append(StringRef text) {
    while (!text.empty()) {
      StringRef character = text.take_front(llvm::getNumBytesForUTF8(text.front()));
      appendCharacter(character);
      text = text.substr(character.size());
    }
  }

  size_t width() const { return width_; }
  std::string take() { return std::move(text_); }

private:
  void appendCharacter(StringRef character) {
    if (character == "\t") {
      append(std::string(tabWidth - width_ % tabWidth, ' '));
    } else if (int width = llvm::sys::unicode::columnWidthUTF8(character); width >= 0) {
      text_ += character;
      width_ += width;
    } else {
      const llvm::UTF8 *bytes = character.bytes_begin();
      llvm::UTF32 codePoint = 0;
      llvm::convertUTF8Sequence(&bytes, character.bytes_end(), &codePoint, llvm::strictConversion);
      std::string digits = llvm::utohexstr(codePoint);
      append("<U+" + std::string(4 - std::min<size_t>(4, digits.size()), '0') + digits + ">");
    }
  }

  std::string text_;
  size_t width_ = 0;
};

size_t stepForward(StringRef text, size_t offset, size_t characters) {
  for (; characters > 0 && offset < text.size(); --characters)
    offset += llvm::getNumBytesForUTF8(text[offset]);
  return offset;
}

size_t stepBack(StringRef text, size_t offset, size_t characters) {
  while (characters > 0 && offset > 0) {
    bool startsCharacter = (text[--offset] & 0xC0) != 0x80;
    characters -= startsCharacter;
  }
  return offset;
}

} // namespace

std::string printable(StringRef text) {
  TerminalLine line;
  line.append(llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text));
  return line.take();
}

Excerpt makeExcerpt(StringRef line, Span marked) {
  size_t markBegin = std::min<size_t>(marked.begin, line.size());
  bool fits = stepForward(line, 0, maxExcerptCharacters) == line.size();
  size_t begin = fits ? 0 : stepBack(line, markBegin, charactersBeforeMark);
  size_t end = stepForward(line, begin, maxExcerptCharacters);
  size_t markEnd = std::clamp<size_t>(marked.end, markBegin, end);

  TerminalLine shown;
  if (begin > 0)
    shown.append("...");
  shown.append(line.slice(begin, markBegin));
  size_t markOffset = shown.width();
  shown.append(line.slice(markBegin, markEnd));
  size_t markWidth = std::max<size_t>(1, shown.width() - markOffset);
  shown.append(line.slice(markEnd, end));
  if (end < line.size())
    shown.append("...");
  return {shown.take(), markOffset, markWidth};
}

} // namespace wgsld
