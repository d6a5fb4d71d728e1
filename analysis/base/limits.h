#pragma once

#include <cstdint>
#include <stdexcept>

namespace wgsld::limits {

// The specification gives only minimums, so these are Tint's. The first three also bound our own
// recursion over a tree.
constexpr unsigned syntaxNesting = 128;
constexpr unsigned statementNesting = 127;
constexpr unsigned expressionDepth = 512;
constexpr unsigned compositeNesting = 255;
constexpr unsigned structMembers = 16383;
constexpr unsigned caseSelectors = 16383;
constexpr unsigned parameters = 255;
constexpr unsigned arrayConstructorElements = 32767;
constexpr unsigned arrayElementsOutsideStorage = 65535;
constexpr uint64_t typeBytes = UINT32_MAX;

// Our own, so that a ruined file is still answered quickly.
constexpr unsigned diagnostics = 1000;
constexpr unsigned spellingSuggestions = 100;
constexpr unsigned habitExplanations = 100;
constexpr unsigned notes = 16;
/// Each takes about a kilobyte, however short its text.
constexpr unsigned declarations = 500'000;
/// Of the places or symbols in one answer. Each takes a kilobyte on its way to JSON, and no editor
/// could list more.
constexpr unsigned results = 100'000;

/// For a limit past which nothing of a module is checked.
struct Exceeded : std::runtime_error {
  using runtime_error::runtime_error;
};

} // namespace wgsld::limits
