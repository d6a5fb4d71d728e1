#pragma once

#include "analysis/module/module.h"

#include <optional>
#include <string>
#include <vector>

namespace wgsld {

struct CallForm {
  std::string label;
  /// Within the label.
  std::vector<Span> parameters;
};

struct SignatureHelp {
  std::vector<CallForm> forms;
  /// The first form that fits the arguments so far.
  uint32_t activeForm = 0;
  /// May be past the form's last parameter.
  uint32_t activeParameter = 0;
  /// Plain text, which may be the author's.
  std::string documentation;
};

/// For the innermost call whose parentheses hold the offset.
std::optional<SignatureHelp> signatureHelp(const Module &module, uint32_t offset);

} // namespace wgsld
