#pragma once

#include <cstdint>

namespace wgsld {

/// Whose verdict the diagnostics give.
enum class Target : uint8_t {
  Browser,
  /// Its compiler is naga, which differs from a browser's as differences.def says.
  Wgpu,
};

/// The versions of naga that the table of differences covers.
constexpr unsigned oldestNaga = 24;
constexpr unsigned newestNaga = 30;

enum class Difference : uint8_t;

} // namespace wgsld
