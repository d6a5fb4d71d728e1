#pragma once

#include "analysis/module/module.h"

#include <vector>

namespace wgsld {

struct Fold {
  enum class Kind : uint8_t { Brackets, Comment };

  /// What stands between the brackets, or a whole run of comments. It holds a line break.
  Span span;
  Kind kind{};
};

/// In the order of their starts.
std::vector<Fold> folds(const Module &module);

} // namespace wgsld
