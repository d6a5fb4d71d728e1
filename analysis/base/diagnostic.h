#pragma once

#include "analysis/base/diagnostic_kind.h"
#include "analysis/base/text_edit.h"

#include <optional>
#include <string>
#include <vector>

namespace wgsld {

/// An error means that the target rejects the code, and a warning in a shader is one that the
/// target gives. Our own advice is `Info` or `Hint`.
enum class Severity : uint8_t { Error, Warning, Info, Hint };

struct Note {
  Span span;
  std::string message;

  friend bool operator==(const Note &, const Note &) = default;
};

/// Messages are plain text in lower case without a final stop. Backticks mark code.
struct Diagnostic {
  DiagnosticKind kind{};
  Severity severity = Severity::Error;
  Span span;
  std::string message;
  std::vector<Note> notes;
  /// What to do about it. May be empty, or hold several lines.
  std::string help;
  /// The edit that the help describes, if it is a single one.
  std::optional<TextEdit> fix;

  friend bool operator==(const Diagnostic &, const Diagnostic &) = default;
};

} // namespace wgsld
