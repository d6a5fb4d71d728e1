#pragma once

#include "analysis/module/module.h"

#include <string>
#include <vector>

namespace wgsld {

struct InlayHint {
  enum class Kind : uint8_t { Type, Parameter, Value, Layout };

  uint32_t offset = 0;
  Kind kind{};
  /// `: f32`, `count:`, `= 64` or `offset 16`, with no space around it.
  std::string label;
};

/// In the order of the text.
std::vector<InlayHint> inlayHints(const Module &module, Span within);

} // namespace wgsld
