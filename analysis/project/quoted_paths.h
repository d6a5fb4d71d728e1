// The strings that name shader files, and what each is relative to.

#pragma once

#include "analysis/files/source_file.h"

namespace wgsld {

struct QuotedPath {
  enum class Base : uint8_t {
    /// The folder of the file that it is written in.
    File,
    /// The folder of the page that runs the script.
    Page,
    /// The file's folder or one above it, as preprocessors search them, or else as `Assets`.
    Search,
    /// Bevy's folder `assets`.
    Assets,
  };

  /// Without the quotes, or a bundler's `?raw`.
  Span span;
  Base base{};
};

/// A string that only looks like a path, such as a label or the argument of an unknown function,
/// is left out.
std::vector<QuotedPath> quotedShaderPaths(const SourceFile &file);

} // namespace wgsld
