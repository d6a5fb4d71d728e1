// Reads a type where C puts one: before a name, in a cast, or before `[`.

#pragma once

#include "analysis/habits/passage.h"

namespace wgsld::habits {

struct WrittenType {
  /// As WGSL spells it. Empty for `void`.
  std::string spelling;
  /// The token after it.
  size_t end = 0;
  /// It is known, and means the same in WGSL.
  bool isCertain = true;
  /// Only its capital letter says that it is a type.
  bool isGuessed = false;
};

/// None for any other word, which is more likely a misspelt keyword.
std::optional<WrittenType> readType(const Passage &passage, size_t first);

} // namespace wgsld::habits
