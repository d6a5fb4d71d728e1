#include "analysis/base/wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <algorithm>

namespace wgsld {

std::string countOf(uint64_t count, llvm::StringRef noun) {
  return format("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string quotedList(llvm::ArrayRef<llvm::StringRef> words, llvm::StringRef conjunction) {
  constexpr size_t longest = 20;
  size_t shown = std::min(words.size(), longest);
  std::string list;
  for (size_t i = 0; i < shown; ++i) {
    if (i > 0)
      list += i + 1 == words.size() ? format(" {0} ", conjunction) : ", ";
    list += format("`{0}`", words[i]);
  }
  if (shown < words.size())
    list += format(" {0} {1} more", conjunction, words.size() - shown);
  return list;
}

std::string excerpt(llvm::StringRef source) {
  constexpr size_t longest = 48;
  std::string line;
  while (!source.empty() && line.size() < longest) {
    if (llvm::isSpace(source.front())) {
      line += ' ';
      source = source.ltrim();
      continue;
    }
    llvm::StringRef character = source.take_front(llvm::getNumBytesForUTF8(source.front()));
    line += character;
    source = source.drop_front(character.size());
  }
  return source.empty() ? line : line + "…";
}

namespace {

bool differsBySwap(llvm::StringRef left, llvm::StringRef right) {
  if (left.size() != right.size())
    return false;
  size_t at = std::ranges::mismatch(left, right).in1 - left.begin();
  return at + 1 < left.size() && left[at] == right[at + 1] && left[at + 1] == right[at] &&
         left.substr(at + 2) == right.substr(at + 2);
}

} // namespace

SpellingCorrector::SpellingCorrector(llvm::StringRef misspelt)
    : misspelt_(misspelt), fewestEdits_(std::min<size_t>(misspelt.size() / 3, 4) + 1) {}

void SpellingCorrector::consider(llvm::StringRef candidate) {
  constexpr size_t longestWord = 128; // Edit distance is quadratic.
  if (candidate == misspelt_ || misspelt_.size() > longestWord)
    return;
  unsigned edits = differsBySwap(misspelt_, candidate)
                       ? 1
                       : misspelt_.edit_distance_insensitive(candidate, /*AllowReplacements=*/true,
                                                             fewestEdits_);
  if (edits < fewestEdits_) {
    fewestEdits_ = edits;
    best_ = candidate;
  }
}

bool isNearMiss(llvm::StringRef written, llvm::StringRef known) {
  constexpr size_t shortest = 6;
  if (written.size() < shortest || known.size() + 1 < shortest)
    return false;
  if (differsBySwap(written, known))
    return true;
  // Related names often differ at one end, or in a number or an axis: `uv1`, `dNormalW`,
  // `posXBias`.
  auto [left, right] = std::ranges::mismatch(written, known);
  bool differsInside = written.front() == known.front() && written.back() == known.back();
  return differsInside && left != written.end() && right != known.end() && llvm::isLower(*left) &&
         (llvm::isLower(*right) || written.size() != known.size()) &&
         written.edit_distance(known, /*AllowReplacements=*/true, /*MaxEditDistance=*/1) == 1;
}

std::string suggestAmong(llvm::StringRef misspelt, llvm::ArrayRef<llvm::StringRef> choices) {
  SpellingCorrector corrector(misspelt);
  for (llvm::StringRef choice : choices)
    corrector.consider(choice);
  if (!corrector.best().empty())
    return format("did you mean `{0}`?", corrector.best());
  return choices.empty() ? "" : format("use {0}", quotedList(choices));
}

} // namespace wgsld
