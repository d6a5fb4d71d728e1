// Helpers for composing messages.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FormatVariadic.h"

#include <string>

namespace wgsld {

/// Fills `{0}`, `{1}`… in `pattern`. A literal brace is written `{{`. It is an object, so that an
/// argument from LLVM does not bring in `llvm::format`.
inline constexpr struct {
  /// Being cold moves the branches that report mistakes out of the way of those that check.
  [[gnu::cold, gnu::noinline]] std::string operator()(const char *pattern,
                                                      const auto &...arguments) const {
    return llvm::formatv(pattern, arguments...).str();
  }
} format;

/// "1 argument", "2 arguments".
std::string countOf(uint64_t count, llvm::StringRef noun);

/// "`a`, `b` or `c`". A long list is cut short.
std::string quotedList(llvm::ArrayRef<llvm::StringRef> words, llvm::StringRef conjunction = "or");

/// Source text on one line, cut to a length that suits a message.
std::string excerpt(llvm::StringRef source);

/// Picks, among the words it is shown, the one most likely meant by a misspelt word.
class SpellingCorrector {
public:
  explicit SpellingCorrector(llvm::StringRef misspelt);

  void consider(llvm::StringRef candidate);
  /// Empty if nothing is close enough. Among equals, the one shown first.
  llvm::StringRef best() const { return best_; }

private:
  llvm::StringRef misspelt_;
  llvm::StringRef best_;
  unsigned fewestEdits_;
};

/// Whether a name that may well be declared out of sight is more likely a slip for a known one.
bool isNearMiss(llvm::StringRef written, llvm::StringRef known);

/// "did you mean `x`?" if a choice is close to `misspelt`, and otherwise the list of choices.
std::string suggestAmong(llvm::StringRef misspelt, llvm::ArrayRef<llvm::StringRef> choices);

} // namespace wgsld
