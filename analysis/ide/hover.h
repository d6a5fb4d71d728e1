#pragma once

#include "analysis/module/module.h"

namespace wgsld {

/// Any part but the span may be empty.
struct Hover {
  Span span;
  /// WGSL.
  std::string declaration;
  /// Sentences of ours, in which backticks mark code.
  std::vector<std::string> facts;
  /// A table for a fixed-width font.
  std::string layout;
  /// The author's text, without comment marks.
  std::string comment;
  /// The address of its section in the specification.
  std::string link;
};

std::optional<Hover> hover(const Module &module, uint32_t offset);

} // namespace wgsld
