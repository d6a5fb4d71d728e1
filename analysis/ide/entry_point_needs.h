// What the host must supply for an entry point.

#pragma once

#include "analysis/module/analysis.h"

namespace wgsld {

/// Each list is in the order of the text.
struct EntryPointNeeds {
  std::vector<const Declaration *> bindings;
  std::vector<const Declaration *> overrides;
  /// None if an override decides it.
  std::optional<uint64_t> workgroupBytes = 0;
};

EntryPointNeeds needsOf(const Analysis &analysis, const Declaration &entryPoint);

} // namespace wgsld
