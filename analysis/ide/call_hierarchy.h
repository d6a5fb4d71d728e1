#pragma once

#include "analysis/ide/symbols.h"

#include <optional>
#include <vector>

namespace wgsld {

/// A function at the other end of some calls.
struct Calls {
  DeclaredSymbol function;
  /// The callee's name in each call.
  std::vector<Span> sites;
};

/// Each takes the offset of a function's name, where it is declared or called.
std::optional<DeclaredSymbol> functionAt(const Module &module, uint32_t offset);
std::vector<Calls> incomingCalls(const Module &module, uint32_t offset);
std::vector<Calls> outgoingCalls(const Module &module, uint32_t offset);

} // namespace wgsld
