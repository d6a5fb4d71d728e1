#pragma once

#include "analysis/module/module.h"

#include <string>
#include <vector>

namespace wgsld {

struct CodeLens {
  /// The entry point, from its first attribute to its name.
  Span span;
  std::string title;
};

/// For each entry point: its bindings, its `workgroup` memory and the overrides that it requires.
std::vector<CodeLens> codeLenses(const Module &module);

} // namespace wgsld
