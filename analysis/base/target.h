#pragma once

#include <cstdint>

namespace wgsld {

/// Whose verdict the diagnostics give.
enum class Target : uint8_t {
  Browser,
  /// Its compiler, naga, has types and builtins of its own, and checks less.
  Wgpu,
};

} // namespace wgsld
