#pragma once

#include "analysis/module/module.h"

#include <vector>

namespace wgsld {

struct Reference {
  enum class Role : uint8_t { Declaration, Read, Write };

  Span span;
  Role role{};
};

/// Every word that means the same as the one at an offset, in the order of the text.
std::vector<Reference> references(const Module &module, uint32_t offset);

} // namespace wgsld
